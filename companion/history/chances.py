"""Who was winning: each seat's chance after every move, and the turns that changed it most."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import dropwhile, groupby

from msgspec import Struct

from companion.engine.highlights import Figure, Highlight
from companion.engine.joining import Join
from companion.engine.moves import Caption, Gap, caption
from companion.engine.timeline import Timeline
from companion.formats import percent
from companion.history.review import MOMENTS
from companion.memory import emptied_by_sweeps
from companion.messages import Phrase, joined, msg

MOST_MOVES = 500  # over three times a long game. Any more would hold up the screen.
HEADING = msg("Chance of winning")
NOTE = msg("An estimate from simulated play. It uses only what everyone can see.")
Percentages = tuple[int, ...]  # by seat


class Estimate(Struct, frozen=True):
    """The chances at the start and after each move, and the largest swings in order of play."""

    chances: tuple[Percentages, ...]
    swings: tuple[Highlight, ...]


def estimate(timeline: Timeline, advice: bool) -> Estimate | None:
    """Estimate the chances of a fully logged game. Until it is over, that counts as advice."""
    game, steps, finished = timeline.game, timeline.steps, timeline.standing.finished
    if not (game.computer and (finished or advice) and 0 < len(steps) <= MOST_MOVES):
        return None
    counted = game.phase_of(timeline.state) is not game.rules
    if counted or any(isinstance(step.line.move, Gap | Join) for step in steps):
        return None
    if not (latest := _shares(game.computer.chances, timeline.state)):
        return None
    chances = []
    for count in range(len(steps) + 1):
        # A draw belongs to the move before it, whose estimate would otherwise have to guess it.
        drawn = count < len(steps) and steps[count].line.move.kind == "draw"
        shares = _shares(game.computer.chances, timeline.state_after(count + 1 if drawn else count))
        chances.append(tuple(min(max(round(100 * share), 1), 99) for share in shares))
    if finished:  # nothing is certain before that
        chances[-1] = tuple(round(100 * share) for share in latest)
    outcomes = {each.at: each.outcome for each in game.review.highlights(timeline)}
    swings = (_swing(timeline, chances, turn, outcomes) for turn in _whole_turns(timeline))
    largest = sorted(filter(None, swings), key=lambda swing: -swing.weight)[:MOMENTS]
    return Estimate(tuple(chances), tuple(sorted(largest, key=lambda swing: swing.at)))


@emptied_by_sweeps
@lru_cache(maxsize=MOST_MOVES + 1)
def _shares(chances: Callable[[Hashable], tuple[float, ...]], state: Hashable) -> tuple[float, ...]:
    """Remember the answers, so that a story that is open during play slows no move."""
    return chances(state)


def _whole_turns(timeline: Timeline) -> Iterator[list[int]]:
    """Yield the moves of each turn that was played to its end with no correction on the way."""
    kinds = [step.line.move.kind for step in timeline.steps]
    numbers = [timeline.standing_after(count).turn.number for count in range(len(kinds) + 1)]
    for number, moves in groupby(range(len(kinds)), key=lambda at: numbers[at]):
        turn = list(dropwhile(lambda at: kinds[at] != "action", moves))
        corrected = any(kinds[at] == "correction" for at in turn)
        if turn and not corrected and numbers[turn[-1] + 1] != number:
            yield turn


def _swing(
    timeline: Timeline,
    chances: Sequence[Percentages],
    turn: Sequence[int],
    outcomes: Mapping[int, Phrase],
) -> Highlight | None:
    """Describe how a turn, with its rewards, changed the chances, if it did."""
    names, first, end = timeline.names, turn[0], turn[-1] + 1
    player = timeline.standing_after(first).turn.seat
    winners = timeline.standing_after(end).winners
    before, after = chances[first], chances[end]
    changes = [new - old for old, new in zip(before, after, strict=True)]
    seat = max(winners or range(len(names)), key=lambda at: (abs(changes[at]), at == player))
    # The last turn always ends the doubt, so it counts only by how far its winner was behind.
    weight = max(before) - before[seat] if winners else abs(changes[seat])
    if not weight or (winners and end < len(timeline.steps)):  # that end was corrected
        return None
    change = msg(
        "{name}'s estimated chance of winning went from {old} to {new}.",
        name=names[seat],
        old=percent(before[seat] / 100),
        new=percent(after[seat] / 100),
    )
    return Highlight(
        "swing",
        first,
        tuple(at for at, gain in enumerate(changes) if gain > 0),
        weight,
        names[player],
        (change, *_deeds(timeline, turn, outcomes)),
        msg("Change in percentage points"),
        tuple(Figure(name, changes[at], at) for at, name in enumerate(names)),
        pictured_before=True,
    )


def _deeds(timeline: Timeline, turn: Sequence[int], outcomes: Mapping[int, Phrase]) -> list[Phrase]:
    """Return a sentence for each player who acted or took a reward in a turn."""
    deeds: dict[str, list[Phrase]] = {}
    for at in turn:
        move = timeline.steps[at].line.move
        if move.kind != "draw":
            said = caption(move, timeline.names)
            deeds.setdefault(said.who, []).extend([said.what, outcomes.get(at, "")])
    return [joined("", Caption(who, joined(", ", *done)), ".") for who, done in deeds.items()]
