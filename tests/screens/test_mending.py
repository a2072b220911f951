"""Putting mistakes right through the real screens. Printed numbers and tokens are made up."""

import pytest

from companion.games.lotus import moves as lotus
from companion.games.mandala import moves as mandala
from companion.history import story
from companion.live.match import Match
from tests.games import EXPECTED, reference, typed

PRINTED = "printed mandala from 1 . . . . . . . . . .; printed tower 2 height 1 pays 6;"


def select(table, at):
    table.tap("Log")
    while f"Move {at + 1}" not in table.keys:
        table.tap("Previous page")
    return table.tap(f"Move {at + 1}")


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
    table.tap("Change", "Stone 1", "Yellow", "Done")
    assert "Ana | 5 | 6 | +1" in table.text
    assert table.timeline == before
    table.tap("Apply")
    assert table.taps == 7
    assert table.moves[4] == "1 take yellow red red tower 5"
    table.restart()
    assert table.timeline.standing.scores == (6, 2)
    table.tap("Undo")
    assert table.timeline == before


def test_a_forgotten_guardian_that_changes_who_won_a_flower(table):
    table.open(typed("three-powers"))
    table.tap("Iris", "Seat 2")  # Ana's guardian is never logged, nor is her Done
    table.tap("It is my turn", "Iris", "Iris wild", "Token", "Token", "Exchange", "Draw 0 wild")
    assert table.moves[:3] == ["1 play iris single", "1 missed", "1 missed draw"]
    assert table.timeline.standing.scores == (5, 8)
    select(table, 1).tap("Fill in", "Guardian", "Iris")
    assert "Ben: took a 5-point token" in table.text
    table.tap("Drop it")
    assert "Dropped: 1 move" in table.text
    table.tap("Apply")
    assert table.timeline.standing.scores == (5, 3)


def test_a_new_controller_is_asked_for_their_reward(table):
    table.open(
        typed(
            "four-powers",
            "1 play iris single wild; 1 guardian iris; 2 missed; 2 play iris double; 1 pass",
        )
    )
    select(table, 2).tap("Fill in", "Guardian", "Iris")
    assert "Ben must take a reward for the Iris" in table.text
    assert not table.keys["Drop it"].enabled
    table.tap("Decide", "Points plus", "Pluck", "Apply")
    assert table.moves[2:] == [
        "2 guardian iris",
        "2 play iris double",
        "2 reward points 6 pluck",
        "1 pass",
    ]


def test_a_wildflower_draw_logged_as_a_deck_draw_ended_the_game_too_early(table):
    table.open(
        typed(
            "three-powers",
            "set deck 1 2; 1 play lily single single; 1 pass; 1 draw deck 2 wild 0;"
            "2 pass; 2 pass; 1 play lotus single; 1 pass",
        )
    )
    assert "Ana wins" in table.text
    select(table, 3).tap("Change", "Draw 1 wild")
    assert "no longer over" in table.text
    table.tap("Apply")
    assert (table.timeline.standing.due, table.timeline.standing.scores) == ("draw", (0, 0))
    assert "how many wildflowers" in table.text


def test_two_turns_that_were_never_logged(table):
    table.open(typed("24-stacks", "1 take red tower 1", players=4))
    table.tap("Seat 4")
    assert "Logs 2 actions as missed" in table.text
    table.tap("It is my turn", "Blue", "Tower 2")
    select(table, 1).tap("Fill in", "Purple", "Red", "Tower 3", "Apply")
    select(table, 2).tap("Fill in", "Yellow", "Tower 5", "Apply")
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


def test_mending_a_play_fills_in_only_the_cards_that_still_fit(table):
    game = typed("three-powers", "1 play iris single; 1 play iris single single")
    select(table.open(game), 0).tap("Change", "Iris", "Done", "Mend it")
    assert "3/3" in table.text
    table.tap("Done", "Apply")
    assert table.moves == ["1 play iris single single", "1 play iris single"]


