"""What the device knows of the main board, and what follows from that."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.games.mandala.board.layout import Layout

TRACKING = "tracking"
PATTERNS = ("star", "circle")
FULL_STACK = 4


def other_pattern(pattern: str) -> str:
    return PATTERNS[pattern == PATTERNS[0]]


class Stack(Struct, frozen=True):
    """`top` is the top stone's pattern, or "" until someone says. Its colour waits for the take."""

    height: int = FULL_STACK
    top: str = ""


class Board(Struct, frozen=True):
    """`artists` maps a space to the pattern of the artist on it, and is empty before set-up.

    The board is `unsure` from a turn that was not logged until the artists are next set.
    """

    layout: Layout
    stacks: Mapping[str, Stack]
    artists: Mapping[str, str]
    unsure: bool = False

    @classmethod
    def full(cls, layout: Layout) -> "Board":
        return cls(layout, dict.fromkeys(layout.stacks, Stack()), {})

    @property
    def sure(self) -> bool:
        return bool(self.artists) and not self.unsure

    @property
    def empty_spaces(self) -> list[str]:
        return [space for space in self.layout.around if space not in self.artists]

    def with_stacks(self, changes: Mapping[str, Stack]) -> "Board":
        return replace(self, stacks={**self.stacks, **changes})

    def blocker(self, stack: str, start: str) -> str | None:
        """The space of an artist that touches the stack, other than the one leaving `start`."""
        around = self.layout.around
        return next((at for at in self.artists if at != start and stack in around[at]), None)

    def in_reach(self, start: str, space: str) -> list[str]:
        """Clockwise, the stacks whose tops decide what that move of an artist takes."""
        touched = self.layout.around[space]
        return [at for at in touched if self.stacks[at].height and not self.blocker(at, start)]

    def hopeful(self, start: str, space: str) -> list[str]:
        """The stacks in reach that are not known to show the other pattern."""
        wanted = ("", self.artists[start])
        return [at for at in self.in_reach(start, space) if self.stacks[at].top in wanted]

    def chances(self) -> Iterator[tuple[str, str, str]]:
        """Every start, space and stack by which a stone might be taken."""
        for start in self.artists:
            for space in self.empty_spaces:
                yield from ((start, space, stack) for stack in self.hopeful(start, space))
