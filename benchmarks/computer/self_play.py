"""Quick games in which every seat searches its turn with some weights, but not the replies."""

from msgspec.structs import replace

from companion.games.lotus import moves, rules, scoring
from companion.games.lotus.computer.evaluation import POINT, Evaluation, hand_of
from companion.games.lotus.computer.search import Plan, Position, one_action_on
from companion.games.lotus.state import without
from tests.lotus.computer_games import SENSIBLE, new_game, played_game
from tests.lotus.sensible import TOKENS, Cards, sensible_move

DEVICE, PERSON = "strong", "person"
FIRST_ACTIONS = 3


def self_play(rule_set, players, weights, noise, rng):
    """Return each position at which an action was due, and then the final state.

    A position is a state, and the cards that each seat held when it last acted. A seat that is
    not the device's uses wildflowers, as a person would. `noise` makes every seat try new things.
    """
    state = new_game(rule_set, players, rng).state
    cards, evaluation = Cards(state, rng), Evaluation(weights)
    known, positions, planned = [hand_of(())] * len(players), [], []
    while not state.finished:
        if state.rewards:
            move = Position(state, evaluation, state.turns.seat).answers[0]
            if move.points is not None:
                move = replace(move, points=rng.choice(TOKENS))
        elif not state.actions:
            move = sensible_move(state, cards, rng)
        else:
            positions.append((state, tuple(known)))
            held = _held(state, cards)
            planned = planned or _best_turn(state, hand_of(held), evaluation, noise, rng)
            move = planned.pop(0)
            gone = move.deck_cards if isinstance(move, moves.Play) else getattr(move, "cards", ())
            known[move.seat] = hand_of(without(held, gone))
        before, state = state, rules.apply(state, move)[0]
        cards.follow(before, move, state)
    return positions, state


def games_of_equals(rule_set, seats, weights, count, rng):
    """Yield the kind, states and winners of games in which all the players are of one kind."""
    for _ in range(count):
        for kind in (SENSIBLE, "normal"):
            timeline = played_game(rule_set, [kind] * seats, rng.random())
            states = [timeline.state_after(at) for at in range(len(timeline.steps))]
            due = [state for state in states if state.actions and not state.rewards]
            yield kind, due, timeline.standing.winners
        positions, final = self_play(rule_set, [PERSON] * seats, weights, POINT, rng)
        yield "searching", [state for state, _ in positions], scoring.standing(final).winners


def _held(state, cards):
    player = state.player
    if player.is_computer:
        return player.cards[: player.hand]
    return cards.hands[state.turns.seat] + cards.shown(state)


def _best_turn(state, hand, evaluation, noise, rng):
    """Return a turn's actions, as far as any reward, which may be taken otherwise than planned."""

    def judged(plan):
        return plan.worth + rng.uniform(-noise, noise)

    must_lay = state.turns.last is None and state.actions > 1
    start = Plan(Position(state, evaluation, state.turns.seat), hand, must_lay)
    firsts = sorted(one_action_on(start), key=judged, reverse=True)
    turns = [
        turn
        for first in firsts[:FIRST_ACTIONS]
        for turn in ([first] if first.ended else one_action_on(first))
    ]
    first, *later = max(turns, key=judged).moves
    return [first, later[0]] if later and later[0].kind == "action" else [first]
