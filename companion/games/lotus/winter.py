"""Winter, the solo rival. The player reads each card and logs what it did."""

from msgspec.structs import replace

from companion.engine.moves import Applied, IllegalMove, Points
from companion.games.lotus import moves
from companion.games.lotus.garden import lay, lift, require_started
from companion.games.lotus.scoring import WINTER_EFFECTS
from companion.games.lotus.state import WINTER, WINTER_CARDS, State
from companion.messages import msg

ALL_PLAYED = msg("All 7 Winter Lotus cards have been played")


def symbols_changed(state: State, flower: int, by: int) -> moves.WinterSymbols:
    """A correction may have left more than a record can say."""
    symbols = state.garden[flower].guardians.count(WINTER) + by
    return moves.WinterSymbols(WINTER, flower, min(symbols, moves.MOST_SYMBOLS))


def apply(state: State, move: moves.WinterMove) -> Applied[State]:
    if not state.is_winter(move.seat):
        raise IllegalMove(msg("Only Winter, seat 2 of a solo game, can do that"))
    match move:
        case moves.WinterLay():
            return lay(state, WINTER, move.flower, move.cards)
        case moves.WinterRemove():
            return lift(state, move.flower, move.petal), ()
        case moves.WinterSymbols():
            require_started(state, move.flower)
            others = [seat for seat in state.garden[move.flower].guardians if seat != WINTER]
            return state.with_flower(move.flower, guardians=(*others, *[WINTER] * move.count)), ()
        case moves.WinterPoints():
            return state, (Points(move.player, move.points, WINTER_EFFECTS, msg("Winter card")),)
    if state.winter_cards == WINTER_CARDS:
        raise IllegalMove(ALL_PLAYED)
    return replace(state, winter_cards=state.winter_cards + 1), ()
