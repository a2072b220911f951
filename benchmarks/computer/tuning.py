"""`make tune`: learn the evaluation's weights by self-play, starting from none.

Each round plays some games with the weights so far, and then moves the weights towards the margins
that followed each position, which is temporal-difference learning. Last, it fits the numbers that
turn a margin into a chance of winning. The same seed gives the same weights.
"""

import argparse
import json
import random
from collections import Counter, defaultdict, deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt

from benchmarks.computer.self_play import DEVICE, PERSON, games_of_equals, self_play
from companion.engine.rulesets import shipped
from companion.games.lotus.computer import chances
from companion.games.lotus.computer.evaluation import (
    POINT,
    Evaluation,
    hand_features,
    margin,
    public_features,
    read_weights,
    weights_file,
)
from tests.lotus.computer_games import LOTUS, RULE_SETS

TABLES = [
    *[(DEVICE, PERSON), (PERSON, DEVICE)] * 3,
    (DEVICE, DEVICE),
    (DEVICE, DEVICE),
    (PERSON, PERSON),
    (DEVICE, PERSON, PERSON),
    (PERSON, DEVICE, DEVICE),
    (PERSON, PERSON, DEVICE, PERSON),
]
GAMES_A_ROUND = 100
ROUNDS_REMEMBERED = 8
LAMBDA = 0.75  # how much of a position's target is the outcome, and not the next estimate
STEP = 0.15 * POINT
GAMES_FOR_CHANCES = 200  # for each number of players, and each kind of player


def _as_seen(positions, final, seat, with_hand):
    """Return a game as one seat saw it: each margin with its features, and the last margin."""
    seen = []
    for state, known in positions:
        features = Counter(hand_features(state, seat, known[seat]) if with_hand else ())
        for each in range(len(known)):
            for feature in public_features(state, each):
                features[feature] += 1 if each == seat else -1 / (len(known) - 1)
        seen.append((_scored(state, seat), list(features.items())))
    return seen, _scored(final, seat)


def _scored(state, seat):
    return margin(state, [player.score * POINT for player in state.players], seat)


class Learner:
    """Weights that are learnt by gradient descent, in smaller steps the more they were moved."""

    def __init__(self):
        self._weights = defaultdict(float)
        self._moved = defaultdict(lambda: (10.0 * POINT) ** 2)

    @property
    def weights(self):
        return {name: round(weight) for name, weight in self._weights.items() if round(weight)}

    def learn(self, seen, target):
        """Go back through one view of a game from its last margin, `target`."""
        weights, moved = self._weights, self._moved
        for scored, features in reversed(seen):
            estimate = scored
            for feature, amount in features:
                estimate += weights[feature] * amount
            for feature, amount in features:
                slope = (target - estimate) * amount
                moved[feature] += slope * slope
                weights[feature] += STEP * slope / sqrt(moved[feature])
            target = LAMBDA * target + (1 - LAMBDA) * estimate


def learnt_weights(rule_set, rounds, rng):
    learner, views = Learner(), deque(maxlen=ROUNDS_REMEMBERED)
    for number in range(rounds):
        weights, noise = learner.weights, POINT * max(0.3, 2 / (1 + number))
        views.append([])
        for _ in range(GAMES_A_ROUND):
            players = rng.choice(TABLES)
            game = self_play(rule_set, players, weights, noise, rng)
            views[-1].append(_as_seen(*game, rng.randrange(len(players)), with_hand=False))
            devices = (seat for seat, player in enumerate(players) if player == DEVICE)
            views[-1] += [_as_seen(*game, seat, with_hand=True) for seat in devices]
        remembered = [view for of_round in views for view in of_round]
        for view in rng.sample(remembered, len(remembered)):
            learner.learn(*view)
        print(f"{rule_set}: round {number + 1} of {rounds}", flush=True)
    return learner.weights


def fitted_doubt(rule_set, seats, weights, rng):
    """Return the doubt with which the chances in some games came nearest to their results."""
    evaluation = Evaluation(weights)
    games = games_of_equals(rule_set, seats, weights, GAMES_FOR_CHANCES, rng)
    cases = [
        (evaluation.worths(chances.as_people(state)), chances.rounds_left(state), winners)
        for _, states, winners in games
        for state in states[::-5]
    ]

    def squared_error(doubt):
        total = 0
        for worths, rounds, winners in cases:
            shares = chances.shares(worths, rounds, doubt)
            total += sum((s - (at in winners) / len(winners)) ** 2 for at, s in enumerate(shares))
        return total

    return min(range(2 * POINT, 7 * POINT, 20), key=squared_error)


def tune(rule_set, rounds, seed):
    path = weights_file(shipped(LOTUS, rule_set).switches)
    rng = random.Random(f"tuning {seed}")
    weights = learnt_weights(rule_set, rounds, rng) if rounds else {**read_weights(path)}
    rng = random.Random(f"tuning chances {seed}")
    for seats in (2, 3, 4):
        weights[chances.doubt_name(seats)] = fitted_doubt(rule_set, seats, weights, rng)
    path.write_text(json.dumps(weights, indent=0, sort_keys=True) + "\n")
    print(f"Wrote {len(weights)} weights to {path}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Tune the computer player of Lotus.")
    parser.add_argument("--rules", choices=RULE_SETS, nargs="+", default=RULE_SETS)
    parser.add_argument("--rounds", type=int, default=24, help="with 0, fit only the chances")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(tune, rounds=args.rounds, seed=args.seed), args.rules))
