"""What is chosen before a game begins: its rule set, its mode and its players."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Phrase

Topic = tuple[Phrase, Phrase]  # a heading or label, and the words that go with it


class RuleSet(Struct, frozen=True):
    """The value of every switch. `id` is the shipped set that it is, or was changed from."""

    id: str
    switches: Any
    house: str = ""  # the players' name for a set that they have changed


class Computer(Struct, frozen=True, order=True):
    """A seat that the device plays. `seed` fixes how its cards are shuffled."""

    seat: int
    level: str
    seed: int


class Setup(Struct, frozen=True, cache_hash=True):
    """Everything that is fixed when a game starts. `game` is the game's id."""

    game: str
    rules: RuleSet
    players: tuple[str, ...]
    mode: str = ""
    colours: tuple[str, ...] = ()
    computers: tuple[Computer, ...] = ()  # in the order of their seats

    def computer_at(self, seat: int) -> Computer | None:
        """Return how the device plays a seat, or None if a person does."""
        return next((each for each in self.computers if each.seat == seat), None)

    @property
    def levels(self) -> tuple[str, ...]:
        """The level at which the device plays each seat, or "" where a person does."""
        by_seat = {each.seat: each.level for each in self.computers}
        return tuple(by_seat.get(seat, "") for seat in range(len(self.players)))

    @property
    def computer_names(self) -> list[str]:
        return [self.players[each.seat] for each in self.computers]

    def with_seeds(self, seed: Callable[[], int]) -> "Setup":
        """Return the set-up with a seed from `seed` for each seat that the device plays."""
        return replace(self, computers=tuple(replace(each, seed=seed()) for each in self.computers))


class Mode(Struct, frozen=True):
    """One way to play, such as teams or solo, and how many players it takes."""

    seats: range
    label: Phrase = ""
    note: Phrase = ""
    rival: str = ""  # the name of an extra seat that the game itself fills
    recorded_seats: int = 0  # how many a record may have, if that is more than the screens seat

    @property
    def takes_computers(self) -> bool:
        return self.seats[-1] > 1 and not self.rival

    @property
    def seats_in_a_record(self) -> range:
        return range(self.seats[0], max(self.seats[-1], self.recorded_seats) + 1)


class Switch(Struct, frozen=True):
    """One rule that players can change. `options` pairs each usual value with its label."""

    name: str
    question: Phrase
    options: tuple[tuple[object, Phrase], ...]
    computer_only: bool = False  # it matters, and is recorded, only if the device has a seat
    # Such a switch is a row of counts: what each of them counts, and the values that it may have.
    counted: tuple[Phrase, ...] = ()
    counts: range = range(0)


class NoSwitches(Struct, frozen=True):
    """The switches of a game that has no rules to change."""


class RuleSets(Struct, frozen=True):
    """The editions of a game, and the switches in which they differ."""

    # Each shipped set by its id, with words that tell its box from the others.
    boxes: Mapping[str, Topic]
    box_question: Phrase = ""
    folder: Path | None = None  # holds a TOML file of switches for each id
    switches_type: type[Struct] = NoSwitches
    switches: tuple[Switch, ...] = ()

    @property
    def first(self) -> str:
        return next(iter(self.boxes))

    @property
    def has_choice(self) -> bool:
        return len(self.boxes) > 1


STANDARD = "standard"
ONE_EDITION = RuleSets({STANDARD: ("", "")})
