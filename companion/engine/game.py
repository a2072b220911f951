"""What the rest of the program may ask of a game. Rules are pure functions of frozen values."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from companion.engine.moves import Kind, Move, Names, Points, Source
from companion.engine.scores import Number, Score, total
from companion.engine.turns import Turns
from companion.engine.words import Words
from companion.errors import SetupError
from companion.messages import Phrase, all_of, msg, msg_n, one_of, quoted

S = TypeVar("S")
PrintedNumbers = Mapping[str, str]
Sides = tuple[tuple[int, ...], ...]
Applied = tuple[S, tuple[Points, ...]]  # the next state, and the move's itemised points


class Switch(Struct, frozen=True):
    """One switch of a rule set in plain words. `options` pairs each usual value with its label."""

    name: str
    question: Phrase
    options: tuple[tuple[object, Phrase], ...]


class NoSwitches(Struct, frozen=True):
    """For a game with one way to play."""


class RuleSet(Struct, frozen=True):
    """`id` is the shipped set that it is, or began as; `house` names a changed one."""

    id: str
    switches: Any
    house: str = ""


class Setup(Struct, frozen=True, cache_hash=True):
    game: str
    rules: RuleSet
    players: tuple[str, ...]
    mode: str = ""
    colours: tuple[str, ...] = ()


class Standing(Struct, frozen=True):
    """Where a game stands. `due` is the kind of move awaited, from any of `due_seats`."""

    turns: Turns
    scores: tuple[Number, ...]  # an empty one counts 0 here: show and store `written`
    due: Kind | None
    due_seats: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    tie_break: Phrase = ""
    teams: Sides = ()
    unscored: tuple[int, ...] = ()
    partners_share: bool = False  # each seat's score is its whole team's

    @property
    def written(self) -> tuple[Score, ...]:
        return tuple(None if at in self.unscored else each for at, each in enumerate(self.scores))

    @property
    def finished(self) -> bool:
        return self.due is None

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)

    @property
    def team_scores(self) -> tuple[Score, ...]:
        counted, scores = 1 if self.partners_share else None, self.written
        return tuple(total(scores[seat] for seat in team[:counted]) for team in self.teams)


def sides_of(teams: Sides, seats: int) -> Sides:
    """Who wins or loses together: the teams, or else each seat alone."""
    return teams or tuple((seat,) for seat in range(seats))


def who_wins(names: Names, winners: tuple[int, ...], teams: Sides) -> Phrase:
    named = all_of(names[seat] for seat in winners)
    if len(winners) < 2:
        return msg("{name} wins", name=named) if winners else msg("Nobody wins")
    if winners in teams:
        return msg("{names} win", names=named)
    return msg("{names} share the win", names=named)


def ranked(merits: Sequence[tuple[Number, ...]]) -> tuple[int, ...]:
    """1 for the best; equal merits share a rank."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


class Scored(Protocol):
    """A move that has been played."""

    @property
    def points(self) -> tuple[Points, ...]: ...


class Game(ABC, Generic[S]):
    id: str
    title: str
    bgg_id = 0
    rule_sets: tuple[str, ...] = ("standard",)  # in the order they are offered
    rules_folder: Path | None = None  # a TOML file of switches for each rule set
    switches_type: type[Struct] = NoSwitches
    switches: tuple[Switch, ...] = ()
    modes: Mapping[str, range]  # each mode's player counts; "" is the ordinary game
    colours: tuple[str, ...] = ()  # what players may choose from, if they have colours
    final_sources: tuple[Source, ...] = ()  # the score sheet's rows that are settled at the end
    headers: tuple[str, ...] = ()  # record lines of its own, which it has instead of switches
    namesakes = False  # a record may give two seats one name

    def title_of(self, setup: Setup) -> str:
        """The name of what is played, as people write it."""
        return self.title

    def bgg_id_of(self, setup: Setup) -> int:
        return self.bgg_id

    def lowest_wins(self, setup: Setup) -> bool:
        return False

    def starting_from(self, setup: Setup, first: int) -> RuleSet:
        """The rules once the order of seats is turned round, where they say who sits where."""
        return setup.rules

    def header_lines(self, rules: RuleSet) -> list[str]:
        return []

    def with_header(self, rules: RuleSet, word: str, rest: str) -> RuleSet:
        return rules

    def check(self, setup: Setup) -> None:
        if setup.mode not in self.modes:
            known = all_of(filter(None, self.modes))
            raise SetupError(
                msg(
                    "{game} has no mode {mode}; it has {known}",
                    game=self.title,
                    mode=quoted(setup.mode),
                    known=known,
                )
            )
        counts = self.modes[setup.mode]
        if len(setup.players) not in counts:
            wanted = msg_n("{n} player", "{n} players", counts[-1])
            if len(counts) > 1:
                wanted = msg_n(
                    "{least} to {n} player", "{least} to {n} players", counts[-1], least=counts[0]
                )
            title = f"{self.title} {setup.mode}".strip()
            raise SetupError(
                msg(
                    "{game} needs {players}, not {count}",
                    game=title,
                    players=wanted,
                    count=len(setup.players),
                )
            )
        usable = set(setup.colours) & set(self.colours)
        if setup.colours and not len(usable) == len(setup.colours) == len(setup.players):
            choice = one_of(self.colours) or msg("none in this game")
            raise SetupError(msg("Each player needs a different colour: {colours}", colours=choice))

    def names(self, setup: Setup) -> Names:
        """Everyone who scores, by seat."""
        return setup.players

    def parse(self, text: str, setup: Setup) -> Move:
        words = Words(text, len(self.names(setup)))
        move = self.read(words, setup)
        words.end()
        return move

    @abstractmethod
    def read(self, words: Words, setup: Setup) -> Move: ...

    @abstractmethod
    def start(self, setup: Setup) -> S: ...

    @abstractmethod
    def apply(self, state: S, move: Move) -> Applied[S]:
        """A refusal raises `IllegalMove`."""

    def apply_after(
        self, setup: Setup, steps: Sequence[Scored], state: S, move: Move
    ) -> Applied[S]:
        """As `apply`, with the steps that led to the state, for a move that `looks_back`."""
        return self.apply(state, move)

    @abstractmethod
    def standing(self, state: S) -> Standing: ...

    @abstractmethod
    def sources(self, setup: Setup) -> tuple[Source, ...]:
        """The usual rows of the score sheet, in order."""

    def sources_in(self, setup: Setup, state: S) -> tuple[Source, ...]:
        return self.sources(setup)

    @abstractmethod
    def gap(self, state: S) -> Move | None:
        """What stands in for the awaited move if it was not logged; None if nothing can."""

    def refit(self, state: S, move: Move) -> Move:
        """The move with whatever follows from the state worked out again, after an amendment."""
        return move

    def numbers(self, move: Move) -> PrintedNumbers:
        """The printed numbers that a move states, under the keys of "My box"."""
        return {}

    def fact_moves(self, numbers: PrintedNumbers) -> list[Move]:
        """The fewest moves that state these facts."""
        return []

    def known(self, state: S) -> PrintedNumbers:
        return {}

    def recall(self, state: S, box: PrintedNumbers) -> list[Move]:
        """Moves that tell the game what the box knows and it does not."""
        lacking = box.keys() - self.known(state).keys()
        return self.fact_moves({key: box[key] for key in lacking}) if lacking else []


AnyGame = Game[Any]
