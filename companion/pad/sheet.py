"""A game as the pad sees it: its cells, rows and turn marker, and what is half entered on it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from companion.engine.moves import Names, SetTurn, Source
from companion.engine.scores import Number, Score
from companion.engine.standing import Sides, ranked, who_wins
from companion.engine.turns import Turns
from companion.messages import Phrase, all_of, msg
from companion.pad.moves import Share, TurnDone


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


class TurnMarker(Struct, frozen=True):
    turns: Turns
    used: bool = False  # until the players pass it on, it says nothing

    @property
    def due_seats(self) -> tuple[int, ...]:
        return (self.turns.seat,) if self.used else ()

    def after(self, move: TurnDone | SetTurn) -> "TurnMarker":
        if isinstance(move, SetTurn):
            return TurnMarker(self.turns.given_to(move.player), True)
        return TurnMarker(self.turns.given_to(move.seat).advanced(), True)


Page = Literal["", "turns", "scores", "shares", "winners"]  # with "" the game's state decides
Spot = tuple[int, int]  # a row and a column


class SheetRow(Struct, frozen=True):
    """A round, a category, or one thing to count."""

    source: Source
    hint: Phrase = ""  # what to count
    help: Phrase = ""
    art: str = ""
    each: int = 1  # points for each one counted
    most: int | None = None  # of them, so that a number with no room to grow needs no Next
    columns: tuple[int, ...] | None = None  # if not every one has a cell here


class Prize(Struct, frozen=True):
    """Something left on the table, whose pieces go to whoever controls it."""

    source: Source
    most: int


class Prizes(Struct, frozen=True):
    """`row` shows what they pay. `standing` is what is known of them, until it is counted."""

    row: SheetRow
    question: Phrase
    each: tuple[Prize, ...]
    ties_share: bool
    standing: tuple[Share, ...] = ()
    counted: bool = False

    def pays(self, share: Share) -> int:
        """To each of its seats."""
        paid = len(share.seats) == 1 or (share.seats and self.ties_share)
        return share.pieces // len(share.seats) if paid else 0


class Sheet(Struct, frozen=True):
    title: str
    names: Names
    columns: Sides  # the seats that score together
    sides: Sides  # the seats that win together
    rows: tuple[SheetRow, ...]
    cells: Cells
    totals: tuple[Score, ...]  # by seat
    leaders: tuple[int, ...]  # who wins if it ends now
    marker: TurnMarker
    # What Next does with an empty cell.
    if_empty: Literal["skip", "zero", "ask"] = "ask"
    known: Cells = {}  # what the log gave, offered until a cell is written
    prizes: Prizes | None = None
    counting: bool = False  # the rules name the winners, and all numbers are whole
    in_play: bool = False  # scores are written as the game goes, not only after it
    over: bool = False  # nothing more is wanted, though there are empty cells
    finished: bool = False
    note: Phrase = ""  # how the game is won

    def name_of(self, seats: tuple[int, ...]) -> Phrase:
        if len(seats) == len(self.names) > 2:
            return msg("Everyone")
        return all_of(self.names[seat] for seat in seats)

    def verdict(self, winners: tuple[int, ...]) -> Phrase:
        return who_wins(self.names, winners, self.sides)

    def is_shared_out(self, row: int) -> bool:
        return self.prizes is not None and self.rows[row] == self.prizes.row

    def columns_of(self, row: int) -> tuple[int, ...]:
        only = self.rows[row].columns
        return tuple(range(len(self.columns))) if only is None else only

    def key(self, spot: Spot) -> tuple[str, int]:
        return self.rows[spot[0]].source.id, self.columns[spot[1]][0]

    def cell(self, spot: Spot) -> Cell | None:
        return self.cells.get(self.key(spot)) or self.known.get(self.key(spot))

    def value(self, spot: Spot) -> Score:
        return cell.value if (cell := self.cell(spot)) else None

    def next_empty(self, after: Spot | None = None) -> Spot | None:
        """Onwards from a spot, or from the last one written; then any that was passed over."""
        typed = (row for row in range(len(self.rows)) if not self.is_shared_out(row))
        spots = [(row, column) for row in typed for column in self.columns_of(row)]
        if after is None:
            by_key = {self.key(spot): spot for spot in spots}
            after = next((by_key[key] for key in reversed([*self.cells]) if key in by_key), None)
        empty = [spot for spot in spots if self.key(spot) not in self.cells]
        onward = [spot for spot in empty if after is None or spot > after]
        if self.in_play:  # a round is finished before the next is begun
            onward = [spot for spot in onward if after and spot[0] == after[0]]
        return next(iter(onward if onward or self.if_empty == "skip" else empty), None)


class OnPad(Struct, frozen=True):
    """A game's state while the pad keeps it."""

    def sheet(self) -> Sheet:
        raise NotImplementedError


NOWHERE: Spot = (-1, -1)


class Draft(Struct, frozen=True, omit_defaults=True):
    page: Page = ""
    at: Spot | None = None  # the cell in hand, if it is not simply the next
    text: str | None = None  # typed into it so far
    winners: tuple[int, ...] | None = None
    shares: tuple[tuple[int, tuple[int, ...]], ...] | None = None  # each prize's pieces and seats
    prize: int | None = None  # the one in hand
