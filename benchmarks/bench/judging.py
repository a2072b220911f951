"""Running parts of the benchmark, and holding each figure to its limit."""

import traceback
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median


def _measured(part, runs):
    """Each key's figure and words from every run. After a failure, none counts."""
    found = {key: [] for key in part.limits}
    try:
        for _ in range(runs):
            for key, figure, words in part.measure():
                found[key].append((figure, words))
    except Exception:
        traceback.print_exc()
        return dict.fromkeys(found, ())
    return found


def _results(parts, runs):
    """Counts come out the same however busy the machine is, so they are taken side by side."""
    yield from ((part, _measured(part, runs)) for part in parts if part.timed)
    counted = [part for part in parts if not part.timed]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        yield from zip(counted, pool.map(_measured, counted, [1] * len(counted)), strict=True)


def _row(key, figure, limit, verdict, words):
    words = words.replace("\n", "\n" + " " * 45)
    print(f"{key:<21}{figure:>7}{limit:>7}  {verdict:<8}{words}", flush=True)


def judge(parts, runs=1):
    """Prints the table. Gives the figures, and the keys that are over or were not measured."""
    figures, failed = {}, []
    _row("key", "figure", "limit", "", "")
    for part, found in _results(parts, runs):
        for key, limit in part.limits.items():
            figure, verdict, words = None, "FAILED", "could not be measured"
            if each := sorted(found[key]):
                figure, words = median(figure for figure, _ in each), each[len(each) // 2][1]
                verdict = "" if limit is None else "ok" if figure <= limit else "OVER"
            if each[1:]:
                words = f"{each[0][0]:.2f}–{each[-1][0]:.2f} in {len(each)} runs\n{words}"
            figures[key] = figure and round(figure, 3)
            failed += [key] * verdict.isupper()
            shown = "" if figure is None else f"{figure:.2f}"
            _row(key, shown, "" if limit is None else limit, verdict, words)
    return figures, failed
