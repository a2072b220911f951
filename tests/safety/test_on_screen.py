"""Faults as the players meet them."""

import subprocess
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from companion import record
from companion.live.match import Match
from companion.storage import Store, backups
from companion.storage import folder as layout
from companion.storage.backup_worker import COPY_SECONDS
from companion.storage.key_values import ON_THE_TABLE
from companion.storage.lock import Lock
from display.screens.play.screen import PlayScreen
from display.screens.start.home import Home
from display.shell.supervisor import RETRY_SECONDS
from tests.games import reference, typed
from tests.players import enter_game
from tests.safety import obstacles
from tests.safety.evening import (
    FINISHED,
    files_in,
    printed,
    run_sql,
    saved_records,
    scribble_on_table,
)
from tests.safety.supervised import SupervisedTable

FIRST_MOVE = "1 take red tower 1"


@pytest.fixture
def table(tmp_path):
    with SupervisedTable(tmp_path / "new") as table:
        yield table.open(typed("24-stacks", FIRST_MOVE))


def test_a_finished_game_is_backed_up_after_its_score_sheet_is_shown(tmp_path):
    game = reference(FINISHED)
    with SupervisedTable(tmp_path) as table:
        table.open(game.first(len(game.steps) - 2))
        enter_game(table, game, start=len(game.steps) - 2)
        table.opener.wait()
        assert table.timeline.standing.finished and not layout.backups(tmp_path)
        table.settle(COPY_SECONDS)
        assert len(layout.backups(tmp_path)) == 1


@pytest.mark.parametrize("obstacle", [obstacles.locked, obstacles.no_file_may_grow])
def test_a_move_that_cannot_be_saved_can_be_tapped_again(table, obstacle):
    table.tap("Blue").settle()
    with obstacle(table.folder):
        table.tap("Tower 2", refused=True)
    assert table.refusal.startswith("Not saved: ")
    assert table.moves == [FIRST_MOVE]
    table.tap("Tower 2").restart()
    assert table.moves == [FIRST_MOVE, "2 take blue tower 2"]


def test_a_tap_that_closes_one_play_and_begins_another_is_one_write(table):
    open_play = table.open(typed("three-powers")).tap("Lily").settle().match.draft
    with obstacles.no_file_may_grow(table.folder):
        table.tap("Lotus", refused=True)
    assert (table.moves, table.match.draft) == ([], open_play)
    statements = []
    table.store.database.connection.set_trace_callback(statements.append)
    table.tap("Lotus").restart()
    assert statements.count("COMMIT") == 1
    assert table.moves == ["1 play lily single"]
    assert table.tap("Done").moves[1] == "1 play lotus single"


def test_abandoning_that_cannot_be_saved_leaves_the_game_on_the_table(table):
    table.tap("Menu").settle()
    with obstacles.no_file_may_grow(table.folder):
        table.tap("Abandon game", refused=True)
    assert not table.match.abandoned
    table.tap("Back", "Blue", "Tower 2")


def test_start_up_says_why_the_store_will_not_open_and_tries_again(table):
    table.__exit__()
    with closing(Lock(table.folder)):
        table._boot()
        assert "already running" in table.text
    with obstacles.no_file_may_grow(table.folder):
        table.wait(RETRY_SECONDS)
    assert "the disk is full" in table.text
    table.wait(RETRY_SECONDS)
    assert table.moves == [FIRST_MOVE]
    table.tap("Blue", "Tower 2")


def test_players_are_told_of_a_recovery_until_they_answer(folder):
    (folder / "companion.db").write_text("ruined")
    with SupervisedTable(folder) as table:
        assert "being recovered" in table.text
        assert "rebuilt from its spare copy. 2 games are back" in table.settle().text
        table.restart()
        table.tap("Carry on").restart()
        assert table.timeline.setup.game == "lotus" and len(table.moves) > 50


@pytest.mark.parametrize("part", ["entries", "players"], ids=["met by a move", "met by the check"])
def test_damage_in_mid_play_loses_nothing(table, part):
    table.tap("Blue").settle()
    table.store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    table.store.database.rows("PRAGMA shrink_memory")
    scribble_on_table(table.folder / "companion.db", part)
    if part == "entries":
        assert "being recovered" in table.tap("Tower 2").text
    table.settle(COPY_SECONDS).settle()
    assert "The saved games were recovered" in table.text
    table.tap("Carry on", "Tower 2").restart()
    assert table.moves == [FIRST_MOVE, "2 take blue tower 2"]
    assert (table.folder / "set-aside/1-damaged/companion.db").exists()


def test_a_game_that_no_longer_replays_blocks_no_other(folder):
    with Store(folder) as store:
        store.games.add(record.Record(typed("24-stacks", FIRST_MOVE)))
        store.preferences.put({ON_THE_TABLE: "2"})
    run_sql(folder / "companion.db", "UPDATE entries SET lines = '2 pass' WHERE game_id = 2")
    with SupervisedTable(folder) as table:
        assert "Game 2 is kept" in table.refusal
        assert table.tap("Resume").moves == [FIRST_MOVE]


