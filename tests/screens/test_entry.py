"""Entering moves: closing plays, undo and redo, drafts, questions and bouncing fingers."""

import sqlite3

from tests.games import reference, typed

TWO_REDS = "set tower 1 1 red; set tower 1 3 blue red"


def test_a_lotus_play_closes_when_full_or_when_the_next_action_begins(table):
    table.open(typed("four-powers")).tap("Lily", "Lily double", "Iris")
    assert table.moves == ["1 play lily single double"]
    table.tap("Lotus", refused=True).tap("Done", "Cherry wild", "Guardian", "Cherry")
    assert table.moves[1:] == ["1 play iris single", "2 play cherry wild", "2 guardian cherry"]


def test_the_only_possible_draw_is_not_asked(table):
    table.open(typed("three-powers", "set wildflowers 0")).tap("Lily", "Exchange")
    assert table.moves[-1] == "1 draw deck 1 wild 0"
    assert "exchanged cards" in table.text


def test_a_reward_starts_at_the_points_last_entered_for_that_flower(table):
    iris = "1 play iris single single; 1 play iris single"
    table.open(typed("four-powers", iris)).tap("Points plus", "Points plus", "Pluck")
    table.open(typed("four-powers", iris)).tap("Pluck")
    assert table.moves[-1] == "1 reward points 7 pluck"


def test_undo_takes_back_a_tap_then_a_move_and_redo_names_it(table):
    table.open(typed("24-stacks")).tap("Red", "Tower 2", "Blue", "Yellow", "Undo")
    assert (table.match.draft, "Redo" in table.keys) == (("stone blue",), False)
    table.tap("Undo", "Undo")
    assert table.moves == []
    assert all(words in table.text for words in ("Redo · Ana", "took red to tower 2"))
    table.tap("Redo")
    assert table.moves == ["1 take red tower 2"]


def test_undo_goes_back_through_the_end_and_every_reward(table):
    game = reference("lotus-three-powers-03.txt")
    table.open(game)
    while table.keys["Undo"].enabled:
        table.tap("Undo")
    assert table.timeline == game.first(0)


def test_start_up_returns_to_the_half_entered_move(table):
    table.open(typed("24-stacks")).tap("Red", "Blue")
    table.restart()
    table.tap("Tower 4")
    assert table.moves == ["1 take red blue tower 4"]


def test_a_failed_write_is_shown_and_changes_nothing(table):
    table.open(typed("24-stacks")).tap("Red")
    other = sqlite3.connect(table.store.database.path)
    other.execute("BEGIN IMMEDIATE")
    table.tap("Tower 1", refused=True)
    assert "Not saved" in table.text
    assert (table.moves, table.match.draft) == ([], ("stone red",))
    other.close()
    table.tap("Tower 1")
    assert table.moves == ["1 take red tower 1"]


def test_printed_numbers_are_asked_once_and_undoing_an_answer_forgets_it(table):
    box = table.store.box("mandala-stones")
    table.open(typed("24-stacks", TWO_REDS))
    assert "+?" in table.text
    assert "watch for the 2 hands" in table.text
    table.tap("Score red", "Pays 9", "Undo")
    assert box.all() == {}
    table.tap("Pays 3", "Space 2 +1", "Answer")
    assert table.timeline.standing.scores == (7, 0)
    assert box.all() == {"tower 3 2": "3", "space 1": ".", "space 2": "+1"}
    table.open(typed("24-stacks", TWO_REDS)).tap("Score red")
    assert table.timeline.standing.scores == (7, 0)
    table.tap("Undo")
    assert len(box.all()) == 3


def test_the_end_of_the_track_is_asked_only_once(table):
    table.open(typed("24-stacks", TWO_REDS)).tap(
        "Tower 1", "Tower 3", "Done", "Space 2 none", "Answer"
    )
    table.tap("Red", "Tower 1", "Tower 3", "Done")
    assert table.moves[-1] == "1 tops 3"


def test_we_covered_the_hands_is_in_the_menu(table):
    table.open(typed("24-stacks", "1 take red tower 1")).tap("Menu", "We covered the hands")
    assert "Last round: 1 turn left" in table.text


def test_the_last_round_is_announced(table):
    table.open(typed("four-powers", "set deck 1 1", players=3)).tap("Lily", "Exchange")
    assert "Last round! Chloé takes the final turn" in table.text


def test_a_bouncing_finger_logs_once_and_answers_no_new_prompt(table):
    table.open(typed("three-powers")).tap("Lily").tap("Lily", pause=0.05)
    assert table.moves == []
    table.tap("Lily", pause=0.2).tap("Iris wild", "Iris wild").tap("Draw 0 wild", pause=0.15)
    assert table.timeline.standing.due == "draw"
    table.tap("Draw 0 wild", pause=0.3)
    assert table.timeline.standing.due == "action"


def test_an_animation_never_delays_input_and_then_the_screen_rests(table):
    table.open(typed("24-stacks", f"printed mandala from 1 .; {TWO_REDS}")).tap("Tower 1", "Done")
    assert table.app.scene.stale_in < 0.1
    table.tap("Blue", pause=0.05)
    assert table.match.draft == ("stone blue",)
    table.wait(5)
    rested = table.app.scene
    table.wait(5)
    assert table.app.scene is rested


def test_a_solo_game_against_winter(table):
    table.tap("Lotus", "Four powers", "Way to play", "Solo against Winter", "Start")
    assert "does not know their text" in table.text
    table.tap("Ready", "Iris", "Done", "Winter card", "Iris double", "Iris wild", "Token")
    table.tap("Lily", "Lily wild", "Remove", "Lily", "Petal wild", "Symbols", "Lily", "+1", "Save")
    table.tap("Points", "Seat 1", "−1", "Save", "Done", "Exchange")
    assert table.moves[1:] == [
        "2 card",
        "2 lay iris double",
        "2 lay iris wild",
        "2 reward points 5",
        "2 lay lily single",
        "2 lay lily wild",
        "2 remove lily wild",
        "2 symbols lily 1",
        "2 points -1 to 1",
        "1 exchange",
    ]
    assert "cards 1 of 7" in table.text


def test_undo_takes_back_winters_effects_one_by_one_and_then_the_card(table):
    table.open(typed("four-powers", "", 1, "solo")).tap("Winter card", "Iris", "Lily", "Undo")
    assert (table.moves, "Remove" in table.keys) == (["2 card", "2 lay iris single"], True)
    table.tap("Undo", "Undo")
    assert (table.moves, "Guardian" in table.keys) == ([], True)


def test_dimmed_keys_say_why_and_a_refused_card_leaves_the_play_open(table):
    table.open(typed("four-powers", "set wildflowers 0")).tap("Guardian", refused=True)
    assert "2 actions left" in table.tap("Done", refused=True).refusal
    table.tap("Iris").tap("Lily wild", refused=True).tap("Iris")
    assert table.moves[1:] == ["1 play iris single single"]


def test_a_game_left_on_overnight_charges_half_an_hour(table):
    table.open(typed("24-stacks")).wait(14 * 3600)
    assert table.tap("Red", "Tower 1").timeline.lines[0].ms == 30 * 60 * 1000
