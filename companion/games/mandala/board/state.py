"""What the device knows of the main board, and what follows from that."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.games.mandala.board.layout import Layout

TRACKING = "tracking"
PATTERNS = ("star", "circle")
FULL_STACK = 4


def other_pattern(pattern: str) -> str:
    return "circle" if pattern == "star" else "star"


class Stack(Struct, frozen=True):
    """A stack of stones. Their colours are not known until they are taken."""

    height: int = FULL_STACK
    top: str = ""  # the top stone's pattern, or "" until someone says


class Board(Struct, frozen=True):
    """The main board: its stacks by cell, and where the artists stand."""

    layout: Layout
    stacks: Mapping[str, Stack]
    artists: Mapping[str, str]  # each artist's space, with its pattern; empty before set-up
    unsure: bool = False  # true from a turn that was not logged until the artists are next set

    @classmethod
    def full(cls, layout: Layout) -> "Board":
        """Return the board at set-up, with full stacks and no artists yet."""
        return cls(layout, dict.fromkeys(layout.stacks, Stack()), {})

    @property
    def sure(self) -> bool:
        """Whether the artists are placed, and are known to stand where the device has them."""
        return bool(self.artists) and not self.unsure

    @property
    def empty_spaces(self) -> list[str]:
        """The artist spaces on which no artist stands."""
        return [space for space in self.layout.around if space not in self.artists]

    def with_stacks(self, changes: Mapping[str, Stack]) -> "Board":
        """Return the board with these stacks replaced."""
        return replace(self, stacks={**self.stacks, **changes})

    def blocker(self, stack: str, start: str) -> str | None:
        """Return the space of an artist that touches the stack, bar the one leaving `start`."""
        around = self.layout.around
        return next((at for at in self.artists if at != start and stack in around[at]), None)

    def in_reach(self, start: str, space: str) -> list[str]:
        """Return, clockwise, the stacks in reach of an artist moving from `start` to `space`.

        They are those beside `space` that have a stone and touch no other artist.
        """
        touched = self.layout.around[space]
        return [at for at in touched if self.stacks[at].height and not self.blocker(at, start)]

    def takeable_stacks(self, start: str, space: str) -> list[str]:
        """Return the stacks in reach that are not known to show the other pattern."""
        wanted = ("", self.artists[start])
        return [at for at in self.in_reach(start, space) if self.stacks[at].top in wanted]

    def possible_takes(self) -> Iterator[tuple[str, str, str]]:
        """Yield every start, space and stack by which a stone might be taken."""
        for start in self.artists:
            for space in self.empty_spaces:
                yield from ((start, space, stack) for stack in self.takeable_stacks(start, space))
