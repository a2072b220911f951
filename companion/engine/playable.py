"""A game as it is played at the device: its rules, with its entry, words and tags."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from msgspec import Struct

from companion.engine.corrections import AdjustScore
from companion.engine.entry import AnyEntry, DraftStep, EntryContext
from companion.engine.game import Game, PrintedNumbers, Setup
from companion.engine.highlights import Highlight
from companion.engine.moves import Move
from companion.engine.timeline import Timeline
from companion.messages import Phrase, msg

if TYPE_CHECKING:
    from companion.engine.teaching import Lesson, Page

S = TypeVar("S")
Topic = tuple[Phrase, Phrase]  # a heading or label, and the words that go with it


class Guide(Struct, frozen=True):
    """What the shared screens say about a game."""

    box_question: Phrase = ""
    boxes: Mapping[str, Topic] = {}  # how to tell each shipped rule set's box
    modes: Mapping[str, Topic] = {}
    colours: Mapping[str, Phrase] = {}
    checklist: Callable[[Setup], Sequence[Phrase]] = lambda setup: ()


class WayToLog(Struct, frozen=True):
    """Another way than logging every move. A new game takes it by starting with `moves`."""

    id: str
    label: Phrase
    note: Phrase
    moves: tuple[Move, ...]
    art: str = ""
    again: bool = False  # a rematch is logged this way too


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


class NewBox(Move, frozen=True):
    """What the entry of My box ends with: every number that it now holds. It is never logged."""

    numbers: PrintedNumbers


class TagFace(Struct, frozen=True):
    """One thing that a tag can stand for. `meaning` is how it is stored."""

    meaning: str
    label: Phrase
    art: str = ""
    most: int | None = None  # how many such pieces a box can hold
    pool: str = ""  # faces of a set that share their `most`
    marks: int = 0  # how often it bears its set's picture
    figure: str = ""  # shown if it has no art


class TagSet(Struct, frozen=True):
    """Pieces that are tagged in one sitting, such as a deck."""

    id: str
    title: Phrase
    faces: tuple[TagFace, ...]
    use: Phrase  # when to scan one
    total: int | None = None
    printable: bool = False  # there is no such piece, so its tag needs a label
    art: str = ""
    colour: tuple[int, ...] = ()


ADJUST = SideAction(
    "score", msg("A score"), msg("Add or take away points"), AdjustScore(), art="icons/sum"
)


class Playable(Game[S]):
    guide = Guide()
    rival: str = ""  # the name of a seat that the game itself fills
    has_box = False  # whether it has numbers that only the players' own box knows
    gives_advice = False  # whether its entry has any for `EntryContext.advice`
    teaches = False  # whether it has `pages` and a `lesson`
    ways_to_log: tuple[WayToLog, ...] = ()
    tag_sets: tuple[TagSet, ...] = ()

    @abstractmethod
    def entry(self, state: S) -> AnyEntry:
        """How the next move is entered. It is not asked of a finished game."""

    def opening_of(self, timeline: Timeline) -> tuple[Move, ...]:
        """The moves that a rematch starts with, to be logged in the same way."""
        moves = tuple(line.move for line in timeline.lines if line.move.kind != "printed")
        ways = (way.moves for way in self.ways_to_log if way.again)
        return next((opening for opening in ways if moves[: len(opening)] == opening), ())

    def highlights(self, timeline: Timeline) -> Iterable[Highlight]:
        """The moments from which the review picks three."""
        return ()

    def worth_in_kind(self, move: Move) -> int:
        """What a reward gave beside points, as the points that it stands in for."""
        return 0

    def side_actions(self, context: EntryContext[S]) -> Sequence[SideAction]:
        return ()

    def read_format_1(
        self, context: EntryContext[S], words: Sequence[str]
    ) -> Sequence[DraftStep[Any]]:
        """A half-entered move from store format 1, which kept a line of words for each tap."""
        return ()

    def pages(self, setup: Setup) -> Sequence["Page"]:
        """The pictured rules."""
        return ()

    def lesson(self, setup: Setup) -> "Lesson":
        """For two players and a shipped rule set."""
        raise NotImplementedError

    def my_box(self, at: Move | None = None) -> AnyEntry:
        """How `EntryContext.box` is edited, starting at the number that `at` states."""
        raise NotImplementedError


AnyPlayable = Playable[Any]
