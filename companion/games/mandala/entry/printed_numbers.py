"""Entering the numbers printed in the box: when they first matter, or all at once in My box."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import IllegalMove, Move, NumberNeeded, PrintedNumbers
from companion.engine.my_box import NewBox
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.games.mandala import rules
from companion.games.mandala.entry.subjects import Spaces, Tables
from companion.games.mandala.moves import (
    END_KEY,
    PrintedEnd,
    PrintedSpaces,
    PrintedTower,
    space_key,
    tower_key,
)
from companion.games.mandala.pieces import mark_name
from companion.games.mandala.printed import (
    LONGEST_TRACK,
    MARKS,
    MOST_PAY,
    PLAIN,
    PRINTED_TOWERS,
    Printed,
    SpacesNeeded,
    TowerNeeded,
    moves_stating,
)
from companion.games.mandala.state import TALLEST, State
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


def needed_for(state: State, move: Move) -> NumberNeeded | None:
    try:
        rules.apply(state, move)
    except IllegalMove as refusal:
        return refusal if isinstance(refusal, NumberNeeded) else None
    return None


def prompt(state: State, needed: NumberNeeded, copying: Copying) -> Prompt:
    if isinstance(needed, TowerNeeded):
        return _table_prompt(state, needed, copying)
    assert isinstance(needed, SpacesNeeded)
    return _spaces_prompt(state, needed, copying)


def choose(
    state: State, needed: NumberNeeded, copying: Copying, choice: str
) -> Copying | list[Move]:
    """The answer so far or, once it is complete, the moves that state it."""
    known = state.printed.numbers
    if isinstance(needed, TowerNeeded):
        if choice != "table done":
            return after_table_choice(copying, _tables(state, needed, copying), choice)
    elif isinstance(needed, SpacesNeeded):
        if choice != "spaces done":
            return after_space_choice(copying, known, _spaces(state, needed, copying), choice)
        copying = copying.plain_on(known, _spoken_of(state, needed, copying))
    return moves_stating(dict(copying.over(known).items() - known.items()))


def _tables(state: State, needed: TowerNeeded, copying: Copying) -> Tables:
    printed, cells = Printed(copying.over(state.printed.numbers)), cells_of([needed.tower])
    first = next(cell for cell in cells if state.printed.pays(*cell) is None)
    return Tables(printed, (needed.tower,), copying.cell if copying.cell in cells else first)


def _table_prompt(state: State, needed: TowerNeeded, copying: Copying) -> Prompt:
    tables, tower = _tables(state, needed, copying), needed.tower + 1
    pays = [tables.printed.pays(*cell) for cell in cells_of(tables.towers)]
    refusal = needed.message if pays[needed.height - 1] is None else ""
    done = done_option("table done", msg("Done"), refusal=refusal)
    return Prompt(
        (state.turns.seat,),
        msg("What does tower {tower} pay at height {height}?", tower=tower, height=tables.cell[1]),
        (*table_options(tables), done),
        msg("Copy all four"),
        msg(
            "The numbers beside towers 2 to 4 on a player's board are known only to your box. "
            "Tap this tower's number for each height, from one stone to four. "
            "They are kept in My box, and not asked for again."
        ),
        tables,
        f"table {tower}",
    )


def _spoken_of(state: State, needed: SpacesNeeded, copying: Copying) -> range:
    """Where unmarked spaces count as plain. With all the hands, the whole picture is copied.

    Never under the stones: after joining a game, nobody has seen what is printed there.
    """
    furthest = max([*copying.spaces, needed.spaces[-1]])
    numbers = copying.over(state.printed.numbers)
    if copying.spaces and set(numbers.values()) >= HANDS:
        furthest = spaces_on(page_of(furthest))[-1]
    return range(needed.spaces[0], min(furthest, Printed(numbers).last_space or furthest) + 1)


def _spaces(state: State, needed: SpacesNeeded, copying: Copying) -> Spaces:
    page = page_of(needed.spaces[0]) if copying.page is None else copying.page
    printed = Printed(copying.over(state.printed.numbers))
    return Spaces(printed, spaces_on(page), state.mandala, needed.spaces)


def _spaces_prompt(state: State, needed: SpacesNeeded, copying: Copying) -> Prompt:
    shown = _spaces(state, needed, copying)
    spaces = _spoken_of(state, needed, copying)
    note = msg("on space {space}", space=spaces.start) if spaces else ""
    if spaces[1:]:
        note = msg("on spaces {first}–{last}", first=spaces[0], last=spaces[-1])
    label = msg("Nothing else") if copying.spaces else msg("Nothing")
    done = done_option("spaces done", label, note, likely=not copying.mark)
    marks = space_options(shown, copying.mark, (*MARKS[1:], LAST))
    return Prompt(
        (state.turns.seat,),
        msg("What is printed on your mandala?"),
        (*marks, done),
        msg("Tap the spaces that bear it")
        if copying.mark
        else msg("Choose a mark, then its spaces"),
        msg(
            "Count the mandala's spaces from the first. Choose a mark, then tap each space that "
            "bears it; a second tap takes it off. Mark all the bonuses and hands now, and you "
            "will not be asked again. Or tap Nothing, if the ringed spaces are plain."
        ),
        shown,
        "spaces",
    )


_MARKS = (*MARKS[1:], LAST, PLAIN, UNKNOWN)
_HELP = msg(
    "What towers 2 to 4 pay, and what is printed on the mandala, are known only to your box. "
    "Whatever you leave as ? is asked for when it first matters. Nothing is kept until Done."
)


class BoxDraft(Struct, frozen=True):
    on_towers: bool = True
    copying: Copying = Copying()


class MyBox(Entry[State, BoxDraft]):
    id = "my box"

    def __init__(self, at: Move | None) -> None:
        match at:
            case PrintedTower():
                self.blank = BoxDraft(True, Copying(cell=(at.tower, at.height)))
            case PrintedSpaces(first=space) | PrintedEnd(last=space):
                self.blank = BoxDraft(False, Copying(page=page_of(space)))
            case _:
                self.blank = BoxDraft()

    def prompt(self, context: EntryContext[State], draft: BoxDraft) -> Prompt:
        shown, towers = _shown(context, draft), draft.on_towers
        if isinstance(shown, Tables):
            question, hint = msg("What do the towers pay?"), msg("Copy a player's board")
            asked = [*table_options(shown), Option("pays ?", "?", msg("not known"))]
        else:
            question = msg("What is printed on your mandala?")
            hint = msg("Spaces before a mark become plain")
            asked = [*space_options(shown, draft.copying.mark, _MARKS)]
        tabs = (
            Option("towers", msg("Towers"), tone="chosen" if towers else "plain"),
            Option("mandala", msg("Mandala"), tone="plain" if towers else "chosen"),
        )
        offered = *asked, *tabs, done_option("done", msg("Done"))
        return Prompt((), question, offered, hint, _HELP, shown, f"{towers}")

    def choose(
        self, context: EntryContext[State], draft: BoxDraft, choice: Choice
    ) -> Outcome[BoxDraft]:
        shown, copying = _shown(context, draft), draft.copying
        if choice.id == "done":
            return Outcome(self.blank, (NewBox(shown.printed.numbers),))
        if choice.id in ("towers", "mandala"):
            return Outcome(replace(draft, on_towers=choice.id == "towers"))
        if isinstance(shown, Tables):
            copying = after_table_choice(copying, shown, choice.id)
        else:
            copying = after_space_choice(copying, context.box, shown, choice.id)
        return Outcome(replace(draft, copying=copying))

    def last_tap(self, context: EntryContext[State], before: BoxDraft, after: BoxDraft) -> Phrase:
        return last_tap(before.copying, after.copying)


def _shown(context: EntryContext[State], draft: BoxDraft) -> Tables | Spaces:
    copying = draft.copying.plain_on(context.box, range(1, max([0, *draft.copying.spaces]) + 1))
    printed = Printed(copying.over(context.box))
    if draft.on_towers:
        return Tables(printed, PRINTED_TOWERS, copying.cell or (PRINTED_TOWERS[0], 1))
    return Spaces(printed, spaces_on(copying.page or 0))
