"""Lotus rules, worked by hand. Token values in four-powers games are made up."""

import pytest

from companion.engine.moves import IllegalMove
from tests.games import lines_of, then, typed


def refusal(game, move):
    with pytest.raises(IllegalMove) as caught:
        then(game, move)
    return caught.value


def scores(game):
    return list(game.standing.scores)


@pytest.mark.parametrize(
    ("rules", "players", "deck"),
    [
        ("three-powers", 2, 27),
        ("three-powers", 3, 22),
        ("three-powers", 4, 17),
        ("four-powers", 4, 27),
    ],
)
def test_decks_after_the_first_hand(rules, players, deck):
    assert {(p.deck, p.hand) for p in typed(rules, players=players).state.players} == {(deck, 4)}


def test_the_finisher_scores_petals_and_the_controller_takes_the_reward():
    game = typed(
        "three-powers",
        "1 play iris double single; 1 pass; 1 draw deck 2 wild 0; 2 play iris single",
    )
    assert scores(game) == [0, 3]
    assert [(p.seat, p.amount, str(p.detail)) for p in game.steps[-1].points] == [
        (1, 3, "Iris petals")
    ]
    assert "Ana must take a reward" in str(refusal(game, "2 pass"))
    assert "goes to Ana, not Ben" in str(refusal(game, "2 reward token"))
    assert scores(then(game, "1 reward token")) == [5, 3]
    assert scores(then(game, "1 reward growth")) == [0, 3]
    assert "no Pluck" in str(refusal(game, "1 reward pluck"))


def test_a_tie_for_control_rewards_each_or_nobody():
    tie = "set petals iris 2 double wild; 1 play iris double"
    assert scores(typed("three-powers", f"{tie}; 2 reward token; 1 reward token")) == [8, 5]
    game = typed("four-powers", tie)
    assert (scores(game), game.standing.due) == ([0, 0], "action")


def test_a_flower_of_wildflowers_has_no_controller():
    assert typed("three-powers", "1 play iris wild wild; 1 play iris wild").standing.due == "draw"


def test_four_powers_reward_is_points_and_a_power_until_all_are_held():
    game = typed("four-powers", "1 play iris single single; 1 play iris single")
    assert "also takes a power" in str(refusal(game, "1 reward points 4"))
    assert "printed on the tokens" in str(refusal(game, "1 reward pluck"))
    assert scores(then(game, "1 reward points 4 pluck")) == [4, 0]
    game = then(game, "set powers 1 elder enlightenment growth pluck")
    assert "already has Pluck" in str(refusal(game, "1 reward points 4 pluck"))
    assert scores(then(game, "1 reward points 7")) == [7, 0]


def test_a_power_works_at_once():
    won = "set petals iris 1 single wild; 1 play iris single; 1 reward points 5"
    assert "at most 2 cards" in str(
        refusal(typed("four-powers"), "1 play lotus single single single")
    )
    grown = typed("four-powers", f"{won} growth; 1 play lotus single single single wild")
    assert len(grown.state.garden[4].petals) == 4
    enlightened = typed("four-powers", f"{won} enlightenment; 1 pass").state.players[0]
    assert (enlightened.hand, enlightened.deck) == (5, 25)


def test_the_elder_counts_two_moves_from_anywhere_and_goes_home():
    game = typed("four-powers", "set petals iris 2 single wild; set petals lily wild")
    assert "does not have Elder Guardian" in str(refusal(game, "1 elder iris"))
    game = then(game, "set powers 1 elder; 1 elder lily")
    assert "already on the Lily" in str(refusal(game, "1 elder lily"))
    game = then(game, "1 elder iris")
    assert [flower.strength(0) for flower in game.state.garden] == [2, 0, 0, 0, 0]
    game = then(game, "2 play iris wild")
    assert game.standing.due_seats == (0,)
    assert game.state.elder_at(0) is None


def test_guardians_come_from_the_supply_or_another_flower():
    game = typed("four-powers", "set petals iris wild; set petals lily wild")
    assert "not been started" in str(refusal(game, "1 guardian lotus"))
    assert "no guardian on the Lily" in str(refusal(game, "1 guardian iris from lily"))
    game = then(game, "1 guardian iris; 1 guardian iris; 2 pass; 2 pass")
    assert "Both of Ana's guardians are out" in str(refusal(game, "1 guardian lily"))
    assert "different flower" in str(refusal(game, "1 guardian iris from iris"))
    garden = then(game, "1 guardian lily from iris").state.garden
    assert (garden[0].guardians, garden[3].guardians) == ((0,), (0,))


def test_pluck_scores_one_and_the_last_petal_sends_guardians_home():
    game = typed(
        "four-powers", "set powers 1 pluck; set petals lily 2 double wild; set guardians lily 2"
    )
    assert "does not have Ben's single" in str(refusal(game, "1 pluck lily 2 single"))
    game = then(game, "1 pluck lily 2 double")
    assert game.state.garden[3].guardians == (1,)
    game = then(game, "1 pluck lily wild")
    assert (scores(game), game.state.guardians_home(1)) == ([2, 0], 2)


def test_a_play_never_exceeds_what_the_flower_lacks():
    game = typed("four-powers", "1 play iris single single")
    assert "only 1 more petal" in str(refusal(game, "1 play iris single wild"))


