"""Putting Mandala Stones right through the real screens. Printed numbers are made up."""

import pytest

from companion.games.mandala import moves as mandala
from companion.history import story
from companion.live.match import Match
from tests.games import reference, typed
from tests.mandala.player import select

PRINTED = "printed mandala from 1 . . . . . . . . . .; printed tower 2 height 1 pays 6;"


def test_a_wrong_stone_colour_five_turns_ago(table):
    table.open(
        typed(
            "24-stacks",
            PRINTED + "1 take red tower 1; 2 take blue tower 1; 1 take red red red tower 5;"
            "2 take red tower 3; 1 score red; 2 tops 1; 1 take blue tower 3; 2 tops 3",
        )
    )
    before = table.timeline
    select(table, 4)
    assert "Ana: took red, red, red to tower 5" in table.text
    table.tap("Change", "stone 1", "yellow", "done")
    assert "Ana | 5 | 6 | +1" in table.text
    assert table.timeline == before
    table.tap("Apply")
    assert table.taps == 7
    assert table.moves[4] == "1 take yellow red red tower 5"
    table.restart()
    assert table.timeline.standing.scores == (6, 2)
    table.tap("Undo")
    assert table.timeline == before


@pytest.mark.parametrize(
    ("taps", "at", "move"),
    [
        (("Latest move 1", "score blue"), -2, "1 score blue"),
        (("Latest move 2", "stone 1", "yellow", "done"), -4, "1 take yellow red tower 5"),
    ],
)
def test_a_players_tile_changes_either_of_their_last_two_moves(table, taps, at, move):
    towers = "set tower 1 1 red; set tower 1 2 blue; set tower 1 3 blue;"
    numbers = "printed tower 2 height 1 pays 2; printed tower 3 height 1 pays 2;"
    turns = "1 take red red tower 5; 2 take blue tower 1; 1 score red; 2 tops 1"
    table.open(typed("24-stacks", PRINTED + numbers + towers + turns)).tap("Seat 1")
    assert "scored red | Change my move of round 2" in table.text
    assert table.tap(*taps, "Apply").moves[at] == move
    assert "Menu" in table.keys


def test_two_turns_that_were_never_logged(table):
    table.open(typed("24-stacks", "1 take red tower 1", players=4))
    table.tap("Seat 4")
    assert "Logs 2 actions as missed" in table.text
    table.tap("It is my turn", "blue", "tower 2")
    select(table, 1).tap("Fill in", "purple", "red", "tower 3", "Apply")
    select(table, 2).tap("Fill in", "yellow", "tower 5", "Apply")
    assert table.moves[1:] == [
        "2 take purple red tower 3",
        "3 take yellow tower 5",
        "4 take blue tower 2",
    ]


def test_moves_under_the_wrong_seats_are_reassigned_in_one_step(table):
    table.open(typed("24-stacks", "1 take red tower 1; 2 take blue tower 2; 3 take red tower 3", 3))
    select(table, 1).tap("Wrong player", "Seat 3", "Apply")
    assert table.moves[1:] == ["2 missed", "3 take blue tower 2", "1 take red tower 3"]
    table.tap("Undo")
    assert table.moves[1:] == ["2 take blue tower 2", "3 take red tower 3"]


def test_cancelling_an_amendment_changes_nothing(table):
    game = typed("24-stacks", "1 take red tower 1; 2 missed; 1 take red tower 2")
    select(table.open(game), 0).tap("Change", "tower 2", "done")
    assert "no longer fits" in table.text
    table.tap("Mend it", "tower 1", "done", "Cancel", "Cancel", "Back", "Back")
    table.restart()
    assert table.timeline == game


def test_correcting_my_box_offers_to_rescore(table):
    table.open(typed("24-stacks", PRINTED + "set tower 1 1 red; set tower 1 2 red; 1 score red"))
    table.tap("Menu", "My box", "tower 2 height 1", "pays 3", "done")
    assert "Ana | 8 | 5 | −3" in table.text
    assert "Undo takes it all back" not in table.text  # My box would keep the number
    table.tap("Apply")
    assert table.timeline.standing.scores == (5, 0)
    table.tap("Undo")
    assert table.timeline.standing.scores == (8, 0)
    assert table.store.box("mandala-stones").get("tower 2 1") == "3"


