"""The deck of a seat that the device plays.

Records are replayed through these functions, so what they return must never change.
"""

from collections.abc import Sequence
from hashlib import sha256
from itertools import cycle

from companion.engine.setup import Setup
from companion.games.lotus.state import FLOWERS, DeckCard
from companion.games.lotus.switches import Switches


def make_up(setup: Setup) -> list[DeckCard]:
    """Return the cards of one deck, in order of flower.

    A short deck leaves out a single of each flower in turn, and doubles only after all of those.
    """
    switches: Switches = setup.rules.switches
    counts = {"single": list(switches.singles), "double": list(switches.doubles)}
    too_many = sum(map(sum, counts.values())) - switches.deck_size(len(setup.players))
    for of_kind in counts.values():
        flowers = cycle(range(len(FLOWERS)))
        while too_many > 0 and any(of_kind):
            if of_kind[flower := next(flowers)]:
                of_kind[flower] -= 1
                too_many -= 1
    return [
        (flower, kind)
        for flower in range(len(FLOWERS))
        for kind, of_kind in counts.items()
        for _ in range(of_kind[flower])
    ]


def lot(*words: object) -> int:
    """Return a 64-bit number that looks random, but follows from these words on every machine."""
    return int.from_bytes(sha256(" ".join(map(str, words)).encode()).digest()[:8], "big")


def shuffled(cards: Sequence[DeckCard], seed: int) -> tuple[DeckCard, ...]:
    """Shuffle cards by drawing a lot for each place. Python's own shuffle may change."""
    return tuple(cards[at] for at in sorted(range(len(cards)), key=lambda at: lot(seed, at)))
