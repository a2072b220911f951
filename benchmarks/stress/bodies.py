"""Mangled requests to the real process, on loopback: each is done, or refused with its cause."""

import json
import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from benchmarks.stress import agreement, bg_stats, records
from benchmarks.stress.damage import harm
from benchmarks.stress.games import any_game
from benchmarks.stress.phone import LINES, Phone, any_order
from companion import record
from companion.storage import Store, backups
from tests.phones.device import ROOT, Device

_A_DEVICE = 1000  # requests
_ODD = (*bg_stats.ODD_VALUES, *records.ODD_WORDS, 2**63, -(2**63), 12, ["a"] * 13, [-1], [""])
_PAGES = (
    *("/history/{}", "/history/{}/record.txt", "/history?from={}", "/history?title={}", "/new/{}"),
    *("/leaderboard?title={}", "/leaderboard?period={}", "/{}"),
)


def _with_odd_values(body: dict[str, Any], rng: random.Random) -> bytes:
    for key in rng.choices([*body], k=rng.choice([0, 1, 1, 2])):
        odd = rng.choice(_ODD)
        body[key] = [*body[key][1:], odd] if isinstance(body[key], list) else odd
    if rng.random() < 0.1:
        del body[rng.choice([*body])]
    return _cut_about(json.dumps(body).encode(), rng)


def _cut_about(content: bytes, rng: random.Random) -> bytes:
    at = rng.randrange(len(content) + 1)
    harmed = content[:at], content[:at] + rng.randbytes(3) + content[at:], b"[" * 9000
    return rng.choice(harmed) if rng.random() < 0.1 else content


class _Requests:
    """Each method gives a path and a body."""

    def __init__(self, device: Device, rng: random.Random) -> None:
        self._device, self._rng = device, rng
        self._phone = Phone(device, rng, Counter())
        self._games = records.samples()
        self._lines = [line for lines in self._games for line in lines]

    def _record(self) -> str:
        if self._rng.random() < 0.3:
            return record.write(record.Record(any_game(self._rng)))
        return records.mangled(self._rng.choice(self._games), self._lines, self._rng)

    def tap(self) -> tuple[str, bytes]:
        self._phone.act()
        self._phone.look()
        tap = self._phone.next_tap() or {"do": "undo"}
        return "/tap", _with_odd_values(tap | {"text": ""}, self._rng)

    def move(self) -> tuple[str, bytes]:
        rng, revision = self._rng, self._device.ask("/api/game")[1].get("revision", 0)
        mangled = self._record().rpartition("\n")[2]
        line = rng.choice(rng.choice([records.RARE_LINES, LINES, [mangled]]))
        body = {"move": line, "revision": revision, "id": str(rng.random())}
        return "/api/moves", _with_odd_values(body, rng)

    def _clear_table(self) -> None:
        for line in ("count", "finish"):
            if not (game := self._device.ask("/api/game")[1]).get("finished", True):
                self._device.move(line, str(self._rng.random()), game["revision"])

    def start(self) -> tuple[str, bytes]:
        self._clear_table()
        path, body = self._rng.choice(
            [
                ("/api/game", {"record": self._record()}),
                *[("/new", any_order(self._rng) | {"colours": [], "rounds": ""})] * 3,
                ("/resume", {"game": self._rng.randrange(9)}),
            ]
        )
        return path, _with_odd_values(body, self._rng)

    def choice(self) -> tuple[str, bytes]:
        body = {"role": "seats", "seats": [0], "language": None}
        return "/choices", _with_odd_values(body, self._rng)

    def page(self) -> tuple[str, None]:
        return self._rng.choice(_PAGES).format(self._word()), None

    def _word(self) -> str:
        return quote(str(self._rng.choice(_ODD)), errors="surrogatepass")

    def upload(self) -> tuple[str, bytes]:
        rng = self._rng
        ending = rng.choice([".txt", ".json", ".toml"])
        if ending == ".toml":
            lines = rng.choice(sorted(ROOT.glob("[ce]*/**/*.toml"))).read_text().splitlines()
            text = records.mangled(lines, lines, rng) if rng.random() < 0.7 else "\n".join(lines)
        else:
            text = self._record() if ending == ".txt" else bg_stats.mangled(rng)
        content = _cut_about(text.encode(errors="surrogatepass"), rng)
        return f"/files/import?name={self._word()}{ending}", content

    def backup(self) -> tuple[str, bytes]:
        file = self._device.folder.with_suffix(".db")
        file.unlink(missing_ok=True)
        backups.write(self._device.folder, file)
        harm(file, self._rng)
        return "/files/restore", file.read_bytes()


def _one_device(device: Device, count: int, rng: random.Random, counts: Counter[str]) -> None:
    made = _Requests(device, rng)
    kinds = {made.tap: 8, made.move: 6, made.start: 8, made.choice: 1, made.page: 4}
    kinds |= {made.upload: 4, made.backup: 0.3}
    for kind in rng.choices([*kinds], [*kinds.values()], k=count):
        path, body = kind()
        before = device.ask("/api/game")
        status, answer = device.ask(path, body)
        said = f"{path[:200]} with {body!r:.2000} was answered {status}: {answer!r:.300}"
        assert status < 500 and not device.log.read_text(), f"{said}\n{device.log.read_text()}"
        if status != 200 and body is not None:
            assert answer["error"] and len(answer["error"]) < 400, said
            assert device.ask("/api/game") == before, f"{said}, but changed the game"
        counts[f"{kind.__name__}s {'done' if status == 200 else 'refused'}"] += 1
    with Store(device.folder, read_only=True) as store:
        counts["games whole afterwards"] += agreement.survives_backup_and_export(store)


def run(count: int, seed: int) -> Counter[str]:
    rng, counts = random.Random(seed), Counter[str]()
    for done in range(0, count, _A_DEVICE):
        with TemporaryDirectory() as scratch, Device(Path(scratch, "data")) as device:
            try:
                _one_device(device, min(_A_DEVICE, count - done), rng, counts)
            except AssertionError as error:
                error.add_note(device.log.read_text())
                raise
    return counts
