"""Clocks through the real app. A tap with `pause` comes that many seconds after the last."""

import time

import pytest

from tests.games import typed


@pytest.fixture
def game(table):
    return table.open(typed("four-powers"))


def exchange(table, *seconds):
    for pause in seconds:
        table.tap("Exchange", pause=pause)


def thinking(table):
    return [ms / 1000 for ms in table.timeline.thinking_ms()]


def test_each_player_is_charged_their_own_moves_whatever_the_date_does(game, monkeypatch):
    exchange(game, 10, 5)
    monkeypatch.setattr(time, "time", lambda: 0.0)
    game.store.games.set_date(1, "1971-01-01")
    exchange(game, 70, 1)
    assert thinking(game) == [15, 71]
    assert game.store.history.summary(1).duration_ms == 86_000
    game.tap("Menu", "Clocks", pause=2)
    assert "Ana | 0:19 | Ben | 1:11 | The game so far | 1:30 | this move 0:04" in game.text
    game.wait(1)
    assert "Ana | 0:20" in game.text


def test_time_switched_off_does_not_count_though_the_monotonic_clock_starts_again(game):
    game.tap("Lily", pause=8)
    game.time = 3.0
    game.restart()
    game.tap("Done", pause=2)
    assert thinking(game) == [10, 0]


def test_a_pause_does_not_count_and_saves_the_time_before_it(game):
    game.tap("Menu", "Clocks", "Pause", pause=1).wait(3600)
    game.tap("Carry on")
    exchange(game, 4)
    game.tap("Menu", "Clocks", "Pause", pause=2).wait(3600)
    game.restart()
    game.wait(3600)
    game.tap("Carry on")
    exchange(game, 1)
    assert thinking(game) == [7 + 7, 0]


def test_undo_gives_the_clock_back_to_the_player_who_moved(game):
    exchange(game, 10, 20)
    game.tap("Undo", pause=50)
    assert (thinking(game), game.match.clock.ms) == ([10, 0], 20_000)
    exchange(game, 3, 4)
    assert thinking(game) == [33, 4]
    game.tap("Undo", "Redo", pause=9)
    assert (thinking(game), game.match.clock.ms) == ([33, 4], 0)


def test_the_reminder_is_off_at_first_and_an_idle_screen_is_left_alone(game):
    scene = game.app.scene
    game.wait(3600)
    assert game.app.scene is scene


def test_the_reminder_comes_once_a_minute_and_goes_with_the_move(game):
    game.tap("Menu", "Clocks", "2 min").restart()
    scenes = {}
    for _ in range(200):
        game.wait(1)
        scenes[game.app.scene] = game.text
    quiet, first, second = scenes.values()
    assert "your move" not in quiet
    assert "2 min · your move, Ana" in first
    assert "3 min · your move, Ana" in second
    exchange(game, 1)
    assert "your move" not in game.text
