import shutil
import threading

import pytest

from companion.errors import RecordError
from companion.live.match import Match
from companion.record import Record
from companion.storage import Store, backup_worker, garbled_games
from companion.storage import folder as layout
from companion.storage.backup_worker import RETRY_SECONDS
from tests.games import reference
from tests.safety.evening import FINISHED, TONIGHT, Table, rows_in, run_sql, scribble_on_table


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "new")
    yield table
    table.close()


def in_step(folder):
    return rows_in(folder / "spare.db") == rows_in(folder / "companion.db")


def finish_games(table, count):
    for _ in range(count):
        table.store.games.add(Record(reference(FINISHED)))
        table.rest()


def test_every_kind_of_write_reaches_the_spare_copy(table):
    store, match = table.store, table.start(TONIGHT, 2)
    writes = [
        table.play,
        lambda: match.keep_draft(("mode more",)),
        match.pause,
        lambda: match.rename(0, "Zoë"),
        lambda: store.players.rename(store.players.called("Zoë").id, "Ivo"),
        lambda: store.tags.put({"0A": "control undo"}),
        lambda: store.tags.put({"0A": None}),
        lambda: table.play(999),
        lambda: store.games.set_date(1, "2020-02-02"),
        lambda: store.games.set_deleted(1, True),
    ]
    table.rest()
    for write in writes:
        before = store.database.progress()
        write()
        assert store.database.progress() > before and not in_step(store.folder)
        table.rest()
        assert in_step(store.folder)
    assert not (store.folder / "set-aside").exists()


def test_stopping_copies_the_last_moves(table):
    table.start(TONIGHT, 2)
    table.worker.close()
    assert in_step(table.store.folder)


def test_each_finished_game_is_backed_up_and_a_few_backups_are_kept(table):
    folder = table.store.folder
    table.rest()
    assert not layout.backups(folder)
    finish_games(table, 5)
    assert [path.name for path in layout.backups(folder)] == ["5.db", "4.db", "3.db"]
    with Store(folder, file="backups/5.db", read_only=True) as newest:
        assert Match(newest, 5).record == Match(table.store, 5).record


def test_a_larger_store_is_backed_up_less_often(table, monkeypatch):
    monkeypatch.setattr(backup_worker, "games_between", lambda _: 3)
    finish_games(table, 7)
    assert len(layout.backups(table.store.folder)) == 3
    assert layout.backups(table.store.folder)[0].name == "3.db"


def test_a_start_backs_up_nothing_that_is_backed_up(folder):
    table = Table(folder)
    table.rest()
    table.close()
    assert len(layout.backups(folder)) == 1


def test_a_backup_with_games_that_the_store_lacks_is_never_deleted(table, folder):
    strangers = (folder / "backups/1.db").read_bytes()
    shutil.copytree(folder / "backups", table.store.folder / "backups")
    finish_games(table, 5)
    assert (table.store.folder / "set-aside/1-backup/1.db").read_bytes() == strangers


def test_a_damaged_spare_copy_is_made_again(folder):
    scribble_on_table(folder / "spare.db", "seats")
    table = Table(folder)
    table.rest()
    assert in_step(folder) and not table.worker.found_damage
    table.close()


def test_play_does_not_wait_for_a_backup(table, monkeypatch):
    release, threads = threading.Event(), []

    def stalled(*_):
        threads.append(threading.current_thread())
        assert release.wait(10)

    monkeypatch.setattr(backup_worker, "take_backup", stalled)
    table.start(TONIGHT, 1)
    for _ in range(20):
        table.time += 100
        table.worker.follow(table.time)
        table.play()
    release.set()
    table.worker.wait()
    assert len(threads) == 1 and threads != [threading.current_thread()]


def test_a_failed_backup_is_reported_once_and_tried_again(table):
    in_the_way = table.store.folder / "backups"
    in_the_way.touch()
    table.start(TONIGHT, 1)
    for _ in range(4):
        table.rest(RETRY_SECONDS)
    assert list(map(str, table.worker.news)) == ["No backup was made: file exists"]
    in_the_way.unlink()
    table.rest(RETRY_SECONDS)
    assert len(layout.backups(table.store.folder)) == 1


@pytest.mark.parametrize("lines", ["'2 pass'", "'1 plya iris'", "CAST(x'31ff' AS TEXT)"])
def test_a_garbled_move_does_not_spread_and_is_mended(table, lines):
    store, match = table.store, table.start(TONIGHT, 9)
    table.rest()
    run_sql(store.database.path, f"UPDATE entries SET lines = {lines} WHERE seq = 2")
    table.play()
    table.rest()
    assert not table.worker.found_damage
    with pytest.raises(RecordError):
        Match(store, 1)
    garbled_games.mend(store, 1, garbled_games.sound_copy(store, 1))
    assert Match(store, 1).record == match.record
    table.rest()
    assert in_step(store.folder)
