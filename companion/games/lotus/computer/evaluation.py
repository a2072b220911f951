"""What a table is worth to each seat: its score, and a weight for each feature of its position.

A feature is a few words, such as "control, next, missing 2, lead 1". `make tune` learns the
weights by self-play. They are whole numbers, so that every machine adds them up alike.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec

from companion.games.lotus.scoring import TEAMS
from companion.games.lotus.state import (
    ACTIONS,
    CARDS,
    ELDER_STRENGTH,
    FLOWERS,
    SIZES,
    DeckCard,
    Flower,
    State,
)
from companion.games.lotus.switches import Switches

POINT = 100  # what a point of score weighs
Hand = tuple[tuple[str, ...], ...]  # the kinds of card that are held of each flower
_FAR = 5  # flowers that lack more petals than this are all alike
_THREE_POWERS = Path(__file__).with_name("three-powers.json")
_FOUR_POWERS = Path(__file__).with_name("four-powers.json")


def hand_of(cards: Iterable[DeckCard]) -> Hand:
    """Sort cards by flower, which also forgets the order in which they were drawn."""
    held = sorted(cards)
    return tuple(tuple(kind for at, kind in held if at == flower) for flower in range(len(FLOWERS)))


def weights_file(switches: Switches) -> Path:
    """Return the weights for a rule set. House rules take those that pay for a flower alike."""
    return _THREE_POWERS if switches.petal_points else _FOUR_POWERS


@cache
def read_weights(path: Path) -> Mapping[str, int]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, int])


def shortest_deck(state: State) -> int:
    return min([player.deck for player in state.players])


def _stage(state: State) -> str:
    """Say how near the end is."""
    if state.turns.last is not None:
        return "last round"
    deck = shortest_deck(state)
    return "ending" if deck <= 3 else "late" if deck <= 8 else "early"


def _tempo(state: State, seat: int) -> str:
    """Say how soon a seat acts."""
    turns = state.turns
    wait = (seat - turns.now) % turns.seats
    if turns.last is not None and turns.now + wait > turns.last:
        return "done"
    if wait:
        return "next" if wait == 1 else "later"
    return "to move" if state.actions == ACTIONS else "moving"


def _roles(state: State) -> tuple[str, ...]:
    """Say of each seat how soon it acts, and whether it can use wildflowers."""
    return tuple(
        _tempo(state, seat) + ("" if player.is_computer or not state.wildflowers else " wild")
        for seat, player in enumerate(state.players)
    )


def _leads(flower: Flower, seats: int) -> list[int]:
    """Return by how much each seat leads the strongest of the others, or trails if negative."""
    strengths = flower.strengths(seats)
    *_, second, first = sorted(strengths)
    return [own - (second if own == first else first) for own in strengths]


def _within(number: int, least: int, most: int) -> int:
    return max(least, min(number, most))


def _flower_features(
    at: int, flower: Flower, roles: Sequence[str], stage: str
) -> Iterator[tuple[int, str]]:
    """Yield what everyone can see of the prospects on a flower, each with its seat."""
    if not flower.petals:
        return
    missing = min(SIZES[at] - len(flower.petals), _FAR)
    for seat, whole_lead in enumerate(_leads(flower, len(roles))):
        lead = _within(whole_lead, -3, 3)
        yield seat, f"control, {roles[seat]}, missing {missing}, lead {lead}"
        yield seat, f"picking, {roles[seat]}, {FLOWERS[at]}, missing {missing}"
        if stage != "early" and lead >= 0:
            yield seat, f"unfinished, {stage}, petals {len(flower.petals)}, lead {min(lead, 2)}"
        if figures := flower.guardians.count(seat) + ELDER_STRENGTH * flower.elders.count(seat):
            yield seat, f"figures {min(figures, 3)}, lead {lead}"


def _seat_features(state: State, seat: int, role: str, stage: str) -> Iterator[str]:
    """Yield what everyone can see of a seat, apart from the flowers."""
    player, rounds = state.players[seat], shortest_deck(state) // 5
    yield f"{role}, {stage}"
    for power in player.powers:
        yield f"{power}, decks {rounds}"
    if not player.is_computer:
        yield f"wildflowers {state.wildflowers // 5}, decks {rounds}"


def _held_features(
    at: int, flower: Flower, kinds: tuple[str, ...], seat: int, seats: int, tempo: str
) -> Iterator[str]:
    """Yield what only a seat knows of a flower: what its cards could do there."""
    missing, symbols = SIZES[at] - len(flower.petals), sum(map(CARDS.index, kinds))
    lead = _within(_leads(flower, seats)[seat] + symbols, -1, 2)
    yield f"holds {min(len(kinds), 3)}, {tempo}, missing {min(missing, _FAR)}, lead {lead}"
    if missing - len(kinds) <= 1:
        yield f"holds {'enough' if len(kinds) >= missing else 'one short'}, {tempo}, {FLOWERS[at]}"
    if "double" in kinds:
        yield f"holds a double, {tempo}"


def public_features(state: State, seat: int) -> list[str]:
    """Return the features that `Evaluation.worths` weighs for a seat."""
    roles, stage = _roles(state), _stage(state)
    features = list(_seat_features(state, seat, roles[seat], stage))
    for at, flower in enumerate(state.garden):
        on_flower = _flower_features(at, flower, roles, stage)
        features += [feature for whose, feature in on_flower if whose == seat]
    return features


def hand_features(state: State, seat: int, hand: Hand) -> list[str]:
    """Return the features that `Evaluation.hand_worth` weighs."""
    seats, tempo = len(state.players), _tempo(state, seat)
    return [
        feature
        for at, flower in enumerate(state.garden)
        for feature in _held_features(at, flower, hand[at], seat, seats, tempo)
    ]


def margin(state: State, worths: Sequence[int], seat: int) -> int:
    """Return by how much a seat is ahead of the average rival, or its team of the other."""
    if state.mode == "teams":
        ours = next(sum(worths[each] for each in team) for team in TEAMS if seat in team)
        return ours - (sum(worths) - ours)
    return worths[seat] - (sum(worths) - worths[seat]) // (len(worths) - 1)


class Evaluation:
    """Adds up weights. An action changes few flowers, so it remembers what each was worth."""

    def __init__(self, weights: Mapping[str, int]) -> None:
        self._weights = weights
        self._flower_worths = cache(self._weigh_flower)
        self._held_worth = cache(self._weigh_held)

    def worths(self, state: State) -> list[int]:
        """Return each seat's score with its prospects, from what everyone can see."""
        worths = [player.score * POINT for player in state.players]
        if state.finished:
            return worths
        roles, stage = _roles(state), _stage(state)
        flowers = [self._flower_worths(at, f, roles, stage) for at, f in enumerate(state.garden)]
        for seat, on_flowers in enumerate(zip(*flowers, strict=True)):
            own = self._weigh(_seat_features(state, seat, roles[seat], stage))
            worths[seat] += own + sum(on_flowers)
        return worths

    def hand_worth(self, state: State, seat: int, hand: Hand) -> int:
        """Return what its cards add to a seat's prospects."""
        if state.finished:
            return 0
        seats, tempo, worth = len(state.players), _tempo(state, seat), 0
        for at, flower in enumerate(state.garden):
            worth += self._held_worth(at, flower, hand[at], seat, seats, tempo)
        return worth

    def _weigh(self, features: Iterable[str]) -> int:
        return sum([self._weights.get(feature, 0) for feature in features])

    def _weigh_flower(
        self, at: int, flower: Flower, roles: tuple[str, ...], stage: str
    ) -> list[int]:
        worths = [0] * len(roles)
        for seat, feature in _flower_features(at, flower, roles, stage):
            worths[seat] += self._weights.get(feature, 0)
        return worths

    def _weigh_held(
        self, at: int, flower: Flower, kinds: tuple[str, ...], seat: int, seats: int, tempo: str
    ) -> int:
        return self._weigh(_held_features(at, flower, kinds, seat, seats, tempo))
