import shutil
from pathlib import Path

import pytest

from companion import record
from companion.errors import StoreError
from companion.live.match import Match
from companion.storage import Store, backups, check
from companion.storage import folder as layout
from companion.storage.failures import DamagedStore, NewerStore
from companion.storage.key_values import RECOVERY_NEWS
from companion.storage.safety import spares
from companion.storage.safety.custody import open_store
from companion.storage.safety.recovery import recover
from companion.storage.safety.spares import Spare
from tests.safety.evening import Table, files_in, run_sql, saved_records, scribble_on_table

HARMS = {
    "garbage": lambda path: path.write_bytes(b"\xa5" * 20_000),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "gone": Path.unlink,
    "another program's": lambda path: (path.unlink(), run_sql(path, "CREATE TABLE t (x)")),
}


def spare_of_tonight(folder):
    (spare,) = (s for s in spares.read_all(folder) if not s.record.timeline.standing.finished)
    return spare.record


def news(folder):
    with open_store(folder) as store:
        return store.preferences.get(RECOVERY_NEWS)


@pytest.mark.parametrize("harm", HARMS)
def test_a_ruined_store_is_moved_aside_and_both_games_come_back(folder, harm):
    finished, tonight = saved_records(folder)
    spare = spare_of_tonight(folder)
    HARMS[harm](folder / "companion.db")
    ruin = files_in(folder).get("companion.db")
    with pytest.raises(DamagedStore):
        open_store(folder)
    recover(folder)
    assert files_in(folder / "set-aside/1-damaged").get("companion.db") == ruin
    assert saved_records(folder) == [finished, record.write(spare)]
    assert (
        spare.timeline.standing.turns.round == record.parse(tonight).timeline.standing.turns.round
    )
    assert "backup has been restored. 1 recent game came back" in news(folder)
    with Store(folder) as store:
        assert store.tags.all() == {"61008EB2F9": "done"}


def test_the_log_goes_aside_with_the_store(crashed):
    (crashed / "companion.db").write_bytes(b"")
    log = (crashed / "companion.db-wal").read_bytes()
    with pytest.raises(DamagedStore):
        open_store(crashed)
    recover(crashed)
    assert (crashed / "set-aside/1-damaged/companion.db-wal").read_bytes() == log != b""


def test_a_damaged_log_is_noticed_though_sqlite_says_nothing(crashed):
    spare = spare_of_tonight(crashed)
    (crashed / "companion.db-wal").write_bytes(b"\xa5" * 9000)
    (crashed / "companion.db-shm").unlink()
    assert check(crashed).startswith("2 games")
    with pytest.raises(DamagedStore):
        open_store(crashed)
    recover(crashed)
    assert saved_records(crashed)[1] == record.write(spare)
    assert (crashed / "set-aside/1-damaged/companion.db-wal").read_bytes() == b"\xa5" * 9000


def test_moves_since_the_last_spare_copy_are_read_from_the_damaged_store(folder):
    before = saved_records(folder)
    assert record.write(spare_of_tonight(folder)) != before[1]
    with Store(folder) as store:
        store.tags.put({"0A": "undo"})
    scribble_on_table(folder / "companion.db", "players")
    table = Table(folder)
    table.rest()
    assert table.keeper.found_damage
    assert len(layout.backups(folder)) == 1
    table.store.close()
    recover(folder)
    assert saved_records(folder) == before
    with Store(folder) as store:
        assert store.tags.get("0A") == "undo"


def test_a_game_changed_since_its_backup_comes_back_as_it_was_on_the_table(folder):
    with Store(folder) as store:
        backups.take(store)
        match = Match(store, 2)
        for _ in range(5):
            match.undo()
        match.rename(0, "Zoë")
    HARMS["garbage"](folder / "companion.db")
    recover(folder, Spare.of(match))
    assert saved_records(folder)[1:] == [record.write(match.record)]
    with Store(folder) as store:
        match = Match(store, 2)
        while match.undo_label:
            match.undo()
        assert not match.timeline.steps


@pytest.mark.parametrize("older", [True, False])
def test_a_damaged_backup_is_passed_over(folder, older):
    finished = saved_records(folder)[0]
    if older:
        shutil.copy(folder / "backups/1.db", folder / "backups/2.db")
    scribble_on_table(layout.backups(folder)[0], "entries")
    HARMS["garbage"](folder / "companion.db")
    (folder / "records/stray.txt").write_bytes(b"\xff")
    tonight = record.write(spare_of_tonight(folder))
    recover(folder)
    assert saved_records(folder) == [finished] * older + [tonight]
    assert ("no sound backup" in news(folder)) != older


@pytest.mark.parametrize("renames", range(4))
def test_a_recovery_that_is_cut_short_is_finished_at_the_next_start(folder, monkeypatch, renames):
    expected = [saved_records(folder)[0], record.write(spare_of_tonight(folder))]
    HARMS["garbage"](folder / "companion.db")
    allowed = iter(range(renames))

    def until_cut(real):
        return lambda *paths: (next(allowed), real(*paths))

    with monkeypatch.context() as patch, pytest.raises((StopIteration, RuntimeError)):
        patch.setattr(Path, "rename", until_cut(Path.rename))
        patch.setattr(Path, "replace", until_cut(Path.replace))
        recover(folder)
    with pytest.raises(DamagedStore):
        open_store(folder)
    recover(folder)
    assert saved_records(folder) == expected


def test_a_missing_column_is_damage(folder):
    run_sql(folder / "companion.db", "ALTER TABLE games RENAME draft TO drxft")
    with pytest.raises(DamagedStore):
        check(folder)


def test_a_newer_store_is_refused_untouched(folder, tmp_path):
    with Store(folder) as store:
        store.database.rows("PRAGMA user_version = 99")
        after_a_crash = shutil.copytree(folder, tmp_path / "copy")
    for newer in (folder, after_a_crash):
        before = files_in(newer)
        with pytest.raises(NewerStore, match="newer version"):
            open_store(newer)
        after = files_in(newer)
        assert {**after, "companion.db-shm": 0} == {**before, "companion.db-shm": 0}


def test_damage_met_in_play_is_flagged(folder):
    scribble_on_table(folder / "companion.db", "entries")
    table = Table(folder)
    with pytest.raises(StoreError, match="damaged"):
        Match(table.store, 2)
    assert table.keeper.found_damage
    table.store.close()
