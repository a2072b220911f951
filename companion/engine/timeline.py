"""A game as a value: its set-up and its moves, with the state after each.

A very long game would not fit in memory so. Between its start and its latest moves it keeps only
the state after each stretch of moves, and plays a stretch again when another is wanted.
"""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from companion import progress
from companion.engine.moves import (
    ADJUSTMENTS,
    IllegalMove,
    Move,
    Names,
    NumberNeeded,
    Points,
    PrintedNumbers,
    Source,
    is_unlogged_action,
    mover,
)
from companion.engine.scores import Number, Score
from companion.engine.setup import Computer, Setup
from companion.engine.standing import Standing
from companion.memory import emptied_by_sweeps

if TYPE_CHECKING:  # a timeline holds its game, and a game's parts are given timelines
    from companion.engine.game import Description, Game

STRETCH = 256  # moves
KEPT_WHOLE = 4 * STRETCH  # from the start, which is far more than an ordinary game has


class Line(Struct, frozen=True, gc=False):
    """A move as it is logged: with the thinking time that it took, and any tags scanned for it."""

    move: Move
    ms: int = 0
    tags: tuple[str, ...] = ()


def as_line(move: Move | Line) -> Line:
    return move if isinstance(move, Line) else Line(move)


class WholeStep(Struct, frozen=True):
    """A line that has been played, with the state that it led to and the points that it scored."""

    line: Line
    state: Any
    points: tuple[Points, ...]
    # Running totals, this step included, so that a tap need not go through the whole game.
    total_ms: int
    unlogged_actions: int
    printed_numbers: PrintedNumbers


class _Stretch(Struct, frozen=True, eq=False):
    """All that is needed to play some moves again."""

    game: "Game"
    before: WholeStep
    lines: tuple[Line, ...]


@emptied_by_sweeps
@lru_cache(maxsize=4)
def _replayed(stretch: _Stretch) -> list[WholeStep]:
    progress.made()
    apply = stretch.game.phase_of(stretch.before.state).apply
    steps = [stretch.before]
    for line in stretch.lines:
        steps.append(_step_after(steps[-1], line, *apply(steps[-1].state, line.move)))
    return steps[1:]


class LightStep(Struct, frozen=True, eq=False, gc=False):
    """A step that keeps only its line and its points, and finds the rest by a short replay."""

    line: Line
    stretch: _Stretch
    at: int
    scored: Points | tuple[Points, ...]  # one part stands for the same part for each of `seats`
    seats: bytes

    @classmethod
    def of(cls, step: "Step", stretch: _Stretch, at: int) -> "LightStep":
        points = step.points
        if points and all(replace(part, seat=points[0].seat) == points[0] for part in points[1:]):
            return cls(step.line, stretch, at, points[0], bytes([part.seat for part in points]))
        return cls(step.line, stretch, at, points, b"")

    @property
    def points(self) -> tuple[Points, ...]:
        if not self.at:  # so every pass through a long game's points is progress
            progress.made()
        if isinstance(part := self.scored, tuple):
            return part
        return tuple([Points(seat, part.amount, part.source, part.detail) for seat in self.seats])

    @property
    def state(self) -> Any:
        return _replayed(self.stretch)[self.at].state

    @property
    def total_ms(self) -> int:
        return _replayed(self.stretch)[self.at].total_ms

    @property
    def unlogged_actions(self) -> int:
        return _replayed(self.stretch)[self.at].unlogged_actions

    @property
    def printed_numbers(self) -> PrintedNumbers:
        return _replayed(self.stretch)[self.at].printed_numbers

    def __eq__(self, other: object) -> bool:
        return _replayed(self.stretch)[self.at] == other

    def __ne__(self, other: object) -> bool:
        return not self == other


Step = WholeStep | LightStep


def _step_after(before: Step, line: Line, state: Any, points: tuple[Points, ...]) -> WholeStep:
    move, numbers = line.move, before.printed_numbers
    if move.kind == "printed":
        numbers = {**numbers, **move.printed_numbers()}
    unlogged = before.unlogged_actions + is_unlogged_action(move)
    return WholeStep(line, state, points, before.total_ms + line.ms, unlogged, numbers)


