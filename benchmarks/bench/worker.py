"""Taps through the real `companion run`, in a process of its own, and prints timings as JSON.

python -m benchmarks.bench.worker JOB FOLDER WIDTH HEIGHT [OPTIONS OF RUN]
"""

import json
import sys
import time
from functools import partial
from itertools import cycle, islice

from benchmarks.bench import clocks, processes
from benchmarks.bench.timed import Arriving, Hurried, Timed, skipping_clock
from companion.cli.main import main
from companion.games.lotus.moves import Play
from companion.games.mandala.moves import Take
from display.shell.loop import Loop
from tests.games import EXPECTED, reference


def in_turns(table, request, names, taps):
    """The baseline's taps come before, between and after the games, as a machine's pace drifts."""
    with processes.baseline(table.size) as ask:
        ours = clocks.sqlite_settings(table.store.database.connection)
        assert ask("settings") == ours, f"the baseline's SQLite settings are not {ours}"
        ask("taps", 100)  # until its log is being reused, as the product's is for most of its taps
        theirs = ask(request, taps)
        for name in names:
            table.play(name)
            theirs += ask(request, taps)
    return {"product": table.seconds, "baseline": theirs}


def taps(kind, table):
    return in_turns(table, "taps", [name for name in EXPECTED if name.startswith(kind)], 40)


def latencies(kind, table):
    """One four-player game under each set of rules."""
    names = [name for name in EXPECTED if name.startswith(kind) and name.endswith("03.txt")]
    return in_turns(table, "latencies", names, 50)


def fifty_games(table):
    """Every reference game, and round again to fifty."""
    for name in islice(cycle(EXPECTED), 50):
        table.play(name)
        table.seconds, table.names = [], []
    return clocks.peak_kb()


def history_screens(table):
    """Each is opened for the first time, so the time includes loading its code."""

    def first(prefix):
        return next(key for key in table.keys if key.startswith(prefix) and key != "Game filter")

    def choose_lotus():
        table.tap("Game filter", "Search").type("Lotus").tap("OK", "Lotus")

    for name in ("Leaderboard", "This year", "All time"):
        assert "Plays" in table.tap(name).text  # the table itself, and no sign of waiting
    table.tap("Ratings")
    choose_lotus()
    table.tap("Table", "Records", "Back", "History", "Next page", "Player filter", "Player: Ana")
    choose_lotus()
    table.tap("Next page").tap(first("Game "), "Story", "The race", "Points and time", "Back")
    table.tap("More", "BG Stats", "Back", "Back", "Deleted", "Back")
    table.tap("Players", "Player: Ana", "Game filter", "Mandala Stones", "Merge")
    return list(zip(table.names, table.seconds, strict=True))


def _amended(table, game):
    """Changes the earliest take or play that all later moves survive, so that all are replayed."""
    table.open(game).tap("Log", "From the start")
    for at, move in enumerate(line.move for line in game.lines):
        if isinstance(move, Play):
            table.tap("Change", "Card 1", "Done")
        elif isinstance(move, Take):
            table.tap("Change", "Stone 1", "Red" if move.stones[0] != "red" else "Blue", "Done")
        if "Apply" in table.keys:
            assert table.tap("Apply").timeline.lines[at].move != move
            return f"move {at + 1} of {len(game.lines)}", sum(table.seconds[-2:])
        while "Later" not in table.keys:
            table.tap("Cancel")
        table.tap("Later")
    raise AssertionError("no move could be amended")


def amendments(table):
    games = {name: reference(name) for name in EXPECTED}
    amended = (
        (name, *_amended(table, game))
        for name, game in games.items()
        if len(game.names) == 4 and game.standing.finished
    )
    return [(f"{name}, {move}", seconds) for name, move, seconds in amended]


JOBS = {
    **{f"taps {kind}": (Timed, partial(taps, kind)) for kind in ("mandala", "lotus")},
    **{f"latencies {kind}": (Arriving, partial(latencies, kind)) for kind in ("mandala", "lotus")},
    "fifty": (Hurried, fifty_games),
    "history": (Timed, history_screens),
    "amend": (Timed, amendments),
}


def run(name, folder, width, height, *options):
    player, job = JOBS[name]

    def instead_of_waiting(loop, step):
        loop.app.ctx.device.start()
        print(json.dumps(job(player(loop, step, (int(width), int(height))))))

    time.monotonic, Loop.run = skipping_clock, instead_of_waiting
    return main(processes.run_words(folder, "--size", f"{width}x{height}", *options))


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
