"""Prints what a tracked take costs, over whole simulated games: `python -m tests.board.taps`."""

from itertools import product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from tests.board.player import journey
from tests.buttons import by_buttons
from tests.driver import Table

WAYS = {  # by buttons, always the most stones, and how many games
    "taps, any legal take": (False, False, 20),
    "taps, always the most stones": (False, True, 20),
    "presses, any legal take": (True, False, 4),
}

if __name__ == "__main__":
    for rules, (way, (buttons, greedy, games)) in product(("24-stacks", "25-stacks"), WAYS.items()):
        with TemporaryDirectory() as folder, Table(Path(folder)) as table:
            choose = by_buttons(table) if buttons else table.tap
            costs = [
                n for seed in range(games) for n in journey(table, rules, seed, choose, greedy)
            ]
        print(f"{rules}: {mean(costs):.2f} {way} ({len(costs)} takes)")
