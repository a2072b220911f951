"""Each player's chance of winning, from the evaluation and what everyone can see."""

from collections.abc import Sequence
from math import exp, sqrt

from msgspec.structs import replace

from companion.games.lotus import scoring
from companion.games.lotus.computer.evaluation import (
    Evaluation,
    read_weights,
    shortest_deck,
    weights_file,
)
from companion.games.lotus.computer.search import Position
from companion.games.lotus.state import State

_CARDS_A_ROUND = 3  # about as many as a player draws


def chances(state: State) -> tuple[float, ...]:
    """Return each seat's chance, or none with teams or Winter. A shared win is divided."""
    if state.mode:
        return ()
    weights, seats = read_weights(weights_file(state.switches)), len(state.players)
    position = Position(as_people(state), Evaluation(weights), state.turns.seat)
    if position.state.finished:
        winners = scoring.standing(position.state).winners
        return tuple(1 / len(winners) if seat in winners else 0 for seat in range(seats))
    return shares(position.worths, rounds_left(position.state), weights[doubt_name(seats)])


def as_people(state: State) -> State:
    """Take every seat for an equally good person, so that nobody is ahead before they play."""
    return replace(state, players=tuple(replace(each, cards=None) for each in state.players))


def doubt_name(seats: int) -> str:
    """Return the name under which the number for `shares` is kept with the weights."""
    return f"doubt a round, {seats} players"


def rounds_left(state: State) -> float:
    """Estimate how many more rounds will be played."""
    turns = state.turns
    if turns.left is not None:
        return turns.left / turns.seats
    return 1 + shortest_deck(state) / _CARDS_A_ROUND


def shares(worths: Sequence[int], rounds: float, per_round: int) -> tuple[float, ...]:
    """Turn worths into chances. A lead counts for less, the more rounds are still to come."""
    doubt, best = per_round * sqrt(rounds), max(worths)
    odds = [exp((worth - best) / doubt) for worth in worths]
    return tuple(each / sum(odds) for each in odds)
