"""What a game is to the rest of the program: a description, its rules, and optional parts.

A game's module builds one `Game`, and `companion.games` registers it. See docs/adding-a-game.md.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from companion.engine.entry import AnyEntry, DraftStep, EntryContext, SideAction
from companion.engine.highlights import Review
from companion.engine.moves import Applied, Move, Names, Source, WayToLog
from companion.engine.my_box import BoxNumbers
from companion.engine.setup import ONE_EDITION, Computer, Mode, RuleSet, RuleSets, Setup
from companion.engine.standing import Standing
from companion.engine.tags import TagSet
from companion.engine.timeline import Timeline
from companion.engine.words import Words
from companion.errors import SetupError
from companion.messages import Phrase, all_of, joined, msg, msg_n, one_of, quoted

if TYPE_CHECKING:  # not needed to resume a game
    from companion.engine.teaching import Lesson, Page

S = TypeVar("S")  # a game's state
Thinking = Iterator[tuple[Move, ...]]


class Description(Struct, frozen=True):
    """What the shared screens, lists and statistics say about a game."""

    title: str
    modes: Mapping[str, Mode]  # by id; "" is the ordinary game
    bgg_id: int = 0  # its number on BoardGameGeek
    lowest_wins: bool = False
    colours: Mapping[str, Phrase] = {}  # that players choose from, by id
    checklist: Callable[[Setup], Sequence[Phrase]] = lambda setup: ()  # for setting up the table
    gives_advice: bool = False  # its prompts heed `EntryContext.advice`
    players_can_end: bool = False  # its rules take `EndNow` and `PlayOn`

    @property
    def most_seats(self) -> int:
        return max(mode.seats[-1] for mode in self.modes.values())


class Phase(ABC, Generic[S]):
    """How play goes on from a state. A game's `Rules` are one phase, and its final count another.

    Every method is pure: it changes nothing, and its answer depends on its arguments alone.
    """

    @abstractmethod
    def apply(self, state: S, move: Move) -> Applied[S]:
        """Return the state after a move and the points that it scored, or raise `IllegalMove`."""

    @abstractmethod
    def standing(self, state: S) -> Standing:
        """Say whose turn and which round it is, what the scores are, and who has won."""

    @abstractmethod
    def sources(self, state: S) -> tuple[Source, ...]:
        """Return the rows of the score sheet, in order."""

    @abstractmethod
    def entry(self, state: S) -> AnyEntry:
        """Return the entry that asks for the next move. A finished game is not asked."""

    def side_actions(self, context: EntryContext[S]) -> Sequence[SideAction]:
        """Return what the menus offer beside the turn, such as corrections."""
        return ()

    def row_of(self, state: S, source: Source) -> Source:
        """Return the row in which the screens show points from this source."""
        return source

    def is_blank(self, state: S, source: Source, seat: int) -> bool:
        """Return whether nothing was written for a seat in a row of the sheet, which is not 0."""
        return False

    def gap(self, state: S) -> Move | None:
        """Return the move that stands in for the awaited one if nobody logged it, if any can."""
        return None

    def refit(self, state: S, move: Move) -> Move:
        """Work out again whatever in a move follows from the state, after an amendment."""
        return move


class Rules(Phase[S]):
    """A game's own rules. To the methods of `Phase` they add its start and its notation."""

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """Return the state before the first move. It must be a frozen value."""

    @abstractmethod
    def read(self, words: Words, setup: Setup) -> Move:
        """Read one line of a record: the reverse of `Move.notate`."""

    def check(self, setup: Setup) -> None:
        """Raise `SetupError` for a set-up that the description allows but the rules do not."""

    def read_format_1(
        self, context: EntryContext[S], taps: Sequence[str]
    ) -> Sequence[DraftStep[Any]]:
        """Read a half-entered move of store format 1, which kept a line of words for each tap."""
        return ()


class FinalCount(Phase[Any]):
    """The optional part that ends a game with a count of the table, instead of logged moves.

    Once a count has begun it is the game's phase, so the game's own rules never hear of it.
    """

    way_to_log: WayToLog

    @abstractmethod
    def read(self, words: Words, game: "Game", setup: Setup) -> Move | None:
        """Read a line of a record if it belongs to the count."""

    @abstractmethod
    def owns(self, move: Move) -> bool:
        """Return whether only a count can take this move."""

    @abstractmethod
    def begin(self, logged: Timeline, move: Move) -> Applied[Any]:
        """Play the count's first move on the game as it was logged, or raise `IllegalMove`."""

    @abstractmethod
    def has_begun(self, state: object) -> bool:
        """Return whether this is a state of the count."""

    @abstractmethod
    def stop_logging(self, context: EntryContext[Any]) -> SideAction:
        """Return the side action that begins the count in mid-game."""


class Teaching(Struct, frozen=True):
    """The optional part with which a game teaches itself. Each function is given a new game."""

    pages: Callable[[Timeline], Sequence["Page"]]  # the pictured rules
    lesson: Callable[[Timeline], "Lesson"]  # for two players and a shipped rule set


class ComputerPlayer(Struct, frozen=True):
    """The optional part with which the device plays a seat, and estimates who is winning."""

    levels: Mapping[str, Phrase]  # by id, the weakest first
    # Chooses a seat's moves, up to the point where someone else must answer. Until it yields
    # them it yields () after each moment of work, so that the device can do other things meanwhile.
    think: Callable[[Timeline, Computer], Thinking]
    # Each seat's chance of winning from a state, or none in a mode for which it cannot tell.
    # The story remembers the answers, so the states must be hashable.
    chances: Callable[[Any], tuple[float, ...]]

    def choose(self, timeline: Timeline, computer: Computer) -> tuple[Move, ...]:
        """Think without a pause, and return the moves."""
        return next(filter(None, self.think(timeline, computer)))