def test_a_game_that_no_longer_replays_goes_on_from_its_spare_copy(table):
    table.tap("Blue", "Tower 2").settle(COPY_SECONDS)
    run_sql(table.folder / "companion.db", "UPDATE entries SET lines = '2 tkae' WHERE seq = 2")
    table.restart()
    table.tap("Resume", refused=True).tap("Offer").restart()
    assert table.moves == [FIRST_MOVE, "2 take blue tower 2"]
    assert table.match.id == 1
    assert "2 tkae" in (table.folder / "set-aside/1-garbled/game-1.txt").read_text()
    assert table.tap("Undo").moves == [FIRST_MOVE]


@pytest.mark.parametrize("lost", ["spare.db", "backups/1.db"])
def test_a_finished_game_that_no_longer_replays_comes_back_from_either_copy(tmp_path, lost):
    game = reference(FINISHED)
    with SupervisedTable(tmp_path) as table:
        table.open(game).settle(COPY_SECONDS).tap("Home").settle()
        (tmp_path / lost).unlink()
        run_sql(tmp_path / "companion.db", "UPDATE entries SET lines = '2 tkae' WHERE seq = 1")
        table.tap("History").tap("Game 1", refused=True).tap("Offer")
        assert " wins" in table.text
        assert Match(table.store, 1).timeline == game


def test_a_backup_is_restored_while_the_app_runs(table, folder, tmp_path):
    backups.write(folder, tmp_path / "stick.db")
    table.ctx.restore(backups.fetch(tmp_path / "stick.db", table.folder))
    assert "2 games were restored" in table.settle().text
    assert table.tap("Carry on").timeline.setup.game == "lotus"
    assert saved_records(table.folder) == saved_records(folder)
    assert FIRST_MOVE in saved_records(table.folder / "set-aside/1-replaced")[0]


def test_a_restore_that_fails_leaves_the_game_on_the_table(table, folder):
    scribble_on_table(folder / "backups/1.db", "entries")
    table.ctx.restore(folder / "backups/1.db")
    assert "not restored" in table.settle().text and "damaged" in table.text
    assert table.tap("Carry on", "Blue", "Tower 2").moves == [FIRST_MOVE, "2 take blue tower 2"]


def test_the_panel_follows_an_import_that_finishes_its_game(table, tmp_path):
    game = reference(FINISHED)
    table.open(game.first(30))
    (tmp_path / "g.txt").write_text(record.write(replace(table.match.record, timeline=game)))
    printed("import", tmp_path / "g.txt", "--data-dir", table.folder)
    assert " wins" in table.settle().text


def crash(monkeypatch, screen, method, when=lambda screen: True):
    real = getattr(screen, method)
    monkeypatch.setattr(
        screen, method, lambda self, *args: 1 / 0 if when(self) else real(self, *args)
    )


def test_an_error_in_an_action_is_logged_and_returns_to_the_saved_game(table, monkeypatch, caplog):
    table.tap("Blue")
    with monkeypatch.context() as patch:
        crash(patch, Match, "_log_change")
        table.tap("Tower 2", refused=True)
    assert "ZeroDivisionError" in caplog.text and "Something went wrong" in table.text
    assert table.tap("Tower 2").moves == [FIRST_MOVE, "2 take blue tower 2"]


def test_a_draft_that_cannot_be_drawn_is_dropped(table, monkeypatch):
    table.tap("Blue")
    crash(monkeypatch, PlayScreen, "build", lambda screen: screen.editor.match.draft)
    table.restart()
    assert "Enter the last move again" in table.refusal
    assert (table.moves, table.match.draft) == ([FIRST_MOVE], ())


def test_a_draft_that_cannot_be_finished_is_dropped_at_the_second_try(table, monkeypatch):
    crash(monkeypatch, Match, "_log_change")
    assert table.tap("Blue").tap("Tower 2", refused=True).match.draft
    assert not table.tap("Tower 2", refused=True).match.draft


def test_a_game_that_cannot_be_drawn_is_kept_and_home_opens(table, monkeypatch):
    before = saved_records(table.folder)
    crash(monkeypatch, PlayScreen, "build")
    table.restart()
    assert isinstance(table.tap("Resume", refused=True).app.screen, Home)
    table.restart()
    assert isinstance(table.app.screen, Home) and not table.refusal
    assert saved_records(table.folder) == before


def test_when_nothing_can_be_drawn_one_plain_screen_waits(table, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        crash(patch, PlayScreen, "build")
        crash(patch, Home, "build")
        table.restart()
        logged = len(caplog.records)
        assert "Something keeps going wrong" in table.settle(100).text
        assert len(caplog.records) == logged
    table.time += 1
    table.post_tap(table.keys["Try again"].rect)
    assert table.settle().tap("Resume").moves == [FIRST_MOVE]


def test_an_error_at_every_turn_of_the_loop_does_not_flood_the_log(table, monkeypatch, caplog):
    crash(monkeypatch, type(table.ctx.device), "poll")
    for _ in range(50):
        table.wait(0.02)
    assert len(caplog.records) == 5
    assert "Something keeps going wrong" in table.text


@pytest.mark.parametrize("cause", ["already running", "newer version"])
def test_the_command_refuses_a_second_copy_and_a_newer_store(folder, cause):
    run_sql(folder / "companion.db", "PRAGMA user_version = 99")
    command = [sys.executable, "-m", "companion", "run", "--data-dir", str(folder)]
    with closing(Lock(folder)) as lock:
        if cause == "newer version":
            lock.close()
        before = (folder / "companion.db").read_bytes()
        done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
    assert files_in(folder)["companion.db"] == before
