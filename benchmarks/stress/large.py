"""The largest things that are accepted, in the real process, under a cap on its memory.

Times are the process's CPU seconds, so other work on the machine changes little. Linux only.
"""

import json
import os
import re
import resource
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks import big_store
from companion import record
from companion.remote.taps import id_of_old_move
from companion.storage import Store
from companion.storage.results import recount
from display.phones import limits
from tests.history import backups
from tests.phones.device import ROOT, TouchedDevice

MOST_MB = 300
_CAP_MB = 450  # of data, which also counts each thread's whole stack
_KEPT_MB = 25  # that caches and the allocator may keep after a job
_SLOWER = 20
_UNIT = (ROOT / "systemd/companion.service").read_text()
_WATCHDOG_SECONDS = int(re.findall(r"WatchdogSec=(\d+)", _UNIT)[0]) / _SLOWER
_ALLOCATOR = dict(re.findall(r"Environment=(MALLOC_\w+)=(.*)", _UNIT))


class _Watched(TouchedDevice):
    """The device, with the service's allocator, and the watchdog of the slow machine."""

    def __init__(self, folder: Path) -> None:
        self.longest_silence = 0.0
        self._ear = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._ear.bind(f"{folder}.notify")
        super().__init__(folder)
        threading.Thread(target=self._listen, daemon=True).start()

    def boot(self) -> None:
        usec = str(round(_WATCHDOG_SECONDS * 1e6))
        watchdog = {"NOTIFY_SOCKET": self._ear.getsockname(), "WATCHDOG_USEC": usec}
        with patch.dict(os.environ, watchdog | _ALLOCATOR):
            super().boot()
        resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (_CAP_MB * 10**6,) * 2)
        self._heard_at = 0.0

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=300)

    def _listen(self) -> None:
        while self._ear.recv(100):
            try:
                now = self.cpu_seconds()
            except OSError:  # it has just been stopped
                continue
            self.longest_silence = max(self.longest_silence, now - self._heard_at)
            self._heard_at = now

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 // 10**6

    def megabytes_once_below(self, most: int) -> int:
        """Give it a while to hand back memory, and return what it then has."""
        for _ in range(30):
            if self.megabytes() > most:
                time.sleep(0.5)
        return self.megabytes()

    def restart(self) -> None:
        self.kill()
        self.boot()
        self.get("/")

    def get(self, path: str, body: object = None, **headers: str) -> Any:
        status, answer = self.ask(path, body, **headers)
        assert status == 200, f"{path} was answered {status}: {str(answer)[-300:]}"
        return answer

    def at_once(self, *paths: str) -> None:
        with ThreadPoolExecutor(len(paths)) as pool:
            list(pool.map(self.get, paths))

    def push(self, *names: str) -> None:
        for name in names:
            answer = self.press(name)
            assert answer["pressed"], f"There is no {name} among {answer['words']}"

    def rest(self) -> None:
        """Wait until it has done its work in the background."""
        before = -1.0
        while (now := self.cpu_seconds()) > before + 0.1:
            before = now
            time.sleep(1.3)


class _Trial:
    """The figures of the jobs that were tried, and the promises that they broke."""

    def __init__(self) -> None:
        self.figures, self.broken = Counter[str](), list[str]()

    def require(self, kept: bool, words: str) -> None:
        if not kept:
            self.broken.append(words)

    @contextmanager
    def job(self, device: _Watched, name: str, *, leaves_nothing: bool = False) -> Iterator[None]:
        """Measure what is done inside."""
        pid, began, before = device.process.pid, device.cpu_seconds(), device.megabytes()
        Path(f"/proc/{pid}/clear_refs").write_text("5")  # which resets the peak
        device.longest_silence = 0
        try:
            yield
        except Exception as error:  # the later jobs are still worth trying
            self.broken.append(f"{name}: {error!r}")
        device.press()  # the main loop has come round
        spent = device.cpu_seconds() - (began if device.process.pid == pid else 0)
        peak, silence = device.megabytes("VmHWM"), device.longest_silence
        self.figures[f"{name}: ms"] = max(1, round(spent * 1000))
        self.figures[f"{name}: MB at the peak"] = peak
        longest = "ms, the longest that the watchdog went unfed"
        self.figures[longest] = max(self.figures[longest], round(silence * 1000))
        self.require(peak <= MOST_MB, f"{name} took {peak} MB")
        self.require(silence < _WATCHDOG_SECONDS, f"{name} starved the watchdog: {silence:.1f} s")
        if leaves_nothing:
            kept = device.megabytes_once_below(before + _KEPT_MB) - before
            self.require(kept <= _KEPT_MB, f"{name} kept {kept} MB")