class Timeline(Struct, frozen=True, dict=True):
    """A whole game up to some move. Playing a move gives a new timeline."""

    game: "Game"
    setup: Setup
    start: Any  # the state before the first move
    steps: tuple[Step, ...] = ()

    @classmethod
    def new(cls, game: "Game", setup: Setup) -> "Timeline":
        """Return a game with no moves yet, or raise `SetupError`."""
        game.check(setup)
        return cls(game, setup, game.rules.start(setup))

    @cached_property
    def about(self) -> "Description":
        return self.game.describe(self.setup.rules)

    @property
    def title(self) -> str:
        return self.about.title

    @cached_property
    def names(self) -> Names:
        return self.game.names(self.setup)

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(step.line for step in self.steps)

    @property
    def state(self) -> Any:
        return self.state_after(len(self.steps))

    @cached_property
    def standing(self) -> Standing:
        return self.standing_after(len(self.steps))

    @property
    def gap(self) -> Move | None:
        """The move that stands in for the awaited one if nobody logged it, if any can."""
        return self.game.phase_of(self.state).gap(self.state)

    @property
    def computer_to_act(self) -> Computer | None:
        """The device's seat whose move is awaited, if there is one."""
        for computer in self.setup.computers:
            if computer.seat in self.standing.due_seats:
                return computer if self.game.phase_of(self.state) is self.game.rules else None
        return None

    @property
    def length_ms(self) -> int:
        return self.steps[-1].total_ms if self.steps else 0

    @property
    def unlogged_actions(self) -> int:
        return self.steps[-1].unlogged_actions if self.steps else 0

    @property
    def printed_numbers(self) -> PrintedNumbers:
        """The printed numbers that this game has been told."""
        return self.steps[-1].printed_numbers if self.steps else {}

    def state_after(self, count: int) -> Any:
        """Return the state after so many moves."""
        return self.steps[count - 1].state if count else self.start

    def standing_after(self, count: int) -> Standing:
        """Return the standing after so many moves."""
        state = self.state_after(count)
        return self.game.phase_of(state).standing(state)

    def round_of(self, at: int) -> int:
        """Return the round in which a move was made.

        It is never later than the present round, which an end that was declared late takes back.
        """
        return min(self.standing_after(at).turn.round, self.standing.turn.round)

    def first(self, count: int) -> "Timeline":
        """Return the game as it was after so many moves."""
        return Timeline(self.game, self.setup, self.start, self.steps[:count])

    def plus(self, lines: Iterable[Line]) -> "Timeline":
        """Play more moves, or raise `IllegalMove`."""
        builder = TimelineBuilder(self)
        for line in lines:
            builder.play(line)
        return builder.build()

    def with_numbers(self, box: PrintedNumbers) -> "Timeline":
        """Log the printed numbers that the box has and the game lacks, if there are any."""
        lacking = _lacking_numbers(self.game, self.state, self.printed_numbers, box)
        return self.plus(lacking) if lacking else self

    def shared_with(self, lines: Sequence[Line]) -> int:
        """Count how many of these lines, from the start, are the same as this game's."""
        pairs = enumerate(zip(self.steps, lines, strict=False))
        shorter = min(len(self.steps), len(lines))
        return next((at for at, (step, line) in pairs if step.line != line), shorter)

    def thinking_ms(self) -> list[int]:
        """Add up each seat's thinking time. Final scoring is nobody's thinking."""
        spent = [0] * len(self.names)
        for line in self.lines:
            seat = mover(line.move)
            if seat is not None and line.move.kind != "final":
                spent[seat] += line.ms
        return spent

    def by_source(self) -> dict[Source, list[Number]]:
        """Return the score sheet: each seat's points in each row."""
        return {source: list(row) for source, row in self._sheet.items()}

    @cached_property
    def _sheet(self) -> dict[Source, list[Number]]:
        seats = len(self.names)
        usual = self.game.phase_of(self.state).sources(self.state)
        sheet: dict[Source, list[Number]] = {source: [0] * seats for source in usual}
        for step in self.steps:
            for part in step.points:
                sheet.setdefault(part.source, [0] * seats)[part.seat] += part.amount
        kept = (*usual, ADJUSTMENTS)
        return {source: row for source, row in sheet.items() if any(row) or source in kept}

    def as_written(self) -> dict[Source, list[Score]]:
        """Return the score sheet in the players' own rows, with None where nothing was written."""
        phase, unscored = self.game.phase_of(self.state), self.standing.unscored
        sheet: dict[Source, list[Number]] = {}
        for source, own in self._sheet.items():
            shown = phase.row_of(self.state, source)
            sheet[shown] = (
                [*map(sum, zip(sheet[shown], own, strict=True))] if shown in sheet else own
            )
        return {
            source: [
                None if seat in unscored or phase.is_blank(self.state, source, seat) else points
                for seat, points in enumerate(row)
            ]
            for source, row in sheet.items()
        }


