"""Changing a past move: the change is made, and then the later moves are replayed on top of it.

Each function here returns an `Amendment` for the players to look at, and saves nothing.
"""

from collections import deque
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.gaps import actions_in, gaps_to_end_of_turn, gaps_until
from companion.engine.moves import (
    EndNow,
    Gap,
    IllegalMove,
    Move,
    NumberNeeded,
    PlayOn,
    PrintedNumbers,
    SeatMove,
    SetTurn,
    is_unlogged_action,
    mover,
)
from companion.engine.scores import Number
from companion.engine.standing import Standing
from companion.engine.timeline import Line, Timeline, TimelineBuilder, collector_paused
from companion.messages import Phrase

Role = Literal["was", "now", "added", "before", "removed", "dropped"]
Changes = tuple[tuple[Role, Move], ...]  # the moves that differ, as the preview lists them
_ASKED_IN_MID_TURN = ("draw", "reward")  # kinds of move


class Conflict(Struct, frozen=True):
    """A later line that cannot be replayed, and the reason."""

    line: Line
    reason: Phrase
    undecided: bool = False  # a new decision, such as a reward, must come before it
    needs_number: bool = False

    @property
    def asks_something_new(self) -> bool:
        return self.undecided or self.needs_number


class Amendment(Struct, frozen=True):
    """A change to a game, replayed up to the end or up to a conflict for the players to settle."""

    original: Timeline
    done: Timeline  # the amended game so far
    rest: tuple[Line, ...]  # the lines still to replay on it
    box: PrintedNumbers
    changes: Changes
    replayed_from: int
    # Actions put in, less those taken out. While it is not 0, later moves go to whoever's turn it
    # has become. A later gap was those same actions, noticed late, and so uses it up.
    shift: int = 0
    conflict: Conflict | None = None
    reseated: int = 0  # how many later moves went to another player
    refitted: int = 0  # how many were worked out again

    @property
    def dropped(self) -> list[Move]:
        return [move for role, move in self.changes if role == "dropped"]

    @property
    def score_changes(self) -> tuple[Number, ...]:
        pairs = zip(self.done.standing.scores, self.original.standing.scores, strict=True)
        return tuple(new - old for new, old in pairs)

    @property
    def later_corrections(self) -> int:
        """The number of later corrections, which can hide an amendment's effect."""
        moves = (line.move for line in self.done.lines[self.replayed_from :])
        # To players, ending the game or playing on is no correction.
        return sum(m.kind == "correction" and not isinstance(m, EndNow | PlayOn) for m in moves)

    @property
    def can_mend(self) -> bool:
        """Whether entering a move can settle the conflict: it must be of the kind that is due."""
        assert self.conflict
        due = self.done.standing.due
        return self.conflict.asks_something_new or self.conflict.line.move.kind == due

    def caught_up(self, timeline: Timeline) -> "Amendment":
        """Return the same change to the game as it is now, if that has only gained moves."""
        had = len(self.original.steps)
        if len(timeline.steps) == had or timeline.shared_with(self.original.lines) < had:
            return self
        return _replay(replace(self, original=timeline, rest=(*self.rest, *timeline.lines[had:])))

    def mend(self, lines: Sequence[Line]) -> "Amendment":
        """Settle the conflict with a new decision or number, or with a move in the line's place."""
        assert self.conflict
        if self.conflict.undecided or all(line.move.kind == "printed" for line in lines):
            changes = (*self.changes, *_as_added(lines))
            return _replay(replace(self, done=self.done.plus(lines), changes=changes))
        done = self.done.plus(_with_time_of(self.rest[0], lines))
        changes = (*self.changes, *_as_swapped(self.rest[0].move, lines[-1].move))
        return _replay(replace(self, done=done, rest=self.rest[1:], changes=changes))

    def drop(self) -> "Amendment":
        """Leave out the line in conflict. An action leaves a gap, so no later move shifts."""
        replay = _Replay(self)
        replay.drop_next()
        return replay.run()

    def drop_all(self) -> "Amendment":
        """Leave out every line that does not fit, stopping only for a new decision."""
        replay = _Replay(self, drops_misfits=True)
        replay.drop_next()
        return replay.run()


def replace_move(
    timeline: Timeline, at: int, lines: Sequence[Line], box: PrintedNumbers
) -> Amendment:
    """Put a move in the place of the one at `at`. `lines` may begin with printed numbers."""
    old = timeline.steps[at].line
    changes = _as_swapped(old.move, lines[-1].move)
    return _splice(timeline, at, _with_time_of(old, lines), 1, box, changes)


