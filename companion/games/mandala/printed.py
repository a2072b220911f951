"""The numbers that only the box knows. None is built in: the players read them out."""

from collections.abc import Mapping
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from companion.engine.moves import Move, NumberNeeded, PrintedNumbers
from companion.games.mandala.moves import (
    END_KEY,
    PrintedEnd,
    PrintedSpaces,
    PrintedTower,
    space_key,
    tower_key,
)
from companion.messages import msg

PRINTED_TOWERS = (1, 2, 3)  # counted from 0, so towers 2 to 4
PLAIN = "."
MARKS = (PLAIN, "+1", "+2", "h2", "h3", "h4")
LONGEST_TRACK = 200
MOST_PAY = 9


def hands_mark(players: int) -> str:
    return f"h{players}"


class TowerNeeded(NumberNeeded):
    def __init__(self, tower: int, height: int) -> None:
        super().__init__(
            msg(
                "What tower {tower} pays at height {height} is not known yet",
                tower=tower + 1,
                height=height,
            )
        )
        self.tower, self.height = tower, height


class SpacesNeeded(NumberNeeded):
    def __init__(self, spaces: tuple[int, ...]) -> None:
        reason = msg("What is printed on mandala space {space} is not known yet", space=spaces[0])
        if spaces[1:]:
            reason = msg(
                "What is printed on mandala spaces {first} to {last} is not known yet",
                first=spaces[0],
                last=spaces[-1],
            )
        super().__init__(reason)
        self.spaces = spaces


class Printed(Struct, frozen=True, dict=True):
    numbers: Mapping[str, str]

    def pays(self, tower: int, height: int) -> int | None:
        value = self.numbers.get(tower_key(tower, height))
        return None if value is None else int(value)

    @property
    def last_space(self) -> int | None:
        return int(self.numbers[END_KEY]) if END_KEY in self.numbers else None

    def mark(self, space: int) -> str | None:
        """None if nobody has said yet."""
        if space > (self.last_space or LONGEST_TRACK):
            return PLAIN
        return self.numbers.get(space_key(space))

    @cached_property
    def marks(self) -> tuple[str | None, ...]:
        """Of every space that there can be, from the first."""
        return tuple(map(self.mark, range(1, LONGEST_TRACK + 1)))

    def hands_space(self, players: int, after: int = 0) -> int | None:
        """The first known space beyond `after` that ends a game of this many players."""
        hands, beyond = hands_mark(players), self.marks[after:]
        return after + 1 + beyond.index(hands) if hands in beyond else None


def moves_stating(numbers: PrintedNumbers) -> list[Move]:
    towers: list[Move] = []
    marks: dict[int, str] = {}
    for key, value in sorted(numbers.items()):
        match key.split():
            case ["tower", tower, height]:
                towers.append(PrintedTower(int(tower) - 1, int(height), int(value)))
            case ["space", space]:
                marks[int(space)] = value
    runs: list[Move] = []
    for _, run in groupby(enumerate(sorted(marks)), key=lambda pair: pair[1] - pair[0]):
        spaces = [space for _, space in run]
        runs.append(PrintedSpaces(spaces[0], tuple(marks[space] for space in spaces)))
    return towers + runs + ([PrintedEnd(int(numbers[END_KEY]))] if END_KEY in numbers else [])
