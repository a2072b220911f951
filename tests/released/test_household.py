"""A released data folder and its backups open whole, print the same, and play on."""

import csv
import io
import json

import pytest

from companion.cli.main import main
from companion.live.match import Match
from companion.notation.lines import write_lines
from companion.storage import Store
from tests.driver import Table
from tests.released import HOUSEHOLD, unpacked


@pytest.fixture
def run(capsysbinary):
    def printed(*words):
        assert main([str(word) for word in words]) == 0
        return capsysbinary.readouterr().out.decode()

    return printed


@pytest.fixture(params=["folder", "backup"])
def folder(request, tmp_path, run):
    if request.param == "folder":
        return unpacked("household", tmp_path)
    run("restore", unpacked("household-backup.db", tmp_path), "--data-dir", tmp_path / "new")
    return tmp_path / "new"


def table_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_the_commands_print_the_same(folder, run):
    for command, then in HOUSEHOLD["printed"].items():
        now = run(*command.split(), "--data-dir", folder)
        if command == "history --json":
            now, then = ([json.loads(line) for line in text.splitlines()] for text in (now, then))
            now = [{key: game[key] for key in game if key != "title"} for game in now]
        elif command == "history --csv":
            then = table_of(then)
            assert list(table_of(now)[0])[: len(then[0])] == list(then[0])
            now = [{column: row[column] for column in then[0]} for row in table_of(now)]
        assert now == then, command


def test_its_exports_replay_the_same(tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, forms in HOUSEHOLD["replayed"].items():
        (tmp_path / "g.txt").write_text(HOUSEHOLD["printed"][f"export {number}"], "utf-8")
        for flag, then in forms.items():
            assert run("replay", "g.txt", *flag.split()) == then


def test_tags_box_house_rules_preferences_and_players_are_kept(folder):
    with Store(folder) as store:
        kept = {
            "tags": store.tags,
            "preferences": store.preferences,
            "box mandala-stones": store.box("mandala-stones"),
            "house rules lotus": store.house_rules("lotus"),
        }
        for name, values in HOUSEHOLD["key_values"].items():
            assert values.items() <= kept[name].all().items()
        players = store.players.page(0, 99)
        counts = {each.name: list(store.statistics.plays_and_wins(each.id)) for each in players}
        assert counts == HOUSEHOLD["plays_and_wins"]
    assert "From a file" in (folder / "rules" / "short.toml").read_text()


@pytest.mark.parametrize("way", ["undo", "redo"])
def test_undo_and_redo_go_the_same_way(folder, way):
    with Store(folder) as store:
        for number, ways in HOUSEHOLD["steps"].items():
            match = Match(store, int(number))
            for *last_lines, count in ways[way]:
                getattr(match, way)()
                assert write_lines(match.timeline.lines).split("\n")[-6:] == last_lines
                assert f"{len(match.timeline.lines)} moves" == count
            assert len(ways[way]) == 8 or not getattr(match, f"{way}_label")


def test_the_game_on_the_table_plays_on(folder):
    with Table(folder) as table:
        assert table.match.id == HOUSEHOLD["on_the_table"]
        assert table.tap("Tower 3").moves[-1] == "1 take yellow red tower 3"


def test_each_automatic_backup_restores(tmp_path, run):
    backups = unpacked("household", tmp_path) / "backups"
    for name, history in HOUSEHOLD["automatic_backups"].items():
        run("restore", backups / name, "--data-dir", tmp_path / name)
        assert run("history", "--data-dir", tmp_path / name) == history