def insert_move(
    timeline: Timeline, at: int, lines: Sequence[Line], box: PrintedNumbers
) -> Amendment:
    """Add a move at `at`. It fills the gap there if there is one; otherwise later moves shift."""
    changes: Changes = (("added", lines[-1].move),)
    if at < len(timeline.steps):
        following = timeline.steps[at].line.move
        if isinstance(following, Gap) and following.kind == lines[-1].move.kind:
            return replace_move(timeline, at, lines, box)
        changes += (("before", following),)
    return _splice(timeline, at, lines, 0, box, changes, actions_in(lines))


def put_turn(timeline: Timeline, at: int, lines: Sequence[Line], box: PrintedNumbers) -> Amendment:
    """Add a whole turn at `at`, in place of its gaps if it has any; otherwise later moves shift."""
    gaps = gaps_to_end_of_turn(timeline, at)
    shift = 0 if gaps else actions_in(lines)
    return _splice(timeline, at, lines, gaps, box, _as_added(lines), shift)


def remove_move(timeline: Timeline, at: int, box: PrintedNumbers) -> Amendment:
    """Remove a move. An action leaves a gap; removing a gap shifts the later moves back."""
    line = timeline.steps[at].line
    if is_logged_action(line.move):
        gap = timeline.first(at).gap
        return replace_move(timeline, at, [Line(gap)] if gap else [], box)
    return _splice(timeline, at, (), 1, box, (("removed", line.move),), -actions_in([line]))


def reassign(timeline: Timeline, at: int, seat: int, box: PrintedNumbers) -> Amendment:
    """Give the move at `at` to `seat`, by logging the actions before their turn as missed."""
    gaps = gaps_until(timeline.first(at), seat)
    amendment = _splice(timeline, at, gaps, 0, box, (), actions_in(gaps))
    return amendment if amendment.changes else replace(amendment, changes=_as_added(gaps))


def rescore(timeline: Timeline, box: PrintedNumbers) -> Amendment:
    """Replace the printed numbers that a game used with those that are now in the box."""
    lines: list[Line] = []
    changes: list[tuple[Role, Move]] = []
    for line in timeline.lines:
        stated = line.move.printed_numbers()
        corrected = {key: box.get(key, value) for key, value in stated.items()}
        if corrected != stated and timeline.game.box_numbers:
            moves = timeline.game.box_numbers.moves_stating(corrected)
            lines += map(Line, moves)
            changes.append(("was", line.move))
            changes += [("now", move) for move in moves]
        else:
            lines.append(line)
    at = timeline.shared_with(lines)
    rest = tuple(lines[at:])
    return _replay(Amendment(timeline, timeline.first(at), rest, box, tuple(changes), at))


def can_change(move: Move) -> bool:
    """Return whether a move can be changed. A correction is removed and made again instead."""
    return move.kind != "correction"


def can_remove(move: Move) -> bool:
    return move.kind not in ("printed", "setup")


def can_insert(timeline: Timeline, at: int) -> bool:
    return not timeline.standing_after(at).finished


def is_logged_action(move: Move) -> bool:
    """Return whether a move is a real action, which leaves a gap or may have been another's."""
    return move.kind == "action" and not isinstance(move, Gap)


def _splice(
    timeline: Timeline,
    at: int,
    lines: Sequence[Line],
    removed: int,
    box: PrintedNumbers,
    changes: Changes,
    shift: int = 0,
) -> Amendment:
    """Put `lines` in place of the `removed` lines from `at` on, and replay the rest."""
    known = {**box, **timeline.printed_numbers}
    done, rest = timeline.first(at).plus(lines), timeline.lines[at + removed :]
    return _replay(Amendment(timeline, done, rest, known, changes, len(done.steps), shift))


def _as_added(lines: Sequence[Line]) -> Changes:
    return tuple(("added", line.move) for line in lines)


def _as_swapped(was: Move, now: Move) -> Changes:
    return ("was", was), ("now", now)


def _with_time_of(old: Line, lines: Sequence[Line]) -> list[Line]:
    """Give the last of these lines the thinking time of the line that it replaces."""
    return [*lines[:-1], replace(lines[-1], ms=old.ms)]


def _replay(amendment: Amendment) -> Amendment:
    return _Replay(amendment).run()


