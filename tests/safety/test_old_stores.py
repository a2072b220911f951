import json
import shutil
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.live.match import Match
from companion.storage import Store, check
from tests.driver import Table
from tests.safety.stores import account

STORES = sorted(Path(__file__).parent.glob("stores/format-*.db"))


def expected(old):
    return json.loads(old.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("old", STORES, ids=lambda path: path.stem)
def test_a_store_of_every_format_opens_whole_and_plays_on(old, tmp_path):
    shutil.copy(old, tmp_path / "companion.db")
    with Table(tmp_path) as table:
        assert account(table.store) == expected(old)
        assert table.tap("Tower 3").moves[-1] == "1 take yellow red tower 3"
        amended = Match(table.store, table.match.id - 1)
        amended.redo()
        assert amended.timeline.lines[1].move.notate() == "1 guardian iris"
        assert amended.timeline.lines[0].tags == ("0A00000001",)
    assert "games in" in str(check(tmp_path))


@pytest.mark.parametrize("old", STORES, ids=lambda path: path.stem)
def test_a_backup_of_every_format_restores(old, tmp_path):
    assert main(["restore", str(old), "--data-dir", str(tmp_path)]) == 0
    with Store(tmp_path) as store:
        assert account(store) == expected(old)
