"""The dialogs that amend a game at one place in its log. `at` is the index of a move."""

from collections.abc import Callable, Sequence

from companion.engine import amendments, gaps, undo_labels
from companion.engine.amendments import Amendment
from companion.engine.moves import PrintedNumbers
from companion.engine.timeline import Line, Timeline
from companion.live.match import Match
from companion.live.targets import PastTarget
from companion.messages import msg
from display import dialogs

_Amend = Callable[[Timeline, int, Sequence[Line], PrintedNumbers], Amendment]


def preview(match: Match, at: int, amendment: Amendment, kind: undo_labels.Kind) -> dialogs.Amend:
    """Ask whether to apply an amendment."""
    label = undo_labels.stored(kind, match.timeline.round_of(at))
    return dialogs.Amend(match, amendment, label, msg("Apply the change?"))


def change(match: Match, at: int) -> dialogs.PastMove:
    """Ask for a move to replace this one."""
    old = match.timeline.steps[at].line
    return _ask_for_move(match, at, "change", amendments.replace_move, old)


def insert(match: Match, at: int) -> dialogs.PastMove:
    """Ask for a move to put before this one."""
    return _ask_for_move(match, at, "insert", amendments.insert_move)


def fill(match: Match, at: int) -> dialogs.PastMove:
    """Ask for the move that a gap stands for, or for the rest of its turn if that is all gaps."""
    if gaps.gaps_to_end_of_turn(match.timeline, at) > 1:
        return _ask_for_move(match, at, "fill", amendments.put_turn, whole_turn=True)
    return _ask_for_move(match, at, "fill", amendments.replace_move)


def add_turn(match: Match, at: int) -> dialogs.PastMove:
    """Ask for a whole turn to put before this move."""
    return _ask_for_move(match, at, "insert", amendments.put_turn, whole_turn=True)


def _ask_for_move(
    match: Match,
    at: int,
    kind: undo_labels.Kind,
    amend: _Amend,
    old: Line | None = None,
    whole_turn: bool = False,
) -> dialogs.PastMove:
    """Ask for moves on the table as it was, and then preview what `amend` makes of them."""
    timeline = match.timeline
    box = {**match.box, **timeline.printed_numbers}
    target = PastTarget(timeline.first(at), box, old, whole_turn)

    def then() -> dialogs.Amend:
        amendment = amend(timeline, at, target.lines, box)
        target.reopen()  # in case the players cancel
        return preview(match, at, amendment, kind)

    return dialogs.PastMove(target, then)
