"""The numbers that only the box knows. None is built in: the players read them out."""

from collections.abc import Mapping
from itertools import groupby

from msgspec import Struct

from companion.engine.moves import Move, NumberNeeded, PrintedNumbers
from companion.games.mandala import moves
from companion.messages import msg

PRINTED_TOWERS = (1, 2, 3)  # counted from 0, so towers 2 to 4
PLAIN = "."
BONUSES = ("+1", "+2")
HANDS = ("h2", "h3", "h4")  # "h2" is the hands that end a game of two
MARKS = (PLAIN, *BONUSES, *HANDS)
LONGEST_TRACK = 200
MOST_PAY = 9


def hands_mark(players: int) -> str:
    """Return the mark of the space that ends a game of this many players."""
    return f"h{players}"


class TowerNeeded(NumberNeeded):
    """A scoring needs to know what a tower pays at a height."""

    def __init__(self, tower: int, height: int) -> None:
        reason = msg(
            "What tower {tower} pays at height {height} is not known yet",
            tower=tower + 1,
            height=height,
        )
        super().__init__(reason)
        self.tower, self.height = tower, height


class SpacesNeeded(NumberNeeded):
    """A scoring needs to know what is printed on the mandala spaces that it would cover."""

    def __init__(self, spaces: tuple[int, ...]) -> None:
        reason = msg("What is printed on mandala space {space} is not known yet", space=spaces[0])
        if len(spaces) > 1:
            reason = msg(
                "What is printed on mandala spaces {first} to {last} is not known yet",
                first=spaces[0],
                last=spaces[-1],
            )
        super().__init__(reason)
        self.spaces = spaces


class Printed(Struct, frozen=True):
    """The printed numbers that are known so far, under their keys in My box."""

    numbers: Mapping[str, str]

    def pays(self, tower: int, height: int) -> int | None:
        """Return what a tower pays at a height, or None if nobody has said yet."""
        value = self.numbers.get(moves.tower_key(tower, height))
        return None if value is None else int(value)

    @property
    def last_space(self) -> int | None:
        """The number of the mandala's last space, or None if nobody has said yet."""
        return int(self.numbers[moves.END_KEY]) if moves.END_KEY in self.numbers else None

    @property
    def length(self) -> int:
        """How many spaces the mandala is taken to have: the most possible, until it is known."""
        return self.last_space or LONGEST_TRACK

    def marks(self, spaces: range) -> tuple[str | None, ...]:
        """Return what is printed on each space, counted from 1, or None if nobody has said yet."""
        known, length = self.numbers, self.length
        return tuple(PLAIN if at > length else known.get(moves.space_key(at)) for at in spaces)

    def hands_space(self, players: int, after: int = 0) -> int | None:
        """Return the first known space beyond `after` that ends a game of this many players."""
        hands = hands_mark(players)
        spaces = (int(key.split()[1]) for key, mark in self.numbers.items() if mark == hands)
        return min((space for space in spaces if after < space <= self.length), default=None)


def moves_stating(numbers: PrintedNumbers) -> list[Move]:
    """Return the fewest moves that state these numbers."""
    stated: list[Move] = []
    marks: dict[int, str] = {}
    for key, value in sorted(numbers.items()):
        match key.split():
            case ["tower", tower, height]:
                stated.append(moves.PrintedTower(int(tower) - 1, int(height), int(value)))
            case ["space", space]:
                marks[int(space)] = value
    # Within a run of consecutive spaces, a space's number minus its index stays the same.
    for _, run in groupby(enumerate(sorted(marks)), key=lambda pair: pair[1] - pair[0]):
        spaces = [space for _, space in run]
        stated.append(moves.PrintedSpaces(spaces[0], tuple(marks[space] for space in spaces)))
    if moves.END_KEY in numbers:
        stated.append(moves.PrintedEnd(int(numbers[moves.END_KEY])))
    return stated
