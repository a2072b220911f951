"""Logging Lotus by touch."""

from tests.games import reference, typed


def test_a_lotus_play_closes_when_full_or_when_the_next_action_begins(table):
    table.open(typed("four-powers")).tap("Lily", "Lily double", "Iris")
    assert table.moves == ["1 play lily single double"]
    table.tap("Done", "Cherry wild", "Cherry guardian")
    assert table.moves[1:] == ["1 play iris single", "2 play cherry wild", "2 guardian cherry"]


def test_the_only_possible_draw_is_not_asked(table):
    table.open(typed("three-powers", "set wildflowers 0")).tap("Lily", "Exchange")
    assert table.moves[-1] == "1 draw deck 1 wild 0"
    assert "exchanged cards" in table.text


def test_a_reward_starts_at_the_points_last_entered_for_that_flower(table):
    iris = "1 play iris single single; 1 play iris single"
    table.open(typed("four-powers", iris)).tap("Points plus", "Points plus", "Take pluck")
    table.open(typed("four-powers", iris)).tap("Take pluck")
    assert table.moves[-1] == "1 reward points 7 pluck"


def test_undo_goes_back_through_the_end_and_every_reward(table):
    game = reference("lotus-three-powers-03.txt")
    table.open(game)
    while table.keys["Undo"].enabled:
        table.tap("Undo")
    assert table.timeline == game.first(0)


def test_the_last_round_is_announced(table):
    table.open(typed("four-powers", "set deck 1 1", players=3)).tap("Lily", "Exchange")
    assert "Last round! Chloé takes the final turn" in table.text


def test_a_bouncing_finger_logs_once_and_answers_no_new_prompt(table):
    table.open(typed("three-powers")).tap("Lily").tap("Lily", pause=0.05)
    assert table.moves == []
    table.tap("Lily", pause=0.2).tap("Lotus", "Lotus", "Done", "Iris", "Iris", "Iris")
    assert table.tap("Token", pause=0.15).timeline.standing.due == "reward"
    assert table.tap("Token", pause=0.3).timeline.standing.due == "draw"


def test_a_solo_game_against_winter(table):
    table.tap("Lotus", "Four powers", "Way to play", "Solo against Winter", "Start")
    assert "does not know their text" in table.text
    table.tap("Ready", "Iris", "Done", "Winter card", "Iris double", "Iris wild", "Token")
    table.tap("Lily", "Lily wild", "Pluck", "Pluck Lily", "Petal wild", "Lily guardian")
    table.tap("Winter points", "For 1", "Points minus", "Save", "Done", "Exchange")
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
    assert "1/7" in table.text


def test_undo_takes_back_winters_effects_one_by_one_and_then_the_card(table):
    table.open(typed("four-powers", "", 1, "solo")).tap("Winter card", "Iris", "Lily", "Undo")
    assert (table.moves, "Remove" in table.text) == (["2 card", "2 lay iris single"], True)
    table.tap("Undo", "Undo")
    assert (table.moves, table.keys["Exchange"].enabled) == ([], True)


def test_dimmed_keys_say_why_and_a_refused_card_leaves_the_play_open(table):
    table.open(typed("four-powers", "set wildflowers 0")).tap("Iris guardian", refused=True)
    assert "2 actions left" in table.tap("Done", refused=True).refusal
    table.tap("Iris").tap("Lily wild", refused=True).tap("Iris")
    assert table.moves[1:] == ["1 play iris single single"]