class _Replay:
    """The work of playing an amendment's remaining lines, one after another."""

    def __init__(self, amendment: Amendment, drops_misfits: bool = False) -> None:
        self._amendment, self._drops_misfits = amendment, drops_misfits
        self._game, self._done = amendment.done.game, TimelineBuilder(amendment.done)
        self._waiting, self._changes = deque(amendment.rest), list(amendment.changes)
        self._shift = amendment.shift
        self._reseated, self._refitted = amendment.reseated, amendment.refitted
        self._conflict: Conflict | None = None

    @collector_paused()
    def run(self) -> Amendment:
        """Play on until no line is left, or one is in conflict."""
        while self._waiting and not self._conflict:
            move = self._waiting[0].move
            if self._repeats_a_number(move):
                self._waiting.popleft()
            elif self._shift > 0 and isinstance(move, Gap):  # the amendment has filled it
                self._shift -= actions_in([self._waiting.popleft()])
            else:
                if isinstance(move, SetTurn):  # from here on, the seats were right
                    self._shift = 0
                self._play_next()
        return replace(
            self._amendment,
            done=self._done.build(),
            rest=tuple(self._waiting),
            changes=tuple(self._changes),
            shift=self._shift,
            conflict=self._conflict,
            reseated=self._reseated,
            refitted=self._refitted,
        )

    def drop_next(self) -> None:
        """Leave out the next line. If it was the action that is due, log a gap in its place."""
        line, standing = self._waiting.popleft(), self._standing
        if line.move.kind == standing.due == "action" and mover(line.move) in standing.due_seats:
            self._log_gap(line.ms)
        self._changes.append(("dropped", line.move))

    @property
    def _standing(self) -> Standing:
        state = self._done.latest.state
        return self._game.phase_of(state).standing(state)

    def _repeats_a_number(self, move: Move) -> bool:
        """Return whether a move only states numbers that an earlier move now needed."""
        known = self._done.latest.printed_numbers
        return move.kind == "printed" and move.printed_numbers().items() <= known.items()

    def _play_next(self) -> None:
        """Play the line that comes next, for the seat and the state that it now meets."""
        at, state = self._place_of_next(), self._done.latest.state
        line = self._waiting[at]
        seated = self._for_the_seat_that_is_due(line.move)
        fitted = self._game.phase_of(state).refit(state, seated)
        try:
            self._done.play_with_numbers(replace(line, move=fitted), self._amendment.box)
        except IllegalMove as error:
            self._refused(at, replace(line, move=seated), error)
            return
        del self._waiting[at]
        if fitted != line.move:
            self._reseated += seated != line.move
            self._refitted += fitted != seated
            self._changes += _as_swapped(line.move, fitted)

    def _place_of_next(self) -> int:
        """Find the waiting line to play. While moves shift, draws and rewards come when due."""
        if not self._shift:
            return 0
        due, kinds = self._standing.due, enumerate(line.move.kind for line in self._waiting)
        if due in _ASKED_IN_MID_TURN:
            return next((at for at, kind in kinds if kind == due), 0)
        return next((at for at, kind in kinds if kind not in _ASKED_IN_MID_TURN), 0)

    def _for_the_seat_that_is_due(self, move: Move) -> Move:
        """Give a move to whoever's turn it has become, while moves shift."""
        if not (self._shift and isinstance(move, SeatMove)) or move.kind == "final":
            return move
        standing = self._standing
        if move.kind == standing.due and move.seat not in standing.due_seats:
            return replace(move, seat=standing.due_seats[0])
        return move

    def _refused(self, at: int, line: Line, error: IllegalMove) -> None:
        """Deal with a line that the rules refuse: pass it over, excuse a draw, drop it, or stop."""
        move, due = line.move, self._standing.due
        if isinstance(move, Gap) and move.kind == "draw":
            del self._waiting[at]  # it stood in for a draw that is no longer due
            return
        if due == "draw" and move.kind != "draw" and self._turn_has_gap():
            self._log_gap()  # and the line is tried again after it
            return
        del self._waiting[at]
        self._waiting.appendleft(line)
        undecided = due in _ASKED_IN_MID_TURN and move.kind not in (due, "reward")
        if self._drops_misfits and not undecided:
            self.drop_next()
        else:
            needs_number = isinstance(error, NumberNeeded)
            self._conflict = Conflict(line, error.message, undecided, needs_number)

    def _turn_has_gap(self) -> bool:
        """Return whether any action of the present turn was not logged."""
        done = self._done.build()
        for at in reversed(range(len(done.steps))):
            if done.standing_after(at).turn.number != done.standing.turn.number:
                break
            if is_unlogged_action(done.steps[at].line.move):
                return True
        return False

    def _log_gap(self, ms: int = 0) -> None:
        state = self._done.latest.state
        if gap := self._game.phase_of(state).gap(state):
            self._done.play(Line(gap, ms))
