"""Winter, the solo rival. The player reads each card and logs what it did."""

from msgspec.structs import replace

from companion.engine.moves import Applied, IllegalMove, Points
from companion.games.lotus import moves
from companion.games.lotus.garden import lay, remove_petal, require_started
from companion.games.lotus.scoring import WINTER_EFFECTS
from companion.games.lotus.state import WINTER, WINTER_CARDS, State
from companion.messages import msg

ALL_PLAYED = msg("All 7 Winter Lotus cards have been played")


def symbols_changed(state: State, flower: int, by: int) -> moves.WinterSymbols:
    """Return the move that adds to Winter's extra symbols on a flower, or takes from them.

    The count is capped, since a correction may have left more than a record can state.
    """
    symbols = state.garden[flower].guardians.count(WINTER) + by
    return moves.WinterSymbols(WINTER, flower, min(symbols, moves.MOST_SYMBOLS))


def apply(state: State, move: moves.WinterMove) -> Applied[State]:
    """Apply one of Winter's moves, or raise `IllegalMove`. None of them uses up an action."""
    if not state.is_winter(move.seat):
        raise IllegalMove(msg("Only Winter, seat 2 of a solo game, can do that"))
    match move:
        case moves.WinterLay():
            return lay(state, WINTER, move.flower, move.cards)
        case moves.WinterRemove():
            return remove_petal(state, move.flower, move.petal), ()
        case moves.WinterSymbols():
            require_started(state, move.flower)
            others = [seat for seat in state.garden[move.flower].guardians if seat != WINTER]
            symbols = [WINTER] * move.count  # each is kept as a guardian, since it counts as one
            return state.with_flower(move.flower, guardians=(*others, *symbols)), ()
        case moves.WinterPoints():
            return state, (Points(move.player, move.points, WINTER_EFFECTS, msg("Winter card")),)
    if state.winter_cards == WINTER_CARDS:
        raise IllegalMove(ALL_PLAYED)
    return replace(state, winter_cards=state.winter_cards + 1), ()