def test_cancelling_an_amendment_changes_nothing(table):
    game = typed("24-stacks", "1 take red tower 1; 2 missed; 1 take red tower 2")
    select(table.open(game), 0).tap("Change", "Tower 2", "Done")
    assert "no longer fits" in table.text
    table.tap("Mend it", "Tower 1", "Done", "Cancel", "Cancel", "Back", "Back")
    table.restart()
    assert table.timeline == game


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith("03.txt")])
def test_any_card_or_colour_of_the_last_round_is_corrected_in_eight_taps(table, name):
    whole = reference(name)
    seats = len(whole.names)
    turn = [whole.state_after(at).turns.now for at in range(len(whole.steps))]
    game, checked = whole.first(turn.index(2 * seats)), 0
    for at in range(turn.index(seats), len(game.steps)):
        move = game.lines[at].move
        table.open(game).taps = 0
        if isinstance(move, mandala.Take):
            select(table, at).tap("Change", "Stone 1", "Red" if move.stones[0] != "red" else "Blue")
        elif isinstance(move, lotus.Play):
            # The furthest change: round the cycle of single, double and wild.
            select(table, at).tap("Change", "Card 1", "Card 1")
        else:
            continue
        if "Apply" in table.tap("Done").keys:
            table.tap("Apply")
            assert table.timeline.lines[at].move != move
            assert table.taps <= 8
            checked += 1
    assert checked


def test_correcting_my_box_offers_to_rescore(table):
    table.open(typed("24-stacks", PRINTED + "set tower 1 1 red; set tower 1 2 red; 1 score red"))
    table.tap("Menu", "My box", "Tower 2 height 1", "Pays 3", "Done")
    assert "Ana | 8 | 5 | −3" in table.text
    table.tap("Apply")
    assert table.timeline.standing.scores == (5, 0)
    table.tap("Undo")
    assert table.timeline.standing.scores == (8, 0)
    assert table.store.box("mandala-stones").get("tower 2 1") == "3"


def test_a_refusal_over_counts_offers_its_correction_in_one_tap(table):
    table.open(typed("three-powers", "set hand 1 0")).tap("Lily", refused=True)
    table.tap("Offer")
    assert table.moves[1:] == ["set hand 1 1", "1 play lily single"]


def test_matching_a_lotus_table(table):
    table.open(typed("four-powers")).tap("Menu", "Match the table")
    table.tap("Powers", "Elder Guardian 2", "Save")
    table.tap(
        "Lily",
        "singles 1",
        "doubles 2",
        "wilds",
        "wilds",
        "Take off",
        "wilds",
        "Add",
        "guardians 1",
        "Elder 2",
        "Save",
    )
    table.tap("Cards", "deck 2 minus", "hand 1 minus", "wildflowers minus", "Save")
    table.tap("Whose turn", "Seat 2, 1 left", "A score", "Seat 1", "+5", "−1", "Save")
    table.tap("The end", "Yes, by seat 1")
    assert table.moves == [
        "set powers 2 elder",
        "set petals lily 1 single 2 double wild",
        "set guardians lily 1",
        "set elder 2 lily",
        "set hand 1 3",
        "set deck 2 26",
        "set wildflowers 19 display 4",
        "set turn 2 actions 1",
        "set hand 1 4",
        "set deck 1 26",
        "adjust 1 +4",
        "set end yes by 1",
    ]
    table.tap("Back", "Back", "Exchange", "Score sheet")
    assert "Adjustments" in table.text
    assert table.timeline.standing.scores == (4, 3)


def test_matching_a_mandala_table_and_renaming(table):
    table.open(typed("24-stacks", "1 take red blue tower 2")).tap("Seat 1", "Match the table")
    table.tap("Towers 1", "Tower 2", "Lift the top", "Yellow", "Tower 5", "Red", "Save")
    table.tap("The mandala", "+5", "Save", "Back", "Rename", *["Backspace"] * 3).type("ben")
    table.tap("OK", refused=True).type("ji").tap("OK")
    table.restart()
    assert table.moves[1:] == ["set tower 1 2 red yellow", "set tower 1 5 red", "set mandala 5"]
    assert table.timeline.names == ("benji", "Ben")
    table.tap("Undo", "Undo")
    assert table.moves == ["1 take red blue tower 2"]


