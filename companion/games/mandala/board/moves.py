"""The moves that board tracking adds, each with its record form and its plain words."""

from collections.abc import Mapping
from typing import ClassVar, Self

from companion.engine.moves import Kind, Move, Names
from companion.games.mandala.moves import Take
from companion.games.mandala.pieces import PATTERN_NAMES
from companion.messages import Phrase, all_of, msg, msg_n


class ArtistTake(Take, frozen=True):
    """A take on a tracked board: the artist of `pattern` moves from `start` to `space`."""

    pattern: str
    start: str
    space: str
    stacks: tuple[str, ...]  # where each of the stones lay
    others: tuple[str, ...] = ()  # the stacks in reach that showed the other pattern

    def words(self) -> str:
        taken = " ".join(
            f"{at} {stone}" for at, stone in zip(self.stacks, self.stones, strict=True)
        )
        others = f" other {' '.join(self.others)}" if self.others else ""
        artist = f"{self.pattern} {self.start} to {self.space}"
        return f"move {artist} take {taken}{others} tower {self.tower + 1}"

    def describe(self, names: Names) -> Phrase:
        return msg(
            "{take} ({pattern} to {space})",
            take=super().describe(names),
            pattern=PATTERN_NAMES[self.pattern],
            space=self.space,
        )


class BoardMove(Move, frozen=True):
    """A move that changes the main board and nothing else."""


class SetArtists(BoardMove, frozen=True):
    """A correction of the spaces on which the artists stand."""

    stars: tuple[str, ...]
    circles: tuple[str, ...]

    @classmethod
    def of(cls, artists: Mapping[str, str]) -> Self:
        """Build the move from a mapping of each artist's space to its pattern."""
        stars = sorted(at for at in artists if artists[at] == "star")
        circles = sorted(at for at in artists if artists[at] == "circle")
        return cls(tuple(stars), tuple(circles))

    @property
    def artists(self) -> dict[str, str]:
        """Each artist's space, with its pattern."""
        return dict.fromkeys(self.stars, "star") | dict.fromkeys(self.circles, "circle")

    def notate(self) -> str:
        return f"set artists star {' '.join(self.stars)} circle {' '.join(self.circles)}"

    def describe(self, names: Names) -> Phrase:
        return msg(
            "star artists on {stars}, circle artists on {circles}",
            stars=all_of(self.stars),
            circles=all_of(self.circles),
        )


class StartArtists(SetArtists, frozen=True):
    """Where the artists stand before the first turn."""

    kind: ClassVar[Kind] = "setup"

    def notate(self) -> str:
        return super().notate().removeprefix("set ")


class SetStack(BoardMove, frozen=True):
    """A correction of a stack's height, and of its top pattern ("" if that is not known)."""

    stack: str
    height: int
    top: str = ""

    def notate(self) -> str:
        return f"set stack {self.stack} {self.height} {self.top}".rstrip()

    def describe(self, names: Names) -> Phrase:
        if not self.height:
            return msg("stack {stack} set to empty", stack=self.stack)
        top = msg("top not known")
        if self.top:
            top = msg("a {pattern} on top", pattern=PATTERN_NAMES[self.top])
        return msg_n(
            "stack {stack} set to {n} stone, {top}",
            "stack {stack} set to {n} stones, {top}",
            self.height,
            stack=self.stack,
            top=top,
        )


class TrackingOff(BoardMove, frozen=True):
    """A correction that stops tracking the main board for the rest of the game."""

    def notate(self) -> str:
        return "tracking off"

    def describe(self, names: Names) -> Phrase:
        return msg("board tracking switched off")
