"""A key that ends something takes a double tap as one. A card, a stone or a digit takes both."""

import random

import pytest

from companion.engine.entry import EntryContext
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.engine.timeline import as_line
from companion.games.lotus.entry.draft import BEDS
from companion.games.mandala.state import COLOURS
from companion.record import parse
from companion.remote import LineAction, Remote
from tests.games import typed

LOTUS = "game lotus\nrules three-powers\nplayer Ana\nplayer Ben\n"
PAD = "game other\ntitle Made up\nscoring rounds\nplayer Ana\nplayer Ben\nplayer Chloé\n"


def twice(table, name, apart):
    rect = table.keys[name].rect
    table.tap(name)
    table.time += apart
    table.post_tap(rect)
    table.loop.step()
    return table


@pytest.mark.parametrize(("apart", "count"), [(0.18, 1), (0.31, 1), (0.39, 1), (0.45, 2)])
@pytest.mark.parametrize("name", ["Pass", "Exchange"])
def test_an_action_is_logged_once(table, name, apart, count):
    assert len(twice(table.open(parse(LOTUS).timeline), name, apart).moves) == count


def test_undo_and_next_count_once_and_pieces_and_digits_twice(table):
    table.open(parse(LOTUS).timeline).tap("Pass", "Pass")
    assert twice(table, "Undo", 0.3).moves == ["1 pass"]
    assert twice(table, "Lily", 0.2).tap("Done").moves[1] == "1 play lily single single"
    twice(table.open(typed("24-stacks")), "red", 0.2)
    assert twice(table, "tower 1", 0.3).moves == ["1 take red red tower 1"]
    twice(table.open(parse(PAD).timeline), "key 9", 0.2)
    assert twice(table, "next", 0.2).moves == ["score 1 99 row 1"]
    assert table.tap("key 5", "next", "key 6", "next", pause=0.15).timeline.standing.scores == (
        99,
        5,
        6,
    )


@pytest.mark.parametrize(("apart", "zeros"), [(0.5, []), (1, ["score 2 0 row 1"])])
def test_next_writes_a_zero_only_in_a_cell_that_has_been_seen(table, apart, zeros):
    table.open(parse(PAD).timeline).tap("key 9")
    assert twice(table, "next", apart).moves == ["score 1 9 row 1", *zeros]


def test_a_key_ignores_a_tap_just_after_a_phone_has_changed_its_question(table):
    table.open(typed("25-stacks", "1 stuck", 3)).wait(1)
    Remote(table.ctx.table).log(LineAction("1 objective 4", table.match.table_revision, "a"))
    table.wait(0)
    assert table.tap("objective 9", pause=0.1).moves[-1] == "1 objective 4"


@pytest.mark.parametrize(
    "header",
    [
        LOTUS,
        LOTUS.replace("three", "four"),
        "game lotus\nrules four-powers\nmode solo\nplayer Ana\n",
        "game mandala-stones\nrules 24-stacks\nplayer Ana\nplayer Ben\n",
        "game mandala-stones\nrules 24-stacks\nmode tracking\nplayer Ana\nplayer Ben\n",
        f"{LOTUS}join",
        f"{LOTUS}count",
        PAD,
    ],
)
def test_every_option_that_logs_a_move_counts_once_but_for_pieces_digits_and_cells(header):
    rng, timeline = random.Random(2), parse(header).timeline
    pieces = {*COLOURS, *(f"{bed}{kind}" for bed in BEDS for kind in ("", " double", " wild"))}
    draft, logged = EntryContext.of(timeline).entry.blank, 0
    for _ in range(250):
        context = EntryContext.of(timeline, live=True)
        options = [each for each in context.entry.prompt(context, draft).options if each.enabled]
        option = rng.choices(options, [1 + 4 * each.counts_once for each in options])[0]
        try:
            outcome = context.entry.choose(context, draft, Choice(option.id))
        except IllegalMove:
            continue
        moves = [*map(as_line, (*outcome.closed, *outcome.moves))]
        saves_a_cell = option.group in ("cells", "pages") or option.id.startswith("key ")
        if outcome.moves and not (option.id in pieces or saves_a_cell):
            assert option.counts_once, option.id
            logged += 1
        after = timeline.first(len(timeline.steps) - outcome.replaces).plus(moves)
        if after.standing.finished:
            continue
        timeline, draft, entry = after, outcome.draft, EntryContext.of(after).entry
        if entry.id != context.entry.id:
            draft = entry.blank
    assert logged
