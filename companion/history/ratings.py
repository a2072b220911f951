"""Ratings, by openskill's Bradley-Terry model with full pairing. Everyone starts at 1000."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt
from typing import Any

from msgspec import Struct

from companion.formats import signed
from companion.messages import Phrase, msg
from companion.storage.checkpoints import Placing

FIRST_RATING = 1000
FEW_GAMES = 10  # a rating from fewer games is provisional
# Half the usual sigma: board games hold luck, so one result should move a rating less.
# Saved checkpoints depend on these, so a change needs a new `checkpoints.MODEL`.
_MU, _SIGMA, _POINTS_PER_MU = 25.0, 25 / 6, 20


class Skill(Struct, frozen=True, array_like=True):
    """The model's estimate of a player's skill, its uncertainty, and the games behind it."""

    mu: float = _MU
    sigma: float = _SIGMA
    games: int = 0

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + _POINTS_PER_MU * (self.mu - _MU))

    @property
    def provisional(self) -> bool:
        return self.games < FEW_GAMES

    def in_words(self, gained: int) -> Phrase:
        """Word the rating with what it has just gained, as "rating 1023 (+12)"."""
        rating, change = self.rating, signed(gained)
        if self.provisional:
            return msg("provisional rating {rating} ({change})", rating=rating, change=change)
        return msg("rating {rating} ({change})", rating=rating, change=change)


@cache
def model() -> Any:
    """Return the rating model. Its library is slow to load, so that waits until it is needed."""
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(mu=_MU, sigma=_SIGMA, gamma=_gamma)


def _gamma(spread: float, sides: int, _mu: float, variance: float, *_: object) -> float:
    """Return how fast one comparison shrinks a side's uncertainty.

    This is openskill's own rule, divided by the number of opposing sides as the change in skill
    is. Otherwise a big table would settle a rating that it had hardly moved.
    """
    return sqrt(variance) / spread / (sides - 1)


def _filled_up(side: list[Skill], size: int) -> list[Skill]:
    """Return a side with stand-ins of its own average skill, so that it has `size` members.

    The model adds up a side's skills, so it would expect a bigger side to win, and pay it less
    for first place than a lone player for second.
    """
    if len(side) == size:
        return side
    mu = sum(each.mu for each in side) / len(side)
    variance = sum(each.sigma**2 for each in side) / len(side)
    return side + [Skill(mu, sqrt(variance))] * (size - len(side))


def after(placings: Sequence[Placing], skills: Mapping[int, Skill]) -> dict[int, Skill]:
    """Return the players' skills after a game. A guest counts as a newcomer, and is forgotten.

    Each side is compared with every other, and moves by the mean of those comparisons, so a big
    table pays no more than a duel. A game with one side or with no winner says nothing of who is
    better, so it changes none.
    """
    by_side: dict[int, list[Placing]] = {}
    for each in placings:
        by_side.setdefault(each.seat if each.team is None else each.team, []).append(each)
    sides = list(by_side.values())
    ranks = [min(each.rank for each in side) for side in sides]
    if len(ranks) < 2 or 1 not in ranks:
        return {}
    rater, newcomer = model(), Skill()
    size, opponents = max(map(len, sides)), len(sides) - 1
    before = [
        _filled_up([skills.get(each.player or 0, newcomer) for each in side], size)
        for side in sides
    ]
    teams = [[rater.rating(skill.mu, skill.sigma) for skill in side] for side in before]
    changed = {}
    for side, was, now in zip(sides, before, rater.rate(teams, ranks=ranks), strict=True):
        for each, old, new in zip(side, was, now, strict=False):  # the stand-ins are left over
            if each.player:
                mu = old.mu + (new.mu - old.mu) / opponents
                changed[each.player] = Skill(mu, new.sigma, old.games + 1)
    return changed
