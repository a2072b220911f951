"""Importing: one player in two letter cases, and files that change nothing."""

import json

import pytest

from companion.cli.main import main


def run(capsys, *words):
    status = main([*map(str, words)])
    return status, capsys.readouterr().out


@pytest.mark.parametrize("spellings", [("Işıl", "IŞIL"), ("İpek", "ipek"), ("Ana", "ANA", "ana")])
def test_a_player_is_shown_as_first_spelt_and_no_game_is_doubled(tmp_path, capsys, spellings):
    folder, file = ("--data-dir", tmp_path / "data"), tmp_path / "game.txt"

    def add(name, flower):
        header = f"game lotus\nrules three-powers\nplayer {name}\nplayer Ben\n"
        file.write_text(f"{header}1 play {flower} single", encoding="utf-8")
        assert run(capsys, "import", file, *folder)[0] == 0

    add(spellings[0], "iris")
    for name in reversed(spellings):
        add(name, "lily")
        add(name, "iris")
    games = map(json.loads, run(capsys, "history", "--json", *folder)[1].splitlines())
    assert [game["players"] for game in games] == [[spellings[0], "Ben"]] * 2


def test_a_refused_file_does_not_even_make_a_store(tmp_path, capsys):
    (tmp_path / "other.json").write_text('{"shopping": []}')
    assert run(capsys, "import", tmp_path / "other.json", "--data-dir", tmp_path / "data")[0] == 1
    assert not (tmp_path / "data").exists()
