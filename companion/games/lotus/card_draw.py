"""The draw that closes a Lotus turn, and the end that an empty deck triggers."""

from msgspec.structs import replace

from companion.engine.moves import IllegalMove
from companion.games.lotus import moves
from companion.games.lotus.actions import take_wildflowers, too_few_wildflowers
from companion.games.lotus.corrections import SetCards
from companion.games.lotus.state import ACTIONS, DISPLAY, State
from companion.messages import msg, msg_n


def cards_to_draw(state: State) -> int:
    """Return how many cards refill the player's hand, as far as there are any to take."""
    if state.switches.ending == "one-more-turn" and state.turns.left == 1:
        return 0
    player = state.player
    return max(0, min(player.hand_size - player.hand, player.drawable + _wilds_to_draw(state)))


def _wilds_to_draw(state: State) -> int:
    """Return how many wildflowers the player may draw. The device cannot see them to choose."""
    may_draw = state.switches.wildflowers == "hand" and not state.player.is_computer
    return state.display if may_draw else 0


def possible_draws(state: State) -> list[moves.Draw]:
    """Return every way to refill the player's hand, with the fewest wildflowers first."""
    total = cards_to_draw(state)
    wilds = range(max(0, total - state.player.drawable), min(total, _wilds_to_draw(state)) + 1)
    return [moves.Draw(state.turns.seat, total - wild, wild) for wild in wilds]


def draw(state: State, move: moves.Draw) -> State:
    """Apply a draw and pass the turn on, or raise `IllegalMove`."""
    name, deck = state.player.name, state.player.drawable
    total = cards_to_draw(state)
    if move.deck > deck:
        reason = msg_n(
            "{name}'s deck has only {n} card", "{name}'s deck has only {n} cards", deck, name=name
        )
        raise IllegalMove(reason, SetCards("deck", move.seat, move.deck))
    if move.wild and state.player.is_computer:
        raise IllegalMove(msg("The device plays for {name}, and takes no wildflowers", name=name))
    if move.wild > state.display:
        raise too_few_wildflowers(state, move.wild)
    if move.deck + move.wild != total:
        raise IllegalMove(
            msg_n(
                "{name} must draw {n} card, not {count}",
                "{name} must draw {n} cards, not {count}",
                total,
                name=name,
                count=move.deck + move.wild,
            )
        )
    return _next_turn(take_wildflowers(state, move.wild), move.deck, total)


def close_turn_if_done(state: State) -> State:
    """Pass the turn on if it has no action, reward or choice of draw left."""
    if state.actions or state.rewards or state.turns.stopped:
        return state
    total = cards_to_draw(state)
    if total and state.switches.wildflowers == "hand":
        return state
    return _next_turn(state, total, total)


def _next_turn(state: State, from_deck: int, drawn: int) -> State:
    """Refill the hand and the display, and pass the turn on. An empty deck triggers the end."""
    player, turns = state.player, state.turns
    deck = max(0, player.deck - from_deck)
    state = state.with_player(turns.seat, deck=deck, hand=player.hand + drawn)
    if not (deck or player.miscounted):
        turns = turns.triggered(state.switches.ending)
    display = min(DISPLAY, state.wildflowers)
    return replace(state, turns=turns.advanced(), actions=ACTIONS, display=display)
