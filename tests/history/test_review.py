import pygame
import pytest

from companion.games import new_timeline
from companion.history import chances, review, story
from companion.history.results_only import finished_play
from companion.pad.any_game.title import Title
from companion.record import parse
from tests.buttons import by_buttons
from tests.games import EXPECTED, reference, setup_of, then, typed
from tests.history.results import ended

# Made-up printed numbers.
BOX = "printed mandala from 1 . . . . . . . .; printed tower 2 height 1 pays 6"
TAKES = "1 take red tower 1; 2 take blue tower 1; 1 take red tower 2; 2 take blue tower 3"
BENS_IRIS = "1 pass; 1 pass; 2 play iris single; 2 play iris wild"


def picking(moves):
    return then(new_timeline(setup_of("four-powers", petal_points=True)), moves)


def told(game):
    return [" ".join(map(str, moment.words)) for moment in review.deciding_moments(game)]


def figures(moment):
    return [(str(each.label), each.points) for each in moment.figures]


def test_a_flower_whose_control_passed_and_whose_petals_another_laid():
    game = picking(f"{BENS_IRIS}; 1 play iris double; 1 reward points 5 elder")
    assert told(game) == [
        "Ana completed the flower. Control lay with Ben before that play, and with Ana after it. "
        "Ana picked 3 petals, and Ben had laid 2 of them. Ana took Elder Guardian."
    ]
    assert figures(review.deciding_moments(game)[0]) == [("Ana", 8), ("Ben", 0)]


def test_after_an_unlogged_action_nothing_is_claimed_of_the_flower():
    game = picking(f"{BENS_IRIS}; 1 missed; 1 play iris double")
    assert told(game) == ["Ana completed the flower."]


def test_a_scoring_stands_beside_the_others_and_an_unknown_number_stays_unknown():
    game = typed("25-stacks", f"{BOX}; {TAKES}; 1 tops 1; 2 tops 1 3")
    first, second = review.deciding_moments(game)
    assert figures(first) == [("1 top stone", 1), ("Red", 8), ("2 top stones", 2)]
    assert figures(second) == [("2 top stones", 2), ("Blue", None)]
    assert told(game) == [
        "Ana scored 1 point. Another scoring would have paid 7 more on this turn.",
        "Ben scored 2 points.",
    ]
    assert review.table_of(game, first).state.players[0].towers[0] == ("red",)


def test_the_review_names_what_took_the_lead_for_good():
    game = typed("25-stacks", f"{BOX}; {TAKES}; 1 score red; 2 tops 1 3; set end yes")
    assert told(then(game, "1 objective 0; 2 objective 1"))[0].endswith("lead stayed with Ana.")
    overturned = told(then(game, "1 objective 0; 2 objective 9"))
    assert overturned[-1].endswith("the lead was with Ana. After it, it was with Ben.")
    assert "stayed" not in "".join(overturned)


@pytest.mark.parametrize("name", list(EXPECTED)[::4])
def test_a_whole_game_has_three_moments_in_order(name):
    game = reference(name)
    moments = review.deciding_moments(game)
    assert [each.at for each in moments] == sorted(each.at for each in moments)
    assert len(moments) == 3 or not game.standing.finished


def test_the_best_move_counts_its_reward_and_what_it_gave_a_rival():
    gift = "1 pass; 1 pass; 2 play lotus double double; 2 play lotus wild wild"
    gift += "; 1 play lotus wild wild; 1 play lotus single; 2 reward points 0 elder"
    own = "2 play iris single single; 2 play iris wild; 2 reward points 3 growth"
    best = story.tell(picking(f"{gift}; {own}")).best
    assert (best.seat, best.points) == (1, 6)


def test_a_pad_game_races_by_rounds_and_a_bare_result_has_no_story():
    head = "game other\ntitle Go\nscoring rounds\nwins lowest\nplayer A\nplayer B\n"
    rows = "score 1 1 row 2\nscore 2 9 row 2\nscore 1 5 row 1\nscore 2 2 row 1"
    race = story.tell(parse(head + rows).timeline)
    assert race.scores == ((0, 0), (5, 2), (6, 11))
    assert [lead.side for lead in race.leads] == [(1,), (0,)]
    bare = finished_play(Title("Go"), ["A", "B"], ["3", ""], [1]).timeline
    assert (story.tell(bare).has_race, review.deciding_moments(bare)) == (False, [])


def test_a_moment_leads_into_the_log_by_buttons(table):
    game = reference("lotus-three-powers-01.txt")
    by_buttons(table.open(game))("Story", "Moment 2", "Step through")
    assert f"{chances.estimate(game, False).swings[1].at + 1} of {len(game.steps)}" in table.text


def test_share_saves_the_result_as_a_picture(table):
    table.open(ended({"Ana": 3, "Ben": 1})).tap("Story", "Share")
    assert "Saved as game-1.png" in table.text
    assert pygame.image.load(table.folder / "pictures" / "game-1.png").size == (1200, 720)


def test_a_final_count_ends_the_race_and_proves_no_lead():
    game = typed("25-stacks", f"{BOX}; {TAKES}; 1 score red")
    counted = then(game, "count; score 1 4 row objective; finish")
    assert told(counted) == told(game)
    race = story.tell(counted)
    assert (race.scores[-2:], race.rounds[-2:]) == (((8, 0), (12, 0)), (3, 0))
    only = typed("25-stacks", "count; score 1 4 row objective; finish")
    assert (told(only), story.tell(only).has_race) == ([], False)
