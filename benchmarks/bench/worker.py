"""Taps through the real `companion run`, in a process of its own, and prints timings as JSON.

python -m benchmarks.bench.worker JOB FOLDER WIDTH HEIGHT
"""

import json
import sys
import threading
import time
from itertools import cycle, islice
from pathlib import Path

from companion.cli.main import main
from companion.games.lotus.moves import Play
from display.shell.loop import Loop
from tests.driver import Table
from tests.games import EXPECTED, reference
from tests.players import enter_game

BETWEEN_TAPS = 0.004


class Timed(Table):
    """Drives the loop that `companion run` built, and times each tap. Human pauses are skipped."""

    def __init__(self, loop, step, size, rest=BETWEEN_TAPS):
        self.loop, self.app, self.ctx, self.store = loop, loop.app, loop.app.ctx, loop.app.ctx.store
        self.size, self.mouse, self.taps, self.seconds = size, False, 0, []
        self._step, self.rest, self.names = step, rest, []

    def tap(self, *names):
        for name in names:
            skipped[0] += 2
            self._step()
            # Spare copies and backups would have been finished during the pause.
            for thread in threading.enumerate()[1:]:
                thread.join()
            time.sleep(self.rest)
            self.post_tap(self.keys[name].rect)
            start = time.perf_counter()
            self.loop.step()
            self.seconds.append(time.perf_counter() - start)
            self.names.append(name)
            self._step()
            self.taps += 1
            assert not self.refusal, self.refusal
        return self

    def play(self, name):
        game = reference(name)
        known = next(at for at, line in enumerate(game.lines) if line.move.kind != "fact")
        enter_game(self.open(game.first(known)), game)
        assert list(self.timeline.standing.scores) == EXPECTED[name]["scores"]


def games_of(kind):
    return [name for name in EXPECTED if name.startswith(kind)]


def timed_games(table, kind):
    for name in games_of(kind):
        table.play(name)
    return {"seconds": table.seconds}


def fifty_games(table):
    """Every reference game, and round again to fifty."""
    table.rest = 0
    for name in islice(cycle(EXPECTED), 50):
        table.play(name)
        table.seconds.clear()
    status = Path("/proc/self/status").read_text().splitlines()
    peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return {"peak_kb": peak}


def history_screens(table):
    """Each is opened for the first time, so the time includes loading its code."""

    def first(prefix):
        return next(
            name for name in table.keys if name.startswith(prefix) and name != "Game filter"
        )

    for name in ("Leaderboard", "This year", "All time"):
        assert "Plays" in table.tap(name).text  # the table itself, and no sign of waiting
    table.tap("Ratings", "Game filter", "Search").type("Lotus").tap(
        "OK", "Lotus", "Table", "Records", "Back"
    )
    table.tap("History", "Next page", "Player filter", "Player: Ana", "Game filter", "Search")
    table.type("Lotus").tap("OK", "Lotus", "Next page")
    table.tap(
        first("Game "),
        "Story",
        "The race",
        "Points and time",
        "Back",
        "More",
        "BG Stats",
        "Back",
        "Back",
    )
    table.tap("Deleted", "Back", "Players", "Player: Ana", "Game filter", "Mandala Stones", "Merge")
    return {"seconds": table.seconds, "taps": table.names}


def amendments(table):
    """The replay with its preview, and applying it, for each four-player reference game."""
    seconds = []
    for game in map(reference, EXPECTED):
        if len(game.names) == 4:
            at = next(at for at, line in enumerate(game.lines) if line.move.kind == "action")
            table.open(game).tap("Log", "From the start", *["Later"] * at, "Change")
            if "Done" not in table.keys or not table.keys["Done"].enabled:
                continue
            if isinstance(game.lines[at].move, Play):
                table.tap("Card 1")
            else:
                table.tap("Stone 1", "Red" if game.lines[at].move.stones[0] != "red" else "Blue")
            if "Apply" in table.tap("Done").keys:
                table.tap("Apply")
                assert table.timeline.lines[at] != game.lines[at]
                seconds.append(sum(table.seconds[-2:]))
    return {"seconds": seconds}


JOBS = {
    "mandala": lambda table: timed_games(table, "mandala"),
    "lotus": lambda table: timed_games(table, "lotus"),
    "fifty": fifty_games,
    "history": history_screens,
    "amend": amendments,
}

job, folder, width, height = sys.argv[1:]
skipped, real_clock = [0.0], time.monotonic
time.monotonic = lambda: real_clock() + skipped[0]
Loop.run = lambda loop, step: print(
    json.dumps(JOBS[job](Timed(loop, step, (int(width), int(height)))))
)
sys.exit(main(["run", "--data-dir", folder, "--size", f"{width}x{height}"]))
