"""A released data folder and its backups open whole, print the same, and play on."""

import csv
import io
import json

import pytest

from companion.cli.main import main
from companion.live.match import Match
from companion.notation.lines import write_lines
from companion.storage import Store
from companion.storage.key_values import KeyValues
from tests.driver import Table
from tests.released import FORMAT_1, FORMAT_2, FORMAT_3, RELEASES

PLAYS_ON = {
    FORMAT_1: ("Tower 3", "1 take yellow red tower 3"),
    FORMAT_2: ("Done", "2 play cherry single"),
    FORMAT_3: ("Done", "1 play cherry single"),
}


@pytest.fixture
def run(capsysbinary):
    def printed(*words):
        assert main([str(word) for word in words]) == 0
        return capsysbinary.readouterr().out.decode()

    return printed


@pytest.fixture(params=RELEASES, ids=lambda release: release.version)
def release(request):
    return request.param


@pytest.fixture(params=["folder", "backup"])
def folder(request, release, tmp_path, run):
    if request.param == "folder":
        return release.unpacked("household", tmp_path)
    backup = release.unpacked("household-backup.db", tmp_path)
    run("restore", backup, "--data-dir", tmp_path / "new")
    return tmp_path / "new"


def rows_of(command, text):
    if "--json" in command:
        return [json.loads(line) for line in text.splitlines()]
    return list(csv.DictReader(io.StringIO(text), delimiter=";" if ";" in command else ","))


def test_the_commands_print_the_same(release, folder, run):
    """Keys and last columns may have been added since."""
    for command, then in release.household["printed"].items():
        now = run(*command.split(), "--data-dir", folder)
        if "--" in command:
            now, then = rows_of(command, now), rows_of(command, then)
            assert "--json" in command or list(now[0])[: len(then[0])] == list(then[0])
            now = [{key: row[key] for key in old} for row, old in zip(now, then, strict=True)]
        assert now == then, command


def test_its_exports_replay_the_same(release, tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, forms in release.household["replayed"].items():
        (tmp_path / "g.txt").write_text(release.household["printed"][f"export {number}"], "utf-8")
        for flag, then in forms.items():
            assert run("replay", "g.txt", *flag.split()) == then


def test_tags_box_house_rules_preferences_and_players_are_kept(release, folder):
    with Store(folder) as store:
        for name, values in release.household["key_values"].items():
            assert values.items() <= KeyValues(store.database, name).all().items()
        players = store.players.page(0, 99)
        counts = {each.name: list(store.statistics.plays_and_wins(each.id)) for each in players}
        assert counts == release.household["plays_and_wins"]
    assert "From a file" in (folder / "rules" / "short.toml").read_text()


@pytest.mark.parametrize("way", ["undo", "redo"])
def test_undo_and_redo_go_the_same_way(release, folder, way):
    with Store(folder) as store:
        for number, ways in release.household["steps"].items():
            match = Match(store, int(number))
            for *last_lines, count in ways[way]:
                getattr(match, way)()
                assert write_lines(match.timeline.lines).split("\n")[-6:] == last_lines
                assert f"{len(match.timeline.lines)} moves" == count
            assert len(ways[way]) == 8 or not getattr(match, f"{way}_label")


def test_the_game_on_the_table_plays_on(release, folder):
    with Table(folder) as table:
        assert table.match.id == release.household["on_the_table"]
        key, move = PLAYS_ON[release]
        assert move in table.tap(key).moves[-2:]


def test_each_automatic_backup_restores(release, tmp_path, run):
    backups = release.unpacked("household", tmp_path) / "backups"
    for name, history in release.household["automatic_backups"].items():
        run("restore", backups / name, "--data-dir", tmp_path / name)
        assert run("history", "--data-dir", tmp_path / name) == history
