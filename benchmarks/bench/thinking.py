"""How long the strong computer player takes for a turn, and for how long it keeps the loop."""

from statistics import quantiles
from time import perf_counter

from tests.lotus.computer_games import LOTUS, RULE_SETS, SENSIBLE, played_game

_GAMES = 4  # for each rule set and each number of players


def figures():
    turns, moments = [], []

    def timed(timeline, computer):
        began = last = perf_counter()
        for moves in LOTUS.computer.think(timeline, computer):
            moments.append(perf_counter() - last)
            last = perf_counter()
            if moves and timeline.standing.due == "action":  # a reward alone takes no thought
                turns.append(last - began)
        return moves

    for rule_set in RULE_SETS:
        for seats in (2, 3, 4):
            for game in range(_GAMES):
                players = ["strong" if seat == game % seats else SENSIBLE for seat in range(seats)]
                played_game(rule_set, players, f"thinking {game}", choose=timed)
    words = (
        f"{len(turns)} turns, the slowest {max(turns) * 1000:.0f} ms\n"
        f"it keeps the loop for {quantiles(moments, n=100)[-1] * 1000:.1f} ms at a time at p99"
    )
    yield "think_ms", quantiles(turns, n=20)[-1] * 1000, words
