"""What stones are worth in Mandala Stones, and who has won."""

from collections.abc import Sequence

from companion.engine.moves import Source
from companion.engine.standing import Standing, ranked
from companion.games.mandala.moves import ScoreColour, Scoring
from companion.games.mandala.state import MandalaPlayer, State
from companion.messages import msg

COLOUR_SCORING = Source("colour-scoring", msg("Colour scoring"))
TOPS = Source("tops", msg("Top stones"))
BONUSES = Source("bonuses", msg("Mandala bonuses"))
OBJECTIVE = Source("objective", msg("Objective"))
TIE_BREAK = msg("Tied on points: the earlier seat wins")


def tower_pays(state: State, seat: int, at: int) -> int | None:
    """Return what a tower pays when its colour is scored, or None if its number is unknown."""
    towers = state.players[seat].towers
    if at == 0:  # a point for each different height
        return len({len(tower) for tower in towers if tower or state.switches.empty_is_a_height})
    if at == len(towers) - 1:  # a point for each of its colours, plus 1
        return len(set(towers[at])) + 1
    return state.printed.pays(at, len(towers[at]))


def towers_scored(player: MandalaPlayer, move: Scoring) -> tuple[int, ...]:
    """Return the towers whose top stones a scoring lifts."""
    return player.topped_by(move.colour) if isinstance(move, ScoreColour) else move.towers


def next_marks(state: State, stones: int) -> dict[int, str | None]:
    """Return the spaces that this many stones would cover, with what is printed on each."""
    first = len(state.mandala) + 1
    spaces = range(first, first + stones)
    return dict(zip(spaces, state.printed.marks(spaces), strict=True))


def bonus(mark: str | None) -> int:
    """Return the points for covering a space with this mark."""
    return int(mark) if mark and mark.startswith("+") else 0


def worth(state: State, pays: Sequence[int | None]) -> str:
    """Write the total for stones that pay these points, with bonuses: "+5", "+5?" or "+?".

    A question mark stands for a mandala space or a tower's number that is not known yet.
    """
    if None in pays:
        return "+?"
    marks = next_marks(state, len(pays)).values()
    known = sum(map(bonus, marks)) + sum(points or 0 for points in pays)
    return f"+{known}?" if None in marks else f"+{known}"


def colour_worth(state: State, colour: str) -> str:
    """Write what the player to move would get for scoring a colour, as `worth` does."""
    towers = state.player.topped_by(colour)
    return worth(state, [tower_pays(state, state.turns.seat, at) for at in towers])


def standing(state: State) -> Standing:
    """Say whose turn or objective is due, what the scores are, and who has won."""
    scores = tuple(player.score for player in state.players)
    if not state.turns.over:
        return Standing(state.turns.current, scores, "action", (state.turns.seat,))
    waiting = tuple(seat for seat, player in enumerate(state.players) if player.objective is None)
    if waiting:
        return Standing(state.turns.current, scores, "final", waiting)
    ranks = ranked([(score, -seat) for seat, score in enumerate(scores)])
    tied = scores.count(max(scores)) > 1
    return Standing(state.turns.current, scores, None, (), ranks, TIE_BREAK if tied else "")
