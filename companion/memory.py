"""Giving memory back to the system after large jobs."""

import gc
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

_WORTH_BYTES = 8_000_000  # of growth
# Nothing shows when a large game is closed, so a process that has become large is swept anyway.
_LARGE_BYTES, _CALLS_WHILE_LARGE = 50_000_000, 10
_CALLS_AFTER_GROWTH = (3, 10, 30)  # the job that made it grow may go on for a while

_caches: list[Any] = []
Cached = TypeVar("Cached")


def emptied_by_sweeps(cached: Cached) -> Cached:
    """Mark an `lru_cache` that a large job fills. Its few entries would pin much freed memory."""
    _caches.append(cached)
    return cached


class Sweeper:
    """Frees unused memory, if the process has grown.

    Python collects cycles by their number, however much they hold, and malloc keeps what is freed.
    """

    def __init__(self) -> None:
        self._at_first = self._least = _resident_bytes()
        self._calls = 0
        self._follow_ups: list[int] = []  # the numbers of the calls that sweep again after growth

    def sweep(self) -> None:
        """Call this between jobs. It costs next to nothing unless one of them was large."""
        self._calls += 1
        now = _resident_bytes()
        grown = now >= self._least + _WORTH_BYTES
        large = now > self._at_first + _LARGE_BYTES
        if grown:
            self._follow_ups = [self._calls + later for later in _CALLS_AFTER_GROWTH]
        due = self._calls in self._follow_ups or (large and self._calls % _CALLS_WHILE_LARGE == 0)
        if grown or due:
            self._free()
        else:
            self._least = min(self._least, now)

    def _free(self) -> None:
        """Empty the caches, collect cycles, and have malloc hand back what it keeps."""
        import ctypes

        for cached in _caches:
            cached.cache_clear()
        gc.collect()
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)
        self._least = _resident_bytes()


def _resident_bytes() -> int:
    """Return the memory that the process has, or 0 on a system that does not say."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