def test_matching_a_mandala_table_and_renaming(table):
    table.open(typed("24-stacks", "1 take red blue tower 2")).tap("Seat 1", "Match the table")
    table.tap("towers 1", "tower 2", "lift", "yellow", "tower 5", "red", "done")
    table.tap("mandala", "by +5", "done", "Back", "Rename", *["Backspace"] * 3).type("ben")
    table.tap("OK", refused=True).type("ji").tap("OK")
    table.restart()
    assert table.moves[1:] == ["set tower 1 2 red yellow", "set tower 1 5 red", "set mandala 5"]
    assert table.timeline.names == ("benji", "Ben")
    assert table.tap("Undo").timeline.names == ("Ana", "Ben")
    table.tap("Undo", "Undo")
    assert table.moves == ["1 take red blue tower 2"]


def test_a_half_entered_move_outlives_an_amendment_and_a_correction(table):
    table.open(typed("24-stacks", "1 take red tower 1")).tap("blue", "purple")
    select(table, 0).tap("Change", "tower 2", "done", "Apply")
    table.tap("Menu", "Match the table", "mandala", "by +1", "done", "Back", "Back", "tower 3")
    assert table.moves == ["1 take red tower 2", "set mandala 1", "2 take blue purple tower 3"]


def test_a_half_copied_mandala_outlives_an_amendment_unless_its_scoring_does_not(table):
    table.open(typed("24-stacks", "1 take red tower 1; 2 take blue tower 1"))
    table.tap("tower 1", "done", "on 5", "mark")
    copying = table.text
    select(table, 1).tap("Change", "purple", "done")
    assert "entered again" not in table.text
    table.tap("Apply")
    assert table.moves[-1] == "2 take purple tower 1"
    assert "Which other space has +1?" in copying and "Which other space has +1?" in table.text
    select(table, 0).tap("Change", "tower 2", "done")
    assert "half-entered move must be entered again" in table.text


SCORED = PRINTED + "set tower 1 1 red; set tower 1 2 red; 1 score red"


def test_the_preview_says_what_changes_and_what_must_be_entered_again(table):
    table.open(typed("24-stacks", "1 take red tower 1; adjust 1 +2", 3)).tap("blue")
    select(table, 0).tap("Wrong player", "Seat 2")
    assert "Was | Ana: took red to tower 1 | Now | Ben: took red to tower 1" in table.text
    assert "1 later correction" in table.text
    assert "half-entered move must be entered again" in table.text


def test_a_printed_number_is_changed_from_the_log_of_an_old_game_and_undone(table):
    game = typed("25-stacks", f"{SCORED}; 2 stuck; 1 objective 0; 2 objective 7")
    table.open(game).tap("Home", "History", "Game 1")
    select(table, 1).tap("Change", "pays 2", "done", "Apply")
    assert "Ben wins" in table.text
    assert "Ana wins" in table.tap("Undo").text


def test_a_waiting_game_is_offered_the_numbers_corrected_meanwhile(table):
    table.open(typed("24-stacks", SCORED)).tap("Menu", "Leave for later", "Settings", "My box")
    table.tap("pays 4", "done", "Back", "Resume", "Offer", "Apply")
    assert table.timeline.standing.scores == (6, 0)


def test_hands_marked_by_mistake_lead_to_my_box_where_each_is_kept_once(table):
    table.open(typed("25-stacks", "printed mandala from 1 h2; set tower 1 1 red; 1 tops 1"))
    assert "My box has the hands on space 1" in table.tap("Menu", "Match the table", "end").text
    table.tap("no end", "Back", "My box", "mandala", "none", "none", *["on 5", "mark"] * 3)
    table.tap("step h2", "on 1", "on 1", "mark", "spaces done")
    assert [table.match.box[f"space {space}"] for space in (1, 2, 3)] == [".", ".", "h2"]


def test_a_game_that_ended_too_early_is_reopened_from_its_score_sheet(table):
    table.open(typed("25-stacks", "1 stuck; 1 objective 0; 2 objective 7"))
    table.tap("Correct", "end", "no end", "red", "tower 1")
    assert (table.moves[-1], table.timeline.standing.scores) == ("2 take red tower 1", (0, 0))


