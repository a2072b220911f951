"""Changing a past move: later moves are replayed on top, and stop at any that needs a decision."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.collector import collector_paused
from companion.engine.game import Facts
from companion.engine.gaps import to_end_of_turn
from companion.engine.moves import (
    Gap,
    IllegalMove,
    Move,
    NumberNeeded,
    SeatMove,
    SetTurn,
    mover,
)
from companion.engine.scores import Number
from companion.engine.timeline import Line, Step, Timeline
from companion.messages import Phrase, msg

Role = Literal["was", "now", "added", "before", "removed", "dropped"]
Changes = tuple[tuple[Role, Move], ...]
_PROMPTED = ("draw", "reward")


class Conflict(Struct, frozen=True):
    """Why `line` cannot be replayed. If `undecided`, a new decision must come before it."""

    line: Line
    reason: Phrase
    undecided: bool = False
    needs_number: bool = False


class Amendment(Struct, frozen=True):
    """`done` is the amended game so far and `rest` the moves still to replay on it.
    `changes` names every move that differs, and the replay began at `replayed_from`.

    `shift` counts actions put in, less those taken out. While it is not 0, later moves go to
    whoever's turn it has become; a later gap was those same actions, noticed late, and uses it up.
    """

    original: Timeline
    done: Timeline
    rest: tuple[Line, ...]
    box: Facts
    changes: Changes
    replayed_from: int
    shift: int = 0
    conflict: Conflict | None = None
    reseated: int = 0
    refitted: int = 0

    @property
    def dropped(self) -> list[Move]:
        return [move for role, move in self.changes if role == "dropped"]

    @property
    def score_changes(self) -> tuple[Number, ...]:
        pairs = zip(self.done.standing.scores, self.original.standing.scores, strict=True)
        return tuple(new - old for new, old in pairs)

    @property
    def later_corrections(self) -> int:
        """They still set what they set, which may hide the amendment's effect."""
        return sum(line.move.kind == "correction" for line in self.done.lines[self.replayed_from :])

    def mend(self, lines: Sequence[Line]) -> "Amendment":
        """Answer the conflict: with the new decision or number, or a move in the misfit's place."""
        assert self.conflict
        if self.conflict.undecided or all(line.move.kind == "fact" for line in lines):
            return _replay(
                replace(self, done=self.done.plus(lines), changes=(*self.changes, *_added(lines)))
            )
        done = self.done.plus(_with_time_of(self.rest[0], lines))
        changes = *self.changes, *_swapped(self.rest[0].move, lines[-1].move)
        return _replay(replace(self, done=done, rest=self.rest[1:], changes=changes))

    def drop(self) -> "Amendment":
        """Leave the misfit out. An action leaves a gap, so later moves keep their players."""
        return _replay(self, drops=1)

    def drop_all(self) -> "Amendment":
        """Leave out every move that does not fit, stopping only for a new decision."""
        return _replay(self, drops=len(self.rest))


def replace_move(timeline: Timeline, at: int, lines: Sequence[Line], box: Facts) -> Amendment:
    old = timeline.steps[at].line
    changes = _swapped(old.move, lines[-1].move)
    return _splice(timeline, at, _with_time_of(old, lines), 1, box, changes)


def insert_move(timeline: Timeline, at: int, lines: Sequence[Line], box: Facts) -> Amendment:
    """Fills the gap at that point if there is one; otherwise later moves shift along."""
    following = [step.line.move for step in timeline.steps[at : at + 1]]
    if following and isinstance(following[0], Gap) and following[0].kind == lines[-1].move.kind:
        return replace_move(timeline, at, lines, box)
    changes: Changes = (("added", lines[-1].move), *(("before", move) for move in following))
    return _splice(timeline, at, lines, 0, box, changes, actions_in(lines))


def put_turn(timeline: Timeline, at: int, lines: Sequence[Line], box: Facts) -> Amendment:
    """A whole turn, in place of its gaps if it has any; otherwise later moves shift along."""
    gaps = to_end_of_turn(timeline, at)
    return _splice(timeline, at, lines, gaps, box, _added(lines), 0 if gaps else actions_in(lines))


def remove_move(timeline: Timeline, at: int, box: Facts) -> Amendment:
    """An action leaves a gap. Removing a gap closes it, and later moves shift back."""
    line = timeline.steps[at].line
    if line.move.kind == "action" and not isinstance(line.move, Gap):
        return replace_move(timeline, at, _gap_for(timeline.first(at), line), box)
    return _splice(timeline, at, (), 1, box, (("removed", line.move),), -actions_in([line]))


def reassign(timeline: Timeline, at: int, seat: int, box: Facts) -> Amendment:
    """The move at `at` was really made by `seat`, so the actions before it were missed."""
    gaps = gaps_until(timeline.first(at), seat)
    amendment = _splice(timeline, at, gaps, 0, box, (), actions_in(gaps))
    return amendment if amendment.changes else replace(amendment, changes=_added(gaps))


def rescore(timeline: Timeline, box: Facts) -> Amendment:
    """The game with the printed numbers that it used replaced by those now in the box."""
    game = timeline.game
    lines: list[Line] = []
    changes: list[tuple[Role, Move]] = []
    for line in timeline.lines:
        stated = game.facts(line.move)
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
    return _replay(Amendment(timeline, timeline.first(at), rest, box, tuple(changes), at))


