import subprocess
import sys
import tempfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from companion import record
from companion.errors import StoreError
from companion.live.match import Match
from companion.record import Record
from companion.storage import Store, backup_worker, backups, check
from companion.storage.failures import DamagedStore
from companion.storage.folder import with_logs
from companion.storage.lock import Lock
from companion.storage.recovery import recover
from tests.games import reference
from tests.safety import obstacles
from tests.safety.evening import TONIGHT, Table, printed, saved_records


def play_through(obstacle, cause, folder):
    table = Table(folder)
    match = table.start(TONIGHT, 10)
    before = match.record
    with obstacle(folder):
        for _ in range(2):
            with pytest.raises(StoreError, match=f"^Not saved: {cause}$"):
                table.play()
    assert match.record == before
    assert saved_records(folder) == [record.write(before)]
    table.play(10)
    assert not table.worker.found_damage
    table.close()
    assert [record.parse(text).timeline for text in saved_records(folder)] == [
        table.script.first(20)
    ]


def test_a_locked_store(tmp_path):
    play_through(obstacles.locked, "another program has locked the saved games", tmp_path)


def test_a_disk_that_refuses_writes(tmp_path):
    play_through(obstacles.no_file_may_grow, "the disk is full or failing", tmp_path)


def games_can_be_got_out(folder, obstacle):
    """After a kill, when the last move is still in SQLite's log, and after a clean stop."""
    log = folder / "companion.db-wal"
    with Store(folder) as store:
        match = Match(store, 1)
        match.undo()
        as_killed = {path: path.read_bytes() for path in (folder / "companion.db", log)}
    stopped = {folder / "companion.db": (folder / "companion.db").read_bytes()}
    for files in (as_killed, stopped):
        for path in with_logs(folder / "companion.db"):
            path.unlink(missing_ok=True)
        for path, content in files.items():
            path.write_bytes(content)
        with tempfile.TemporaryDirectory() as stick:
            with obstacle(folder):
                assert printed("export", "1", "--data-dir", folder) == record.write(match.record)
                assert "Unfinished" in printed("history", "--data-dir", folder)
                printed("backup", f"{stick}/companion.db", "--data-dir", folder)
            assert saved_records(Path(stick)) == [record.write(match.record)]
        assert {path: path.read_bytes() for path in files} == files


def on_a_small_disk(folder):
    play_through(obstacles.filled, "the disk is full", folder)
    with obstacles.filled(folder), pytest.raises(StoreError, match="the disk is full"):
        Store(folder)
    with Store(folder) as store:
        backup_worker.take_backup(folder, store.database)
        with obstacles.filled(folder), pytest.raises(StoreError, match="the disk is full"):
            backup_worker.take_backup(folder, store.database)
    games_can_be_got_out(folder, obstacles.filled)
    (folder / "companion.db").write_text("ruined")
    with obstacles.filled(folder), pytest.raises(StoreError, match="the disk is full"):
        recover(folder)
    assert (folder / "companion.db").read_text() == "ruined"
    recover(folder)
    assert str(check(folder)).startswith("1 game")


def test_a_full_disk(tmp_path):
    """The disk is mounted in a namespace of the test's own, which nothing else sees."""
    script = 'mount -t tmpfs -o size=4m small "$0" && exec "$@"'
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(tmp_path)]
    if subprocess.run(["env", *inside, "true"], capture_output=True).returncode:
        pytest.skip("this system allows no private mounts")
    code = f"from {__name__} import *; on_a_small_disk(Path({str(tmp_path)!r}))"
    subprocess.run([*inside, sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.fixture
def unprivileged():
    """A folder with a game in it, and the rights of an ordinary user."""
    script = reference(TONIGHT)
    for command in ("export", "history", "backup"):  # that user may be unable to read the source
        import_module(f"companion.cli.{command}")
    with obstacles.ordinary_user(), tempfile.TemporaryDirectory() as name:
        with closing(Lock(Path(name))), Store(Path(name)) as store:
            store.games.add(Record(script.first(10)))
        yield Path(name)


def test_a_read_only_folder_at_start_up(unprivileged):
    with obstacles.read_only(unprivileged):
        for attempt in (Lock, Store):
            with pytest.raises(StoreError, match="read-only") as caught:
                attempt(unprivileged)
            assert not isinstance(caught.value, DamagedStore)
    with closing(Lock(unprivileged)), Store(unprivileged) as store:
        Match(store, 1).undo()
        assert len(Match(store, 1).timeline.steps) == 9


def test_a_read_only_folder_can_still_be_backed_up(unprivileged):
    games_can_be_got_out(unprivileged, obstacles.read_only)
    with tempfile.TemporaryDirectory() as stick, obstacles.read_only(unprivileged):
        backups.write(unprivileged, Path(stick, "companion.db"))
        assert str(check(Path(stick))).startswith("1 game")


def test_a_read_only_file_saves_again_once_it_is_writable(unprivileged):
    (unprivileged / "companion.db").chmod(0o444)
    with Store(unprivileged) as store:
        match = Match(store, 1)
        with pytest.raises(StoreError, match=r"Not saved: .*read-only"):
            match.undo()
        obstacles.set_modes(unprivileged, 0o755, 0o644)
        match.undo()
        assert len(Match(store, 1).timeline.steps) == 9
