"""The page of cells for a screen that keeps its own cursor and typing, as a phone does.

The screen is told all that it needs about every cell in view, and sends back one whole answer.
"""

from collections.abc import Collection
from zlib import crc32

from msgspec import Struct

from companion.engine.moves import IllegalMove
from companion.engine.prompts import Option
from companion.engine.scores import Score
from companion.engine.timeline import Timeline
from companion.messages import Phrase, all_of, joined, msg
from companion.pad import keypad, score_page
from companion.pad.moves import Write
from companion.pad.sheet import Draft, Sheet, Spot

_MOST_ROUNDS_IN_VIEW = 12


class Entered(Struct, frozen=True):
    """A whole answer: the cell's option id, what was typed, and what the cell held before."""

    cell: str
    text: str | None = None  # None is Next with nothing typed
    saw: str | None = None


class OwnCell(Struct, frozen=True):
    id: str
    meaning: str  # the same for as long as it has these players and this row, wherever it moves
    name: Phrase
    hint: Phrase
    row: int
    value: Score
    text: str  # as it would be typed
    saw: str  # to send back with an answer
    wanted: bool  # it is empty, and the cursor may go to it by itself
    next: Option  # what Next does here while nothing is typed
    typed: bool  # and not filled from the prizes


class Lane(Struct, frozen=True):
    """A column of the sheet, with None in each row in which it has no cell."""

    seats: tuple[int, ...]
    own: bool
    finished: bool  # nothing is wanted of it just now
    cells: list[OwnCell | None]


class OwnCells(Struct, frozen=True):
    sheet: Sheet  # with the rounds ahead
    rows: range
    begun: int  # how many rows the table has reached
    lanes: list[Lane]
    at: str  # the cell that was asked for, if any
    earlier: str  # a cell to ask for, to see the rounds before or after these
    later: str

    @property
    def waiting(self) -> Phrase:
        """Who has still to finish, once somebody has."""
        behind = [lane.seats for lane in self.lanes if not lane.finished]
        if len(behind) in (0, sum(not self.sheet.is_out(lane.seats) for lane in self.lanes)):
            return ""
        return msg("Still to finish: {names}", names=all_of(map(self.sheet.name_of, behind)))


def view(table: Sheet, draft: Draft, seats: Collection[int]) -> OwnCells:
    """Return the cells for a screen that holds these seats. With none, all of them are its own."""
    sheet, begun = table.with_rounds_ahead(), len(table.rows)
    at = draft.at if draft.at and score_page.has_cell(sheet, draft.at) else None
    rows = range(len(sheet.rows))
    if sheet.in_play:
        start = max(0, begun - _MOST_ROUNDS_IN_VIEW)
        if at and at[0] < start:
            start = max(0, at[0] - _MOST_ROUNDS_IN_VIEW // 2)
        end = start + _MOST_ROUNDS_IN_VIEW
        rows = rows[start:] if end >= begun else rows[start:end]
    behind = _columns_behind(table)
    lanes = [
        Lane(
            partners,
            own=not seats or any(seat in seats for seat in partners),
            finished=column not in behind,
            cells=[_cell(sheet, (row, column), begun) for row in rows],
        )
        for column, partners in enumerate(sheet.columns)
    ]
    earlier = score_page.cell_id((rows.start - 1, 0)) if rows.start else ""
    later = score_page.cell_id((rows.stop, 0)) if rows.stop < begun else ""
    return OwnCells(sheet, rows, begun, lanes, score_page.cell_id(at) if at else "", earlier, later)


def _columns_behind(sheet: Sheet) -> set[int]:
    """Return the columns that have an empty cell. Of rounds, only the oldest open one counts."""
    behind: set[int] = set()
    for row in range(0 if sheet.over or sheet.finished else len(sheet.rows)):
        if not sheet.is_shared_out(row) and not (behind and sheet.in_play):
            behind |= {each for each in sheet.columns_of(row) if sheet.is_wanted((row, each))}
    return behind


def _cell(sheet: Sheet, spot: Spot, begun: int) -> OwnCell | None:
    if not score_page.has_cell(sheet, spot):
        return None
    row, value, written = spot[0], sheet.value(spot), sheet.written(spot)
    typed = not sheet.is_shared_out(row)
    past_the_end = sheet.over or sheet.finished or row >= max(begun, sheet.most_rounds or row + 1)
    return OwnCell(
        id=score_page.cell_id(spot),
        meaning=_meaning(sheet, spot),
        name=sheet.name_of_cell(spot),
        hint=joined("\n", *sheet.instruction(spot)) or sheet.note,
        row=row,
        value=value,
        text=keypad.as_typed(sheet.cell(spot), sheet.rows[row]),
        saw=written,
        wanted=typed and sheet.is_wanted(spot) and not past_the_end,
        next=score_page.next_option(sheet, spot, value),
        typed=typed,
    )


def _meaning(sheet: Sheet, spot: Spot) -> str:
    return f"{crc32(ascii(str(sheet.name_of_cell(spot))).encode()):x}"


def cell_meaning(table: Sheet, meaning: str) -> str:
    """Return the option id of the one cell that has this `OwnCell.meaning` now, or ""."""
    sheet = table.with_rounds_ahead()
    spots = ((row, column) for row in range(len(sheet.rows)) for column in sheet.columns_of(row))
    found = [spot for spot in spots if _meaning(sheet, spot) == meaning]
    return score_page.cell_id(found[0]) if len(found) == 1 else ""


def cell_of(table: Sheet, move: Write) -> str:
    """Return the option id of the cell that a move wrote, or "" if its row is not shown."""
    rows = [row.source for row in (*table.rows, *table.ahead)]
    column = table.column_of(move.player)
    return score_page.cell_id((rows.index(move.row), column)) if move.row in rows else ""


def last_write(timeline: Timeline, key: tuple[str, int]) -> Write | None:
    """Return the move that last wrote the cell with this key in `Sheet.cells`."""
    moves = (step.line.move for step in reversed(timeline.steps))
    writes = (move for move in moves if isinstance(move, Write))
    return next((move for move in writes if (move.row.id, move.player) == key), None)


def draft_for(table: Sheet, entered: Entered) -> Draft:
    """Return the draft in which the panel would have typed this answer, or raise `IllegalMove`."""
    sheet = table.with_rounds_ahead()
    match entered.cell.split():
        case ["cell", row, column] if f"{row}{column}".isdecimal() and len(row + column) < 9:
            spot = int(row) - 1, int(column) - 1
            if score_page.has_cell(sheet, spot) and sheet.is_shared_out(spot[0]):
                return Draft("shares")
            if score_page.has_cell(sheet, spot):
                return Draft("scores", spot, entered.text, saw=entered.saw)
    raise IllegalMove(msg("That cell is no longer on the sheet"))
