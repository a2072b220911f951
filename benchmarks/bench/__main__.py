"""`make bench`: prints the table and writes build/bench.json. Linux only, as it reads /proc."""

import argparse
import json
import shutil
from itertools import count
from statistics import median, quantiles

from benchmarks import big_store
from benchmarks.bench import phones, taps_lotus, taps_mandala
from benchmarks.bench.processes import BASELINE, DRIVER, ROOT, idle_share, report, start_seconds
from tests.driver import Table
from tests.games import reference

LIMITS = {
    "tap_ratio": 2.0,
    "start_ratio": 2.0,
    "memory_ratio": 2.0,
    "idle_ratio": 1.5,
    "history_ratio": 1.1,
    "stats_ms": 50,
    "amend_ms": 20,
    **phones.LIMITS,
    **taps_mandala.LIMITS,
    **taps_lotus.LIMITS,
}
SMALL, PORTRAIT = (800, 480), (720, 1280)
WORK = ROOT / "build" / "bench"  # on the real disk: a temporary folder may be in memory
ROUNDS = 3
STARTS = 21
BASELINE_TAPS = 1000
_folders = count()


def fresh():
    folder = WORK / str(next(_folders))
    folder.mkdir(parents=True)
    return folder


def work(job, size=SMALL, folder=None):
    return report("-m", "benchmarks.bench.worker", job, folder or fresh(), *size)


def resumed(folder):
    """The arguments that start the product in the middle of a four-player game."""
    with Table(folder) as table:
        table.open(reference("lotus-three-powers-03.txt").first(90))
    return "-m", "companion", "run", "--data-dir", folder


def p95(seconds):
    return quantiles(seconds, n=20)[-1] * 1000


def tapping():
    """The baseline runs before and after each game's taps, since a machine's pace drifts."""
    cases = []
    for size in (SMALL, PORTRAIT):
        before = report(BASELINE, fresh(), *size, BASELINE_TAPS)["seconds"]
        for game in ("mandala", "lotus"):
            ms = p95(work(game, size)["seconds"])
            after = report(BASELINE, fresh(), *size, BASELINE_TAPS)["seconds"]
            base, before = p95(before + after), after
            cases.append(
                (ms / base, f"{game} at {size[0]}×{size[1]}: {ms:.2f} ms to {base:.2f} ms")
            )
    yield "tap_ratio", max(cases)[0], "\n".join(words for _, words in cases)


def stats_ms(big):
    """The slowest tap through the leaderboard, history and statistics, and which it was."""
    rounds = [work("history", folder=big) for _ in range(ROUNDS)]
    medians = map(median, zip(*(each["seconds"] for each in rounds), strict=True))
    seconds, tap = max(zip(medians, rounds[0]["taps"], strict=True))
    return seconds * 1000, f"the slowest of {len(rounds[0]['taps'])} taps: {tap}"


def starting():
    big = fresh()
    big_store.build(big, 15_049)  # as far past a leaderboard's checkpoint as can be
    screens = stats_ms(big)
    programs = (BASELINE, fresh(), *SMALL), resumed(fresh()), resumed(big)
    rounds = [[start_seconds(*program) * 1000 for program in programs] for _ in range(STARTS + 1)]
    base, one, many = map(median, zip(*rounds[1:], strict=True))
    yield "start_ratio", one / base, f"{one:.0f} ms to {base:.0f} ms"
    yield "history_ratio", many / one, f"{many:.0f} ms to {one:.0f} ms"
    yield "stats_ms", *screens


def lasting():
    product, base = work("fifty"), report(BASELINE, fresh(), *SMALL, BASELINE_TAPS)
    words = f"{product['peak_kb'] / 1024:.1f} MB to {base['peak_kb'] / 1024:.1f} MB"
    yield "memory_ratio", product["peak_kb"] / base["peak_kb"], words


def logging():
    yield from taps_mandala.figures()
    with Table(fresh()) as table:
        yield from taps_lotus.figures(table)


def idling():
    base, product = idle_share(BASELINE, fresh(), *SMALL), idle_share(*resumed(fresh()))
    yield "idle_ratio", product / base, f"{product:.2%} of a core to {base:.2%}"


def amending():
    rounds = [work("amend")["seconds"] for _ in range(ROUNDS)]
    games = list(map(median, zip(*rounds, strict=True)))
    yield "amend_ms", max(games) * 1000, f"the slowest of {len(games)} games, preview and Apply"


def phoning():
    yield "phone_ms", *phones.phone_ms(fresh())


PARTS = {
    part.__name__: part for part in (tapping, starting, lasting, logging, idling, amending, phoning)
}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=PARTS, help="run one part, and write no file")
only = parser.parse_args().only
shutil.rmtree(WORK, ignore_errors=True)
print(f"SDL driver: {DRIVER}\n{'key':<20}{'figure':>7}{'limit':>7}")
figures = {}
for part in [PARTS[only]] if only else PARTS.values():
    for key, figure, words in part():
        figures[key] = round(figure, 3)
        verdict = "ok" if figure <= LIMITS[key] else "OVER"
        words = words.replace("\n", "\n" + " " * 42)
        print(f"{key:<20}{figure:>7.2f}{LIMITS[key]:>7}  {verdict:<6}{words}", flush=True)
shutil.rmtree(WORK)
if not only:
    (WORK.parent / "bench.json").write_text(
        json.dumps({key: figures[key] for key in LIMITS}, indent=2) + "\n"
    )
