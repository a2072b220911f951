"""The moves of Mandala Stones, each with its record form and its plain words."""

from typing import ClassVar

from companion.engine.moves import Kind, Move, Names, SeatMove
from companion.wording import counted, listed


def mark_name(mark: str) -> str:
    return "plain" if mark == "." else f"{mark[1]} hands" if mark[0] == "h" else mark


class Take(SeatMove, frozen=True):
    stones: tuple[str, ...]
    tower: int

    def words(self) -> str:
        return f"take {' '.join(self.stones)} tower {self.tower + 1}"

    def describe(self, names: Names) -> str:
        return f"took {', '.join(self.stones)} to tower {self.tower + 1}"


class ScoreColour(SeatMove, frozen=True):
    colour: str

    def words(self) -> str:
        return f"score {self.colour}"

    def describe(self, names: Names) -> str:
        return f"scored {self.colour}"


class ScoreTops(SeatMove, frozen=True):
    towers: tuple[int, ...]

    def words(self) -> str:
        return f"tops {' '.join(str(tower + 1) for tower in self.towers)}"

    def describe(self, names: Names) -> str:
        which = "tops of towers" if len(self.towers) > 1 else "top of tower"
        return f"scored the {which} {listed(tower + 1 for tower in self.towers)}"


class Stuck(SeatMove, frozen=True):
    def words(self) -> str:
        return "stuck"

    def describe(self, names: Names) -> str:
        return "could neither take nor score"


class Objective(SeatMove, frozen=True):
    kind: ClassVar[Kind] = "objective"
    points: int

    def words(self) -> str:
        return f"objective {self.points}"

    def describe(self, names: Names) -> str:
        return f"objective worth {self.points}" if self.points else "no objective met"


class Fact(Move, frozen=True):
    kind: ClassVar[Kind] = "fact"


class PrintedTower(Fact, frozen=True):
    tower: int
    height: int
    pays: int

    def notate(self) -> str:
        return f"printed tower {self.tower + 1} height {self.height} pays {self.pays}"

    def describe(self, names: Names) -> str:
        return f"tower {self.tower + 1} pays {self.pays} at height {self.height}"


class PrintedSpaces(Fact, frozen=True):
    first: int
    marks: tuple[str, ...]

    def notate(self) -> str:
        return f"printed mandala from {self.first} {' '.join(self.marks)}"

    def describe(self, names: Names) -> str:
        if len(self.marks) == 1:
            return f"mandala space {self.first} is {mark_name(self.marks[0])}"
        spaces = f"mandala spaces {self.first}–{self.first + len(self.marks) - 1}"
        marked = [
            f"{mark_name(m)} on {at}" for at, m in enumerate(self.marks, self.first) if m != "."
        ]
        if len(marked) > 2:
            return f"{spaces}: {len(marked)} are marked"
        return f"{spaces}: {listed(marked) or 'all plain'}"


class PrintedEnd(Fact, frozen=True):
    last: int

    def notate(self) -> str:
        return f"printed mandala ends {self.last}"

    def describe(self, names: Names) -> str:
        return f"the mandala ends at space {self.last}"


class SetTower(Move, frozen=True):
    player: int
    tower: int
    stones: tuple[str, ...]

    def notate(self) -> str:
        return f"set tower {self.player + 1} {self.tower + 1} {' '.join(self.stones) or 'none'}"

    def describe(self, names: Names) -> str:
        stones = ", ".join(self.stones) or "empty"
        return f"{names[self.player]}'s tower {self.tower + 1} set to {stones}"


class SetMandala(Move, frozen=True):
    count: int

    def notate(self) -> str:
        return f"set mandala {self.count}"

    def describe(self, names: Names) -> str:
        return f"the mandala set to {counted(self.count, 'stone')}"
