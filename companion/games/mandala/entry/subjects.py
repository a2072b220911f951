"""What each prompt gives its view to draw."""

from collections.abc import Mapping

from msgspec import Struct

from companion.games.mandala.board.state import Board
from companion.games.mandala.printed import Printed
from companion.games.mandala.state import State


class AtTable(Struct, frozen=True):
    """A turn, with the stones in hand or the towers whose tops are lifted."""

    state: State
    seat: int
    stones: tuple[str, ...] = ()
    tops: tuple[int, ...] = ()


class FinalTowers(Struct, frozen=True):
    state: State
    seat: int
    card: int | None = None  # the points on the objective that was scanned


class Rebuilt(Struct, frozen=True):
    """A player's towers as a correction would leave them."""

    state: State
    seat: int


class OnMandala(Struct, frozen=True):
    state: State


class Tables(Struct, frozen=True):
    """What these towers pay, and the tower and height that the next number is for."""

    printed: Printed
    towers: tuple[int, ...]
    cell: tuple[int, int]


class Spaces(Struct, frozen=True):
    """One page of the mandala, with its stones and the spaces about to be covered."""

    printed: Printed
    spaces: tuple[int, ...]
    stones: tuple[str, ...] = ()
    covering: tuple[int, ...] = ()


class AtBoard(Struct, frozen=True):
    """A tracked turn. `artist` is where the one that moves stands now."""

    table: AtTable
    board: Board
    artist: str = ""
    hopeful: tuple[str, ...] = ()  # the spaces from which it might take a stone
    taken: Mapping[str, str] = {}  # each stack that gave a stone, with its colour
    asked: str = ""


class BeingPlaced(Struct, frozen=True):
    board: Board
    pattern: str  # of the next artist


class BeingEdited(Struct, frozen=True):
    board: Board
    chosen: str
