"""How a game went: scores turn by turn, who led, the best move, and the time it took."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.highlights import with_rewards
from companion.engine.moves import mover
from companion.engine.scores import Number, Score, total
from companion.engine.standing import Standing, sides_of
from companion.engine.timeline import Timeline
from companion.messages import Phrase, msg
from companion.pad.moves import IN_PLAY, START, Add, Arrive, StartCount, Withdraw, Write
from companion.pad.sheet import OnPad

Side = tuple[int, ...]  # the seats of a team, or one seat
Scores = tuple[Score, ...]  # with None for a seat that has not come yet
_Entry = tuple[Scores, int]  # with their round
MOST_ENTRIES = 1000  # more than a chart has pixels


class BestMove(Struct, frozen=True):
    """The move that did most for its side, with the points that its player earned by it."""

    seat: int
    points: Number
    round: int
    words: Phrase


class Lead(Struct, frozen=True, gc=False):
    """A new leader: `side` was alone in front at `scores[at]`, and was not the last to lead."""

    at: int
    round: int
    side: Side


class Story(Struct, frozen=True):
    """The course of a game's scores, with its leaders and its best move.

    `scores` starts at nought and has an entry for each turn, then one for any final scoring. On a
    score pad it has one for each round, or for each change to a running score. With none of those
    logged there is no race. A very long game keeps only evenly spread entries, and each lead is
    at the next one of those. A side that wins on a tie-break leads at the last entry.
    """

    scores: tuple[Scores, ...]
    rounds: tuple[int, ...]  # for each entry of `scores`; 0 for the start and the final scoring
    leads: tuple[Lead, ...]
    best: BestMove | None
    level: Side = ()  # the seats that share the best score at the last entry
    tie_is_broken: bool = False
    stopped_early: bool = False  # logging stopped, and the table played on

    @property
    def has_race(self) -> bool:
        return any(self.rounds)

    @property
    def caveat(self) -> Phrase:
        """Say that the race shows only a part of the game, if that is so."""
        words = msg(
            "Logging stopped in round {round}. The last step is the final count.",
            round=max(self.rounds),
        )
        return words if self.stopped_early else ""

    @property
    def lead_changes(self) -> int:
        return max(0, len(self.leads) - 1)


def tell(timeline: Timeline) -> Story:
    """Work out a game's story from its moves."""
    standing, sign = timeline.standing, -1 if timeline.about.lowest_wins else 1
    sides = _sides_in_play(standing)
    kept: list[_Entry] = []
    leads: list[Lead] = []
    every, before = 1, None
    for at, entry in enumerate(_entries(timeline)):
        scores, round_ = entry
        # Nobody leads by a score that they have only started with.
        racing = [side for side in sides if before and any(before[n] is not None for n in side)]
        front, before = _in_front(scores, racing, standing, sign), scores
        if len(front) == 1 and (not leads or leads[-1].side != front[0]):
            leads.append(Lead(at, round_, front[0]))
        if len(kept) > MOST_ENTRIES:
            kept, every = kept[::2], every * 2
        if at % every == 0:
            kept.append(entry)
    if kept[-1] is not entry:
        kept.append(entry)
    front = _in_front(standing.scores, sides, standing, sign)
    won = [side for side in sides if {*side} & {*standing.winners}]
    won_in_front = len(won) == 1 and won[0] in front
    if won_in_front and (not leads or leads[-1].side != won[0]):
        leads.append(Lead(at, 0, won[0]))
    level = tuple(seat for side in front for seat in side) if len(front) > 1 else ()
    return Story(
        tuple(scores for scores, _ in kept),
        tuple(round_ for _, round_ in kept),
        tuple(replace(lead, at=ceil(lead.at / every)) for lead in leads),
        _best_move(timeline),
        level,
        won_in_front and bool(level),
        any(step.line.move == StartCount(later=True) for step in timeline.steps),
    )


def leader(scores: Sequence[Number], standing: Standing) -> Side:
    """Return the side that is alone in front of the others, or () if there is none.

    A side that has withdrawn never leads.
    """
    front = _in_front(scores, _sides_in_play(standing), standing)
    return front[0] if len(front) == 1 else ()


def _sides_in_play(standing: Standing) -> list[Side]:
    every_side = sides_of(standing.teams, len(standing.scores))
    return [side for side in every_side if not {*side} <= {*standing.withdrawn}]


def _in_front(
    scores: Sequence[Score], sides: Sequence[Side], standing: Standing, sign: int = 1
) -> list[Side]:
    """Return the sides with the best total, unless there is only one side."""
    counted = 1 if standing.partners_share else None
    totals = [sign * (total(scores[seat] for seat in side[:counted]) or 0) for side in sides]
    top = max(totals) if len(sides) > 1 else None
    return [side for side, each in zip(sides, totals, strict=True) if each == top]