def test_a_half_entered_move_outlives_an_amendment_and_a_correction(table):
    table.open(typed("24-stacks", "1 take red tower 1")).tap("Blue", "Purple")
    select(table, 0).tap("Change", "Tower 2", "Done", "Apply")
    table.tap("Menu", "Match the table", "The mandala", "+1", "Save", "Back", "Back", "Tower 3")
    assert table.moves == ["1 take red tower 2", "set mandala 1", "2 take blue purple tower 3"]


SCORED = PRINTED + "set tower 1 1 red; set tower 1 2 red; 1 score red"


def test_match_the_table_starts_from_the_open_play_and_counts_the_draw(table):
    table.open(typed("four-powers")).tap("Iris", "Menu", "Match the table")
    assert "1 of 3 petals" in table.text
    table.tap("Whose turn", "Seat 2, 2 left", "Back", "Back")
    ana = table.timeline.state.players[0]
    assert (table.moves[0], ana.hand, ana.deck) == ("1 play iris single", 4, 26)
    assert "Turn given to Ben, 2 actions left" in table.text


def test_the_preview_says_what_changes_and_what_must_be_entered_again(table):
    table.open(typed("24-stacks", "1 take red tower 1; adjust 1 +2", 3)).tap("Blue")
    select(table, 0).tap("Wrong player", "Seat 2")
    assert "Was | Ana: took red to tower 1 | Now | Ben: took red to tower 1" in table.text
    assert "1 later correction" in table.text
    assert "half-entered move must be entered again" in table.text


def test_a_printed_number_is_changed_from_the_log_of_an_old_game_and_undone(table):
    game = typed("25-stacks", f"{SCORED}; 2 stuck; 1 objective 0; 2 objective 7")
    table.open(game).tap("Home", "History", "Game 1")
    select(table, 1).tap("Change", "Pays 2", "Done", "Apply", "Back")
    assert "Ben wins" in table.text
    assert "Ana wins" in table.tap("Undo").text


def test_a_waiting_game_is_offered_the_numbers_corrected_meanwhile(table):
    table.open(typed("24-stacks", SCORED)).tap("Menu", "Leave for later", "Settings", "My box")
    table.tap("Pays 4", "Done", "Back", "Resume", "Offer", "Apply")
    assert table.timeline.standing.scores == (6, 0)


def test_hands_marked_by_mistake_lead_to_my_box_where_each_is_kept_once(table):
    table.open(typed("25-stacks", "printed mandala from 1 h2; set tower 1 1 red; 1 tops 1"))
    table.tap("Menu", "Match the table", "The end", "No, play goes on", "Offer", "Mandala")
    table.tap("Space 3", "Space 3 h2")
    assert table.match.box == {"space 1": ".", "space 2": ".", "space 3": "h2"}


def test_a_game_that_ended_too_early_is_reopened_from_its_score_sheet(table):
    table.open(typed("25-stacks", "1 stuck; 1 objective 0; 2 objective 7"))
    table.tap("Match the table", "The end", "No, play goes on", "Back", "Red", "Tower 1")
    assert (table.moves[-1], table.timeline.standing.scores) == ("2 take red tower 1", (0, 0))


def test_a_slip_after_undoing_far_back_costs_no_moves(table):
    game = reference("lotus-four-powers-01.txt").first(8)
    table.open(game).tap(*["Undo"] * 5)
    assert "use Log" in table.text
    table.tap("Exchange", "Undo").restart()
    assert table.tap(*["Redo"] * 5).timeline == game


def test_giving_the_turn_away_refills_the_display_and_can_empty_a_deck(table):
    table.open(typed("four-powers", "set deck 1 1; 1 play lotus single wild"))
    table.tap("Menu", "Match the table", "Whose turn", "Seat 2, 2 left")
    assert (table.timeline.state.display, table.timeline.standing.turns.left) == (4, 1)
    table.tap("Cards", "deck 1 plus", "Save")
    assert table.timeline.standing.turns.left is None


