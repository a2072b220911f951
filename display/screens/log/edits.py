"""From a place in the log to the screens that amend it there."""

from collections.abc import Callable, Sequence

from companion.engine import amendments, gaps, undo_labels
from companion.engine.amendments import Amendment
from companion.engine.moves import PrintedNumbers
from companion.engine.timeline import Line, Timeline
from companion.live.match import Match
from companion.live.targets import PastTarget
from companion.messages import msg
from display import dialogs

_How = Callable[[Timeline, int, Sequence[Line], PrintedNumbers], Amendment]


def preview(match: Match, at: int, amendment: Amendment, kind: undo_labels.Kind) -> dialogs.Amend:
    label = undo_labels.stored(kind, match.timeline.round_of(at))
    return dialogs.Amend(match, amendment, label, msg("Apply the change?"))


def change(match: Match, at: int) -> dialogs.PastMove:
    return _entering(match, at, "change", amendments.replace_move, match.timeline.steps[at].line)


def insert(match: Match, at: int) -> dialogs.PastMove:
    return _entering(match, at, "insert", amendments.insert_move)


def fill(match: Match, at: int) -> dialogs.PastMove:
    if gaps.gaps_to_end_of_turn(match.timeline, at) > 1:
        return _entering(match, at, "fill", amendments.put_turn, whole_turn=True)
    return _entering(match, at, "fill", amendments.replace_move)


def add_turn(match: Match, at: int) -> dialogs.PastMove:
    return _entering(match, at, "insert", amendments.put_turn, whole_turn=True)


def _entering(
    match: Match,
    at: int,
    kind: undo_labels.Kind,
    how: _How,
    old: Line | None = None,
    whole_turn: bool = False,
) -> dialogs.PastMove:
    timeline = match.timeline
    box = {**match.box, **timeline.printed_numbers}
    target = PastTarget(timeline.first(at), box, old, whole_turn)

    def then() -> dialogs.Amend:
        amendment = how(timeline, at, target.lines, box)
        target.reopen()  # in case the players cancel
        return preview(match, at, amendment, kind)

    return dialogs.PastMove(target, then)
