"""Move entry: what the players can choose now, and what each choice does.

It lies between the rules and the screens, so taps, buttons, tags and phones all work alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from companion.engine.moves import Move, PrintedNumbers
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Line, Timeline
from companion.messages import Phrase, msg

S = TypeVar("S")
D = TypeVar("D")


class EntryContext(Struct, Generic[S], frozen=True, dict=True):
    """The point in a game at which something is entered, and who is entering it."""

    timeline: Timeline
    state: S  # with any printed numbers that the box has learnt since the last move
    box: PrintedNumbers = {}
    past: bool = False  # one move is wanted, for an amendment
    old: Line | None = None  # the move that it replaces
    advice: bool = False  # the players have asked for it
    seat: int | None = None  # the one seat that is looking, as on a phone; None is the table
    phone: str = ""  # the id of the phone that is looking, if it is not the panel
    live: bool = False  # this is the game in play, at its latest move
    habits: Mapping[str, str] = {}  # what the players last answered, in any game of this kind
    unended: int = 0  # how many of the timeline's last moves are still open, and not in the log
    plan: tuple[Move, ...] = ()  # what the device has chosen for its seat, once it has thought

    @classmethod
    def of(
        cls, timeline: Timeline, box: PrintedNumbers | None = None, **given: Any
    ) -> "EntryContext[Any]":
        """Return the context at the end of a timeline. `given` sets any other fields."""
        box = box or {}
        return cls(timeline, timeline.with_numbers(box).state, box, **given)

    @cached_property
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
    """What a choice leads to: the next draft, and any moves that are now complete.

    While the draft is not blank, Undo takes back one whole choice. Once it is, Undo takes back
    `moves` together, and then `closed`: an open move that this choice finished on its way.
    """

    draft: D
    moves: tuple[Move | Line, ...] = ()
    closed: tuple[Move | Line, ...] = ()
    news: Phrase = ""
    replaces: int = 0  # in the game in play, this many of the latest moves give way to these
    habits: Mapping[str, str] = {}  # answers to remember for later games


class DraftStep(Struct, Generic[D], frozen=True):
    """The draft after one choice, and how many steps of Undo that choice put in the log."""

    draft: D
    logged: int = 0


class Entry(ABC, Generic[S, D]):
    """A way to enter moves: it asks a question, and turns the answers into a draft and then moves.

    Its methods are pure. A draft is a frozen `Struct` of plain values, and is saved after each tap.
    """

    id: str  # stored with its drafts
    blank: D
    independent = False  # the seats may answer at once, and no answer depends on another's
    own_drafts = False  # and each screen has a draft of its own, such as its cursor and typing

    @abstractmethod
    def prompt(self, context: EntryContext[S], draft: D) -> Prompt:
        """Return the question to show for this draft, with its options."""

    @abstractmethod
    def choose(self, context: EntryContext[S], draft: D, choice: Choice) -> Outcome[D]:
        """Apply an enabled option, or a choice from `scanned`. This may raise `IllegalMove`."""

    def scanned(self, context: EntryContext[S], draft: D, meaning: str, tag: str) -> Choice | None:
        """Return the choice that a tag with this meaning makes, if it makes one."""
        return None

    def begun(self, draft: D) -> bool:
        """Return whether a move is half entered. A draft may also just remember the last move."""
        return draft != self.blank

    def last_tap(self, context: EntryContext[S], before: D, after: D) -> Phrase:
        """Name the tap that led from one draft to the other, for the Undo key.

        With "", the key names the move that the tap logged, if it logged one.
        """
        return msg("the last tap")

    def tapped_for(self, context: EntryContext[S], before: D, after: D) -> int | None:
        """Return the seat whose move that tap belongs to, if it is any one seat's."""
        return next(iter(context.timeline.standing.due_seats), None) if context.live else None

    def draft_of(self, context: EntryContext[S], line: Line) -> Sequence[D]:
        """Return the drafts that lead up to an old move, so that it can be changed from there."""
        return ()

    def open_moves(self, context: EntryContext[S], draft: D) -> tuple[Line, ...]:
        """Return the moves that the draft says are on the table, though nobody has ended them."""
        return ()

    def fits(self, context: EntryContext[S], draft: D) -> bool:
        """Return whether the draft can still be finished, after a correction or an amendment."""
        return False

    def in_place(self, before: EntryContext[S], after: EntryContext[S], draft: D) -> D:
        """Return the draft that keeps the panel where it is while a phone logs its `own_drafts`."""
        return draft


AnyEntry = Entry[Any, Any]


class SideAction(Struct, frozen=True):
    """Something entered beside the turn, such as a correction. It ends when it logs a move.

    With no `entry` it logs `moves` at once, and with neither it cannot be done just now.
    """

    id: str
    label: Phrase
    note: Phrase = ""
    entry: AnyEntry | None = None
    moves: tuple[Move, ...] = ()
    menu: Literal["corrections", "game", ""] = "corrections"  # in none, only an option opens it
    art: str = ""
