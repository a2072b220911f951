"""SIGKILL while a phone moves or uploads. What was answered is kept, and a repeat counts once."""

import json
import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

from benchmarks.stress.games import whole_game
from companion import record
from companion.live.match import Match
from companion.storage import Store, backups
from companion.storage.folder import SET_ASIDE
from tests.history.backups import large
from tests.phones.device import Device

_PLAYS = 150
_SERIES = 6  # kills on one data folder


class _Evening:
    def __init__(self, device: Device, rng: random.Random, counts: Counter[str]) -> None:
        self._device, self._rng, self._counts = device, rng, counts
        self._script: list[str] = []
        self._answered = self._game = self._revision = self._uploads = 0

    def _killed_in(self, work: Callable[[], object], seconds: float) -> bool:
        """Whether the work was cut short."""
        device, finished = self._device, False
        device.ask("/admitted")
        killer = Timer(self._rng.uniform(0, seconds), device.process.kill)
        killer.start()
        with suppress(OSError, HTTPException):
            work()
            finished = True
        killer.join()
        device.kill()
        device.boot()
        assert not (device.folder / SET_ASIDE).exists(), "A kill was taken for damage"
        assert device.log.read_text() == "", device.log.read_text()
        return not finished

    def _saved_moves(self) -> list[str]:
        with Store(self._device.folder, read_only=True) as store:
            store.database.verify()
            return [line.move.notate() for line in Match(store, self._game).timeline.lines]

    def _move(self) -> None:
        line = self._script[self._answered]
        status, game = self._device.move(line, f"move {self._answered}", self._revision)
        assert status == 200, (line, game)
        self._answered, self._revision = self._answered + 1, game["revision"]

    def _play_on(self) -> None:
        while self._answered < len(self._script):
            self._move()

    def moves(self) -> None:
        while self._answered == len(self._script):
            game = whole_game(self._rng)
            # Printed numbers would be recalled from the game before, and so lengthen the log.
            if game.standing.finished and all(line.move.kind != "fact" for line in game.lines):
                begun = self._device.start(record.write(record.Record(game.first(0))))
                self._script = [line.move.notate() for line in game.lines]
                self._answered, self._game, self._revision = 0, begun["id"], begun["revision"]
        if self._killed_in(self._play_on, 0.15):
            saved, answered = self._saved_moves(), self._answered
            assert saved in (self._script[:answered], self._script[: answered + 1]), "A lost move"
            self._counts["kills during moves"] += 1
            self._counts["kills between a move and its answer"] += len(saved) > answered
            if len(saved) < len(self._script):
                self._move()
            else:
                self._answered += 1
        assert self._saved_moves() == self._script[: self._answered], "A move was logged twice"

    def _games(self) -> int:
        with Store(self._device.folder, read_only=True) as store:
            store.database.verify()
            return len(store.history.all())

    def importing(self) -> None:
        content, before = large(_PLAYS, self._rng.random()), self._games()
        self._uploads += 1
        for play in content["plays"]:
            play["uuid"] += f"-{self._uploads}"
        request = "/files/import?name=plays.json", json.dumps(content).encode()
        cut = self._killed_in(lambda: self._device.ask(*request), 0.6)
        assert cut or self._games() == before + _PLAYS
        self._counts["kills during an import"] += cut
        assert self._device.ask(*request)[0] == 200
        assert self._games() == before + _PLAYS, "Sent again, it did not give each play once"

    def restoring(self) -> None:
        file, before = self._device.folder.with_suffix(".db"), self._games()
        backups.write(self._device.folder, file)
        request = "/files/restore", file.read_bytes()
        self._counts["kills during a backup's upload"] += self._killed_in(
            lambda: self._device.ask(*request), 0.03
        )
        assert (self._device.ask(*request)[0], self._games()) == (200, before)


def run(count: int, seed: int) -> Counter[str]:
    rng, counts = random.Random(seed), Counter[str]()
    for done in range(0, count, _SERIES):
        with TemporaryDirectory() as scratch, Device(Path(scratch, "data")) as device:
            evening = _Evening(device, rng, counts)
            steps = [evening.moves, evening.importing, evening.moves, evening.restoring] * 2
            for step in steps[: min(_SERIES, count - done)]:
                step()
    return counts
