"""Move entry: between the rules and any screen, what can be done now and what a choice does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from companion.engine.moves import Move, PrintedNumbers
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Line, Timeline
from companion.messages import Phrase, msg

S = TypeVar("S")
D = TypeVar("D")


class EntryContext(Struct, Generic[S], frozen=True):
    """The point in a game at which something is entered."""

    timeline: Timeline
    state: S  # with any printed numbers that the box has learnt since the last move
    box: PrintedNumbers = {}
    past: bool = False  # one move is wanted, for an amendment
    old: Line | None = None  # the move that it replaces
    advice: bool = False  # the players have asked for it
    seat: int | None = None  # the one seat that is looking, as on a phone; None is the table
    live: bool = False  # this is the game in play, at its latest move
    habits: Mapping[str, str] = {}  # what the players last answered, in any game of this kind

    @classmethod
    def of(
        cls, timeline: Timeline, box: PrintedNumbers | None = None, **given: Any
    ) -> "EntryContext[Any]":
        box = box or {}
        return cls(timeline, timeline.with_numbers(box).state, box, **given)

    @property
    def entry(self) -> "AnyEntry":
        """The entry that asks for the next move."""
        return self.timeline.game.phase_of(self.state).entry(self.state)

    def side_actions(self) -> list["SideAction"]:
        """Return all that can be entered beside the turn."""
        game = self.timeline.game
        phase = game.phase_of(self.state)
        offered = list(phase.side_actions(self))
        if game.final_count and phase is game.rules and not self.timeline.standing.finished:
            offered.append(game.final_count.stop_logging(self))
        return offered


class Outcome(Struct, Generic[D], frozen=True):
    """The next draft, and the moves that are now complete, forced ones included.

    While the draft is not blank, Undo takes back one whole choice. Once it is, Undo takes back
    `moves` together, and then `closed`: an open move that this choice finished on its way.
    """

    draft: D
    moves: tuple[Move | Line, ...] = ()
    closed: tuple[Move | Line, ...] = ()
    news: Phrase = ""
    replaces: int = 0  # at a `live` moment, so many of the latest moves give way to these
    habits: Mapping[str, str] = {}  # to be remembered


class DraftStep(Struct, Generic[D], frozen=True):
    """The draft after one choice, and how many steps of Undo that choice put in the log."""

    draft: D
    logged: int = 0


class Entry(ABC, Generic[S, D]):
    """Pure. A draft is a frozen `Struct` of plain values, so that one codec can store any."""

    id: str  # stored with its drafts
    blank: D

    @abstractmethod
    def prompt(self, context: EntryContext[S], draft: D) -> Prompt: ...

    @abstractmethod
    def choose(self, context: EntryContext[S], draft: D, choice: Choice) -> Outcome[D]:
        """The choice is an enabled option, or came from `scanned`. May raise `IllegalMove`."""

    def scanned(self, context: EntryContext[S], draft: D, meaning: str, tag: str) -> Choice | None:
        """What a tag that was enrolled as these words chooses, if anything."""
        return None

    def begun(self, draft: D) -> bool:
        """Whether a move is half entered. A draft may also just remember the last one."""
        return draft != self.blank

    def last_tap(self, context: EntryContext[S], before: D, after: D) -> Phrase:
        """What Undo would take back, for its key."""
        return msg("the last tap")

    def draft_of(self, context: EntryContext[S], line: Line) -> Sequence[D]:
        """An old move as the drafts that lead up to it, tap by tap, to change it from there."""
        return ()

    def open_moves(self, context: EntryContext[S], draft: D) -> tuple[Line, ...]:
        """What the draft says is already on the table, though nobody has closed it."""
        return ()

    def fits(self, context: EntryContext[S], draft: D) -> bool:
        """Whether the draft can still be finished, after a correction or an amendment."""
        return False


AnyEntry = Entry[Any, Any]


class SideAction(Struct, frozen=True):
    """Something entered beside the turn, such as a correction. It is over once it has logged.

    With no `entry` it logs `moves` at once, and with neither it cannot be done just now.
    """

    id: str
    label: Phrase
    note: Phrase = ""
    entry: AnyEntry | None = None
    moves: tuple[Move, ...] = ()
    menu: Literal["corrections", "game"] = "corrections"
    art: str = ""
