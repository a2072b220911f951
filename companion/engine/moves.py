"""What a move is, and the moves that every game has. Seats count from 0 in code, 1 in text."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from companion.errors import CompanionError
from companion.wording import counted, sentence, signed

# An action uses up part of a turn; draws, rewards and objectives answer what the rules ask;
# a fact is read off the box; an event happens outside turn order; set-up comes before it.
Kind = Literal["action", "draw", "reward", "objective", "fact", "event", "setup", "correction"]
Names = Sequence[str]


class Move(Struct, frozen=True):
    kind: ClassVar[Kind] = "correction"

    def notate(self) -> str:
        """The move's line in a record."""
        raise NotImplementedError

    def describe(self, names: Names) -> str:
        """Plain words, without the name of the player who moved."""
        raise NotImplementedError


class SeatMove(Move, frozen=True):
    kind: ClassVar[Kind] = "action"
    seat: int

    def words(self) -> str:
        raise NotImplementedError

    def notate(self) -> str:
        return f"{self.seat + 1} {self.words()}"


class Gap(SeatMove, frozen=True):
    """Stands in for something that happened at the table and was not logged."""


class Missed(Gap, frozen=True):
    def words(self) -> str:
        return "missed"

    def describe(self, names: Names) -> str:
        return "action not logged"


class SetTurn(Move, frozen=True):
    player: int
    actions: int | None = None

    def notate(self) -> str:
        left = "" if self.actions is None else f" actions {self.actions}"
        return f"set turn {self.player + 1}{left}"

    def describe(self, names: Names) -> str:
        left = "" if self.actions is None else f", {counted(self.actions, 'action')} left"
        return f"turn given to {names[self.player]}{left}"


class SetEnd(Move, frozen=True):
    triggered: bool
    by: int | None = None

    def notate(self) -> str:
        who = "" if self.by is None else f" by {self.by + 1}"
        return f"set end {'yes' if self.triggered else 'no'}{who}"

    def describe(self, names: Names) -> str:
        who = "" if self.by is None else f" by {names[self.by]}"
        return f"the end was triggered{who}" if self.triggered else "the end is not triggered"


class Adjust(Move, frozen=True):
    player: int
    points: int

    def notate(self) -> str:
        return f"adjust {self.player + 1} {self.points:+d}"

    def describe(self, names: Names) -> str:
        return f"{names[self.player]}'s score adjusted by {signed(self.points)}"


ADJUSTMENTS = "Adjustments"


class Points(Struct, frozen=True):
    """One part of a score change. `source` is its row on the score sheet."""

    seat: int
    amount: int
    source: str
    detail: str


class IllegalMove(CompanionError):
    """A refusal. `fix` is the correction that would allow the move, if the counts may be off."""

    def __init__(self, reason: str, fix: Move | None = None) -> None:
        super().__init__(reason)
        self.fix = fix


class NumberNeeded(IllegalMove):
    """The move needs a number that is printed in the box and not yet known."""


def mover(move: Move) -> int | None:
    return move.seat if isinstance(move, SeatMove) else None


def caption(move: Move, names: Names) -> str:
    """Plain words, with the player."""
    seat, text = mover(move), move.describe(names)
    return sentence(text) if seat is None else f"{names[seat]}: {text}"
