"""Who was winning. Made-up estimates stand in wherever the numbers matter."""

import re
import subprocess
import sys

import pytest
from msgspec.structs import replace

from companion.history import chances
from companion.live import preferences
from companion.record import Record, parse
from tests.games import long_record, random_game, reference, setup_of, then, typed
from tests.phones.panel import Phone, with_phones

WHOLE = "lotus-three-powers-01.txt"
ANAS_IRIS = "1 play iris single single; 1 play iris wild; 1 reward token"
BENS_IRIS = "2 play iris single single; 2 play iris wild; 2 reward token"


def estimated(game, anas_chance):
    """The estimate of a game for two, in which Ana's chance follows from the state as given."""

    def shares(state):
        if winners := game.game.rules.standing(state).winners:
            return tuple((seat in winners) / len(winners) for seat in (0, 1))
        return anas_chance(state), 1 - anas_chance(state)

    made_up = replace(game.game, computer=replace(game.game.computer, chances=shares))
    return chances.estimate(replace(game, game=made_up), advice=True)


def by_lead(state):
    return 0.5 + (state.players[0].score - state.players[1].score) / 50


def played(moves, **switches):
    return typed("four-powers", moves, petal_points=True, reward="token-or-power", **switches)


def told(estimate):
    return [" ".join(map(str, swing.words)) for swing in estimate.swings]


def test_a_swing_is_a_whole_turn_and_says_who_did_what():
    game = played("1 pass; 1 play iris double; 2 pass; 2 play iris wild wild; 1 reward token")
    estimate = estimated(game, by_lead)
    assert [ana for ana, _ in estimate.chances] == [50, 50, 50, 50, 44, 54]
    assert told(estimate) == [
        "Ben's estimated chance of winning went from 50% to 46%. "
        "Ben: passed, 2 wilds on Iris, completed the Iris. Ana: took a 5-point token."
    ]
    (swing,) = estimate.swings
    assert (swing.at, str(swing.heading)) == (2, "Ben")
    assert [figure.points for figure in swing.figures] == [4, -4]


def test_the_three_largest_swings_are_kept_in_order_of_play():
    by_turn = [0.5, 0.3, 0.35, 0.75, 0.65, 0.95]
    game = parse(long_record(10)).timeline
    swings = estimated(game, lambda state: by_turn[state.turns.now]).swings
    assert [(swing.at, swing.weight) for swing in swings] == [(0, 20), (4, 40), (8, 30)]


@pytest.mark.parametrize(
    "moves",
    [
        "1 pass; 1 pass; adjust 1 +20; 2 pass; 2 pass",
        "1 pass; adjust 1 +20; 1 pass",
        "adjust 1 +1; 1 pass; 1 pass; set end now",
        "1 play iris single single; 1 play iris wild",  # its reward is still to come
    ],
)
def test_corrections_and_unfinished_turns_move_the_line_but_are_no_swings(moves):
    estimate = estimated(played(moves), by_lead)
    assert (estimate.chances[-1] != (50, 50), estimate.swings) == (True, ())


def test_a_draw_goes_with_the_move_before_it():
    game = typed("three-powers", "1 pass; 1 play lily single; 1 draw deck 0 wild 1")
    estimate = estimated(game, lambda state: 0.6 if state.turns.now else 0.5)
    assert [ana for ana, _ in estimate.chances] == [50, 50, 60, 60]
    assert told(estimate)[0].endswith("50% to 60%. Ana: passed, single on Lily.")


def test_the_last_turn_is_a_swing_only_as_far_as_its_winner_was_behind():
    game = played(f"1 pass; 1 pass; set end yes; {BENS_IRIS}", ending="finish-round")
    assert game.standing.winners == (1,)
    assert estimated(game, lambda state: 0.45).swings == ()
    upset = estimated(game, lambda state: 0.6)
    assert (upset.swings[0].weight, "from 40% to 100%" in told(upset)[0]) == (20, True)
    assert estimated(then(game, "set end later"), lambda state: 0.6).swings == ()


def test_nothing_is_certain_before_the_end():
    game = played(f"{ANAS_IRIS}; set end now; set end later; 2 pass; set end now")
    *before, last = estimated(game, lambda state: 1).chances
    assert (set(before), last) == ({(99, 1)}, (100, 0))


@pytest.mark.parametrize(
    "game",
    [
        lambda: played("1 missed; 1 pass"),
        lambda: typed("three-powers", "1 pass; 1 play lily single; 1 missed draw"),
        lambda: played("join; join done; 1 pass"),
        lambda: played("count"),
        lambda: played(f"{ANAS_IRIS}; count; finish"),
        lambda: typed("four-powers", "1 pass", 4, "teams"),
        lambda: typed("four-powers", "1 pass", 1, "solo"),
        lambda: reference("mandala-24-stacks-03.txt"),
        lambda: parse(long_record(chances.MOST_MOVES + 1)).timeline,
    ],
)
def test_other_games_have_no_estimate(game):
    assert chances.estimate(game(), advice=True) is None


@pytest.mark.parametrize("rules", ["three-powers", "four-powers"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_whole_game_ends_on_its_winners_and_has_three_swings(rules, seats):
    game = random_game(setup_of(rules, seats), seats)
    estimate = chances.estimate(game, advice=False)
    assert len(estimate.chances) == len(game.steps) + 1
    assert tuple(seat for seat in range(seats) if estimate.chances[-1][seat]) == (
        game.standing.winners
    )
    assert [game.steps[swing.at].line.move.kind for swing in estimate.swings] == ["action"] * 3


def test_after_one_more_move_only_that_one_is_estimated():
    asked, game = [], parse(long_record(20)).timeline
    computer = replace(game.game.computer, chances=lambda state: asked.append(state) or (0.5, 0.5))
    game = replace(game, game=replace(game.game, computer=computer))
    chances.estimate(game, advice=True)
    asked.clear()
    chances.estimate(game := then(game, "1 pass"), advice=True)
    assert asked == [game.state]


def test_a_story_without_chances_loads_no_computer_player():
    script = f"""
import sys
import display.screens.history.story
from companion import record
from companion.history import chances
chances.estimate(record.parse({long_record(4)!r}).timeline, advice=False)
sys.exit(any("lotus.computer" in name for name in sys.modules))
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_panel_shows_chances_in_play_only_with_advice(table):
    table.open(reference(WHOLE).first(60)).tap("Menu", "Story")
    assert not re.search("%|[Cc]hance", table.text)
    table.tap("Back", "Advice", "Story")
    assert "An estimate from simulated play" in table.text
    assert "estimated chance of winning went from" in table.tap("Key moments").text
    assert "Scores, round by round" in table.tap("The race").text


def test_a_finished_game_needs_no_advice(table):
    table.open(reference(WHOLE)).tap("Story")
    assert "estimated chance of winning went from" in table.text
    assert "100%" in table.tap("Chances").text


def test_phones_show_chances_in_play_only_with_advice(table):
    table.store.games.add(Record(reference(WHOLE)))
    table.open(reference(WHOLE).first(60))
    with with_phones(table) as phones:
        phones.start()
        phone = Phone(table)

        def shown(game):
            page = phone.ask(f"/history/{game}?back=/menu")[1].decode()
            assert "The race" in page
            assert 'href="/menu"' in page
            return "from simulated play" in page, page.count("chance of winning went")

        assert b'href="/history/2?back=%2Fmenu"' in phone.ask("/menu")[1]
        assert (shown(1), shown(2)) == ((True, 3), (False, 0))
        preferences.set_advice(table.store, True)
        assert shown(2) == (True, 3)
