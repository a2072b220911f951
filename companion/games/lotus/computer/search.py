"""Trying out a turn. Every move goes through the real rules, which refuse the illegal ones."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations

from msgspec import Struct

from companion.engine.moves import SeatMove
from companion.games.lotus import moves, rules, scoring
from companion.games.lotus.actions import PLAY_LIMIT
from companion.games.lotus.computer.evaluation import POINT, Evaluation, Hand, margin
from companion.games.lotus.entry import queries
from companion.games.lotus.state import TOKEN, State

_WIN = 3 * POINT  # beside the margin, so that a sure win is preferred to a likely larger lead


def _rewards(state: State, seat: int) -> list[moves.Reward]:
    """Return the rewards that a seat could take. Tokens are taken to have their usual worth."""
    powers = state.powers_on_offer(seat)
    if state.switches.reward == "token-or-power":
        return [moves.Reward(seat, power) for power in (None, *powers)]
    return [moves.Reward(seat, power, TOKEN) for power in powers or (None,)]


def _answer(state: State, evaluation: Evaluation, first: int) -> SeatMove | None:
    """Return the best reward if one is due, or else any draw that is due, from the deck."""
    if not state.rewards:
        return next(iter(queries.draws(state)), None)
    seat = first if first in state.rewards else state.rewards[0]

    def merit(reward: moves.Reward) -> int:
        return evaluation.worths(rules.apply(state, reward)[0])[seat]

    return max(_rewards(state, seat), key=merit)


class Position:
    """A table on which an action is due, or the game is over. It remembers where actions lead."""

    def __init__(self, state: State, evaluation: Evaluation, mover: int) -> None:
        """Play any rewards and the draw that are due on a table, the `mover`'s first."""
        self.answers: tuple[SeatMove, ...] = ()
        while answer := _answer(state, evaluation, mover):
            state = rules.apply(state, answer)[0]
            self.answers += (answer,)
        self.state, self.worths = state, evaluation.worths(state)
        self._evaluation = evaluation
        self._next: dict[SeatMove, Position | None] = {}

    def after(self, move: SeatMove) -> "Position | None":
        """Return where an action leads, or None if the rules refuse it."""
        if move not in self._next:
            state = queries.after(self.state, move)
            self._next[move] = Position(state, self._evaluation, move.seat) if state else None
        return self._next[move]

    @property
    def tried(self) -> int:
        """The number of positions that have been reached from this one."""
        return sum(1 + position.tried for position in self._next.values() if position)

    @cached_property
    def actions_without_cards(self) -> list[SeatMove]:
        """Every move of a figure, and every petal to pluck."""
        state, actions = self.state, list[SeatMove]()
        for at, flower in enumerate(state.garden):
            if flower.petals:
                actions += dict.fromkeys(queries.figures(state, at))
            if "pluck" in state.player.powers:
                petals = dict.fromkeys(flower.petals)
                actions += [moves.Pluck(state.turns.seat, at, petal) for petal in petals]
        return actions

    def worth_to(self, seat: int, hand: Hand) -> int:
        """Return the margin that a seat can expect at the end, if it holds these cards."""
        worth = margin(self.state, self.worths, seat)
        if self.state.finished:
            return worth + (_WIN if seat in scoring.standing(self.state).winners else -_WIN)
        return worth + self._evaluation.hand_worth(self.state, seat, hand)


class Plan(Struct, frozen=True):
    """A turn as far as it has been tried. `hand` has only the cards that were there before it."""

    position: Position
    hand: Hand
    must_lay: bool  # no card has been laid yet, and the turn may not end so
    moves: tuple[SeatMove, ...] = ()  # with everyone's rewards
    worth: int = 0
    ended: bool = False


@cache
def _parts(kinds: tuple[str, ...], most: int) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Return each way to take up to `most` of one flower's cards, with the cards that it leaves."""
    parts = {}
    for count in range(1, most + 1):
        for places in combinations(range(len(kinds)), count):
            left = tuple(kind for at, kind in enumerate(kinds) if at not in places)
            parts[tuple(kinds[at] for at in places)] = left
    return list(parts.items())


def _plays(state: State, hand: Hand) -> Iterator[tuple[SeatMove, Hand]]:
    """Yield every play from a hand, with what is left of the hand."""
    for at, kinds in enumerate(hand):
        if kinds:
            most = len(kinds) if "growth" in state.player.powers else PLAY_LIMIT
            for laid, left in _parts(kinds, min(most, state.petals_missing(at))):
                yield moves.Play(state.turns.seat, at, laid), (*hand[:at], left, *hand[at + 1 :])


def _exchanges(state: State, hand: Hand) -> Iterator[tuple[SeatMove, Hand]]:
    """Yield the exchange of each flower's singles, with what is left of the hand."""
    for at, kinds in enumerate(hand):
        for given, left in _parts(kinds, PLAY_LIMIT):
            if state.player.deck and set(given) == {"single"}:
                move = moves.Exchange(state.turns.seat, len(given), tuple((at, k) for k in given))
                yield move, (*hand[:at], left, *hand[at + 1 :])


def _actions(plan: Plan) -> list[tuple[SeatMove, Hand]]:
    """Return the actions to try next, each with the hand that it leaves.

    An exchange comes only last, so that no choice depends on the cards that it brings.
    """
    state, hand = plan.position.state, plan.hand
    actions = list(_plays(state, hand))
    if actions and plan.must_lay and state.actions == 1:
        return actions
    actions += [(move, hand) for move in plan.position.actions_without_cards]
    if state.actions == 1:
        actions += _exchanges(state, hand)
    if state.actions == 1 or not actions:
        actions.append((moves.Pass(state.turns.seat), hand))
    return actions


def one_action_on(plan: Plan) -> list[Plan]:
    """Return a plan for each legal action that could come next."""
    plans, ended = [], plan.position.state.actions == 1
    for move, hand in _actions(plan):
        if position := plan.position.after(move):
            must_lay = plan.must_lay and not isinstance(move, moves.Play)
            played = (*plan.moves, move, *position.answers)
            worth = position.worth_to(move.seat, hand)
            plans.append(Plan(position, hand, must_lay, played, worth, ended))
    return plans


def likely_turn(position: Position, hand: Hand) -> Plan:
    """Return the turn of a player who holds these cards, and takes the best action twice."""
    plan = Plan(position, hand, must_lay=False)
    while not plan.ended:
        plan = max(one_action_on(plan), key=lambda each: each.worth)
    return plan
