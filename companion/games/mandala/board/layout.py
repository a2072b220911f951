"""The shape of a main board, read from a drawing. Cells are named as in chess, a1 at top left."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from companion.messages import quoted

# S is a stack, A a space on which an artist starts, o any other artist space.
DRAWINGS = {
    "24-stacks": """
        . S . S . S .
        S o S A S o S
        . S . S . S .
        S A S o S A S
        . S . S . S .
        S o S A S o S
        . S . S . S .
    """,
    "25-stacks": """
        S . S . S . S . S
        . o . o . o . o .
        S . S . S . S . S
        . o . o . o . o .
        S . S . S . S . S
        . o . o . o . o .
        S . S . S . S . S
        . o . o . o . o .
        S . S . S . S . S
    """,
}
ARTISTS = 4
LARGEST = 9  # cells each way; any more would be too small to tap
MOST_TOUCHED = 4  # stacks that one artist space may touch
CELL = re.compile(r"[a-i][1-9]")
_CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Layout(Struct, frozen=True):
    """Which cells of a main board are stacks, and which are artist spaces."""

    columns: int
    rows: int
    stacks: tuple[str, ...]
    around: Mapping[str, tuple[str, ...]]  # the stacks that each artist space touches, clockwise
    starts: tuple[str, ...]  # where the artists start, if the board marks that


def position(cell: str) -> tuple[int, int]:
    """Return a cell's column and row, counted from 0."""
    return ord(cell[0]) - ord("a"), int(cell[1]) - 1


def _cell(column: int, row: int) -> str:
    return f"{chr(ord('a') + column)}{row + 1}"


def one_line(layout: str) -> str:
    """Write a layout's name or drawing as a record does: lower case, with slashes between rows."""
    rows = ("".join(row.split()) for row in re.split(r"[/\r\n]", layout.casefold()))
    return "/".join(filter(None, rows))


@lru_cache(maxsize=16)
def layout_of(layout: str) -> Layout:
    """Return the layout with this name or drawing.

    A fault raises `ValueError`, which msgspec reports as an error in the switch.
    """
    cells = _cells(one_line(DRAWINGS.get(layout, layout)).split("/"))
    around = {}
    for (x, y), mark in cells.items():
        if mark in "ao":
            near = ((x + across, y + down) for across, down in _CLOCKWISE)
            around[_cell(x, y)] = tuple(_cell(*at) for at in near if cells.get(at) == "s")
    for space, touched in around.items():
        if not 1 <= len(touched) <= MOST_TOUCHED:
            raise ValueError(
                f"space {space} touches {len(touched)} stacks, not 1 to {MOST_TOUCHED}"
            )
    if len(around) <= ARTISTS:
        raise ValueError(f"a board needs at least {ARTISTS + 1} artist spaces, not {len(around)}")
    starts = tuple(_cell(*at) for at, mark in cells.items() if mark == "a")
    if len(starts) not in (0, ARTISTS):
        raise ValueError(f"a board has {ARTISTS} starts marked A, or none, not {len(starts)}")
    columns, rows = (last + 1 for last in max(cells))
    stacks = tuple(_cell(*at) for at, mark in cells.items() if mark == "s")
    return Layout(columns, rows, stacks, around, starts)


def _cells(rows: list[str]) -> dict[tuple[int, int], str]:
    """Check a drawing's rows, and return its characters by column and row."""
    if stray := re.search(r"[^sao.]", "".join(rows)):
        if len(rows) == 1:
            raise ValueError(f"{quoted(rows[0])} is neither a layout's name nor a drawing")
        raise ValueError(f"a drawing is made of S, A, o and dots, not {quoted(stray[0])}")
    if max(len(rows), *map(len, rows)) > LARGEST:
        raise ValueError(f"a drawing is at most {LARGEST} cells each way")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
