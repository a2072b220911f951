"""Whole games of Lotus between the device's levels and the sensible player."""

import random

from msgspec.structs import replace

from companion.engine.rulesets import shipped
from companion.engine.setup import Computer, Setup
from companion.engine.timeline import Line, Timeline
from companion.games import GAMES
from companion.games.lotus import moves
from tests.lotus.sensible import TOKENS, Cards, sensible_move

LOTUS = GAMES["lotus"]
RULE_SETS = tuple(LOTUS.rule_sets.boxes)
SENSIBLE, NO_WILDS = "sensible", "sensible, no wildflowers"
_NAMES = "Ana", "Ben", "Cai", "Dee"


def new_game(rule_set, players, rng, mode=""):
    """`players` has a level, or else any other word, for each seat. All may be the device's."""
    computers = tuple(
        Computer(seat, player, rng.randrange(10**9))
        for seat, player in enumerate(players)
        if player in LOTUS.computer.levels
    )
    setup = Setup("lotus", shipped(LOTUS, rule_set), _NAMES[: len(players)], mode, (), computers)
    return Timeline(LOTUS, setup, LOTUS.rules.start(setup))


def played_game(rule_set, players, seed, mode="", choose=LOTUS.computer.choose):
    """Play to the end. Every seat's tokens are worth the same made-up points."""
    rng = random.Random(seed)
    timeline = new_game(rule_set, players, rng, mode)
    cards = Cards(timeline.state, rng)
    while not timeline.standing.finished:
        if computer := timeline.computer_to_act:
            chosen = [_with_tokens(move, rng) for move in choose(timeline, computer)]
        else:
            wildflowers = players[timeline.standing.due_seats[0]] != NO_WILDS
            chosen = [sensible_move(timeline.state, cards, rng, wildflowers)]
        for move in chosen:
            before, timeline = timeline.state, timeline.plus([Line(move)])
            cards.follow(before, move, timeline.state)
    return timeline


def _with_tokens(move, rng):
    priced = isinstance(move, moves.Reward) and move.points is not None
    return replace(move, points=rng.choice(TOKENS)) if priced else move
