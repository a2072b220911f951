"""How a tap is timed and memory read, in the product and the baseline alike."""

import threading
import time
from pathlib import Path
from random import Random

_REST = 0.004
_SPREAD = 2 / 60  # whole turns of the baseline's poll, so that no moment in one is favoured
_SETTINGS = (
    *("journal_mode", "synchronous", "wal_autocheckpoint", "cache_size", "temp_store"),
    *("foreign_keys", "locking_mode", "mmap_size", "page_size", "journal_size_limit"),
)
_random = Random(1)


def from_the_queue(touch, step):
    """Seconds for one turn of a loop that finds a tap waiting."""
    time.sleep(_REST)
    touch()
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def from_arrival(touch, run_until_tapped):
    """Seconds from when a tap was due, at a random moment, to when the running loop showed it."""
    wait = _REST + _random.uniform(0, _SPREAD)
    due = time.perf_counter() + wait
    threading.Timer(wait, touch).start()
    return run_until_tapped() - due


def peak_kb(process="self"):
    status = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))


def sqlite_settings(connection):
    return {name: connection.execute(f"PRAGMA {name}").fetchall() for name in _SETTINGS}
