"""Games sent line by line to `/api/moves`, among near misses, repeats and spoilt bodies.

The real process must save just the lines that the rules accept here, and each of them once.
"""

import json
import random
from collections import Counter, deque
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stress import agreement, records
from benchmarks.stress.games import whole_game
from benchmarks.stress.garbling import with_odd_values
from benchmarks.stress.phone import clear_table
from companion import record
from companion.engine.timeline import Timeline
from companion.errors import CompanionError
from companion.live.match import Match
from companion.notation.lines import parse_lines
from companion.storage import Store
from tests.phones.device import Device

_A_DEVICE = 1000  # lines
_MISFITS = 4  # of a game's own lines in a row, once a near miss has led it another way
_SAVED, _ILLEGAL, _UNREAD = "saved", "refused by the rules", "refused as no line"


def _ruling(match: Match, text: str) -> tuple[str, Timeline]:
    try:
        lines = parse_lines(text, match.timeline.setup)
    except CompanionError:
        lines = ()
    if len(lines) != 1:
        return _UNREAD, match.timeline
    try:
        return _SAVED, match.timeline.with_numbers(match.box).plus(lines)
    except CompanionError:
        return _ILLEGAL, match.timeline


def _moves(timeline: Timeline) -> list[object]:
    """The box's printed numbers join a game at moments of their own."""
    return [line.move for line in timeline.lines if line.move.kind != "printed"]


class _Sender:
    def __init__(self, device: Device, rng: random.Random, counts: Counter[str]) -> None:
        self._device, self._rng, self._counts = device, rng, counts
        self._script, self._lines, self._misfits = deque[str](), list[str](), 0
        self._game: dict[str, object] = {}

    def send(self) -> None:
        if not self._script or self._misfits >= _MISFITS:
            self._begin()
        rng, due = self._rng, self._script[0]
        match rng.randrange(8):
            case 0 | 1 | 2:
                self._misfits = (
                    0 if self._line("own", self._script.popleft()) else self._misfits + 1
                )
            case 3 | 4 | 5:
                if self._line("odd", records.mangled_line(due, self._lines, rng)):
                    self._script.popleft()
            case 6:
                self._line("odd", rng.choice(rng.choice([records.RARE_LINES, self._lines])))
            case 7:
                self._spoilt(due)

    def _begin(self) -> None:
        whole = whole_game(self._rng)
        made = self._rng.randrange(len(whole.steps))
        clear_table(self._device)
        self._game = self._device.start(record.write(record.Record(whole.first(made))))
        self._lines = [line.move.notate() for line in whole.lines]
        self._script, self._misfits = deque(self._lines[made:][:20]), 0

    def _body(self, text: str) -> dict[str, object]:
        return {"move": text, "revision": self._game["revision"], "id": str(self._rng.random())}

    def _line(self, kind: str, text: str) -> bool:
        """Whether it was saved."""
        body, before = self._body(text), self._game
        with Store(self._device.folder, read_only=True) as store:
            ruling, expected = _ruling(Match(store, before["id"]), text)
            status = self._ask(json.dumps(body).encode())
            saved = Match(store, before["id"]).timeline
        said = f"{text!r:.200} is {ruling}, but was answered {status}"
        assert status in ((200,) if ruling == _SAVED else (400, 413, 422)), said
        assert _moves(saved) == _moves(expected), f"{said}, and saved otherwise"
        assert agreement.result_of(expected).items() <= self._game.items(), f"{said}: {self._game}"
        self._counts[f"{kind} lines {ruling}"] += 1
        if status == 200 and self._rng.random() < 0.3:
            after = self._game
            assert self._ask(json.dumps(body).encode()) == 200 and self._game == after, "A repeat"
            assert self._ask(json.dumps(body | {"id": "late"}).encode()) == 409, "A stale revision"
            self._counts["repeats logged once, and stale revisions refused"] += 1
        return status == 200

    def _spoilt(self, text: str) -> None:
        before = self._game
        status = self._ask(with_odd_values(self._body(text), self._rng))
        self._counts[f"spoilt bodies {'refused' if status != 200 else 'still good'}"] += 1
        if self._game != before:
            self._script.popleft()

    def _ask(self, body: bytes) -> int:
        device, before = self._device, self._game
        status, answer = device.ask("/api/moves", body)
        self._game = device.game()
        said = f"{body!r:.500} was answered {status}: {answer!r:.300}\n{device.log.read_text()}"
        assert status < 500 and not device.log.read_text(), said
        if status == 200:
            assert answer == self._game, said
        else:
            assert 0 < len(answer["error"]) < 400 and self._game == before, said
        return status


def run(count: int, seed: int) -> Counter[str]:
    rng = random.Random(seed)
    counts = Counter({f"odd lines {ruling}": 0 for ruling in (_SAVED, _ILLEGAL, _UNREAD)})
    for done in range(0, count, _A_DEVICE):
        with TemporaryDirectory() as scratch, Device(Path(scratch, "data")) as device:
            sender = _Sender(device, rng, counts)
            for _ in range(min(_A_DEVICE, count - done)):
                sender.send()
            with Store(device.folder, read_only=True) as store:
                counts["games whole afterwards"] += agreement.survives_backup_and_export(store)
    return counts
