"""Where an entry's moves go: into the game, into it beside the turn, or into an amendment."""

from collections.abc import Sequence
from typing import Any, Protocol

from companion.engine.entry import AnyEntry, DraftStep, EntryContext
from companion.engine.moves import Move, PrintedNumbers
from companion.engine.my_box import NewBox
from companion.engine.timeline import Line, Timeline, TimelineBuilder, as_line
from companion.live import drafts
from companion.live.drafts import DraftHistory
from companion.live.match import Match
from companion.live.side_actions import (
    log_beside_the_turn,
    log_new_numbers,
    on_offer,
    open_moves,
    with_open_moves,
)
from companion.messages import msg

OVERTAKEN = msg("The game changed meanwhile, so your correction was closed and not saved")
Moves = Sequence[Move | Line]


class Target(Protocol):
    """What a `MoveEditor` works on: an entry, its draft, and a place for its moves."""

    @property
    def context(self) -> EntryContext[Any]: ...

    @property
    def entry(self) -> AnyEntry: ...

    @property
    def draft_history(self) -> DraftHistory: ...

    @property
    def done(self) -> bool:
        """Whether it has all that it was opened for."""

    def keep(self, history: DraftHistory, steps: Sequence[Moves]) -> None:
        """Keep the draft and log each of `steps` as a step of Undo, or raise and keep nothing."""

    def take_back(self, history: DraftHistory, steps: int) -> None:
        """Go back to an earlier draft, and undo so many steps."""


class LiveTarget:
    """The turn of the game in play. Every tap is saved."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._context: EntryContext[Any] | None = None
        self._inputs: object = None  # what the context was made from, beside its timeline

    @property
    def context(self) -> EntryContext[Any]:
        """The present context, worked out once for each move, since it reads the store."""
        match = self.match
        timeline, inputs = match.timeline, (match.box, match.plan, match.habits_version)
        if not self._context or self._context.timeline is not timeline or self._inputs != inputs:
            self._context = EntryContext.of(
                timeline, match.box, live=True, habits=match.habits, plan=match.plan
            )
            self._inputs = inputs
        return self._context

    def frozen(self, copy_of_match: Match) -> "LiveTarget":
        """Return a target on a copy of the match, which can be read without the store."""
        target = LiveTarget(copy_of_match)
        target._context, target._inputs = self.context, self._inputs
        return target

    @property
    def entry(self) -> AnyEntry:
        return self.context.entry

    @property
    def draft_history(self) -> DraftHistory:
        return drafts.readable(self.match.draft, self.context)

    @property
    def done(self) -> bool:
        return self.match.timeline.standing.finished

    def keep(self, history: DraftHistory, steps: Sequence[Moves]) -> None:
        with self.match.one_write():
            for moves in steps:
                self.match.play(*moves, draft=history)
            if not steps:
                self.match.keep_draft(history)

    def take_back(self, history: DraftHistory, steps: int) -> None:
        with self.match.one_write():
            for _ in range(steps):
                self.match.undo(history)
            if not steps:
                self.match.keep_draft(history)


class SideActionTarget:
    """A side action in the game in play. Its moves are saved, but its draft is not."""

    def __init__(self, match: Match, entry: AnyEntry) -> None:
        self.match, self.entry = match, entry
        self.draft_history: DraftHistory = ()
        self.done = False
        self._last_seen = self._table()

    @property
    def overtaken(self) -> bool:
        """Whether someone else has changed the game, such that this can no longer be finished."""
        if self._last_seen == self._table():
            return False
        offered = [action.entry.id for action in on_offer(self.match) if action.entry]
        draft = drafts.last_tap(self.draft_history, self.entry).draft
        return not (self.entry.id in offered and self.entry.fits(self.context, draft))

    def _table(self) -> object:
        return self.match.timeline.steps, open_moves(self.match)

    @property
    def context(self) -> EntryContext[Any]:
        return EntryContext.of(with_open_moves(self.match), self.match.box)

    def keep(self, history: DraftHistory, steps: Sequence[Moves]) -> None:
        with self.match.one_write():
            for moves in steps:
                if isinstance(moves[0], NewBox):
                    log_new_numbers(self.match, moves[0])
                else:
                    log_beside_the_turn(self.match, moves)
        self.draft_history, self._last_seen = history, self._table()
        self.done = bool(steps) and not history

    def take_back(self, history: DraftHistory, steps: int) -> None:
        live = LiveTarget(self.match)
        with self.match.one_write():
            for _ in range(steps):
                live.take_back(live.draft_history[:-1], 1)
        self.draft_history, self._last_seen = history, self._table()


class OwnDraftTarget:
    """The game in play, for a screen that keeps a draft of its own. Only its moves are saved."""

    def __init__(self, live: LiveTarget, history: DraftHistory, entry: AnyEntry) -> None:
        self.match, self.context, self.entry = live.match, live.context, entry
        self.draft_history = history
        self.done = False

    def keep(self, history: DraftHistory, steps: Sequence[Moves]) -> None:
        with self.match.one_write():
            for moves in steps:
                log_beside_the_turn(self.match, moves)
        self.draft_history = drafts.logging_nothing(history, self.entry)

    def take_back(self, history: DraftHistory, steps: int) -> None:
        self.draft_history = history


class PastTarget:
    """A move or a whole turn for an amendment, with any printed numbers. Nothing is saved."""

    def __init__(
        self,
        timeline: Timeline,
        box: PrintedNumbers,
        old: Line | None = None,
        whole_turn: bool = False,
    ) -> None:
        self._timelines, self._box, self._old = [timeline], box, old
        self._whole_turn = whole_turn
        self._before_last_tap: tuple[DraftHistory, int] = (), 0
        self.draft_history: DraftHistory = ()
        self.done = False
        old_drafts = self.entry.draft_of(self.context, old) if old else ()
        for step in map(DraftStep, old_drafts):
            self.draft_history = drafts.with_tap(self.draft_history, self.entry, step)

    @property
    def context(self) -> EntryContext[Any]:
        return EntryContext.of(
            self._timelines[-1], self._box, past=not self._whole_turn, old=self._old
        )

    @property
    def entry(self) -> AnyEntry:
        return EntryContext.of(self._timelines[0]).entry

    @property
    def lines(self) -> tuple[Line, ...]:
        """The lines that have been entered."""
        return self._timelines[-1].lines[len(self._timelines[0].steps) :]

    def keep(self, history: DraftHistory, steps: Sequence[Moves]) -> None:
        timelines = list(self._timelines)
        for moves in steps:
            after = TimelineBuilder(timelines[-1])
            for move in moves:
                after.play_with_numbers(as_line(move), self._box)
            timelines.append(after.build())
        self._before_last_tap = self.draft_history, len(steps)
        self._timelines, self.draft_history = timelines, history
        first, last = timelines[0].standing, timelines[-1].standing
        if self._whole_turn:
            asks_otherwise = EntryContext.of(timelines[-1]).entry.id != self.entry.id
            self.done = last.finished or last.turn.number != first.turn.number or asks_otherwise
        else:
            self.done = any(line.move.kind != "printed" for line in self.lines)

    def reopen(self) -> None:
        """Go back to just before the tap that completed it."""
        self.take_back(*self._before_last_tap)

    def take_back(self, history: DraftHistory, steps: int) -> None:
        self._timelines = self._timelines[: len(self._timelines) - steps]
        self.draft_history, self.done = history, False
