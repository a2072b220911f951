"""What stones are worth in Mandala Stones, and who has won."""

from collections.abc import Sequence

from companion.engine.moves import Move, Source
from companion.engine.standing import Standing, ranked
from companion.games.mandala.moves import ScoreColour, ScoreTops
from companion.games.mandala.state import MandalaPlayer, State
from companion.messages import msg

COLOUR_SCORING = Source("colour-scoring", msg("Colour scoring"))
TOPS = Source("tops", msg("Top stones"))
BONUSES = Source("bonuses", msg("Mandala bonuses"))
OBJECTIVE = Source("objective", msg("Objective"))


def tower_pays(state: State, seat: int, at: int) -> int | None:
    """A tower's points when its colour is scored; None while its printed number is unknown."""
    towers = state.players[seat].towers
    if at == 0:
        return len({len(tower) for tower in towers if tower or state.switches.empty_is_a_height})
    if at == len(towers) - 1:
        return len(set(towers[at])) + 1
    return state.printed.pays(at, len(towers[at]))


def towers_scored(player: MandalaPlayer, move: Move) -> tuple[int, ...]:
    """Those whose top stones the move lifts."""
    if isinstance(move, ScoreColour):
        return player.topped_by(move.colour)
    return move.towers if isinstance(move, ScoreTops) else ()


def next_marks(state: State, stones: int) -> dict[int, str | None]:
    """The spaces that this many stones would cover, with what is printed on each."""
    first = len(state.mandala) + 1
    return {space: state.printed.mark(space) for space in range(first, first + stones)}


def bonus(mark: str | None) -> int:
    return int(mark) if mark and mark.startswith("+") else 0


def worth(state: State, pays: Sequence[int | None]) -> str:
    """What scoring stones that pay this would bring, with a question mark for what is unknown."""
    marks = next_marks(state, len(pays)).values()
    known = sum(map(bonus, marks)) + sum(points or 0 for points in pays)
    return "+?" if None in pays else f"+{known}?" if None in marks else f"+{known}"


def colour_worth(state: State, colour: str) -> str:
    towers = state.player.topped_by(colour)
    return worth(state, [tower_pays(state, state.turns.seat, at) for at in towers])


def standing(state: State) -> Standing:
    scores = tuple(player.score for player in state.players)
    if not state.turns.over:
        return Standing(state.turns.current, scores, "action", (state.turns.seat,))
    waiting = tuple(seat for seat, player in enumerate(state.players) if player.objective is None)
    if waiting:
        return Standing(state.turns.current, scores, "final", waiting)
    ranks = ranked([(score, -seat) for seat, score in enumerate(scores)])
    tied = scores.count(max(scores)) > 1
    tie_break = msg("Tied on points: the earlier seat wins") if tied else ""
    return Standing(state.turns.current, scores, None, (), ranks, tie_break)
