"""Copying printed numbers off the box: what the questions in a game share with My box."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.moves import PrintedNumbers
from companion.engine.prompts import Option
from companion.games.mandala.entry.subjects import Spaces, Tables
from companion.games.mandala.moves import END_KEY, space_key, tower_key
from companion.games.mandala.pieces import mark_name
from companion.games.mandala.printed import LONGEST_TRACK, MARKS, MOST_PAY, PLAIN, Printed
from companion.games.mandala.state import TALLEST
from companion.messages import Phrase, capitalised, msg

PAGE = 60  # spaces in one picture of the mandala
LAST, UNKNOWN = "last", "?"  # what else a space can be marked as
HANDS = {mark for mark in MARKS if mark.startswith("h")}
# (tower, height), towers counted from 0: what reviews suggest. Only ever highlighted.
_SUGGESTED = {(1, 4): 1, (2, 3): 4, (3, 4): 6}

Cell = tuple[int, int]  # a tower and a height


class Copying(Struct, frozen=True, omit_defaults=True):
    changes: dict[str, str] = {}  # under the keys of My box; "" takes a number out
    cell: Cell | None = None
    mark: str = ""  # what a tap on a space gives it
    page: int | None = None

    def over(self, known: PrintedNumbers) -> dict[str, str]:
        return {key: value for key, value in {**known, **self.changes}.items() if value}

    @property
    def spaces(self) -> list[int]:
        """Those that have been spoken of."""
        marked = (key for key, value in self.changes.items() if value and key.startswith("space"))
        last = self.changes.get(END_KEY)
        return [*(int(key.split()[1]) for key in marked), *([int(last)] if last else ())]

    def plain_on(self, known: PrintedNumbers, spaces: range) -> "Copying":
        """Those of them that exist, and of which nothing else is known."""
        last = Printed(self.over(known)).last_space or LONGEST_TRACK
        keys = (space_key(space) for space in spaces if space <= last)
        plain = {key: PLAIN for key in keys if key not in known}
        return replace(self, changes=plain | self.changes)


def cells_of(towers: Sequence[int]) -> list[Cell]:
    return [(tower, height) for tower in towers for height in range(1, TALLEST + 1)]


def table_options(tables: Tables) -> Iterator[Option]:
    suggested = _SUGGESTED.get(tables.cell)
    for pays in range(MOST_PAY + 1):
        note = msg("likely") if pays == suggested else ""
        yield Option(f"pays {pays}", str(pays), note, likely=pays == (suggested or 3))
    for tower, height in cells_of(tables.towers):
        yield Option(
            f"tower {tower + 1} height {height}",
            msg("Tower {tower}, height {height}", tower=tower + 1, height=height),
            tables.printed.numbers.get(tower_key(tower, height), UNKNOWN),
            f"tower {tower + 1}",
            tone="chosen" if (tower, height) == tables.cell else "plain",
        )


def after_table_choice(copying: Copying, tables: Tables, choice: str) -> Copying:
    """A number moves on to the next height by itself."""
    match choice.split():
        case ["tower", tower, "height", height]:
            return replace(copying, cell=(int(tower) - 1, int(height)))
        case [_, pays]:
            cells, change = cells_of(tables.towers), {tower_key(*tables.cell): pays.strip(UNKNOWN)}
            following = cells[min(cells.index(tables.cell) + 1, len(cells) - 1)]
            return replace(copying, changes=copying.changes | change, cell=following)
    return copying


def page_of(space: int) -> int:
    return (space - 1) // PAGE


def spaces_on(page: int) -> tuple[int, ...]:
    return tuple(range(page * PAGE + 1, min((page + 1) * PAGE, LONGEST_TRACK) + 1))


def _mark_label(mark: str) -> Phrase:
    return msg("Last space") if mark == LAST else capitalised(mark_name(mark))


def space_options(shown: Spaces, chosen: str, marks: Sequence[str]) -> Iterator[Option]:
    printed, last = shown.printed, shown.printed.last_space or LONGEST_TRACK
    for mark in marks:
        art = "icons/hand" if mark in HANDS else ""
        yield Option(
            f"mark {mark}",
            _mark_label(mark),
            "",
            "marks",
            art,
            tone="chosen" if mark == chosen else "plain",
        )
    for space in shown.spaces:
        refusal: Phrase = ""
        if not chosen:
            refusal = msg("First choose a mark, then tap the spaces that bear it")
        elif space > last and chosen != LAST:
            refusal = msg("The mandala ends at space {space}", space=last)
        note = mark_name(printed.mark(space) or UNKNOWN) if space <= last else ""
        label = msg("Space {space}", space=space)
        yield Option(f"space {space}", label, note, f"spaces {(space - 1) // 10}", refusal=refusal)
    if shown.spaces[0] > 1:
        yield Option("earlier", msg("Earlier spaces"), group="pages", art="icons/left")
    if shown.spaces[-1] < LONGEST_TRACK:
        yield Option("later", msg("Later spaces"), group="pages", art="icons/right")


def after_space_choice(
    copying: Copying, known: PrintedNumbers, shown: Spaces, choice: str
) -> Copying:
    match choice.split():
        case ["mark", mark]:
            return replace(copying, mark=mark)
        case ["space", space]:
            return replace(copying, changes=_marked(copying, known, int(space)))
    return replace(copying, page=page_of(shown.spaces[0]) + (1 if choice == "later" else -1))


def _marked(copying: Copying, known: PrintedNumbers, space: int) -> dict[str, str]:
    """A second tap takes the mark off again."""
    numbers, mark, changes = copying.over(known), copying.mark, dict(copying.changes)
    key, value = (END_KEY, str(space)) if mark == LAST else (space_key(space), mark.strip(UNKNOWN))
    off = [key] if numbers.get(key) == value and mark != PLAIN else []
    if not off:
        changes[key] = value
        if mark in HANDS:  # each number of hands is printed once
            off = [other for other, old in numbers.items() if old == mark]
    for other in off:
        if other in known:
            changes[other] = "" if other == END_KEY else PLAIN
        else:
            del changes[other]
    return changes


def last_tap(before: Copying, after: Copying) -> Phrase:
    for key in after.changes.keys() | before.changes.keys():
        if after.changes.get(key) != before.changes.get(key):
            return msg("the last number") if key.startswith("tower") else msg("the last mark")
    return msg("the last tap")
