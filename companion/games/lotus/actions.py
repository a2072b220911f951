"""The actions of a Lotus turn."""

from msgspec.structs import replace

from companion.engine.moves import Applied, IllegalMove, Move, Points, SeatMove
from companion.games.lotus import moves
from companion.games.lotus.corrections import SetCards, SetPowers, SetWildflowers
from companion.games.lotus.garden import lay, remove_petal, require_started
from companion.games.lotus.scoring import PLUCKED
from companion.games.lotus.state import DISPLAY, POWERS, State, flower_name, without
from companion.messages import Phrase, all_of, joined, msg, msg_n

PLAY_LIMIT = 2  # cards in one play, without Infinite Growth


def act(state: State, move: SeatMove) -> Applied[State]:
    """Apply one action of the player whose turn it is. The caller counts the action as used."""
    match move:
        case moves.Play():
            return _play(state, move)
        case moves.Exchange():
            _require_hand(state, move.count or 1)
            state = _put_under_deck(state, move)
        case moves.Guardian():
            state = _move_guardian(state, move)
        case moves.Elder():
            _require_power(state, "elder")
            require_started(state, move.flower)
            if state.elder_at(move.seat) == move.flower:
                flower = flower_name(move.flower)
                raise IllegalMove(msg("The Elder is already on the {flower}", flower=flower))
            state = state.with_elder(move.seat, move.flower)
        case moves.Pluck():
            if not state.switches.pluck:
                raise IllegalMove(msg("These rules have no Pluck power"))
            _require_power(state, "pluck")
            detail = msg("{flower} petal", flower=flower_name(move.flower))
            point = Points(move.seat, 1, PLUCKED, detail)
            return remove_petal(state, move.flower, move.petal), (point,)
    return state, ()


def without_power(state: State, power: str) -> tuple[Phrase, Move]:
    """Return the refusal for a player who lacks a power, and the correction that grants it."""
    player = state.player
    refusal = msg("{name} does not have {power}", name=player.name, power=POWERS[power])
    return refusal, SetPowers(state.turns.seat, (*player.powers, power))


def _require_power(state: State, power: str, explanation: Phrase = "") -> None:
    if power not in state.player.powers:
        refusal, fix = without_power(state, power)
        raise IllegalMove(joined(": ", explanation, refusal), fix)


def _require_hand(state: State, count: int) -> None:
    """Raise `IllegalMove` unless the player holds this many cards."""
    name, hand = state.player.name, state.player.hand
    if count <= hand:
        return
    fix = SetCards("hand", state.turns.seat, count) if count <= state.player.hand_size else None
    too_few = msg_n(
        "{name} has only {n} card in hand", "{name} has only {n} cards in hand", hand, name=name
    )
    raise IllegalMove(too_few if hand else msg("{name} has no cards in hand", name=name), fix)


def _play(state: State, move: moves.Play) -> Applied[State]:
    """Lay a play's cards on its flower, taking them from the hand or the display."""
    after, points = lay(state, move.seat, move.flower, move.cards)
    if len(move.cards) > PLAY_LIMIT:
        _require_power(state, "growth", msg("A play is at most 2 cards"))
    from_display = move.cards.count("wild") if state.switches.wildflowers == "display" else 0
    from_hand = len(move.cards) - from_display
    if from_display and from_hand and not state.switches.mixed_plays:
        raise IllegalMove(msg("Wildflowers and hand cards cannot share a play in these rules"))
    if from_display > state.display:
        raise too_few_wildflowers(state, from_display)
    _require_hand(state, from_hand)
    after = after.with_player(move.seat, hand=state.player.hand - from_hand)
    if state.player.cards:
        after = after.with_player(move.seat, cards=without(state.player.cards, move.deck_cards))
    return take_wildflowers(after, from_display), points


def _put_under_deck(state: State, move: moves.Exchange) -> State:
    """Move the cards that the device exchanges to the bottom of its deck.

    An amendment may have changed its cards, so one that it lacks is passed over, as in a play.
    """
    cards = state.player.cards
    if not cards:
        return state
    lacking = without(move.cards, cards)
    kept, given = without(cards, move.cards), without(move.cards, lacking)
    return state.with_player(move.seat, cards=(*kept, *given))


def take_wildflowers(state: State, count: int) -> State:
    """Take wildflowers from the display, which is not refilled until the turn ends."""
    return replace(state, wildflowers=state.wildflowers - count, display=state.display - count)


def too_few_wildflowers(state: State, wanted: int) -> IllegalMove:
    """Return the error for wanting more wildflowers than the display has."""
    fix = SetWildflowers(max(state.wildflowers, wanted), wanted)
    few = msg_n(
        "The display has only {n} wildflower left",
        "The display has only {n} wildflowers left",
        state.display,
    )
    reason = few if state.display else msg("The display has no wildflowers left")
    return IllegalMove(reason, fix if wanted <= DISPLAY else None)


def _move_guardian(state: State, move: moves.Guardian) -> State:
    name, guarded = state.player.name, state.guarded_flowers(move.seat)
    require_started(state, move.flower)
    if move.origin is None:
        if not state.guardians_home(move.seat):
            out = all_of(map(flower_name, guarded))
            raise IllegalMove(
                msg("Both of {name}'s guardians are out, on the {flowers}", name=name, flowers=out)
            )
    elif move.origin == move.flower:
        raise IllegalMove(msg("A guardian must move to a different flower"))
    elif move.origin not in guarded:
        origin = flower_name(move.origin)
        raise IllegalMove(msg("{name} has no guardian on the {flower}", name=name, flower=origin))
    else:
        staying = list(state.garden[move.origin].guardians)
        staying.remove(move.seat)
        state = state.with_flower(move.origin, guardians=tuple(staying))
    arrived = sorted((*state.garden[move.flower].guardians, move.seat))
    return state.with_flower(move.flower, guardians=tuple(arrived))