def test_display_wildflowers_spare_the_hand_and_refill_after_the_turn():
    game = typed("four-powers", "set powers 1 growth; 1 play lotus wild wild wild single")
    assert (game.state.player.hand, game.state.display, game.state.wildflowers) == (3, 1, 17)
    assert "only 1 wildflower left" in str(refusal(game, "1 play lily wild wild"))
    assert then(game, "1 pass").state.display == 4
    unmixed = typed("four-powers", mixed_plays=False)
    assert "cannot share a play" in str(refusal(unmixed, "1 play lily wild single"))


def test_the_draw_fills_the_hand_as_far_as_the_cards_allow():
    game = typed("three-powers", "1 play lily single single; 1 play lotus wild")
    assert "must draw 3 cards, not 2" in str(refusal(game, "1 draw deck 2 wild 0"))
    assert "Ana must draw" in str(refusal(game, "2 pass"))
    short = then(game, "set deck 1 1; set wildflowers 1; 1 draw deck 1 wild 1")
    assert short.state.players[0].hand == 3
    assert typed("three-powers", "1 exchange 2; 1 pass").standing.due_seats == (1,)
    assert "not logged" in str(refusal(typed("four-powers"), "1 draw deck 1 wild 0"))


def test_exchange_is_legal_with_an_empty_deck_but_not_an_empty_hand():
    assert typed("three-powers", "set deck 1 0; 1 exchange 2").state.player.hand == 4
    assert "no cards in hand" in str(refusal(typed("three-powers", "set hand 1 0"), "1 exchange"))


def test_one_more_turn_each_with_the_drawer_last_and_no_draw():
    game = typed(
        "three-powers",
        "1 pass; 1 pass; set deck 2 1; 2 play lily single; 2 pass; 2 draw deck 1 wild 0;"
        "3 play lily single; 3 pass; 3 draw deck 1 wild 0; 1 pass; 1 pass; 2 play lily wild",
        players=3,
    )
    assert not game.standing.finished
    game = then(game, "2 pass")
    assert scores(game) == [0, 1, 1]  # three petals shared by two, rounded down
    assert game.standing.winners == (2,)
    assert str(game.standing.tie_break).endswith("25 to 3")
    assert "game is over" in str(refusal(game, "3 pass"))


def test_finishing_the_round_and_a_tied_flower_that_pays_nobody():
    game = typed(
        "four-powers",
        "set deck 1 2; set petals lotus 1 single 2 single wild;"
        "1 play lily single single; 1 pass; 2 pass",
    )
    assert not game.standing.finished
    assert scores(then(game, "2 pass")) == [2, 0]
    shared = then(game, "adjust 2 +2; 2 pass").standing
    assert (shared.winners, "shared" in str(shared.tie_break)) == ((0, 1), True)


def test_teams_add_scores_and_share_no_control():
    game = typed(
        "three-powers", "set petals iris 3 single 2 double; 1 play iris single", 4, "teams"
    )
    assert game.standing.due_seats == (1,)
    game = typed(
        "four-powers", "adjust 1 +9; adjust 2 +6; adjust 4 +5; set turn 4; set end yes", 4, "teams"
    )
    standing = then(game, "4 pass; 4 pass").standing
    assert (standing.team_scores, standing.winners) == ((9, 11), (1, 3))


def test_winter_acts_at_any_time_and_scores_like_a_seat():
    game = typed("four-powers", "1 play iris single; 2 card; 2 lay iris double wild", 1, "solo")
    assert "takes no powers" in str(refusal(game, "2 reward points 6 pluck"))
    game = then(game, "2 reward points 6; 2 points +2; 2 points -1 to 1")
    assert (scores(game), game.state.actions) == ([-1, 8], 1)
    game = then(game, "set deck 1 2; 2 lay lily wild wild; 2 remove lily wild; 2 symbols lily 2")
    game = then(game, "1 play lily single")
    assert (scores(game), game.standing.winners) == ([-1, 10], (1,))


def test_there_are_seven_winter_cards_and_none_outside_solo():
    assert "All 7" in str(refusal(typed("four-powers", "2 card;" * 7, 1, "solo"), "2 card"))
    assert "solo game" in str(refusal(typed("four-powers"), "2 card"))


@pytest.mark.parametrize(
    ("table", "move"),
    [
        ("set hand 1 1", "1 play lily single single"),
        ("set wildflowers 0", "1 play lily wild"),
        ("", "1 play lily single single single"),
    ],
)
def test_a_refusal_over_counts_carries_the_correction_that_allows_the_move(table, move):
    game = typed("four-powers", table)
    fixed = then(game, refusal(game, move).fix.notate())
    assert fixed.plus(lines_of(game, move)).state.actions == 1


@pytest.mark.parametrize(
    "impossible",
    [
        "set petals iris wild wild wild",
        "set guardians lotus 1",
        "set guardians lily 1 1 1",
        "set elder 1 lily",
        "set hand 1 6",
        "set deck 1 32",
        "set wildflowers 21",
        "set wildflowers 2 display 3",
        "set powers 1 pluck",
        "set winter 1",
    ],
)
def test_impossible_corrections_are_refused(impossible):
    assert str(refusal(typed("three-powers", "set petals lily wild"), impossible))


def test_corrections_reopen_and_resettle_a_finished_game():
    game = typed("four-powers", "set deck 1 1; 1 play lily single; 1 pass; 2 pass; 2 pass")
    assert scores(game) == [1, 0]
    assert scores(then(game, "set petals lily 2 double 1 single")) == [0, 2]
    reopened = then(game, "set end no")
    assert (scores(reopened), reopened.standing.due_seats) == ([0, 0], (0,))
    assert then(game, "set turn 2 actions 1; 2 pass").standing.finished
