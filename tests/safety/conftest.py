import shutil

import pytest

from tests.safety.evening import evening


@pytest.fixture(scope="session")
def _played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    table = evening(folder / "closed")
    # Copied while it is open, so tonight's moves are still in SQLite's log, as after a crash.
    table.store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    table.play(15)
    table.rest()
    table.play(5)
    shutil.copytree(folder / "closed", folder / "crashed")
    table.close()
    return folder


@pytest.fixture
def folder(_played, tmp_path):
    return shutil.copytree(_played / "closed", tmp_path / "data")


@pytest.fixture
def crashed(_played, tmp_path):
    return shutil.copytree(_played / "crashed", tmp_path / "crashed")
