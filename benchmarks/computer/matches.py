"""`make matches`: how often each level wins. It fails if a level wins less often than it must.

The first player of a match takes each seat in turn, and the other fills the rest. A shared win
counts as a part of one.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean

from tests.lotus.computer_games import NO_WILDS, RULE_SETS, SENSIBLE, played_game

# Each match's players, its number of seats, and the least share of wins. None is only reported.
MATCHES = [
    ("strong", SENSIBLE, 2, 0.7),
    ("strong", NO_WILDS, 2, 0.7),
    ("strong", "normal", 2, 0.6),
    ("normal", "easy", 2, 0.6),
    ("normal", SENSIBLE, 2, None),
    ("easy", SENSIBLE, 2, None),
    ("strong", SENSIBLE, 3, None),
    ("strong", SENSIBLE, 4, None),
]


def share_of_win(rule_set, player, other, seats, seed, number):
    """Play one game of a match, and return what the first player won of it."""
    seat = number % seats
    players = [player if each == seat else other for each in range(seats)]
    winners = played_game(rule_set, players, f"match {seed} {number}").standing.winners
    return (seat in winners) / len(winners)


def main():
    parser = argparse.ArgumentParser(prog="make matches", description=__doc__)
    parser.add_argument("--rules", choices=RULE_SETS, nargs="+", default=RULE_SETS)
    parser.add_argument("--games", type=int, default=400, help="in a match that has a limit")
    parser.add_argument("--reported", type=int, default=120, help="games in each of the others")
    parser.add_argument("--seed", type=int, default=1, help="tuning never uses these games")
    args, missed = parser.parse_args(), False
    with ProcessPoolExecutor() as pool:
        for rule_set in args.rules:
            for player, other, seats, least in MATCHES:
                games = args.games if least else args.reported
                play = partial(share_of_win, rule_set, player, other, seats, args.seed)
                won = fmean(pool.map(play, range(games), chunksize=4))
                error = 2 * sqrt(won * (1 - won) / games)
                verdict = f"{'ok' if won >= least else 'MISSED'}: {least:.0%}" if least else ""
                missed = missed or verdict.startswith("MISSED")
                match = f"{rule_set}, {seats} players: {player} against {other}"
                print(f"{match:<66}{won:6.1%} ±{error:.0%} of {games}  {verdict}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
