"""Every figure: what measures it, and the most that it may be. None is only reported."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks import growth
from benchmarks.bench import (
    feedback,
    footprint,
    importing,
    pad_memory,
    phones,
    speed,
    taps_final_count,
    taps_lotus,
    taps_mandala,
    taps_mending,
    thinking,
)
from benchmarks.bench.processes import fresh
from tests.driver import Table


class Part(NamedTuple):
    measure: Callable  # yields each key, its figure and words on it
    limits: dict
    timed: bool = True  # and so needs the machine to itself


def _phone_taps():
    yield "phone_ms", *phones.phone_ms(fresh())


def _long_games():
    yield from growth.long_games(fresh())


def _game_writes():
    yield from growth.game_writes(fresh())


def _lotus_taps():
    with Table(fresh()) as table:
        yield from taps_lotus.figures(table)


def _mending_taps():
    with Table(fresh()) as table:
        yield from taps_mending.figures(table)


PARTS = (
    Part(speed.latency, {"latency_ratio": 1.0}),
    Part(speed.tapping, {"tap_ratio": 2.8}),
    Part(
        footprint.starting, {"start_ratio": 2.5, "start_ratio_phones": None, "history_ratio": 1.1}
    ),
    Part(footprint.idling, {"idle_ratio": 1.7, "idle_ratio_phones": None}),
    Part(speed.statistics, {"stats_ms": 50}),
    Part(speed.amending, {"amend_ms": 20}),
    Part(thinking.figures, {"think_ms": 200}),
    Part(_phone_taps, {"phone_ms": 25}),
    Part(feedback.figures, {"phone_feedback_ms": 50}),
    Part(importing.figures, {"import_s": 10}),
    Part(_long_games, {"growth_ratio": 2.0}),
    Part(_game_writes, {"game_write_mb": 4}, timed=False),
    Part(footprint.memory, {"memory_ratio": 2.5}, timed=False),
    Part(footprint.memory_with_phones, {"memory_ratio_phones": None}, timed=False),
    Part(pad_memory.figures, {"pad_memory_mb": 40}, timed=False),
    Part(_lotus_taps, taps_lotus.LIMITS, timed=False),
    Part(taps_mandala.figures, taps_mandala.LIMITS, timed=False),
    Part(taps_final_count.figures, {"taps_final_count": 40}, timed=False),
    Part(_mending_taps, {"taps_mend_mandala": 10, "taps_mend_lotus": 10}, timed=False),
)
