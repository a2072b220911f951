"""`make chances`: how often players win who were given about 30, 50 or 70%, in fresh games.

It fails if they win more than five points more or less often than they were told.
"""

import argparse
import random
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from benchmarks.computer.self_play import games_of_equals
from companion.engine.rulesets import shipped
from companion.games.lotus.computer.evaluation import read_weights, weights_file
from tests.lotus.computer_games import LOTUS, RULE_SETS

BANDS = 0.3, 0.5, 0.7  # each takes the chances within `WIDTH` of it
WIDTH = ALLOWED = 0.05


def given_and_won(rule_set, seed, number):
    """Play a game of each kind. Return each chance that fell in a band, with the share won."""
    weights = read_weights(weights_file(shipped(LOTUS, rule_set).switches))
    rng, seats = random.Random(f"fresh {seed} {number}"), 2 + number % 3
    return [
        (kind, seats, band, chance, (seat in winners) / len(winners))
        for kind, states, winners in games_of_equals(rule_set, seats, weights, 1, rng)
        for state in states
        for seat, chance in enumerate(LOTUS.computer.chances(state))
        for band in BANDS
        if abs(chance - band) <= WIDTH
    ]


def main():
    parser = argparse.ArgumentParser(prog="make chances", description=__doc__)
    parser.add_argument("--rules", choices=RULE_SETS, nargs="+", default=RULE_SETS)
    parser.add_argument("--games", type=int, default=450, help="of each kind of player")
    parser.add_argument("--seed", type=int, default=2, help="tuning never uses these games")
    args, missed = parser.parse_args(), False
    for rule_set in args.rules:
        groups = defaultdict(lambda: defaultdict(list))
        with ProcessPoolExecutor() as pool:
            for cases in pool.map(partial(given_and_won, rule_set, args.seed), range(args.games)):
                for kind, seats, band, chance, won in cases:
                    for group in (f"{kind} players", f"{seats} seats"):
                        groups[group][band].append((chance, won))
        for group, bands in sorted(groups.items()):
            means = [tuple(map(fmean, zip(*bands[band], strict=True))) for band in BANDS]
            off = any(abs(given - won) > ALLOWED for given, won in means)
            missed = missed or off
            figures = ", ".join(f"given {given:.0%} won {won:.1%}" for given, won in means)
            print(f"{rule_set}, {group:<18}{figures}  {'MISSED' if off else 'ok'}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
