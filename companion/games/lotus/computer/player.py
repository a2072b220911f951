"""How the device chooses its moves, from what a player in its seat could know."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import Thinking
from companion.engine.moves import Move, SeatMove
from companion.engine.setup import Computer
from companion.engine.timeline import Timeline
from companion.games.lotus import moves
from companion.games.lotus.computer.deck import lot, make_up, shuffled
from companion.games.lotus.computer.evaluation import (
    POINT,
    Evaluation,
    Hand,
    hand_of,
    read_weights,
    weights_file,
)
from companion.games.lotus.computer.search import Plan, Position, likely_turn, one_action_on
from companion.games.lotus.state import FLOWERS, WILDFLOWERS, DeckCard, State, without


class Level(Struct, frozen=True):
    """How hard the device tries. Its effort is counted in positions, and never in seconds."""

    first_actions: int  # how many of the best it follows to the end of the turn
    misjudges: int = 0  # the most by which it is wrong about an action, either way
    positions: int = 0  # it tries the replies to turn after turn, until it has seen so many


LEVELS = {
    "easy": Level(first_actions=1, misjudges=3 * POINT),
    "normal": Level(first_actions=1, misjudges=POINT),
    "strong": Level(first_actions=12, positions=800),
}
_GUESSES = 12  # at the next player's cards
_CLOSE = POINT  # the replies to a turn are not tried if it seems so much worse than the best
_WILDS = [(flower, "wild") for flower in range(len(FLOWERS))] * (WILDFLOWERS // len(FLOWERS))


def think(timeline: Timeline, computer: Computer) -> Thinking:
    """Choose a seat's moves up to the point where someone else must answer."""
    seat, level = computer.seat, LEVELS[computer.level]
    state, hand = _as_seen_from(timeline.state, seat)
    start = Position(state, Evaluation(read_weights(weights_file(state.switches))), seat)
    chosen = start.answers
    its_turn = start.state.turns.seat == seat and not start.state.finished
    if its_turn and all(answer.seat == seat for answer in chosen):
        turns: list[Plan] = []
        salt = lot(start.state.turns.now, hand)  # not the seed, which gives away its deck
        begun = Plan(start, hand, _must_lay(timeline, start.state))
        for first in best_first(one_action_on(begun), level, salt)[: level.first_actions]:
            yield ()
            turns += [first] if first.ended else one_action_on(first)
        turns = best_first(turns, level, salt)
        if level.positions:
            weighed = []
            for turn in _against_replies(timeline, start, turns, level, salt):
                yield ()
                weighed += [turn] if turn else []
            turns = best_first(weighed, level, salt) or turns
        chosen += turns[0].moves
    yield _with_known_tokens(timeline, tuple(takewhile(lambda move: move.seat == seat, chosen)))


def _as_seen_from(state: State, seat: int) -> tuple[State, Hand]:
    """Return the table without any of the device's cards, and the hand of one of its seats."""
    player = state.players[seat]
    hand = hand_of((player.cards or ())[: player.hand])
    hidden = (replace(each, cards=()) if each.is_computer else each for each in state.players)
    return replace(state, players=tuple(hidden)), hand


def _must_lay(timeline: Timeline, state: State) -> bool:
    """Return whether this turn has still to lay a card.

    Every turn does until the end is triggered, since careful players could stall for ever.
    """
    laid = False
    for at in reversed(range(len(timeline.steps))):
        if timeline.state_after(at).turns.now != state.turns.now:
            break
        laid = laid or isinstance(timeline.steps[at].line.move, moves.Play)
    return state.turns.last is None and not laid


def best_first(plans: list[Plan], level: Level, salt: int) -> list[Plan]:
    """Sort plans as a level judges them."""

    def judged(plan: Plan) -> int:
        if not level.misjudges:
            return plan.worth
        error = lot(salt, *(move.notate() for move in plan.moves)) % (2 * level.misjudges + 1)
        return plan.worth + error - level.misjudges

    return sorted(plans, key=judged, reverse=True)


def _against_replies(
    timeline: Timeline, start: Position, turns: list[Plan], level: Level, salt: int
) -> Iterator[Plan | None]:
    """Yield the best turns, each weighed again after the likely replies. None is a pause."""
    distinct = {turn.worth: turn for turn in turns}  # two actions in either order are one turn
    close = [turn for turn in distinct.values() if turn.worth > turns[0].worth - _CLOSE]
    if len(close) < 2:
        return
    seat = start.state.turns.seat
    guesses = _guess_next_hands(timeline, start.state, salt)
    for turn in close:
        if turn.position.state.finished:
            yield turn
        elif start.tried < level.positions:
            total = 0
            for guess in guesses:
                total += likely_turn(turn.position, guess).position.worth_to(seat, turn.hand)
                yield None
            # A few guesses are a rough sample, so the first estimate keeps half of the say.
            yield replace(turn, worth=(turn.worth + total // len(guesses)) // 2)


def _guess_next_hands(timeline: Timeline, state: State, salt: int) -> list[Hand]:
    """Deal hands that the next player may have, with any wildflowers, from the unplayed cards."""
    seat = state.turns.advanced().seat
    player, played, drawn = state.players[seat], list[tuple[int, DeckCard]](), 0
    for move in (step.line.move for step in timeline.steps):
        if isinstance(move, moves.Play):
            played += [(move.seat, card) for card in move.deck_cards]
        elif isinstance(move, moves.Draw) and move.seat == seat:
            drawn += move.wild
    own = [card for by, card in played if by == seat]
    deck = without(make_up(timeline.setup), own)
    wilds = without(_WILDS, (card for _, card in played))
    held = max(0, min(player.hand, drawn - sum(kind == "wild" for _, kind in own)))
    shown = state.display if state.switches.wildflowers == "display" else 0
    wild = 0 if player.is_computer else held + shown
    seeds = range(salt, salt + 2 * _GUESSES, 2)
    return [
        hand_of(shuffled(deck, seed)[: player.hand - held] + shuffled(wilds, seed + 1)[:wild])
        for seed in seeds
    ]


def _with_known_tokens(timeline: Timeline, chosen: tuple[SeatMove, ...]) -> tuple[Move, ...]:
    """Give each reward the points that its flower's tokens last had in this game, if any."""
    known = {
        step.state.completed: move.points
        for step in timeline.steps
        if isinstance(move := step.line.move, moves.Reward)
    }
    flower, priced = timeline.state.completed, []
    for each in chosen:
        if isinstance(each, moves.Play):
            flower = each.flower
        is_known = isinstance(each, moves.Reward) and flower in known
        priced.append(replace(each, points=known[flower]) if is_known else each)
    return tuple(priced)