def _largest(scoring: str, seats: int, lines: Iterable[str], share: float) -> bytes:
    """A pad with made-up scores, as long as a game may be but for a small amendment and its end."""
    players = "".join(f"player Guest {seat}\n" for seat in range(seats))
    moves = "\n".join(islice(lines, round(share * record.MOST_MOVES) - 1))
    moves = moves[: round(share * record.LONGEST_LOG) - 1000].rpartition("\n")[0]
    return f"game other\ntitle Long\nscoring {scoring}\n{players}{moves}\n".encode()


def _rounds() -> Iterator[str]:
    return (f"score {at % 12 + 1} {at % 97} row {at // 12 % 200 + 1}" for at in count())


def _pads(trial: _Trial, folder: Path, share: float) -> None:
    with _Watched(folder) as device:
        device.get("/files/import?name=a.txt", _largest("rounds", 12, _rounds(), share / 8))
        # Code that is loaded for the first time stays, and would hold on to the memory around it.
        device.at_once("/history/1", "/history/1/record.txt")
        with trial.job(device, "a long pad's page, 8 times at once", leaves_nothing=True):
            device.at_once(*["/history/1"] * 8)
        with trial.job(device, "the largest pad, sent", leaves_nothing=True):
            device.get("/files/import?name=b.txt", _largest("rounds", 12, _rounds(), share))
        with trial.job(device, "the largest pad, opened and exported", leaves_nothing=True):
            device.at_once("/history/2", "/history/2/record.txt")
        before = device.megabytes()
        with trial.job(device, "the largest pad, resumed"):
            device.get("/resume", {"game": 2})
        with trial.job(device, "the largest pad, after a restart"):
            device.restart()
        with trial.job(device, "the largest pad, amended"):
            _remove_a_move(device)
        with trial.job(device, "the largest pad, its story on the panel"):
            assert device.move("finish", "end")[0] == 200
            device.push("Story", "Points and time", "Back")
        device.push("Home")
        kept = device.megabytes_once_below(before + _KEPT_MB) - before
        trial.require(kept <= _KEPT_MB, f"The largest pad kept {kept} MB once it was put away")
        # Every move scores for every seat, and leaves other totals than any before it.
        adds = (f"add 1 +{each}" for each in cycle(range(1, 10)))
        crowd = _largest("running\nmode together", 30, adds, share / 2)
        with trial.job(device, "a running score of 30, sent and opened", leaves_nothing=True):
            device.get("/files/import?name=c.txt", crowd)
            device.get("/history/3")
        trial.require(not device.log.read_text(), f"The log says: {device.log.read_text()[-500:]}")


def _remove_a_move(device: _Watched) -> None:
    """Preview the removal of the first move, which replays them all. Then remove a late one."""
    cookie = device.cookie_for(role="anyone")
    first = record.parse(_largest("rounds", 12, _rounds(), 0.001).decode()).timeline.lines[0]
    late = re.findall(r'data-option="(\d+\.\w+)"', device.get("/log", cookie=cookie).decode())[5]
    for old, last in ((id_of_old_move(0, first.move), ("", "cancel")), (late, ("apply", "choose"))):
        for option, do in ((old, "old"), ("remove", "choose"), last):
            answer = device.tap(cookie, option, do)
            assert not answer["refused"], answer["words"]


