"""Plays of which only the result is known."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.setup import Setup
from companion.engine.timeline import Line
from companion.games import OTHER, new_timeline
from companion.names import checked_name
from companion.notation.lines import LONGEST_MS
from companion.pad.any_game.game import TEAMS, TOGETHER, rules_for
from companion.pad.any_game.title import Title, checked_title
from companion.pad.moves import ONLY_ROW, Finish, written
from companion.record import Record


def finished_play(
    title: Title,
    players: Sequence[str],
    scores: Sequence[str],
    winners: Sequence[int],
    *,
    teams: Sequence[object] = (),
    together: bool = False,
    ms: int = 0,
    date: str = "",
    uid: str = "",
) -> Record:
    """Make the record of a play from its result, or raise a `CompanionError` that says why not.

    `scores` are as typed, with "" for none, and `winners` are seats from 0. `teams` holds any label
    for each seat; a seat with None plays alone.
    """
    labels = [(seat,) if team is None else team for seat, team in enumerate(teams)]
    order = list(dict.fromkeys(labels))
    mode = ""
    if together or (len(order) == 1 and len(labels) > 1):
        mode = TOGETHER
    elif len(order) < len(labels):
        mode = TEAMS
        title = replace(title, teams=tuple(order.index(label) + 1 for label in labels))
    cells = [written(seat, ONLY_ROW, text) for seat, text in enumerate(scores)]
    sides = labels if mode == TEAMS else [mode] * len(cells)
    # Partners share one score, unless different ones were written for them.
    agreed = len(set(zip(sides, (cell.value for cell in cells), strict=True))) == len(set(sides))
    title = replace(title, name=checked_title(title.name), own_scores=bool(mode) and not agreed)
    setup = Setup(OTHER.id, rules_for(title), tuple(map(checked_name, players)), mode)
    lines = [Line(cell) for cell in cells if cell.text]
    lines.append(Line(Finish(tuple(sorted(set(winners)))), min(max(ms, 0), LONGEST_MS)))
    return Record(new_timeline(setup).plus(lines), date, uid)
