"""Mandala Stones rules, worked by hand. Every printed number here is made up."""

import pytest

from companion.engine.moves import IllegalMove, NumberNeeded
from tests.games import then, typed

TRACK = "printed mandala from 1 . . . . . . . . . .;"


def towers(*stones):
    return "".join(f"set tower 1 {at} {tower or 'none'};" for at, tower in enumerate(stones, 1))


def parts(game):
    return [(str(part.detail), part.amount) for part in game.steps[-1].points]


@pytest.mark.parametrize(("empty_counts", "pays"), [(True, 4), (False, 3)])
def test_tower_one_pays_for_each_different_height(empty_counts, pays):
    table = towers("red red red red", "blue blue red", "blue") + "printed tower 2 height 3 pays 2;"
    game = typed("24-stacks", f"{TRACK}{table} 1 score red", empty_is_a_height=empty_counts)
    assert parts(game) == [("tower 1", pays), ("tower 2", 2)]


def test_all_five_towers_are_measured_before_any_stone_is_lifted():
    table = towers("blue", "red blue", "red red blue", "blue", "red yellow red blue")
    printed = "printed tower 2 height 2 pays 5; printed tower 3 height 3 pays 4;"
    printed += "printed tower 4 height 1 pays 0;"
    game = typed("24-stacks", f"{table}{printed} printed mandala from 1 . +1 h3 +2 .; 1 score blue")
    assert [amount for _, amount in parts(game)] == [4, 5, 4, 0, 4, 1, 2]
    assert game.standing.scores == (20, 0)
    assert [len(tower) for tower in game.state.players[0].towers] == [0, 1, 2, 0, 3]
    assert game.state.turns.last is None  # three hands, but two players


def test_tops_pay_one_each_and_the_bonus():
    game = typed(
        "24-stacks", towers("red", "", "blue red") + "printed mandala from 1 +2 .; 1 tops 3 1"
    )
    assert parts(game) == [("2 stones", 2), ("bonus", 2)]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("2 take red tower 3", "It is Ana's turn, not Ben's"),
        ("1 take red tower 1", "tower 1 is not empty"),
        ("1 take red red red red red tower 3", "at most 4 stones"),
        ("1 score red", "needs two towers"),
        ("1 tops 3", "tower 3 is empty"),
        ("1 tops 2 2", "Only the top stone"),
        ("1 stuck", "not stuck"),
        ("1 objective 3", "only when play has stopped"),
    ],
)
def test_refusals_give_their_reason(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        typed("24-stacks", TRACK + towers("red", "red blue") + move)


def test_a_missing_printed_number_is_named():
    game = typed("24-stacks", towers("red", "", "blue red"))
    with pytest.raises(NumberNeeded, match="tower 3 pays at height 2"):
        then(game, "1 score red")
    with pytest.raises(NumberNeeded, match="mandala space 2"):
        then(game, "printed mandala from 1 .; 1 tops 1 3")
    assert then(
        game, "printed mandala from 1 +1; printed mandala ends 1; 1 tops 1 3"
    ).standing.scores == (3, 0)


@pytest.mark.parametrize(("rules", "turns_left"), [("24-stacks", 2), ("25-stacks", 0)])
@pytest.mark.parametrize(
    "trigger", ["set tower 1 1 red; printed mandala from 1 h3; 1 tops 1", "1 stuck"]
)
def test_the_end_finishes_the_round_or_stops_play(rules, turns_left, trigger):
    assert typed(rules, trigger, players=3).state.turns.left == turns_left


def test_objectives_come_in_any_order_and_a_tie_goes_to_the_earlier_seat():
    game = typed("25-stacks", "1 stuck; 3 objective 7; 1 objective 0", players=3)
    assert game.standing.winners == ()
    with pytest.raises(IllegalMove, match="already scored"):
        then(game, "3 objective 2")
    standing = then(game, "2 objective 7").standing
    assert (standing.winners, standing.ranks) == ((1,), (3, 1, 2))
    assert "earlier seat" in str(standing.tie_break)


def test_setting_the_mandala_past_the_hands_triggers_the_end_and_back_takes_it_away():
    game = typed("24-stacks", "printed mandala from 5 h2; 1 take red tower 1; set mandala 6")
    assert game.state.turns.left == 1
    assert then(game, "set mandala 4").state.turns.left is None


def test_reopening_play_takes_objectives_back():
    game = typed("25-stacks", "1 stuck; 1 objective 6; 2 objective 4; set end no")
    assert (game.standing.scores, game.standing.due) == ((0, 0), "action")
