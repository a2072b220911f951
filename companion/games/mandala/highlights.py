"""The moments of a Mandala Stones game: each scoring, beside the others that were open."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.highlights import Figure, Highlight
from companion.engine.moves import NumberNeeded, is_unlogged_action
from companion.engine.timeline import Timeline
from companion.formats import number
from companion.games.mandala import rules
from companion.games.mandala.moves import ScoreColour, ScoreTops
from companion.games.mandala.pieces import COLOUR_NAMES
from companion.games.mandala.state import COLOURS, State
from companion.messages import Phrase, capitalised, joined, msg, msg_n

Scoring = ScoreColour | ScoreTops


def highlights(timeline: Timeline) -> Iterator[Highlight]:
    sure = True  # that the towers and the mandala stood as the log has them
    for at, step in enumerate(timeline.steps):
        move = step.line.move
        sure = sure and not is_unlogged_action(move)
        if isinstance(move, Scoring):
            paid = int(sum(part.amount for part in step.points))
            yield _scored(timeline, at, move, paid, sure)


def _scored(timeline: Timeline, at: int, move: Scoring, paid: int, sure: bool) -> Highlight:
    name, before = timeline.names[move.seat], timeline.state_after(at)
    # Printed numbers that were learnt later held then too, unless one was corrected.
    knowing = replace(before, printed=timeline.state.printed)
    state = knowing if _pays(knowing, move) == paid else before
    others = [Figure(_label(each), _pays(state, each)) for each in _others(state, move) if sure]
    known = [int(each.points) for each in others if each.points is not None]
    missed = max(known, default=0) - paid
    words = [msg_n("{name} scored {n} point.", "{name} scored {n} points.", paid, name=name)]
    if missed > 0:
        words.append(
            msg_n(
                "Another scoring would have paid {n} more on this turn.",
                "Another scoring would have paid {n} more on this turn.",
                missed,
            )
        )
    elif others and len(known) == len(others):
        words.append(msg("No other scoring would have paid more on this turn."))
    rivals = tuple(seat for seat in range(len(timeline.names)) if seat != move.seat)
    costly = 2 * missed > paid
    return Highlight(
        "missed" if costly else "scored",
        at,
        rivals if costly else (move.seat,),
        max(paid, 2 * missed),
        joined(" ", name, number(paid, plus=True)),
        tuple(words),
        msg("What each scoring would pay"),
        (Figure(_label(move), paid, chosen=True), *others),
        pictured_before=True,
    )


def _others(state: State, move: Scoring) -> Iterator[Scoring]:
    """Of the ways to score top stones, taking all of them pays most."""
    player = state.players[move.seat]
    colours = (colour for colour in COLOURS if len(player.topped_by(colour)) > 1)
    yield from (each for colour in colours if (each := ScoreColour(move.seat, colour)) != move)
    towers = tuple(at for at, tower in enumerate(player.towers) if tower)
    if not (isinstance(move, ScoreTops) and len(move.towers) == len(towers)):
        yield ScoreTops(move.seat, towers)


def _pays(state: State, move: Scoring) -> int | None:
    try:
        return int(sum(part.amount for part in rules.apply(state, move)[1]))
    except NumberNeeded:
        return None


def _label(move: Scoring) -> Phrase:
    if isinstance(move, ScoreColour):
        return capitalised(COLOUR_NAMES[move.colour])
    return msg_n("{n} top stone", "{n} top stones", len(move.towers))
