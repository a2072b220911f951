"""Asking for printed numbers when they first matter: a whole tower's table, or the mandala."""

from companion.engine.moves import IllegalMove, Move, NumberNeeded
from companion.engine.prompts import Prompt, done_option
from companion.games.mandala import rules
from companion.games.mandala.entry import copying as copy
from companion.games.mandala.entry.copying import Copying
from companion.games.mandala.entry.subjects import Spaces, Tables
from companion.games.mandala.printed import MARKS, Printed, SpacesNeeded, TowerNeeded, moves_stating
from companion.games.mandala.state import State
from companion.messages import msg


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
            return copy.after_table_choice(copying, _tables(state, needed, copying), choice)
    elif isinstance(needed, SpacesNeeded):
        if choice != "spaces done":
            return copy.after_space_choice(copying, known, _spaces(state, needed, copying), choice)
        copying = copying.plain_on(known, _spoken_of(state, needed, copying))
    return moves_stating(dict(copying.over(known).items() - known.items()))


def _tables(state: State, needed: TowerNeeded, copying: Copying) -> Tables:
    printed, cells = Printed(copying.over(state.printed.numbers)), copy.cells_of([needed.tower])
    first = next(cell for cell in cells if state.printed.pays(*cell) is None)
    return Tables(printed, (needed.tower,), copying.cell if copying.cell in cells else first)


def _table_prompt(state: State, needed: TowerNeeded, copying: Copying) -> Prompt:
    tables, tower = _tables(state, needed, copying), needed.tower + 1
    pays = [tables.printed.pays(*cell) for cell in copy.cells_of(tables.towers)]
    refusal = needed.message if pays[needed.height - 1] is None else ""
    done = done_option("table done", msg("Done"), refusal=refusal)
    return Prompt(
        (state.turns.seat,),
        msg("What does tower {tower} pay at height {height}?", tower=tower, height=tables.cell[1]),
        (*copy.table_options(tables), done),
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
    if copying.spaces and set(numbers.values()) >= copy.HANDS:
        furthest = copy.spaces_on(copy.page_of(furthest))[-1]
    return range(needed.spaces[0], min(furthest, Printed(numbers).last_space or furthest) + 1)


def _spaces(state: State, needed: SpacesNeeded, copying: Copying) -> Spaces:
    page = copy.page_of(needed.spaces[0]) if copying.page is None else copying.page
    printed = Printed(copying.over(state.printed.numbers))
    return Spaces(printed, copy.spaces_on(page), state.mandala, needed.spaces)


def _spaces_prompt(state: State, needed: SpacesNeeded, copying: Copying) -> Prompt:
    shown = _spaces(state, needed, copying)
    spaces = _spoken_of(state, needed, copying)
    note = msg("on space {space}", space=spaces.start) if spaces else ""
    if spaces[1:]:
        note = msg("on spaces {first}–{last}", first=spaces[0], last=spaces[-1])
    label = msg("Nothing else") if copying.spaces else msg("Nothing")
    done = done_option("spaces done", label, note, likely=not copying.mark)
    marks = copy.space_options(shown, copying.mark, (*MARKS[1:], copy.LAST))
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
