"""Games with chosen results, for tests of history and statistics."""

from companion.record import Record
from tests.games import then, typed


def ended(scores, rules="four-powers", mode="", winter=0):
    """A finished game in which each named player has these points."""
    game = typed(rules, players=list(scores), mode=mode)
    points = [*scores.values(), *[winter] * (mode == "solo")]
    game = then(game, ";".join(f"adjust {seat} {n:+d}" for seat, n in enumerate(points, 1) if n))
    game = then(game, "set end yes")
    while not game.standing.finished:
        gap = game.gap
        game = then(game, gap.notate() if gap else f"{game.standing.due_seats[0] + 1} objective 0")
    return game


def save(store, scores, *args, **kwargs):
    return store.games.add(Record(ended(scores, *args, **kwargs)))


def save_abandoned(store, *names):
    game = typed("four-powers", "adjust 1 +99", players=names)
    return store.games.add(Record(game, abandoned=True))
