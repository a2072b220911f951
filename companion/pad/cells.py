"""What stands on a pad, and who wins by it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from companion.engine.scores import Number, Score
from companion.engine.standing import ranked


class Cell(Struct, frozen=True):
    text: str
    value: Number


Cells = Mapping[tuple[str, int], Cell]  # by a row's id and a seat


def with_cell(cells: Cells, row: str, seats: Sequence[int], text: str, value: Score) -> Cells:
    changed = dict(cells)
    for seat in seats:
        changed.pop((row, seat), None)
        if value is not None:
            changed[row, seat] = Cell(text, value)
    return changed


def ranks_of(
    sides: Sequence[Sequence[int]],
    merits: Sequence[tuple[Number, ...]],
    winners: Sequence[int] | None,
) -> tuple[int, ...]:
    """For each seat. Named winners come first whatever their merits, and nobody else is first."""
    won = [winners is None or any(seat in winners for seat in side) for side in sides]
    if winners is not None:
        merits = [(1,) if first else (0, *merit) for first, merit in zip(won, merits, strict=True)]
    by_seat = {
        seat: rank if winners is None or seat in winners else max(rank, 2)
        for side, rank in zip(sides, ranked(merits), strict=True)
        for seat in side
    }
    return tuple(by_seat[seat] for seat in sorted(by_seat))
