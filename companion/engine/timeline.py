"""A game as a value: its set-up and moves, with the table after each."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from companion.engine.game import AnyGame, PrintedNumbers, Setup, Standing
from companion.engine.moves import (
    ADJUSTMENTS,
    Move,
    Names,
    NumberNeeded,
    Points,
    Source,
    is_unlogged_action,
    mover,
)
from companion.engine.scores import Number


class Line(Struct, frozen=True):
    """A move, the thinking time it took, and the tags of the cards scanned for it."""

    move: Move
    ms: int = 0
    tags: tuple[str, ...] = ()


def as_line(move: Move | Line) -> Line:
    return move if isinstance(move, Line) else Line(move)


class Step(Struct, frozen=True):
    line: Line
    state: Any
    points: tuple[Points, ...]
    # Up to and with this step, so that a tap need not go through the whole game.
    total_ms: int
    unlogged_actions: int


def add_step(steps: list[Step], line: Line, state: Any, points: tuple[Points, ...]) -> None:
    ms, unlogged = (steps[-1].total_ms, steps[-1].unlogged_actions) if steps else (0, 0)
    steps.append(Step(line, state, points, ms + line.ms, unlogged + is_unlogged_action(line.move)))


class Timeline(Struct, frozen=True, dict=True):
    game: AnyGame
    setup: Setup
    start: Any
    steps: tuple[Step, ...] = ()

    @classmethod
    def new(cls, game: AnyGame, setup: Setup) -> "Timeline":
        game.check(setup)
        return cls(game, setup, game.start(setup))

    @property
    def title(self) -> str:
        return self.game.title_of(self.setup)

    @property
    def length_ms(self) -> int:
        return self.steps[-1].total_ms if self.steps else 0

    @property
    def unlogged_actions(self) -> int:
        return self.steps[-1].unlogged_actions if self.steps else 0

    @cached_property
    def names(self) -> Names:
        return self.game.names(self.setup)

    @property
    def state(self) -> Any:
        return self.state_after(len(self.steps))

    @cached_property
    def standing(self) -> Standing:
        return self.game.standing(self.state)

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(step.line for step in self.steps)

    def state_after(self, count: int) -> Any:
        return self.steps[count - 1].state if count else self.start

    def round_of(self, at: int) -> int:
        """Of a move. An end that was declared late takes back the round that had just begun."""
        then = self.game.standing(self.state_after(at))
        return min(then.turns.round, self.standing.turns.round)

    def first(self, count: int) -> "Timeline":
        return Timeline(self.game, self.setup, self.start, self.steps[:count])

    def plus(self, lines: Iterable[Line]) -> "Timeline":
        """With more moves played, or `IllegalMove`."""
        apply, state, steps = self.game.apply_after, self.state, list(self.steps)
        for line in lines:
            state, points = apply(self.setup, steps, state, line.move)
            add_step(steps, line, state, points)
        return Timeline(self.game, self.setup, self.start, tuple(steps))

    def knowing(self, box: PrintedNumbers) -> "Timeline":
        """With the printed numbers that the box has and the game lacks."""
        recalled = self.game.recall(self.state, box)
        return self.plus(map(Line, recalled)) if recalled else self

    def plus_recalling(self, line: Line, box: PrintedNumbers) -> "Timeline":
        """With one more move, and before it the box's numbers only if it needs any."""
        try:
            return self.plus([line])
        except NumberNeeded:
            return self.knowing(box).plus([line])

    def shared_with(self, lines: Sequence[Line]) -> int:
        """How many moves from the start are the same."""
        pairs = enumerate(zip(self.steps, lines, strict=False))
        shorter = min(len(self.steps), len(lines))
        return next((at for at, (step, line) in pairs if step.line != line), shorter)

    def thinking_ms(self) -> list[int]:
        """By seat. Final scoring is part of the game's length, but is nobody's thinking."""
        spent = [0] * len(self.names)
        for line in self.lines:
            seat = mover(line.move)
            if seat is not None and line.move.kind != "final":
                spent[seat] += line.ms
        return spent

    def by_source(self) -> dict[Source, list[Number]]:
        """The score sheet: each seat's points under each source."""
        seats = len(self.names)
        usual = self.game.sources_in(self.setup, self.state)
        sheet: dict[Source, list[Number]] = {source: [0] * seats for source in usual}
        for step in self.steps:
            for part in step.points:
                sheet.setdefault(part.source, [0] * seats)[part.seat] += part.amount
        kept = (*usual, ADJUSTMENTS)
        return {source: row for source, row in sheet.items() if any(row) or source in kept}


def thinking_now(standing: Standing) -> tuple[int, ...]:
    """The seat, if any, to which `Timeline.thinking_ms` will give the time now on the clock."""
    return () if standing.due in (None, "final") else standing.due_seats[:1]