def test_covering_the_hands_keeps_the_take_and_teaches_the_box(table):
    table.open(typed("24-stacks", PRINTED + "set tower 1 1 red; 1 tops 1")).tap("Red", "Blue")
    table.tap("Menu", "We covered the hands", "Offer", "Space 1 h2", "Done", "Tower 1")
    assert (table.moves[-1], table.match.box["space 1"]) == ("2 take red blue tower 1", "h2")


def test_a_game_that_another_program_continued_opens_again_in_one_tap(table):
    table.open(typed("24-stacks"))
    Match(table.store, table.match.id).play(mandala.Take(0, ("red",), 0))
    table.tap("Stuck", refused=True).tap("Offer", "Blue", "Tower 1")
    assert table.moves == ["1 take red tower 1", "2 take blue tower 1"]


ASKED_LATE = (
    "1 take yellow red tower 1; 2 take blue purple tower 5; 1 take blue red tower 2;"
    "2 take purple tower 3; printed tower 2 height 2 pays 3; printed mandala from 1 . .;"
    "1 score red"
)


def test_changing_a_take_leaves_the_printed_numbers_where_they_were_asked(table):
    game = typed("24-stacks", ASKED_LATE)
    select(table.open(game), 1).tap("Change", "Stone 1", "Yellow", "Done")
    assert "Now | Ben: took yellow, purple to tower 5" in table.text
    table.tap("Apply")
    assert table.moves[1] == "2 take yellow purple tower 5"
    assert table.timeline.lines[2:] == game.lines[2:]


def test_a_number_that_an_earlier_move_now_needs_is_stated_once(table):
    game = typed("24-stacks", ASKED_LATE + "; printed mandala from 3 +1")
    select(table.open(game), 3).tap("Change", "Undo", "Undo", "Tower 5", "Done")
    assert "Now | Ben: scored the top" in table.text
    table.tap("Apply")
    printed = [move for move in table.moves if move.startswith("printed")]
    assert printed == ["printed tower 2 height 2 pays 3", "printed mandala from 1 . . +1"]
    assert table.timeline.standing.scores == (2 + 3 + 1, 1)


def test_the_preview_tells_an_insertion_and_a_removal_from_a_change(table):
    table.open(typed("24-stacks", "1 take red tower 1; adjust 1 +2; adjust 2 +1"))
    select(table, 0).tap("Insert", "Blue", "Tower 4")
    assert "Added | Ana: took blue to tower 4 | Before | Ana: took red to tower 1" in table.text
    table.tap("Cancel", "Cancel", "Later", "Remove")
    assert "Removed | " in table.text
    assert "1 later correction" in table.text


def test_only_looking_at_match_the_table_leaves_the_play_open(table):
    table.open(typed("four-powers", "1 pass")).tap("Lily", "Menu", "Match the table", "Lily")
    table.tap("Cancel", "Back", "Back", "Lily double")
    assert table.moves == ["1 pass", "1 play lily single double"]


@pytest.mark.parametrize(
    ("rules", "key", "left"),
    [
        ("four-powers", "Lotus", "Hand 3 · wildflowers 20"),
        ("four-powers", "Lotus wild", "Hand 4 · wildflowers 19"),
        ("three-powers", "Lotus wild", "Hand 3 · wildflowers 20"),
    ],
)
def test_the_counts_shown_leave_out_the_cards_of_an_open_play(table, rules, key, left):
    assert left in table.open(typed(rules)).tap(key).text


def test_an_end_declared_after_the_round_adds_no_round_to_the_log_or_the_story(table):
    table.open(typed("24-stacks", "1 take red tower 1; 2 take red tower 1; adjust 1 +1"))
    table.tap("Menu", "We covered the hands", "Objective 3", "Objective 0", "Log")
    assert "Log · round 1 " in table.text
    assert "R2" not in table.text
    assert story.tell(table.timeline).rounds == (0, 1, 1, 0)