def test_covering_the_hands_keeps_the_take_and_teaches_the_box(table):
    table.open(typed("24-stacks", PRINTED + "set tower 1 1 red; 1 tops 1")).tap("red", "blue")
    table.tap("Menu", "hands", "hands 1", "tower 1")
    assert (table.moves[-1], table.match.box["space 1"]) == ("2 take red blue tower 1", "h2")


def test_a_game_that_another_program_continued_opens_again_in_one_tap(table):
    table.open(typed("24-stacks"))
    Match(table.store, table.match.id).play(mandala.Take(0, ("red",), 0))
    table.tap("stuck", refused=True).tap("Offer", "blue", "tower 1")
    assert table.moves == ["1 take red tower 1", "2 take blue tower 1"]


ASKED_LATE = (
    "1 take yellow red tower 1; 2 take blue purple tower 5; 1 take blue red tower 2;"
    "2 take purple tower 3; printed tower 2 height 2 pays 3; printed mandala from 1 . .;"
    "1 score red"
)


def test_changing_a_take_leaves_the_printed_numbers_where_they_were_asked(table):
    game = typed("24-stacks", ASKED_LATE)
    select(table.open(game), 1).tap("Change", "stone 1", "yellow", "done")
    assert "Now | Ben: took yellow, purple to tower 5" in table.text
    table.tap("Apply")
    assert table.moves[1] == "2 take yellow purple tower 5"
    assert table.timeline.lines[2:] == game.lines[2:]


def test_a_number_that_an_earlier_move_now_needs_is_stated_once(table):
    game = typed("24-stacks", ASKED_LATE + "; printed mandala from 3 +1")
    select(table.open(game), 3).tap("Change", "Undo", "Undo", "tower 5", "done")
    assert "Now | Ben: scored the top" in table.text
    table.tap("Apply")
    printed = [move for move in table.moves if move.startswith("printed")]
    assert printed == ["printed tower 2 height 2 pays 3", "printed mandala from 1 . . +1"]
    assert table.timeline.standing.scores == (2 + 3 + 1, 1)


def test_the_preview_tells_an_insertion_and_a_removal_from_a_change(table):
    table.open(typed("24-stacks", "1 take red tower 1; adjust 1 +2; adjust 2 +1"))
    select(table, 0).tap("Insert", "blue", "tower 4")
    assert "Added | Ana: took blue to tower 4 | Before | Ana: took red to tower 1" in (
        table.tap("See every change").text
    )
    table.tap("Back")
    table.tap("Cancel", "Cancel", "Later", "Remove")
    assert "Removed | " in table.text
    assert "1 later correction" in table.text


def test_ending_the_game_is_not_called_a_later_correction(table):
    moves = "1 take red tower 1; adjust 1 +2; set end now; set end later; adjust 2 +1"
    table.open(typed("24-stacks", moves))
    select(table, 1).tap("Remove")
    assert "1 later correction" in table.text


def test_an_end_declared_after_the_round_adds_no_round_to_the_log_or_the_story(table):
    table.open(typed("24-stacks", "1 take red tower 1; 2 take red tower 1; adjust 1 +1"))
    table.tap("Menu", "hands", "not sure", "objective 3", "objective 0", "Log")
    assert "Log · round 1 " in table.text
    assert "R2" not in table.text
    assert story.tell(table.timeline).rounds == (0, 1, 1, 0)


@pytest.mark.parametrize("rules", ["24-stacks", "25-stacks"])
def test_any_colour_of_the_last_round_is_corrected_in_eight_taps(table, rules):
    whole = reference(f"mandala-{rules}-03.txt")
    seats = len(whole.names)
    turn = [whole.state_after(at).turns.now for at in range(len(whole.steps))]
    game, checked = whole.first(turn.index(2 * seats)), 0
    for at in range(turn.index(seats), len(game.steps)):
        move = game.lines[at].move
        if isinstance(move, mandala.Take):
            table.open(game).taps = 0
            select(table, at).tap("Change", "stone 1", "red" if move.stones[0] != "red" else "blue")
            table.tap("done", "Apply")
            assert table.timeline.lines[at].move != move
            assert table.taps <= 8
            checked += 1
    assert checked
