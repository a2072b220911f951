"""The engine assumes no order of seats, no length of turn, and not that the highest wins."""

import pytest

from companion import record
from companion.engine import amendments, gaps
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.history import story
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget
from display import places
from tests.games import lines_of, then
from tests.pad.counter import answers

HEADER = "game ferry\nplayer Ana\nplayer Ben\nplayer Cy\n"
SNAKE = (1, 2, 3, 3, 2, 1, 1, 2, 3)
# Each seat always loads crates of its own number.
DRAFT = [f"{seat} load {seat}" for seat in SNAKE for _ in range(3)]


def ferry(*moves):
    return record.parse(HEADER + "\n".join(moves)).timeline


def test_the_game_says_whose_turn_and_which_round_it_is():
    game = ferry(*DRAFT)
    turns = [game.standing_after(at).turn for at in range(0, len(DRAFT), 3)]
    assert tuple(turn.seat + 1 for turn in turns) == SNAKE
    assert [game.round_of(at) for at in range(0, len(DRAFT), 3)] == [1] * 3 + [2] * 3 + [3] * 3
    assert story.tell(game).scores[4] == (3, 6, 18)


def test_the_screens_and_the_store_show_the_games_own_round(table):
    table.open(ferry(*DRAFT[:17])).tap("crate 1")
    assert "Last round! Cy takes the final turn" in table.text
    assert "rounds 1–2" in table.tap("Log").text
    assert "Resume Ferry, round 3" in table.tap("Back", "Menu", "Leave for later").text


def test_missed_actions_follow_the_snake():
    missed = gaps.gaps_until(ferry(*DRAFT[:7]), 1)
    assert [line.move.notate() for line in missed] == ["3 missed"] * 5
    with pytest.raises(IllegalMove, match="ends before Ana's next turn"):
        gaps.gaps_until(ferry(*DRAFT[:21]), 0)


def test_an_inserted_turn_hands_later_moves_along_the_snake():
    game = ferry(*DRAFT[:3], *["2 load 3"] * 3, *["3 load 3"] * 3, "3 load 2")  # Ben's is missing
    amended = amendments.put_turn(game, 3, lines_of(game, ";".join(DRAFT[3:6])), {})
    assert [line.move.notate() for line in amended.done.lines] == DRAFT[:13]


def test_a_turn_of_three_gaps_is_filled_as_one(table):
    table.open(ferry(*DRAFT[:3])).tap("Seat 3", "It is my turn", "crate 3")
    table.tap("Log", "Fill in a gap", "crate 2", "crate 2", "crate 2", "Apply")
    assert table.moves == DRAFT[:7]


def test_tickets_stay_hidden_until_the_last_and_the_lightest_load_wins():
    game = ferry(*DRAFT, "3 ticket 3", "1 ticket 1")
    assert game.standing.scores == (9, 18, 27)
    ended = then(game, "2 ticket 0").standing
    assert (ended.scores, ended.ranks) == ((8, 18, 24), (1, 2, 3))


def test_a_final_count_keeps_the_round_and_that_the_lowest_wins(table):
    table.open(ferry(*DRAFT[:13])).tap("Menu", "stop logging")
    turn = table.timeline.standing.turn
    assert (turn.round, turn.seat) == (2, 1)
    table.tap(*answers(3, 8, 18, 0, 0, 0), "finish")
    assert table.timeline.standing.scores == (3, 8, 18)
    assert "Ana wins" in table.text
    assert table.store.history.summary(table.match.id).lowest_wins
    table.app.show(places.Leaderboard("ferry"))
    assert table.text.index("Ana") < table.text.index("Cy")


def test_a_seated_phone_shows_its_own_ticket_out_of_turn_and_the_log_keeps_it_secret(table):
    table.open(ferry(*DRAFT))
    MoveEditor(LiveTarget(table.match), seat=2).choose(Choice("ticket 2"))
    assert table.moves[-1] == "3 ticket 2"
    assert "Ana · what is your ticket worth?" in table.text
    assert "Cy: showed a ticket" in table.tap("Log").text
