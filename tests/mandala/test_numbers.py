"""Printed numbers, in a game and in My box. All of them are made up."""

from tests.buttons import by_buttons
from tests.games import typed
from tests.mandala.player import select

SCORED = """
    printed mandala from 1 . . . .; printed tower 2 height 1 pays 6
    set tower 1 1 red; set tower 1 2 red; 1 score red
"""


def box(table):
    return table.store.box("mandala-stones").all()


def test_unmarked_spaces_are_plain_only_as_far_as_the_key_says(table):
    table.open(typed("24-stacks", "set tower 1 1 red")).tap("tower 1", "done")
    assert "on space 1 |" in table.text
    table.tap("mark +2", "space 30", "space 30", "space 4")
    assert "on spaces 1–4 |" in table.text
    table.tap("mark h2", "space 8", "space 9", "mark h3", "space 12", "mark h4", "space 15")
    assert "on spaces 1–60 |" in table.text
    table.tap("spaces done")
    marks = {key: mark for key, mark in box(table).items() if mark != "."}
    assert marks == {"space 4": "+2", "space 9": "h2", "space 12": "h3", "space 15": "h4"}
    assert len(box(table)) == 60


def test_spaces_that_were_covered_before_joining_are_not_taken_for_plain(table):
    table.open(typed("24-stacks", "set mandala 20; set tower 1 1 red")).tap("tower 1", "done")
    table.tap("spaces done")
    assert box(table) == {"space 21": "."}


def test_cancel_at_rescoring_cancels(table):
    game = typed("24-stacks", SCORED)
    table.open(game).tap("Menu", "My box", "pays 3", "pays 2", "done")
    assert "Rescore this game?" in table.text
    table.tap("Cancel", "Cancel").restart()
    assert (table.timeline, box(table)) == (game, game.state.printed.numbers)


def test_my_box_has_undo_and_a_way_back_to_unknown_by_buttons(table):
    table.store.box("mandala-stones").put({"tower 2 1": "6", "space 1": "+1", "ends": "9"})
    by_buttons(table)("Settings", "My box", "pays ?", "pays 4", "pays 5", "Undo", "mandala")
    by_buttons(table)("mark ?", "space 1", "mark last", "space 9", "done")
    assert box(table) == {"tower 2 2": "4"}


def test_the_first_checklist_offers_to_copy_the_numbers(table):
    table.tap("Mandala Stones", "24 stacks", "Start", "Copy the numbers now", "pays 5", "done")
    assert "Copy the numbers now" not in table.keys
    assert table.tap("Ready").moves == ["printed tower 2 height 1 pays 5"]


def test_decide_goes_straight_to_the_question(table):
    moves = "1 take red tower 2; 2 missed; 1 take red tower 1; 2 missed; 1 score red"
    known = "printed mandala from 1 . . . .; printed tower 2 height 1 pays 6"
    select(table.open(typed("24-stacks", f"{known}; {moves}")), 2)
    table.tap("Change", "tower 3", "done", "Decide")
    assert "What does tower 3 pay at height 1?" in table.text
    table.tap("pays 2", "table done", "Apply")
    assert table.timeline.standing.scores == (4, 0)
