"""Phones acting at once with the panel, kills during their moves and uploads, and odd requests.

All of it is against a process started here, on loopback.
"""

import http.client
import json
import random
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.live.match import Match
from companion.storage import Store
from companion.storage.store import check
from tests.games import RECORDS
from tests.phones.device import LOTUS, Client, Device, TouchedDevice

_PHONES = 6
_CUT = OSError, http.client.HTTPException


def _adjust(phone, number, sent):
    """Each id has its own points, so the log shows how often it was taken."""
    action = f"adjust {number % 2 + 1} +{number}", str(number)
    sent[number] = None
    sent[number] = phone.move(*action)[0]
    return action


def _round(device, rng, first):
    """What each move's answer was, or None if the kill came first."""
    sent, killed, records = {}, threading.Event(), sorted(RECORDS.glob("*-*.txt"))
    upload = rng.choice(records).read_bytes()

    def moves(offset):
        phone = Client(device.link)
        with suppress(*_CUT):
            for number in range(first + offset, first + 120, _PHONES):
                _adjust(phone, number, sent)

    def uploads():
        with suppress(*_CUT):
            while not killed.is_set():
                assert Client(device.link).ask("/files/import?name=game.txt", upload)[0] == 200

    def panel():
        with suppress(OSError, ValueError):
            for key in ("Pass", "Iris", "Done") * 3:
                device.press(key)

    device.game()
    with ThreadPoolExecutor(_PHONES + 2) as pool:
        work = [
            *(pool.submit(moves, at) for at in range(_PHONES)),
            *map(pool.submit, (uploads, panel)),
        ]
        time.sleep(rng.uniform(0.02, 0.4))
        device.process.kill()
        killed.set()
    for each in work:
        each.result()
    with suppress(OSError):
        device.kill()
    return sent


def _adjustments(folder, game_id):
    with Store(folder, read_only=True) as store:
        lines = (line.move.notate() for line in Match(store, game_id).timeline.lines)
        return Counter(int(line.split()[2]) for line in lines if line.startswith("adjust"))


def kills(count, seed):
    rng, counts = random.Random(seed), Counter()
    for series in range(0, count, 4):
        with TemporaryDirectory() as work, TouchedDevice(Path(work, "data")) as device:
            game = device.start()["id"]
            for turn in range(min(4, count - series)):
                sent = _round(device, rng, 1 + 120 * turn)
                check(device.folder)
                logged = _adjustments(device.folder, game)
                device.boot()
                for number, status in sent.items():
                    assert status in (200, 409, None), (seed, number, status)
                    assert status is None or logged[number] == (status == 200), (seed, number)
                    outcome = {200: "saved", 409: "too late"}.get(status, "cut off")
                    counts[f"moves {outcome}{', yet saved' * (not status) * logged[number]}"] += 1
                    if status != 409:
                        _adjust(device, number, {})
                again = _adjustments(device.folder, game)
                assert all(again[n] == 1 for n, status in sent.items() if status != 409), seed
            assert device.log.read_text() == "", device.log.read_text()
    return counts


_ODD = (
    *(None, True, -1, 0, 1.5, 10**30, "", " ", "\0", "\ud800", "1" * 5000, "²", "<b>", "../x"),
    *([], {}, [[]], ["Ana", "ANA"], ["x"] * 40, [-1, 99], "solo", "teams", "other", "rounds"),
    *(
        "undo",
        "redo",
        "fix",
        "errand",
        "cancel",
        "score",
        "Done",
        "Iris",
        "key 7",
        "1 pass",
        "count",
    ),
)
_FILE_NAMES = ("a.txt", "..", "a.toml", "%00", "%F0%9F%8E%B2" * 99)
_PAGES = ("/history", "/history/", "/leaderboard", "/new/", "/static/", "/stream/", "/api/game")


def _bodies(device, rng):
    page = device.ask("/")[1].decode()
    uid, revision = re.search(r'data-game="(.*?)" data-revision="(\d+)"', page).groups()
    action = {"revision": int(revision), "id": str(rng.random())}
    order = {"game": "other", "names": ["Ana", "Ben"], "colours": [], "mode": "", "title": "Odd"}
    scoring = {"scoring": "rounds", "rounds": "3", "target": "9", "categories": "", "rules": ""}
    return {
        "/api/moves": {**action, "move": "adjust 1 +1"},
        "/api/game": {"record": LOTUS},
        "/tap": {**action, "game": uid, "do": "choose", "option": "Pass", "seat": 0, "text": ""},
        "/choices": {"role": "seats", "seats": ["0"], "language": None},
        "/new": order | scoring,
        "/resume": {"game": "1"},
        f"/files/import?name={rng.choice(_FILE_NAMES)}": {},
        "/files/restore": {},
    }


def _garbled(body, rng):
    for _ in range(rng.randrange(3)):
        body = {**body, rng.choice([*body, "extra"]): rng.choice(_ODD)}
    content = bytearray(json.dumps(body).encode())
    if rng.random() < 0.3:
        at = rng.randrange(len(content))
        content[at : at + rng.randrange(4)] = rng.choice((rng.randbytes(2), b"[" * 3000, b""))
    return bytes(content)


def bodies(count, seed):
    """No request may get a 5xx or be logged, and a refused one may not change the game."""
    rng, counts = random.Random(seed), Counter()
    finished = (RECORDS / "mandala-24-stacks-07.txt").read_text()
    for series in range(0, count, 1000):
        with TemporaryDirectory() as work, Device(Path(work, "data")) as device:
            device.start(finished if series % 2000 else LOTUS)
            for _ in range(min(1000, count - series)):
                before, (path, body) = device.game(), rng.choice([*_bodies(device, rng).items()])
                content, odd = _garbled(body, rng), "".join(f"%{b:02X}" for b in rng.randbytes(2))
                if rng.random() < 0.15:
                    tail = rng.choice((odd, "9" * 30, "%C2%B2", "0", ""))
                    path, content = f"{rng.choice(_PAGES)}{tail}?from={tail}&title={odd}", None
                status, answer = device.ask(path, content, cookie=f"companion-phone={odd}")
                assert status < 500, (seed, path, content, answer, device.log.read_text())
                if status >= 400 and content is not None:
                    assert answer["error"] and device.game() == before, (seed, path, content)
                counts[f"answered {status}"] += 1
            assert device.log.read_text() == "", device.log.read_text()
            check(device.folder)
    return counts
