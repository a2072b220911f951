import pytest

from companion.history import story
from tests.games import EXPECTED, reference, then, typed

TAKES = "1 take red tower 1; 2 take blue tower 1; 1 take red blue red tower 5; 2 take blue tower 5"


def test_a_story_worked_by_hand():
    game = typed("25-stacks", f"printed mandala from 1 . . . . . . . .; {TAKES}")
    game = then(game, "1 tops 1; 2 score blue; 1 tops 5; 2 take red tower 1")
    told = story.tell(game)
    assert told.scores == ((0, 0),) * 5 + ((1, 0), (1, 4), (2, 4), (2, 4))
    assert told.rounds == (0, 1, 1, 2, 2, 3, 3, 4, 4)
    best = told.best
    assert (best.seat, best.points, best.round, str(best.words)) == (1, 4, 3, "scored blue")
    told = story.tell(then(game, "set end yes; 1 objective 9; 2 objective 0"))
    assert (told.scores[-2:], told.best.points) == (((2, 4), (11, 4)), 4)
    assert [(lead.round, lead.side) for lead in told.leads] == [(3, (0,)), (3, (1,)), (0, (0,))]


def test_drawing_level_is_not_a_lead_change_and_teams_lead_together():
    turns = "1 pass; 1 pass; adjust 1 +3; 2 pass; 2 pass; adjust 2 +3; 3 pass; 3 pass; adjust 3 +1"
    told = story.tell(typed("four-powers", turns, 4, "teams"))
    assert ([lead.side for lead in told.leads], told.lead_changes) == ([(0, 2)], 0)
    assert told.best is None


@pytest.mark.parametrize("name", list(EXPECTED)[::3])
def test_the_chart_has_a_point_for_each_turn_and_ends_on_the_result(name):
    game = reference(name)
    told = story.tell(game)
    assert list(told.scores[-1]) == EXPECTED[name]["scores"]
    if game.standing.finished:
        assert sum(map(bool, told.rounds)) == game.state.turns.last + 1


def test_a_race_that_stops_with_the_logging_says_so():
    logged = typed("24-stacks", "1 take red tower 1; 2 take red tower 1; 1 take red tower 2")
    assert not story.tell(then(logged, "count")).caveat
    assert "stopped in round 2" in str(story.tell(then(logged, "count later")).caveat)
