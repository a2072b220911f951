"""The public routes and the guards, against the real process."""

import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from display.phones import limits
from tests.phones.device import LOTUS, ROOT, Device


@pytest.fixture(scope="module")
def playing(tmp_path_factory):
    with Device(tmp_path_factory.mktemp("phones") / "data") as device:
        device.start()
        yield device
        assert device.log.read_text() == ""


def companion(*words):
    command = [sys.executable, "-m", "companion", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def test_a_game_from_start_to_finish_through_a_kill(tmp_path):
    header, _, moves = (
        (ROOT / "tests/records/lotus-four-powers-04.txt").read_text().partition("\n\n")
    )
    first, *rest = moves.splitlines()
    with Device(tmp_path / "data") as device:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=\w{26}", device.link)
        assert device.ask("/api/game") == (404, {"error": "There is no game on the table"})
        assert device.move(first, "a0", 0)[0] == 404
        begun, link = device.start(header), device.link
        assert device.ask("/api/game", {"record": LOTUS})[0] == 409
        logged = device.move(first, "a1", begun["revision"])
        device.kill()
        device.boot()
        assert device.link == link
        assert device.move(first, "a1", begun["revision"]) == device.move(first, "a1") == logged
        for at, line in enumerate(rest):
            assert device.move(line, f"b{at}")[0] == 200
        game = device.game()
        assert game.pop("revision") > logged[1]["revision"] > begun["revision"]
        assert game == json.loads(
            companion("history", "--json", "--data-dir", device.folder).stdout
        )
        replayed = companion("replay", "--json", "tests/records/lotus-four-powers-04.txt").stdout
        assert json.loads(replayed).items() <= game.items()
        assert device.start(header)["id"] == game["id"] + 1
        assert device.move(first, "a1", begun["revision"])[0] == 409  # meant for the last game
        assert device.move("1 pass", "a1")[0] == 200  # each game has its own ids
        assert b"Ana: pass" in device.ask("/log")[1]
        stream = device.stream()
        device.process.send_signal(signal.SIGTERM)
        assert device.process.wait(10) == 0
        stream.hang_up()
        assert device.log.read_text() == ""
        assert (device.folder / "phones.json").stat().st_mode & 0o077 == 0


def test_of_eight_moves_on_one_revision_one_is_logged(playing):
    revision = playing.game()["revision"]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda at: playing.move("1 pass", f"clash {at}", revision), range(8))
        assert sorted(status for status, _ in answers) == [200, *[409] * 7]
    assert playing.ask("/log")[1].count(b"Ana: pass") == 1


@pytest.mark.parametrize(
    ("status", "change", "headers"),
    [
        (401, {}, {"authorization": None}),
        (401, {}, {"authorization": "Bearer é"}),
        (403, {}, {"host": "elsewhere.invalid"}),
        (403, {}, {"origin": "http://elsewhere.invalid"}),
        (403, {}, {"origin": "null"}),
        (409, {"revision": -1}, {}),
        (422, {"move": "2 dance"}, {}),
        (422, {"move": "4 pass"}, {}),
        (422, {"move": "1 pass\n1 pass"}, {}),
        (422, {"move": "# nothing"}, {}),
        (400, {"revision": "7"}, {}),
        (400, {"id": ""}, {}),
        (413, {"move": "1 pass" + " " * 16_000}, {}),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(playing, status, change, headers):
    before = playing.game()
    move = {"move": "1 pass", "revision": before["revision"], "id": "refused", **change}
    got, answer = playing.ask("/api/moves", move, **headers)
    assert (got, list(answer), playing.game()) == (status, ["error"], before)


def test_only_static_files_need_no_key(playing):
    for path in ("/", "/board", "/stream", "/files/backup.db", "/history", "/no/such/page"):
        status, content = playing.ask(path, authorization=None)
        assert (status, b"Ana" in content) == (401, False)
    assert playing.ask("/static/phone.js", authorization=None)[0] == 200
    assert playing.ask("/static/../guard.py", authorization=None)[0] == 404
    status, content = playing.ask(f"/?key={playing.key}", authorization=None)
    assert (status, playing.key.encode() in content) == (200, False)
    assert playing.headers["referrer-policy"] == "no-referrer"
    assert "default-src 'none'" in playing.headers["content-security-policy"]
    cookie = playing.headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert playing.ask("/api/game", authorization=None, cookie=cookie.partition(";")[0])[0] == 200


def test_wrong_keys_are_limited_and_lock_nobody_out(playing):
    tries = [playing.ask("/api/game", authorization="Bearer no")[0] for _ in range(12)]
    assert (tries[0], tries[-1], playing.ask("/api/game")[0]) == (401, 429, 200)


def test_silent_connections_and_open_pages_are_limited_and_play_goes_on(playing):
    streams = [playing.stream("files") for _ in range(limits.STREAMS + 1)]
    silent = [
        socket.create_connection(("127.0.0.1", playing.port), 10) for _ in range(limits.CONNECTIONS)
    ]
    assert [stream.status for stream in streams[-2:]] == [200, 429]
    assert playing.ask("/api/game")[0] == 200
    assert silent[0].recv(1) == b""
    for stream in streams:
        stream.hang_up()
    for each in silent:
        each.close()


def test_a_port_in_use_is_one_clear_line(playing, tmp_path):
    done = companion("run", "--phones", f"127.0.0.1:{playing.port}", "--data-dir", tmp_path)
    said = f"companion run: Phones cannot use 127.0.0.1:{playing.port}: Address already in use\n"
    assert (done.returncode, done.stdout, done.stderr) == (1, "", said)
