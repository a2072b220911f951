"""Reference games under other names. Their printed numbers and token values are made up."""

from msgspec.structs import replace

from companion.games import new_timeline
from tests.games import reference

LOTUS_3P = "lotus-three-powers-03.txt"
LOTUS_4P = "lotus-four-powers-03.txt"
MANDALA = "mandala-24-stacks-03.txt"


def renamed(record, names, **changes):
    game = reference(record)
    setup = replace(game.setup, players=tuple(names[: len(game.names)]), **changes)
    return new_timeline(setup).plus(game.lines)


def until(game, test, after=0):
    """The game up to the first table, from move `after` on, that passes the test."""
    return game.first(
        next(n for n in range(after, len(game.steps) + 1) if test(game.state_after(n)))
    )
