"""SIGKILL while a phone moves or uploads. What was answered is kept, and a repeat counts once."""

import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

from benchmarks.stress.games import whole_game
from benchmarks.stress.phone import clear_table
from companion import record
from companion.live.match import Match
from companion.storage import Store, backups
from companion.storage.folder import SET_ASIDE
from tests.history.backups import large
from tests.phones.device import Device

_PLAYS = 60
_MOVES = 8  # at most, before a kill
_SERIES = 6  # kills on one data folder


class _Evening:
    def __init__(self, device: Device, rng: random.Random, counts: Counter[str]) -> None:
        self._device, self._rng, self._counts = device, rng, counts
        self._script: list[str] = []
        self._answered = self._game = self._revision = 0

    def _killed_in(self, work: Callable[[], object]) -> bool:
        """Does it once, to time it, and again under a kill. Says whether that cut it short."""
        device, finished, began = self._device, False, time.monotonic()
        work()
        killer = Timer(self._rng.uniform(0, time.monotonic() - began), device.process.kill)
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

    def moves(self) -> None:
        while len(self._script) - self._answered < _MOVES + 3:
            clear_table(self._device)
            game = whole_game(self._rng)
            # Printed numbers would be recalled from the game before, and so lengthen the log.
            if all(line.move.kind != "printed" for line in game.lines):
                begun = self._device.start(record.write(record.Record(game.first(0))))
                self._script = [line.move.notate() for line in game.lines]
                self._answered, self._game, self._revision = 0, begun["id"], begun["revision"]
        for _ in range(self._rng.randint(1, _MOVES)):
            self._move()
        cut = self._killed_in(self._move)
        saved, answered = self._saved_moves(), self._answered
        assert saved in (self._script[:answered], self._script[: answered + cut]), "A lost move"
        self._counts["kills during a move"] += cut
        self._counts["kills between a move and its answer"] += len(saved) > answered
        self._move()  # if it was cut short, the same one again
        assert self._saved_moves() == self._script[: self._answered], "A move was logged twice"

    def _games(self) -> int:
        with Store(self._device.folder, read_only=True) as store:
            store.database.verify()
            return len(store.history.all())

    def importing(self) -> None:
        batches = [large(_PLAYS, self._rng.random()) for _ in range(3)]
        for play in (play for batch in batches for play in batch["plays"]):
            play["uuid"] += f"-{self._rng.random()}"
        unsent, whole = batches[:], self._games() + 3 * _PLAYS

        def send() -> None:
            assert self._device.ask("/files/import?name=plays.json", unsent[0])[0] == 200
            del unsent[0]

        send()
        cut = self._killed_in(send)
        self._counts["kills during an import"] += cut
        if cut:
            send()
        assert self._games() == whole, "It did not give each play once"

    def restoring(self) -> None:
        file, before = self._device.folder.with_suffix(".db"), self._games()
        backups.write(self._device.folder, file)

        def send() -> None:
            assert self._device.ask("/files/restore", file.read_bytes())[0] == 200

        send()
        self._counts["kills during a backup's upload"] += self._killed_in(send)
        send()
        assert self._games() == before, "It was restored without a yes on the panel"


def run(count: int, seed: int) -> Counter[str]:
    rng, counts = random.Random(seed), Counter[str]()
    for done in range(0, count, _SERIES):
        with TemporaryDirectory() as scratch, Device(Path(scratch, "data")) as device:
            evening = _Evening(device, rng, counts)
            moves = evening.moves
            steps = moves, evening.importing, moves, moves, evening.restoring, moves
            for step in steps[: count - done]:
                step()
    return counts
