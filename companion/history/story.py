"""How a game went: scores turn by turn, who led, the best move, and the time it took."""

from collections.abc import Sequence

from msgspec import Struct

from companion.engine.moves import mover
from companion.engine.scores import Number
from companion.engine.timeline import Timeline
from companion.messages import Phrase

Side = tuple[int, ...]  # the seats of a team, or one seat


class BestMove(Struct, frozen=True):
    seat: int
    points: Number
    round: int
    words: Phrase


class Lead(Struct, frozen=True):
    """`side` was alone in front at `scores[at]`, having not been the last to lead."""

    at: int
    round: int
    side: Side


class Story(Struct, frozen=True):
    """`scores` starts at nought and has an entry a turn, then one for any final scoring."""

    scores: tuple[tuple[Number, ...], ...]
    rounds: tuple[int, ...]  # for each entry of `scores`; 0 for the start and the final scoring
    leads: tuple[Lead, ...]
    best: BestMove | None

    @property
    def lead_changes(self) -> int:
        return max(0, len(self.leads) - 1)


def tell(timeline: Timeline) -> Story:
    game = timeline.game
    before = game.standing(timeline.start)
    totals = list(before.scores)
    scores, rounds = [tuple(totals)], [0]
    best: BestMove | None = None
    turn: int | None = None
    last = timeline.standing.turns.last
    for step in timeline.steps:
        move, seat = step.line.move, mover(step.line.move)
        if move.kind == "fact":
            continue
        earned: Number = 0
        for part in step.points:
            if part.source not in game.final_sources:
                totals[part.seat] += part.amount
                earned += part.amount * (part.seat == seat)
        played = not before.turns.over and (last is None or before.turns.now <= last)
        if played and before.turns.now != turn:
            turn = before.turns.now
            scores.append(())
            rounds.append(before.turns.round)
        scores[-1] = tuple(totals)
        if seat is not None and earned > (best.points if best else 0):
            best = BestMove(seat, earned, before.turns.round, move.describe(timeline.names))
        before = game.standing(step.state)
    if before.scores != scores[-1]:
        scores.append(before.scores)
        rounds.append(0)
    sides = before.teams or tuple((seat,) for seat in range(len(totals)))
    return Story(tuple(scores), tuple(rounds), _leads(scores, rounds, sides), best)


def _leads(
    scores: Sequence[Sequence[Number]], rounds: Sequence[int], sides: Sequence[Side]
) -> tuple[Lead, ...]:
    """Drawing level changes nothing: the lead passes when someone else is alone in front."""
    leads: list[Lead] = []
    for at, now in enumerate(scores):
        totals = [sum(now[seat] for seat in side) for side in sides]
        side = sides[totals.index(max(totals))]
        if totals.count(max(totals)) == 1 and (not leads or leads[-1].side != side):
            leads.append(Lead(at, rounds[at], side))
    return tuple(leads)


def length_ms(timeline: Timeline) -> int:
    return sum(step.line.ms for step in timeline.steps)


def thinking_ms(timeline: Timeline) -> list[int]:
    """By seat. Adding up objectives is part of the game's length, but is nobody's thinking."""
    spent = [0] * len(timeline.names)
    for line in timeline.lines:
        seat = mover(line.move)
        if seat is not None and line.move.kind != "objective":
            spent[seat] += line.ms
    return spent
