"""An amendment: later moves are replayed on a change, and stop at any that needs a decision."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.collector import collector_paused
from companion.engine.game import PrintedNumbers, Standing
from companion.engine.moves import Gap, IllegalMove, Move, NumberNeeded, SeatMove, SetTurn, mover
from companion.engine.scores import Number
from companion.engine.timeline import Line, Step, Timeline, add_step
from companion.messages import Phrase

Role = Literal["was", "now", "added", "before", "removed", "dropped"]
Changes = tuple[tuple[Role, Move], ...]
_PROMPTED = ("draw", "reward")  # the kinds of move that the rules ask for in mid-turn


class Conflict(Struct, frozen=True):
    """Why `line` cannot be replayed. If `undecided`, a new decision must come before it."""

    line: Line
    reason: Phrase
    undecided: bool = False
    needs_number: bool = False

    @property
    def asks_something_new(self) -> bool:
        return self.undecided or self.needs_number


class Amendment(Struct, frozen=True):
    """`done` is the amended game so far and `rest` the moves still to replay on it.
    `changes` names every move that differs, and the replay began at `replayed_from`.

    `shift` counts actions put in, less those taken out. While it is not 0, later moves go to
    whoever's turn it has become; a later gap was those same actions, noticed late, and uses it up.
    """

    original: Timeline
    done: Timeline
    rest: tuple[Line, ...]
    box: PrintedNumbers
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

    @property
    def can_mend(self) -> bool:
        """A move can only take the place of a misfit of the kind that is due."""
        assert self.conflict
        due = self.done.standing.due
        return self.conflict.asks_something_new or self.conflict.line.move.kind == due

    def mend(self, lines: Sequence[Line]) -> "Amendment":
        """Answer the conflict: with the new decision or number, or a move in the misfit's place."""
        assert self.conflict
        if self.conflict.undecided or all(line.move.kind == "printed" for line in lines):
            return replay(
                replace(self, done=self.done.plus(lines), changes=(*self.changes, *as_added(lines)))
            )
        done = self.done.plus(with_time_of(self.rest[0], lines))
        changes = *self.changes, *as_swapped(self.rest[0].move, lines[-1].move)
        return replay(replace(self, done=done, rest=self.rest[1:], changes=changes))

    def drop(self) -> "Amendment":
        """Leave the misfit out. An action leaves a gap, so later moves keep their players."""
        return replay(self, drops=1)

    def drop_all(self) -> "Amendment":
        """Leave out every move that does not fit, stopping only for a new decision."""
        return replay(self, drops=len(self.rest))


def as_added(lines: Sequence[Line]) -> Changes:
    return tuple(("added", line.move) for line in lines)


def as_swapped(was: Move, now: Move) -> Changes:
    return ("was", was), ("now", now)


def with_time_of(old: Line, lines: Sequence[Line]) -> list[Line]:
    """A corrected move took as long as the one it replaces."""
    return [*lines[:-1], *(replace(line, ms=old.ms) for line in lines[-1:])]


def gap_for(timeline: Timeline, line: Line) -> list[Line]:
    gap = timeline.game.gap(timeline.state)
    return [Line(gap, line.ms)] if gap else []


def _extend(steps: list[Step], more: Sequence[Step]) -> None:
    for step in more:
        add_step(steps, step.line, step.state, step.points)


@collector_paused()
def replay(amendment: Amendment, drops: int = 0) -> Amendment:
    """With `drops`, the move in conflict is left out, and as many more that do not fit."""
    game, steps, rest = amendment.done.game, list(amendment.done.steps), deque(amendment.rest)
    shift, reseated, refitted = amendment.shift, amendment.reseated, amendment.refitted
    conflict, changes, misfit = None, list(amendment.changes), drops > 0
    while rest and not conflict:
        # Only the table as it stands, so that a move costs the same however many came before.
        state = steps[-1].state if steps else amendment.done.start
        done = Timeline(game, amendment.done.setup, state)
        if misfit:
            line, drops, misfit = rest.popleft(), drops - 1, False
            if _is_action_in_turn(line.move, done.standing):
                _extend(steps, done.plus(gap_for(done, line)).steps)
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
            if move.kind == standing.due != "final" and move.seat not in standing.due_seats:
                move = replace(move, seat=standing.due_seats[0])
        fitted = game.refit(state, move)
        try:
            replayed = line if fitted is line.move else replace(line, move=fitted)
            past = replace(amendment.done, steps=tuple(steps)) if move.looks_back else done
            _extend(steps, past.plus_recalling(replayed, amendment.box).steps[len(past.steps) :])
        except IllegalMove as error:
            due = done.standing.due
            if isinstance(move, Gap) and move.kind == "draw":
                del rest[at]  # it stood in for a draw that is no longer due
            elif due == "draw" and move.kind != "draw" and _turn_has_gap(steps):
                _extend(steps, done.plus(gap_for(done, Line(move))).steps)
            else:
                del rest[at]
                rest.appendleft(replace(line, move=move))
                undecided = due in _PROMPTED and move.kind not in (due, "reward")
                misfit = drops > 0 and not undecided
                if not misfit:
                    needs_number = isinstance(error, NumberNeeded)
                    conflict = Conflict(rest[0], error.message, undecided, needs_number)
        else:
            del rest[at]
            reseated += move != line.move
            refitted += fitted != move
            changes += as_swapped(line.move, fitted) if fitted != line.move else ()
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


def _is_action_in_turn(move: Move, standing: Standing) -> bool:
    return move.kind == standing.due == "action" and mover(move) in standing.due_seats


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
    return (
        move.kind == "printed" and game.numbers(move).items() <= game.known(timeline.state).items()
    )