class Titles(ABC):
    """The optional part of a game that stands for many titles, as the score pad does.

    Each play names its title in header lines of its own, which take the place of switches.
    """

    header_words: tuple[str, ...]

    @abstractmethod
    def describe(self, rules: RuleSet) -> Description:
        """Describe the title that is played by these rules."""

    @abstractmethod
    def write(self, rules: RuleSet) -> list[str]:
        """Return the header lines that give these rules."""

    @abstractmethod
    def read(self, rules: RuleSet, word: str, rest: str) -> RuleSet:
        """Return the rules as changed by one header line."""

    @abstractmethod
    def rotate(self, setup: Setup, first: int) -> RuleSet:
        """Return the rules for the same teams, once the seat `first` has become seat 1."""


class Game(Struct, frozen=True, eq=False):
    """A game that the device can play. It needs only the first three fields."""

    id: str  # as records and the store name it, so it never changes
    about: Description
    rules: Rules[Any]
    rule_sets: RuleSets = ONE_EDITION
    other_ways_to_log: tuple[WayToLog, ...] = ()
    tag_sets: tuple[TagSet, ...] = ()
    review: Review = Review()
    box_numbers: BoxNumbers | None = None
    teaching: Teaching | None = None
    final_count: FinalCount | None = None
    titles: Titles | None = None
    computer: ComputerPlayer | None = None
    drawing: str = ""  # the module whose `STYLE` draws it; with none, it gets the plain view

    @property
    def ways_to_log(self) -> tuple[WayToLog, ...]:
        """What New game offers beside logging every move."""
        counted = [self.final_count.way_to_log] if self.final_count else []
        return (*counted, *self.other_ways_to_log)

    def describe(self, rules: RuleSet) -> Description:
        """Describe what is played by these rules, which on the score pad is the players' title."""
        return self.titles.describe(rules) if self.titles else self.about

    def phase_of(self, state: object) -> Phase[Any]:
        """Return the rules that govern this state: the game's own, or its final count's."""
        if self.final_count and self.final_count.has_begun(state):
            return self.final_count
        return self.rules

    def names(self, setup: Setup) -> Names:
        """Return everyone who scores, by seat: the players, and any rival."""
        mode = self.about.modes.get(setup.mode)  # a faulty header may be read with an unknown one
        return (*setup.players, mode.rival) if mode and mode.rival else setup.players

    def parse(self, text: str, setup: Setup) -> Move:
        """Read one line of a record as a move, or raise `NotationError`."""
        words = Words(text, len(self.names(setup)))
        move = self.final_count.read(words, self, setup) if self.final_count else None
        if move is None:
            move = self.rules.read(words, setup)
        words.end()
        return move

    def check(self, setup: Setup) -> None:
        """Raise `SetupError` unless a game can start from this set-up."""
        _check_seats(self, setup)
        usable = set(setup.colours) & set(self.about.colours)
        if setup.colours and not len(usable) == len(setup.colours) == len(setup.players):
            choice = one_of(self.about.colours) or msg("none in this game")
            raise SetupError(msg("Each player needs a different colour: {colours}", colours=choice))
        _check_computers(self, setup)
        self.rules.check(setup)


def _check_computers(played: Game, setup: Setup) -> None:
    """Raise `SetupError` unless the device can play the seats that it is given."""
    if not setup.computers:
        return
    if not played.computer:
        raise SetupError(msg("The device cannot play {game}", game=played.about.title))
    taken = [computer.seat for computer in setup.computers]
    for computer in setup.computers:
        seat = computer.seat + 1
        if not 1 <= seat <= len(setup.players):
            raise SetupError(msg("There is no seat {seat} for the device to play", seat=seat))
        if taken.count(computer.seat) > 1:
            raise SetupError(msg("Seat {seat} is given to the device twice", seat=seat))
        if computer.level not in played.computer.levels:
            found, known = quoted(computer.level), all_of(played.computer.levels)
            raise SetupError(
                msg("Unknown level {found}; there are {known}", found=found, known=known)
            )
    if len(taken) == len(setup.players):
        raise SetupError(msg("A person must play at least one seat"))


def _check_seats(played: Game, setup: Setup) -> None:
    """Raise `SetupError` unless the game has this mode, for this many players."""
    about = played.about
    if setup.mode not in about.modes:
        game, mode, known = about.title, quoted(setup.mode), all_of(filter(None, about.modes))
        if not known:
            raise SetupError(msg("{game} has no mode {mode}", game=game, mode=mode))
        raise SetupError(
            msg("{game} has no mode {mode}; it has {known}", game=game, mode=mode, known=known)
        )
    seats, count = about.modes[setup.mode].seats, len(setup.players)
    if count > seats[-1]:
        seats = about.modes[setup.mode].seats_in_a_record
    if count in seats:
        return
    wanted = msg_n("{n} player", "{n} players", seats[-1])
    if len(seats) > 1:
        wanted = msg_n("{least} to {n} player", "{least} to {n} players", seats[-1], least=seats[0])
    title: Phrase = played.describe(setup.rules).title or msg("This game")
    if setup.mode:
        title = joined("", title, " (", about.modes[setup.mode].label or setup.mode, ")")
    raise SetupError(
        msg("{game} needs {players}, not {count}", game=title, players=wanted, count=count)
    )
