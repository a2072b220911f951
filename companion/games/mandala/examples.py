"""A table late in a game, for teaching. Every printed number here is made up."""

from companion.engine.teaching import played
from companion.engine.timeline import Line, Timeline
from companion.games.mandala.moves import PrintedSpaces, PrintedTower, ScoreTops, SetTower
from companion.games.mandala.printed import PLAIN
from companion.games.mandala.state import COLOURS, TOWERS

_PAYS = {1: (4, 3, 2, 1), 2: (1, 2, 4, 2), 3: (1, 2, 3, 6)}
_MARKS = {7: "+1", 14: "+2", 22: "+1", 23: "+2", 26: "h2", 30: "h3", 34: "h4"}
_SPACES = 36


def late_table(start: Timeline, stones: int, unknown: int | None = None) -> Timeline:
    """With this many stones scored and the first seat to move. One tower may be `unknown`."""
    table = start.plus(
        Line(PrintedTower(tower, height, pays))
        for tower, scale in _PAYS.items()
        for height, pays in enumerate(scale, 1)
        if tower != unknown
    )
    marks = tuple(_MARKS.get(space, PLAIN) for space in range(1, _SPACES + 1))
    table = table.plus([Line(PrintedSpaces(1, marks))])
    while (laid := len(table.state.mandala)) < stones:
        seat, towers = table.state.turns.seat, tuple(range(min(TOWERS, stones - laid)))
        built = [SetTower(seat, at, (COLOURS[(laid + at) // 2 % len(COLOURS)],)) for at in towers]
        table = table.plus(map(Line, (*built, ScoreTops(seat, towers))))
    return played(table, "set turn 1")
