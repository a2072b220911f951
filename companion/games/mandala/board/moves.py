"""The moves that board tracking adds, each with its record form and its plain words."""

from collections.abc import Mapping
from typing import ClassVar, Self

from companion.engine.moves import Kind, Move, Names
from companion.games.mandala.board.state import PATTERNS
from companion.games.mandala.moves import Take
from companion.wording import counted, listed


class ArtistTake(Take, frozen=True):
    """`stacks` says where each of the stones lay; `others` showed the other pattern."""

    pattern: str
    start: str
    space: str
    stacks: tuple[str, ...]
    others: tuple[str, ...] = ()

    def words(self) -> str:
        taken = " ".join(map(" ".join, zip(self.stacks, self.stones, strict=True)))
        others = f" other {' '.join(self.others)}" if self.others else ""
        artist = f"{self.pattern} {self.start} to {self.space}"
        return f"move {artist} take {taken}{others} tower {self.tower + 1}"

    def describe(self, names: Names) -> str:
        return f"{super().describe(names)} ({self.pattern} to {self.space})"


class BoardMove(Move, frozen=True):
    """Changes the main board and nothing else."""


class SetArtists(BoardMove, frozen=True):
    stars: tuple[str, ...]
    circles: tuple[str, ...]

    @classmethod
    def of(cls, artists: Mapping[str, str]) -> Self:
        stars, circles = (sorted(at for at in artists if artists[at] == p) for p in PATTERNS)
        return cls(tuple(stars), tuple(circles))

    @property
    def artists(self) -> dict[str, str]:
        return dict.fromkeys(self.stars, "star") | dict.fromkeys(self.circles, "circle")

    def notate(self) -> str:
        return f"set artists star {' '.join(self.stars)} circle {' '.join(self.circles)}"

    def describe(self, names: Names) -> str:
        return f"star artists on {listed(self.stars)}, circle artists on {listed(self.circles)}"


class StartArtists(SetArtists, frozen=True):
    kind: ClassVar[Kind] = "setup"

    def notate(self) -> str:
        return super().notate().removeprefix("set ")


class SetStack(BoardMove, frozen=True):
    stack: str
    height: int
    top: str = ""

    def notate(self) -> str:
        return f"set stack {self.stack} {self.height} {self.top}".rstrip()

    def describe(self, names: Names) -> str:
        top = f"a {self.top} on top" if self.top else "top not known"
        stones = f"{counted(self.height, 'stone')}, {top}" if self.height else "empty"
        return f"stack {self.stack} set to {stones}"


class TrackingOff(BoardMove, frozen=True):
    def notate(self) -> str:
        return "tracking off"

    def describe(self, names: Names) -> str:
        return "board tracking switched off"