class TimelineBuilder:
    """Plays many moves onto a timeline, without copying the earlier ones for each."""

    def __init__(self, timeline: Timeline) -> None:
        self._begun, self._game = timeline, timeline.game
        self.steps = list(timeline.steps)
        self._before_any = WholeStep(Line(Move()), timeline.start, (), 0, 0, {})

    @property
    def latest(self) -> Step:
        return self.steps[-1] if self.steps else self._before_any

    def build(self) -> Timeline:
        return Timeline(self._game, self._begun.setup, self._begun.start, tuple(self.steps))

    def play(self, line: Line) -> None:
        """Play one move, or raise `IllegalMove` and change nothing."""
        before, move, count = self.latest, line.move, self._game.final_count
        phase = self._game.phase_of(before.state)
        if count and phase is not count and count.owns(move):
            state, points = count.begin(self.build(), move)
        else:
            state, points = phase.apply(before.state, move)
        self.steps.append(_step_after(before, line, state, points))
        if len(self.steps) % STRETCH == 0:
            progress.made()
            self._lighten(len(self.steps) - 2 * STRETCH)

    def _lighten(self, first: int) -> None:
        """Let go of the states in the stretch from `first` on, but for its last."""
        if first < KEPT_WHOLE:
            return
        last, phase_of = first + STRETCH - 1, self._game.phase_of
        before, steps = self.steps[first - 1], self.steps[first:last]
        assert isinstance(before, WholeStep)
        # The move that begins a final count needs the whole game, so its stretch stays as it is.
        if phase_of(before.state) is phase_of(self.steps[last].state):
            stretch = _Stretch(self._game, before, tuple(step.line for step in steps))
            self.steps[first:last] = [LightStep.of(s, stretch, at) for at, s in enumerate(steps)]

    def play_with_numbers(self, line: Line, box: PrintedNumbers) -> None:
        """Play one move as `play` does. If it needs a printed number, first log the box's."""
        before, count = self.latest, len(self.steps)
        try:
            self.play(line)
        except NumberNeeded:
            try:
                for each in _lacking_numbers(self._game, before.state, before.printed_numbers, box):
                    self.play(each)
                self.play(line)
            except IllegalMove:
                del self.steps[count:]
                raise


def _lacking_numbers(
    game: "Game", state: object, known: PrintedNumbers, box: PrintedNumbers
) -> list[Line]:
    """Return the lines that tell a game what the box knows and it does not. A count needs none."""
    lacking = {key: value for key, value in box.items() if key not in known}
    if not (lacking and game.box_numbers and game.phase_of(state) is game.rules):
        return []
    return [Line(move) for move in game.box_numbers.moves_stating(lacking)]


def thinking_now(standing: Standing) -> tuple[int, ...]:
    """Return the seat, if any, to which `Timeline.thinking_ms` will give the time on the clock."""
    return () if standing.due in (None, "final") else standing.due_seats[:1]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Stop looking for reference cycles. A replay makes many values and no cycles."""
    if not gc.isenabled():  # only the thread that stopped it may touch it, or it could stay off
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