def _uploads(trial: _Trial, folder: Path, share: float) -> None:
    most = round(share * limits.IMPORT_BYTES)
    real = json.dumps(backups.large(round(share * 3000))).encode()
    refused = {
        "numbers": b'{"plays": [' + b"1.5," * (most // 4 - 10) + b"1]}",
        "short lines": b"ab\n" * (round(share * record.LARGEST_FILE) // 3),
    }
    with _Watched(folder) as device:
        device.get("/files/import?name=a.json", json.dumps(backups.large(5, seed=2)).encode())
        with trial.job(device, "a BG Stats backup, sent", leaves_nothing=True):
            device.get("/files/import?name=b.json", real)
        for name, content in refused.items():
            with trial.job(device, f"the largest file of {name}, sent", leaves_nothing=True):
                device.get("/files/import?name=c.json", content)


def _leaderboard_seconds(device: _Watched) -> float:
    began = device.cpu_seconds()
    device.get("/leaderboard")
    return device.cpu_seconds() - began


def _many_plays(trial: _Trial, folder: Path, share: float) -> None:
    with patch.object(big_store.running_count, "catch_up"):  # an upgrade leaves no checkpoints
        big_store.build(folder, max(400, round(share * 30_000)))
    with Store(folder) as store, store.database.transaction() as connection:
        sql = """UPDATE games SET title = '=title 0', title_name = 'Title 0' WHERE game = 'other'
                 AND id % 4 = 0 RETURNING id"""
        recount(connection, [game_id for (game_id,) in connection.execute(sql).fetchall()])
    with _Watched(folder) as device:
        device.get("/")
        device.rest()
        device.get("/leaderboard?period=tonight")  # which loads the page's template
        upgraded, usual = (_leaderboard_seconds(device) for _ in range(2))
        with trial.job(device, "counting again after a change to the first play"):
            with Store(folder) as store:
                store.games.set_ignored(1, True)
            time.sleep(1)
            device.rest()
        changed = _leaderboard_seconds(device)
        for when, spent in (
            ("usually", usual),
            ("after an upgrade", upgraded),
            ("after a change", changed),
        ):
            trial.figures[f"a phone's leaderboard, {when}: ms"] = max(1, round(spent * 1000))
            trial.require(spent < 0.25, f"A leaderboard took {spent:.1f} s, {when}")
        pages = "/", "/history", "/history/5", "/leaderboard", "/new", "/players", "/edit/5"
        device.at_once(*pages)
        with trial.job(device, "ordinary pages, 70 at once", leaves_nothing=True):
            device.at_once(*pages * 10)
        with trial.job(device, "the spreadsheet, twice at once", leaves_nothing=True):
            device.at_once(*["/files/games.csv"] * 2)
        with trial.job(device, "a much played title, renamed"):
            device.get("/shelf/rename", {"title": "=title 0", "name": "Harbour", "id": "a"})
        opened = device.streams_at_once(100)
        trial.figures["pages let in, of 100 opened at once"] = opened
        trial.require(opened == limits.STREAMS, f"{opened} pages were let in")


PARTS: dict[str, Callable[[_Trial, Path, float], None]] = {
    "pads": _pads,
    "uploads": _uploads,
    "plays": _many_plays,
}


def run(percent: int, _seed: int, parts: Iterable[str] = PARTS) -> Counter[str]:
    """Try each job at so many percent of its largest size."""
    trial = _Trial()
    with TemporaryDirectory() as folder:
        for name in parts:
            PARTS[name](trial, Path(folder) / name, min(1, percent / 100))
    assert not trial.broken, "\n".join([*trial.broken, *map(str, trial.figures.items())])
    return trial.figures
