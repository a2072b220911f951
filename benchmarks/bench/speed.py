"""How long taps take."""

from statistics import median, quantiles

from benchmarks import big_store
from benchmarks.bench.processes import PORTRAIT, SMALL, fresh, work

_ROUNDS = 3


def _p95_ms(seconds):
    return quantiles(seconds, n=20)[-1] * 1000


def _to_the_baseline(job):
    """The worst game and panel size, and words on each."""
    ratios, words = [], []
    for size in (SMALL, PORTRAIT):
        for game in ("mandala", "lotus"):
            seconds = work(f"{job} {game}", size)
            ours, theirs = _p95_ms(seconds["product"]), _p95_ms(seconds["baseline"])
            ratios.append(ours / theirs)
            words.append(
                f"{ours / theirs:.2f}, {game} at {size[0]}×{size[1]}: {ours:.2f} ms to "
                f"{theirs:.2f} ms, over {len(seconds['product'])} taps"
            )
    return max(ratios), "\n".join(words)


def tapping():
    yield "tap_ratio", *_to_the_baseline("taps")


def latency():
    yield "latency_ratio", *_to_the_baseline("latencies")


def _slowest(rounds):
    """Of the same named cases, timed in each round."""
    cases = ([(seconds * 1000, name) for name, seconds in each] for each in rounds)
    timings = max(map(sorted, zip(*cases, strict=True)), key=lambda case: case[_ROUNDS // 2])
    (least, name), (most, _) = timings[0], timings[-1]
    words = f"the slowest of {len(rounds[0])}: {name}, {least:.1f}–{most:.1f} ms"
    return median(ms for ms, _ in timings), words


def many_games():
    folder = fresh()
    big_store.build(folder, 15_049)  # as far past a leaderboard's checkpoint as can be
    return folder


def statistics():
    folder = many_games()
    yield "stats_ms", *_slowest([work("history", folder=folder) for _ in range(_ROUNDS)])


def amending():
    yield "amend_ms", *_slowest([work("amend") for _ in range(_ROUNDS)])
