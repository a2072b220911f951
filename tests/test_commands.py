"""`companion replay`, `screenshot` and the command line as a whole, as real processes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from companion.cli.main import COMMANDS, main
from tests.games import EXPECTED, RECORDS

ROOT = Path(__file__).parent.parent
HEAD = "game lotus\nrules three-powers\nplayer Ana\nplayer Ben\n"


def companion(*words, python=()):
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, *python, "-m", "companion", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=env, timeout=60)


def test_replay_prints_a_json_line_a_file_and_loads_no_pygame():
    run = companion("replay", "--json", *(RECORDS / name for name in EXPECTED), python=["-v"])
    results = [json.loads(line) for line in run.stdout.splitlines()]
    assert [{key: r[key] for key in ("scores", "winners")} for r in results] == [*EXPECTED.values()]
    assert (run.returncode, "import 'pygame" in run.stderr) == (0, False)
    assert "import 'companion.record" in run.stderr


def test_every_example_scores_and_says_what_is_made_up(capsys):
    examples = sorted((ROOT / "examples").glob("*.txt"))
    assert main(["replay", *map(str, examples)]) == 0
    sheets = capsys.readouterr().out
    assert (sheets.count(" wins."), sheets.count("Unfinished, in round")) == (2, 2)
    assert all("made up" in path.read_text() for path in examples if "mandala" in path.name)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (HEAD + "\n2 pass\n1 plya\n", ":6: It is Ana's turn, not Ben's"),
        (HEAD + "1 play rose single\n", ":5: Expected 'iris', "),
        (HEAD + "3 pass\n", ":5: Expected a seat from 1 to 2, but found '3'"),
        (HEAD + "play iris single\n", ":5: Expected a seat from 1 to 2, but found 'play'"),
        (HEAD + "1 pass pass\n", ":5: Expected the end of the line"),
        (HEAD + "1 pass\nplayer Cy\n", ":6: A 'player' line must come before the first move"),
        (HEAD + "player ANA\n", ":5: There is already a player called ANA"),
        (HEAD + "switch pluck maybe\n", ":5: Bad value for switch 'pluck'"),
        (HEAD.replace("lotus", "chess"), ":1: Unknown game 'chess'"),
        (HEAD.replace("three-powers", "24-stacks"), ":2: Unknown rule set '24-stacks'"),
        (HEAD.replace("player Ben\n", ""), ":3: Lotus needs 2 to 4 players, not 1"),
        (HEAD + "mode duel\n\n1 pass\n", ":5: Lotus has no mode 'duel'"),
        (HEAD + "colours red red\n\n1 pass\n", ":5: Each player needs a different colour"),
        (HEAD + "colors red blue\n", ":5: Unknown line 'colors': is it 'colours'?"),
        (
            HEAD.replace("three", "four").replace("Ana\nplayer Ben", "winter\nmode solo"),
            ":4: Winter is",
        ),
        ("# nothing\n", ": The record is empty"),
        (HEAD.replace("Ana", "Chloé").encode("latin-1"), ": The file is not UTF-8"),
        (HEAD + "#" * 2_000_000, ": The file is larger than 2 MB"),
        (None, ": No such file"),
    ],
    ids=range(19),
)
def test_a_bad_file_gets_one_line_and_the_others_are_still_replayed(
    tmp_path, capsys, content, error
):
    bad, good = tmp_path / "bad.txt", tmp_path / "good.txt"
    good.write_text(HEAD)
    if content is not None:
        bad.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert main(["replay", "--json", str(bad), str(good)]) == 1
    out, err = capsys.readouterr()
    assert err.startswith(f"{bad}{error}")
    assert err.count("\n") == 1
    assert json.loads(out)["winners"] == []


def test_case_spacing_line_ends_and_a_byte_order_mark_make_no_difference(tmp_path, capsys):
    clean = RECORDS / "mandala-24-stacks-02.txt"
    messy = clean.read_text().upper().replace(" ", " \t ").replace("\n", " \r\n\r\n  ")
    (tmp_path / "messy.txt").write_bytes(b"\xef\xbb\xbf" + messy.encode())
    main(["replay", "--json", str(clean), str(tmp_path / "messy.txt")])
    first, second = capsys.readouterr().out.splitlines()
    assert first == second


def test_screenshot_needs_no_display(tmp_path):
    picture = tmp_path / "screen.png"
    run = companion(
        "screenshot", ROOT / "examples/lotus-in-play.txt", "-o", picture, "--size", "1280x720"
    )
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    surface = pygame.image.load(picture)
    assert surface.get_size() == (1280, 720)
    assert len({tuple(surface.get_at((x, 330))) for x in range(1280)}) > 10


def test_with_no_display_run_says_so_and_points_to_the_demo(tmp_path):
    if list(Path("/dev/dri").glob("card*")):
        pytest.skip("this machine has a panel that SDL might take over")
    run = companion("run", "--data-dir", tmp_path)
    assert run.returncode == 1
    assert "no display" in run.stderr
    assert run.stderr.count("\n") == 1
    assert "make demo" in run.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_a_one_line_usage_error(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: companion {command}" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="2"):
        main([command, "--no-such-option"])
    assert capsys.readouterr().err.count("\n") == 1


def test_a_name_that_the_terminal_cannot_show_is_no_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    run = companion("replay", ROOT / "examples/lotus.txt")
    assert (run.returncode, "Chlo\\xe9" in run.stdout) == (0, True)


def test_commands_destroy_and_create_nothing_by_a_slip(tmp_path, capsys):
    game = tmp_path / "game.txt"
    game.write_text(HEAD)
    assert main(["screenshot", str(game), "-o", str(game)]) == 1
    assert main(["history", "--data-dir", str(tmp_path / "typo")]) == 0
    assert main(["replay", str(game), "--json", str(game)]) == 0
    assert (game.read_text(), list(tmp_path.iterdir())) == (HEAD, [game])


def test_a_command_given_after_its_options_is_told_to_go_first(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--data-dir", str(tmp_path), "history"])
    assert "the command comes before its options: companion history" in capsys.readouterr().err