def gaps_until(timeline: Timeline, seat: int) -> list[Line]:
    """What must be logged as missed for it to be `seat`'s next turn."""
    first_turn, gaps = timeline.standing.turns.now, []
    while (turns := timeline.standing.turns).now == first_turn or turns.seat != seat or turns.over:
        gap = timeline.game.gap(timeline.state)
        if gap is None:
            if timeline.standing.due == "reward":
                raise IllegalMove(msg("A reward must be taken first"))
            raise IllegalMove(
                msg("The game ends before {name}'s next turn", name=timeline.names[seat])
            )
        gaps.append(Line(gap))
        timeline = timeline.plus(gaps[-1:])
    return gaps


def _splice(
    timeline: Timeline,
    at: int,
    lines: Sequence[Line],
    removed: int,
    box: Facts,
    changes: Changes,
    shift: int = 0,
) -> Amendment:
    known = {**box, **timeline.game.known(timeline.state)}
    done, rest = timeline.first(at).plus(lines), timeline.lines[at + removed :]
    return _replay(Amendment(timeline, done, rest, known, changes, len(done.steps), shift))


def _added(lines: Sequence[Line]) -> Changes:
    return tuple(("added", line.move) for line in lines)


def _swapped(was: Move, now: Move) -> Changes:
    return ("was", was), ("now", now)


def actions_in(lines: Sequence[Line]) -> int:
    return sum(line.move.kind == "action" for line in lines)


def _with_time_of(old: Line, lines: Sequence[Line]) -> list[Line]:
    """A corrected move took as long as the one it replaces."""
    return [*lines[:-1], *(replace(line, ms=old.ms) for line in lines[-1:])]


def _gap_for(timeline: Timeline, line: Line) -> list[Line]:
    gap = timeline.game.gap(timeline.state)
    return [Line(gap, line.ms)] if gap else []


@collector_paused()
def _replay(amendment: Amendment, drops: int = 0) -> Amendment:
    """With `drops`, the move in conflict is left out, and as many more that do not fit."""
    game, steps, rest = amendment.done.game, list(amendment.done.steps), deque(amendment.rest)
    shift, reseated, refitted = amendment.shift, amendment.reseated, amendment.refitted
    conflict, changes, misfit = None, list(amendment.changes), drops > 0
    while rest and not conflict:
        # Only the table as it stands, so that a move costs the same however many came before.
        state = steps[-1].state if steps else amendment.done.start
        done = Timeline(game, amendment.done.setup, state)
        if misfit:
            standing = done.standing
            line, drops, misfit = rest.popleft(), drops - 1, False
            if (
                line.move.kind == standing.due == "action"
                and mover(line.move) in standing.due_seats
            ):
                steps += done.plus(_gap_for(done, line)).steps
            changes.append(("dropped", line.move))
            continue
        if _says_nothing_new(done, rest[0].move):  # an earlier move now needs that number
            del rest[0]
            continue
        if shift > 0 and isinstance(rest[0].move, Gap):
            shift -= rest.popleft().move.kind == "action"
            continue
        if isinstance(rest[0].move, SetTurn):
            shift = 0
        at = _next_for(rest, done.standing.due) if shift else 0
        line = rest[at]
        move = line.move
        if shift and isinstance(move, SeatMove):
            standing = done.standing
            if move.kind == standing.due != "objective" and move.seat not in standing.due_seats:
                move = replace(move, seat=standing.due_seats[0])
        fitted = game.refit(state, move)
        try:
            replayed = line if fitted is line.move else replace(line, move=fitted)
            past = replace(amendment.done, steps=tuple(steps)) if move.looks_back else done
            steps += past.plus_recalling(replayed, amendment.box).steps[len(past.steps) :]
        except IllegalMove as error:
            standing = done.standing
            if isinstance(move, Gap) and move.kind == "draw":
                del rest[at]  # it stood in for a draw that is no longer due
            elif standing.due == "draw" and move.kind != "draw" and _turn_has_gap(steps):
                steps += done.plus(_gap_for(done, Line(move))).steps
            else:
                del rest[at]
                rest.appendleft(replace(line, move=move))
                undecided = standing.due in _PROMPTED and move.kind != standing.due
                undecided &= not (standing.due == "draw" and move.kind == "reward")
                misfit = drops > 0 and not undecided
                needs_number = isinstance(error, NumberNeeded)
                conflict = (
                    None if misfit else Conflict(rest[0], error.message, undecided, needs_number)
                )
        else:
            del rest[at]
            reseated += move != line.move
            refitted += fitted != move
            changes += _swapped(line.move, fitted) if fitted != line.move else ()
    return replace(
        amendment,
        done=replace(amendment.done, steps=tuple(steps)),
        rest=tuple(rest),
        shift=shift,
        conflict=conflict,
        changes=tuple(changes),
        reseated=reseated,
        refitted=refitted,
    )


def _next_for(rest: Sequence[Line], due: str | None) -> int:
    """Once moves change hands, draws and rewards wait for, or come forward to, their moment."""
    if due in _PROMPTED:
        return next((at for at, line in enumerate(rest) if line.move.kind == due), 0)
    return next((at for at, line in enumerate(rest) if line.move.kind not in _PROMPTED), 0)


def _turn_has_gap(steps: Sequence[Step]) -> bool:
    actions = (step.line.move for step in reversed(steps) if step.line.move.kind == "action")
    return any(isinstance(move, Gap) for move in islice(actions, 2))


def _says_nothing_new(timeline: Timeline, move: Move) -> bool:
    game = timeline.game
    return move.kind == "fact" and game.facts(move).items() <= game.known(timeline.state).items()