def _latecomers(timeline: Timeline) -> dict[int, int]:
    """Return the seats that came late to a score pad, each with the step at which it came."""
    first: dict[int, int] = {}
    for at, step in enumerate(timeline.steps):
        if isinstance(move := step.line.move, Add | Arrive | Withdraw | Write):
            first.setdefault(move.player, at)
    steps = timeline.steps
    return {seat: at for seat, at in first.items() if isinstance(steps[at].line.move, Arrive)}


def _entries(timeline: Timeline) -> Iterator[_Entry]:
    """Yield the scores at the start and as they went on, up to the present ones."""
    entries: Iterable[_Entry]
    if any(step.line.move.kind == "action" for step in timeline.steps):
        entries = _by_turn(timeline)
    elif IN_PLAY in timeline.game.rules.sources(timeline.start):
        entries = _by_change(timeline)
    else:
        entries = zip(*_by_round(timeline), strict=True)
    for scores, round_ in entries:
        yield scores, round_
    if timeline.standing.scores != scores:
        yield timeline.standing.scores, 0


def _by_turn(timeline: Timeline) -> Iterator[_Entry]:
    """Yield the scores at the start and after each turn, with the round of each."""
    game = timeline.game
    before = timeline.standing_after(0)
    totals, round_ = list(before.scores), 0
    turn: int | None = None
    final = timeline.standing.turn.final
    for count, step in enumerate(timeline.steps, 1):
        if isinstance(step.state, OnPad):  # the logging stopped, and the rest is a final count
            break
        if step.line.move.kind == "printed":
            continue
        played = not before.turn.over and (final is None or before.turn.number <= final.number)
        if played and before.turn.number != turn:
            yield tuple(totals), round_
            turn, round_ = before.turn.number, before.turn.round
        for part in step.points:
            if part.source not in game.review.final_sources:
                totals[part.seat] += part.amount
        before = timeline.standing_after(count)
    yield tuple(totals), round_


def _by_change(timeline: Timeline) -> Iterator[_Entry]:
    """Yield a running score at the start and after each change, with the round of each."""
    late = _latecomers(timeline)
    totals: list[Score] = [None if seat in late else 0 for seat in range(len(timeline.names))]
    yield tuple(totals), 0
    for at, step in enumerate(timeline.steps):
        parts = [
            (part.seat, part.amount) for part in step.points if part.source in (IN_PLAY, START)
        ]
        if parts := parts + [(seat, 0) for seat, came in late.items() if came == at]:
            for seat, amount in parts:
                totals[seat] = (totals[seat] or 0) + amount
            yield tuple(totals), timeline.round_of(at)


def _by_round(timeline: Timeline) -> tuple[list[Scores], list[int]]:
    """Return a score pad's totals at the start and after each round, and the rounds' numbers.

    Rounds are the numbered rows that a sheet gains as it is filled in.
    """
    fixed, sheet = timeline.game.rules.sources(timeline.start), timeline.by_source()
    rows = {
        int(source.id): row
        for source, row in sheet.items()
        if source.id.isdecimal() and source not in fixed
    }
    seats, rounds = range(len(timeline.names)), [0, *sorted(rows)]
    late, starts = _latecomers(timeline) if rows else {}, sheet.get(START) if rows else None
    columns = []
    for seat in seats:
        gains = [0, *(rows[number][seat] for number in rounds[1:])]
        first = next((at for at, gain in enumerate(gains) if gain), len(gains))
        came = 0
        if seat in late:  # its line begins after the rounds that it missed, at its starting score
            missed = timeline.steps[late[seat]].state.rounds_missed[seat]
            came = min(first, sum(number <= missed for number in rounds)) - 1
        if starts:
            gains[came if seat in late else min(first, len(rows))] += starts[seat]
        columns.append([None] * came + [*accumulate(gains[came:])])
    return list(zip(*columns, strict=True)), rounds


def _best_move(timeline: Timeline) -> BestMove | None:
    """Return the move that gained its side most, of those that earned their player points."""
    teams = timeline.standing.teams
    candidates = []
    for at, step in enumerate(timeline.steps):
        seat = mover(step.line.move)
        if seat is not None and step.line.move.kind != "reward":
            side = next((team for team in teams if seat in team), (seat,))
            gain, earned = _worth(timeline, at, seat, side)
            if earned > 0:
                candidates.append((gain, earned, at, seat))
    if not candidates:
        return None
    _, earned, at, seat = max(candidates, key=lambda candidate: candidate[:2])
    move = timeline.steps[at].line.move
    return BestMove(seat, earned, timeline.round_of(at), move.describe(timeline.names))


def _worth(timeline: Timeline, at: int, seat: int, side: Side) -> tuple[Number, Number]:
    """Return what a move and its rewards gained its side over its rivals, and earned its seat."""
    review = timeline.game.review
    gain: Number = 0
    earned: Number = 0
    for step in with_rewards(timeline, at):
        for part in step.points:
            if part.source not in review.final_sources:
                gain += part.amount if part.seat in side else -part.amount
                earned += part.amount if part.seat == seat else 0
        in_kind = review.worth_in_kind(step.line.move)
        gain += in_kind if mover(step.line.move) in side else -in_kind
    return gain, earned
