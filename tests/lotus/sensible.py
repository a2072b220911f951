"""Simulated players who hold real hands and try to win. The decks' make-up and the tokens' values
are made up."""

import random

from companion.engine.timeline import Line
from companion.games import new_timeline
from companion.games.lotus import moves
from companion.games.lotus.entry import queries
from companion.games.lotus.state import SIZES

REWARD = 5  # what a reward is taken to be worth
TOKENS = [3, 5, 5, 7]


def _worth(state, seat):
    """Points and rewards in hand, and flowers controlled by how near they are, less the rivals'."""
    worth = [
        player.score + REWARD * (at in state.rewards) for at, player in enumerate(state.players)
    ]
    for flower, size in zip(state.garden, SIZES, strict=True):
        counts = [flower.strength(at) for at in range(len(worth))]
        near = (len(flower.petals) + 2) / (size + 2)
        for at in (leaders := flower.leaders(len(worth))):
            lead = min(2, counts[at] - sorted(counts)[-2])
            worth[at] += REWARD * near * (0.6 + 0.1 * lead) / len(leaders)
    return worth[seat] - (sum(worth) - worth[seat]) / (len(worth) - 1)


class Cards:
    """Cards are (flower, kind)."""

    def __init__(self, state, rng):
        kinds = ["single"] * 26 + ["double"] * 5
        decks = [
            rng.sample([(at % 5, kind) for at, kind in enumerate(kinds)], 31) for _ in state.players
        ]
        self.hands, self.decks = [deck[:4] for deck in decks], [deck[4:] for deck in decks]
        self.wild = rng.sample([(at % 5, "wild") for at in range(20)], 20)

    def shown(self, state):
        """The wildflowers that can be played straight from the display."""
        return self.wild[: state.display] if state.switches.wildflowers == "display" else []

    def plays(self, state, wildflowers):
        seat = state.turns.seat
        shown = self.shown(state) if wildflowers else []
        for flower in range(len(SIZES)):
            kinds = sorted(kind for at, kind in self.hands[seat] + shown if at == flower)
            for count in range(1, len(kinds) + 1):
                yield moves.Play(seat, flower, tuple(kinds[:count]))

    def follow(self, before, move, after):
        hand = self.hands[move.seat]
        if before.players[move.seat].is_computer:
            pass  # the state holds its cards
        elif isinstance(move, moves.Play):
            for card in move.deck_cards:
                (hand if card in hand else self.wild).remove(card)
        elif isinstance(move, moves.Exchange):
            for card in move.cards or hand[:1]:
                hand.remove(card)
                self.decks[move.seat].append(card)
        elif isinstance(move, moves.Draw):
            for card in self.wanted(before)[: move.wild]:
                self.wild.remove(card)
                hand.append(card)
        for player, held, deck in zip(after.players, self.hands, self.decks, strict=True):
            held += [deck.pop(0) for _ in range(player.hand - len(held))]

    def wanted(self, state):
        """The face-up wildflowers, those of flowers that are nearly complete first."""
        return sorted(self.wild[: state.display], key=lambda card: state.petals_missing(card[0]))


def sensible_move(state, cards, rng, wildflowers=True):
    if state.rewards:
        seat = state.rewards[0]
        powers = state.powers_on_offer(seat)
        if state.switches.reward == "points-and-power":
            return moves.Reward(seat, rng.choice(powers or [None]), rng.choice(TOKENS))
        early = powers and state.players[seat].deck > 12
        return moves.Reward(seat, rng.choice(powers) if early else None)
    seat = state.turns.seat
    if draws := queries.draws(state):
        useful = sum(state.petals_missing(flower) <= 2 for flower, _ in cards.wanted(state))
        wanted = min(useful, 2) if wildflowers else 0
        return min(draws, key=lambda draw: abs(draw.wild - wanted))
    ways = [*cards.plays(state, wildflowers), moves.Exchange(seat), moves.Pass(seat)]
    for flower in range(len(SIZES)):
        ways += [*queries.figures(state, flower), *queries.removals(state, flower, False).values()]

    def merit(move):
        after = queries.after(state, move)
        # Cards must be played for the game to end.
        keen = 0.25 * len(move.cards) if isinstance(move, moves.Play) else 0
        idle = 3 * isinstance(move, moves.Exchange) + 4 * isinstance(move, moves.Pass)
        idle += 1.2 * isinstance(move, moves.Pluck)
        return _worth(after, seat) + keen - idle + rng.random() / 10 if after else -999

    return max(ways, key=merit)


def sensible_game(setup, seed):
    rng, timeline = random.Random(seed), new_timeline(setup)
    cards = Cards(timeline.state, rng)
    while not timeline.standing.finished:
        before = timeline.state
        move = sensible_move(before, cards, rng)
        timeline = timeline.plus([Line(move)])
        cards.follow(before, move, timeline.state)
    return timeline
