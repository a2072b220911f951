"""The actions of a Lotus turn."""

from msgspec.structs import replace

from companion.engine.moves import IllegalMove, Points, SeatMove
from companion.games.lotus import moves
from companion.games.lotus.garden import Outcome, lay, lift, require_started
from companion.games.lotus.scoring import PLUCKED
from companion.games.lotus.state import DISPLAY, POWERS, State, flower_name
from companion.wording import counted, listed

PLAY_LIMIT = 2


def act(state: State, move: SeatMove) -> Outcome:
    match move:
        case moves.Play():
            return _play(state, move)
        case moves.Exchange():
            _require_hand(state, move.count or 1)
        case moves.Guardian():
            state = _guardian(state, move)
        case moves.Elder():
            _require_power(state, "elder")
            require_started(state, move.flower)
            if state.elder_at(move.seat) == move.flower:
                raise IllegalMove(f"The Elder is already on the {flower_name(move.flower)}")
            state = state.with_elder(move.seat, move.flower)
        case moves.Pluck():
            if not state.switches.pluck:
                raise IllegalMove("These rules have no Pluck power")
            _require_power(state, "pluck")
            detail = f"{flower_name(move.flower)} petal"
            return lift(state, move.flower, move.petal), (Points(move.seat, 1, PLUCKED, detail),)
    return state, ()


def _require_power(state: State, power: str, lead: str = "") -> None:
    player = state.player
    if power not in player.powers:
        raise IllegalMove(
            f"{lead}{player.name} does not have {POWERS[power]}",
            moves.SetPowers(state.turns.seat, (*player.powers, power)),
        )


def _require_hand(state: State, count: int) -> None:
    player = state.player
    if count > player.hand:
        held = f"only {counted(player.hand, 'card')}" if player.hand else "no cards"
        fix = moves.SetCards("hand", state.turns.seat, count) if count <= player.hand_size else None
        raise IllegalMove(f"{player.name} has {held} in hand", fix)


def _play(state: State, move: moves.Play) -> Outcome:
    after, points = lay(state, move.seat, move.flower, move.cards)
    if len(move.cards) > PLAY_LIMIT:
        _require_power(state, "growth", f"A play is at most {PLAY_LIMIT} cards: ")
    from_display = move.cards.count("wild") if state.switches.wildflowers == "display" else 0
    from_hand = len(move.cards) - from_display
    if from_display and from_hand and not state.switches.mixed_plays:
        raise IllegalMove("Wildflowers and hand cards cannot share a play in these rules")
    if from_display > state.display:
        raise too_few_wildflowers(state, from_display)
    _require_hand(state, from_hand)
    after = after.with_player(move.seat, hand=state.player.hand - from_hand)
    return take_wildflowers(after, from_display), points


def take_wildflowers(state: State, count: int) -> State:
    return replace(state, wildflowers=state.wildflowers - count, display=state.display - count)


def too_few_wildflowers(state: State, wanted: int) -> IllegalMove:
    fix = moves.SetWildflowers(max(state.wildflowers, wanted), wanted)
    shown = f"only {counted(state.display, 'wildflower')}" if state.display else "no wildflowers"
    return IllegalMove(f"The display has {shown} left", fix if wanted <= DISPLAY else None)


def _guardian(state: State, move: moves.Guardian) -> State:
    name = state.player.name
    require_started(state, move.flower)
    if move.origin is None:
        if not state.guardians_home(move.seat):
            places = [
                flower_name(at) for at, f in enumerate(state.garden) if move.seat in f.guardians
            ]
            raise IllegalMove(f"Both of {name}'s guardians are out, on the {listed(places)}")
    elif move.origin == move.flower:
        raise IllegalMove("A guardian must move to a different flower")
    else:
        staying = list(state.garden[move.origin].guardians)
        if move.seat not in staying:
            raise IllegalMove(f"{name} has no guardian on the {flower_name(move.origin)}")
        staying.remove(move.seat)
        state = state.with_flower(move.origin, guardians=tuple(staying))
    arrived = sorted((*state.garden[move.flower].guardians, move.seat))
    return state.with_flower(move.flower, guardians=tuple(arrived))
