"""Where a play screen's moves go: into the saved game, or into an amendment of its past."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from companion.engine.game import Facts
from companion.engine.moves import Move
from companion.engine.timeline import Line, Timeline, as_line
from companion.live.match import Draft, Match
from display.navigation import Destination


class Desk(ABC):
    match: Match | None = None  # set when moves are saved as they are made
    old: Line | None = None  # the move being changed
    _recalled: tuple[Timeline, Facts, Any] | None = None

    @property
    @abstractmethod
    def timeline(self) -> Timeline: ...

    @property
    @abstractmethod
    def draft(self) -> Draft: ...

    @property
    @abstractmethod
    def box(self) -> Facts: ...

    @property
    def state(self) -> Any:
        """The table, with any printed numbers that the box has learnt since the last move."""
        timeline, box = self.timeline, self.box
        if not self._recalled or self._recalled[0] is not timeline or self._recalled[1] is not box:
            self._recalled = timeline, box, timeline.knowing(box).state
        return self._recalled[2]

    @abstractmethod
    def keep_draft(self, draft: Draft) -> None: ...

    @abstractmethod
    def play(self, moves: Sequence[Move | Line], draft: Draft) -> Destination: ...

    @abstractmethod
    def undo(self, draft: Draft) -> None:
        """Take back what was last played here."""


class LiveDesk(Desk):
    match: Match

    def __init__(self, match: Match) -> None:
        self.match = match

    @property
    def timeline(self) -> Timeline:
        return self.match.timeline

    @property
    def draft(self) -> Draft:
        return self.match.draft

    @property
    def box(self) -> Facts:
        return self.match.box

    def keep_draft(self, draft: Draft) -> None:
        self.match.keep_draft(draft)

    def play(self, moves: Sequence[Move | Line], draft: Draft) -> None:
        self.match.play(*moves, draft=draft)

    def undo(self, draft: Draft) -> None:
        self.match.undo(draft)


class PastDesk(Desk):
    """Collects one move, with any printed numbers it needs, and hands it to `deliver`."""

    def __init__(
        self,
        timeline: Timeline,
        box: Facts,
        deliver: Callable[[Sequence[Line]], Destination],
        old: Line | None = None,
    ) -> None:
        self.old = old
        self._timelines, self._box, self._deliver = [timeline], box, deliver
        self._draft: Draft = ()

    @property
    def timeline(self) -> Timeline:
        return self._timelines[-1]

    @property
    def draft(self) -> Draft:
        return self._draft

    @property
    def box(self) -> Facts:
        return self._box

    def keep_draft(self, draft: Draft) -> None:
        self._draft = draft

    def play(self, moves: Sequence[Move | Line], draft: Draft) -> Destination:
        lines, after = [as_line(move) for move in moves], self.timeline
        for line in lines:
            after = after.plus_recalling(line, self.box)
        if draft and all(line.move.kind == "fact" for line in lines):
            self._timelines.append(after)
            self._draft = draft
            return None
        return self._deliver(after.lines[len(self._timelines[0].steps) :])

    def undo(self, draft: Draft) -> None:
        self._timelines.pop()
        self._draft = draft
