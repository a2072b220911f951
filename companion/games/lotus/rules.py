"""The order of play in Lotus: who may do what, and what follows by itself."""

from msgspec.structs import replace

from companion.engine.moves import (
    Adjust,
    Applied,
    IllegalMove,
    Move,
    Points,
    SeatMove,
    not_their_turn,
)
from companion.games.lotus import card_draw, moves, picking, winter
from companion.games.lotus.actions import act
from companion.games.lotus.corrections import SetPetals, correct, with_cards_following
from companion.games.lotus.garden import with_control
from companion.games.lotus.scoring import TOKENS, settlement
from companion.games.lotus.state import POWERS, TOKEN, State, flower_name
from companion.messages import Phrase, all_of, msg, one_of


def apply(state: State, move: Move) -> Applied[State]:
    """Return the state after a move and the points that it scored, or raise `IllegalMove`."""
    points: tuple[Points, ...] = ()
    if isinstance(move, SeatMove):
        picked = state.picked if move.kind in ("reward", "draw") else None
        after, points = _seat_move(replace(state, joining=0, picked=picked), move)
    elif isinstance(move, picking.PickingCorrection):
        after, points = picking.apply(state, move)
    elif isinstance(move, Adjust):
        after, points = state, move.itemised
    else:
        after = correct(state, move)
    if isinstance(move, SetPetals | picking.PickingCorrection):
        after = with_cards_following(state, after, move.flower)
    after = card_draw.close_turn_if_done(after)
    if state.finished or after.finished:
        # A correction can reopen a finished game, or change what its garden was worth.
        paid, owed = settlement(state), settlement(after)
        points += tuple(replace(part, amount=-part.amount) for part in paid if part not in owed)
        points += tuple(part for part in owed if part not in paid)
    for part in points:
        after = after.with_player(part.seat, score=after.players[part.seat].score + part.amount)
    return after, points


def _seat_move(state: State, move: SeatMove) -> Applied[State]:
    """Apply a reward, a move of Winter's, a draw or an action, if it may be made now."""
    if state.finished:
        raise IllegalMove(msg("The game is over"))
    if isinstance(move, moves.Reward):
        return _reward(state, move)
    if state.rewards:
        raise IllegalMove(answer_due(state))
    if isinstance(move, moves.WinterMove):
        return winter.apply(state, move)
    name = state.player.name
    if not state.actions and (move.kind != "draw" or move.seat != state.turns.seat):
        raise IllegalMove(answer_due(state))
    if move.kind == "draw" and state.actions:
        if state.switches.wildflowers == "display":
            raise IllegalMove(
                msg("Draws are not logged in these rules: every card is from the deck")
            )
        raise IllegalMove(msg("No draw is due: {name} has an action to take", name=name))
    if move.seat != state.turns.seat:
        raise not_their_turn(name, state.players[move.seat].name)
    if move.kind == "draw":
        drawn = move if isinstance(move, moves.Draw) else card_draw.possible_draws(state)[0]
        return card_draw.draw(state, drawn), ()
    after, points = act(state, move)
    return replace(after, actions=state.actions - 1), points


def answer_due(state: State) -> Phrase:
    """Say which reward or draw must be logged before any action, or return "" if none."""
    if state.rewards:
        return msg(
            "First, {names} must take a reward for the {flower}",
            names=_names_owed(state),
            flower=flower_name(state.completed),
        )
    return "" if state.actions else msg("First, {name} must draw", name=state.player.name)


def _names_owed(state: State) -> Phrase:
    return all_of(state.players[seat].name for seat in state.rewards)


def _check_reward(state: State, move: moves.Reward) -> None:
    """Raise `IllegalMove` unless the seat is owed a reward, and may take this one."""
    name, offered = state.players[move.seat].name, state.powers_on_offer(move.seat)
    if not state.rewards:
        raise IllegalMove(msg("No reward is due"))
    if move.seat not in state.rewards:
        raise IllegalMove(
            msg(
                "The reward for the {flower} goes to {names}, not {name}",
                flower=flower_name(state.completed),
                names=_names_owed(state),
                name=name,
            )
        )
    if state.switches.reward == "token-or-power":
        if move.points is not None:
            raise IllegalMove(msg("In these rules a reward is one 5-point token or a power"))
    elif move.points is None:
        raise IllegalMove(msg("In these rules a reward gives the points printed on the tokens"))
    elif offered and not move.power:
        powers = one_of(offered)
        raise IllegalMove(msg("{name} also takes a power: {powers}", name=name, powers=powers))
    if move.power in state.players[move.seat].powers:
        raise IllegalMove(msg("{name} already has {power}", name=name, power=POWERS[move.power]))
    if move.power and state.is_winter(move.seat):
        raise IllegalMove(msg("Winter takes no powers"))
    if move.power and move.power not in offered:
        raise IllegalMove(msg("These rules have no Pluck power"))


def _reward(state: State, move: moves.Reward) -> Applied[State]:
    _check_reward(state, move)
    held = state.players[move.seat].powers
    powers = tuple(power for power in POWERS if power in held or power == move.power)
    assert state.picked
    picked = replace(state.picked, rewarded=(*state.picked.rewarded, move.seat))
    after = with_control(state.with_player(move.seat, powers=powers), picked)
    amount = TOKEN if move.points is None and not move.power else move.points
    detail = msg("{flower} token", flower=flower_name(state.completed))
    return after, (Points(move.seat, amount, TOKENS, detail),) if amount else ()
