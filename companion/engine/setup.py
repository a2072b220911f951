"""What is chosen before a game begins: its rule set, its mode and its players."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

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


class Mode(Struct, frozen=True):
    """One way to play, such as teams or solo, and how many players it takes."""

    seats: range
    label: Phrase = ""
    note: Phrase = ""
    rival: str = ""  # the name of an extra seat that the game itself fills
    recorded_seats: int = 0  # how many a record may have, if that is more than the screens seat

    @property
    def seats_in_a_record(self) -> range:
        return range(self.seats[0], max(self.seats[-1], self.recorded_seats) + 1)


class Switch(Struct, frozen=True):
    """One rule that players can change. `options` pairs each usual value with its label."""

    name: str
    question: Phrase
    options: tuple[tuple[object, Phrase], ...]
    computer_only: bool = False  # it matters, and is recorded, only if the device has a seat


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
