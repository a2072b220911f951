"""The ways to change the past. Each gives an `Amendment`, and saves nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.amendment import (
    Amendment,
    Changes,
    Role,
    as_added,
    as_swapped,
    gap_for,
    replay,
    with_time_of,
)
from companion.engine.game import PrintedNumbers
from companion.engine.gaps import actions_in, gaps_until, to_end_of_turn
from companion.engine.moves import Gap, Move
from companion.engine.timeline import Line, Timeline


def replace_move(
    timeline: Timeline, at: int, lines: Sequence[Line], box: PrintedNumbers
) -> Amendment:
    old = timeline.steps[at].line
    changes = as_swapped(old.move, lines[-1].move)
    return _splice(timeline, at, with_time_of(old, lines), 1, box, changes)


def insert_move(
    timeline: Timeline, at: int, lines: Sequence[Line], box: PrintedNumbers
) -> Amendment:
    """Fills the gap at that point if there is one; otherwise later moves shift along."""
    following = [step.line.move for step in timeline.steps[at : at + 1]]
    if following and isinstance(following[0], Gap) and following[0].kind == lines[-1].move.kind:
        return replace_move(timeline, at, lines, box)
    changes: Changes = (("added", lines[-1].move), *(("before", move) for move in following))
    return _splice(timeline, at, lines, 0, box, changes, actions_in(lines))


def put_turn(timeline: Timeline, at: int, lines: Sequence[Line], box: PrintedNumbers) -> Amendment:
    """A whole turn, in place of its gaps if it has any; otherwise later moves shift along."""
    gaps = to_end_of_turn(timeline, at)
    return _splice(
        timeline, at, lines, gaps, box, as_added(lines), 0 if gaps else actions_in(lines)
    )


def remove_move(timeline: Timeline, at: int, box: PrintedNumbers) -> Amendment:
    """An action leaves a gap. Removing a gap closes it, and later moves shift back."""
    line = timeline.steps[at].line
    if is_logged_action(line.move):
        return replace_move(timeline, at, gap_for(timeline.first(at), line), box)
    return _splice(timeline, at, (), 1, box, (("removed", line.move),), -actions_in([line]))


def reassign(timeline: Timeline, at: int, seat: int, box: PrintedNumbers) -> Amendment:
    """The move at `at` was really made by `seat`, so the actions before it were missed."""
    gaps = gaps_until(timeline.first(at), seat)
    amendment = _splice(timeline, at, gaps, 0, box, (), actions_in(gaps))
    return amendment if amendment.changes else replace(amendment, changes=as_added(gaps))


def rescore(timeline: Timeline, box: PrintedNumbers) -> Amendment:
    """The game with the printed numbers that it used replaced by those now in the box."""
    game = timeline.game
    lines: list[Line] = []
    changes: list[tuple[Role, Move]] = []
    for line in timeline.lines:
        stated = game.numbers(line.move)
        corrected = {key: box.get(key, value) for key, value in stated.items()}
        if corrected == stated:
            lines.append(line)
        else:
            moves = game.fact_moves(corrected)
            lines += map(Line, moves)
            changes.append(("was", line.move))
            changes += [("now", move) for move in moves]
    at = timeline.shared_with(lines)
    rest = tuple(lines[at:])
    return replay(Amendment(timeline, timeline.first(at), rest, box, tuple(changes), at))


def _splice(
    timeline: Timeline,
    at: int,
    lines: Sequence[Line],
    removed: int,
    box: PrintedNumbers,
    changes: Changes,
    shift: int = 0,
) -> Amendment:
    known = {**box, **timeline.game.known(timeline.state)}
    done, rest = timeline.first(at).plus(lines), timeline.lines[at + removed :]
    return replay(Amendment(timeline, done, rest, known, changes, len(done.steps), shift))


def can_change(move: Move) -> bool:
    """A correction is removed and made again instead."""
    return move.kind != "correction"


def can_remove(move: Move) -> bool:
    return move.kind not in ("printed", "setup")


def can_insert(timeline: Timeline, at: int) -> bool:
    return not timeline.first(at).standing.finished


def is_logged_action(move: Move) -> bool:
    """Only such a move can have been another player's, and it leaves a gap if it is removed."""
    return move.kind == "action" and not isinstance(move, Gap)
