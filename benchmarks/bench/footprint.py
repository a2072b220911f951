"""What it costs to start, to keep in memory and to leave waiting, with phones off and on."""

import os
import time
from contextlib import ExitStack
from statistics import median, quantiles

from benchmarks.bench import clocks, phones
from benchmarks.bench.processes import (
    BASELINE,
    PHONES_ON,
    SMALL,
    baseline,
    cpu_seconds,
    fresh,
    run_words,
    started,
    work,
)
from benchmarks.bench.speed import many_games
from tests.driver import Table
from tests.games import reference

_STARTS = 15
_SETTLE_SECONDS, _IDLE_SECONDS = 4, 30


def _resumed(folder, *options):
    """The arguments that start the product in the middle of a four-player game."""
    with Table(folder) as table:
        table.open(reference("lotus-three-powers-03.txt").first(90))
    return "-m", "companion", *run_words(folder, *options)


def _start_ms(program):
    with started(*program) as (_, seconds):
        return seconds * 1000


def _ratio(ours, theirs):
    """The median over the rounds, in each of which both were started."""
    low, ratio, high = quantiles(a / b for a, b in zip(ours, theirs, strict=True))
    return (
        ratio,
        f"{median(ours):.0f} ms to {median(theirs):.0f} ms; quartiles {low:.2f}–{high:.2f}",
    )


def starting():
    programs = (
        (BASELINE, fresh(), *SMALL),
        _resumed(fresh()),
        _resumed(many_games()),
        _resumed(fresh(), *PHONES_ON),
    )
    _, *rounds = (list(map(_start_ms, programs)) for _ in range(_STARTS + 1))
    base, one, many, with_phones = zip(*rounds, strict=True)
    yield "start_ratio", *_ratio(one, base)
    yield "start_ratio_phones", *_ratio(with_phones, base)
    yield "history_ratio", *_ratio(many, one)


def _memory(*options):
    with baseline(SMALL) as ask:
        ask("taps", 300)
        theirs = ask("peak_kb")
    ours = work("fifty", options=options)
    return ours / theirs, f"{ours / 1024:.1f} MB to {theirs / 1024:.1f} MB"


def memory():
    yield "memory_ratio", *_memory()


def memory_with_phones():
    yield "memory_ratio_phones", *_memory(*PHONES_ON)


def idling():
    """All three wait through the same seconds, on the same core."""
    with ExitStack() as stack:
        programs = (BASELINE, fresh(), *SMALL), _resumed(fresh())
        waiting = [stack.enter_context(started(*program))[0] for program in programs]
        waiting.append(stack.enter_context(phones.eight_waiting(fresh())))
        # Idling is nearly all waking up, whose cost varies with the core and from second to second.
        for process in waiting:
            os.sched_setaffinity(process.pid, {min(os.sched_getaffinity(0))})
        time.sleep(_SETTLE_SECONDS)
        before = list(map(cpu_seconds, waiting))
        time.sleep(_IDLE_SECONDS)
        base, alone, joined = (
            (cpu_seconds(process) - was) / _IDLE_SECONDS
            for process, was in zip(waiting, before, strict=True)
        )
        peak = clocks.peak_kb(waiting[-1].pid) / 1024
    yield "idle_ratio", alone / base, f"{alone:.2%} of a core to {base:.2%}"
    yield "idle_ratio_phones", joined / base, f"{joined:.2%} with eight phones, in {peak:.0f} MB"
