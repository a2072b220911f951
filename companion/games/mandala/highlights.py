"""The highlights of a Mandala Stones game: each scoring, beside the others that were possible."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.highlights import Figure, Highlight
from companion.engine.moves import NumberNeeded, is_unlogged_action
from companion.engine.timeline import Timeline
from companion.formats import number
from companion.games.mandala import rules
from companion.games.mandala.moves import ScoreColour, ScoreTops, Scoring
from companion.games.mandala.pieces import COLOUR_NAMES
from companion.games.mandala.state import COLOURS, State
from companion.messages import Phrase, capitalised, joined, msg, msg_n


def highlights(timeline: Timeline) -> Iterator[Highlight]:
    """Yield a highlight for each scoring in the game."""
    sure = True  # that the towers and the mandala stood as the log has them
    for at, step in enumerate(timeline.steps):
        move = step.line.move
        sure = sure and not is_unlogged_action(move)
        if isinstance(move, Scoring):
            paid = int(sum(part.amount for part in step.points))
            yield _scored(timeline, at, move, paid, sure)


def _scored(timeline: Timeline, at: int, move: Scoring, paid: int, sure: bool) -> Highlight:
    """Describe the scoring at step `at`. It is compared with others only if the table is `sure`."""
    name, before = timeline.names[move.seat], timeline.state_after(at)
    # Printed numbers that were learnt later held then too, unless one was corrected.
    with_hindsight = replace(before, printed=timeline.state.printed)
    state = with_hindsight if _pays(with_hindsight, move) == paid else before
    alternatives = _alternatives(state, move) if sure else []
    others = [Figure(_label(each), _pays(state, each)) for each in alternatives]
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


def _alternatives(state: State, move: Scoring) -> list[Scoring]:
    """Return the other scorings that were possible. For tops, only the best: all of them."""
    player = state.players[move.seat]
    colours = [colour for colour in COLOURS if len(player.topped_by(colour)) > 1]
    scorings: list[Scoring] = [ScoreColour(move.seat, colour) for colour in colours]
    towers = tuple(at for at, tower in enumerate(player.towers) if tower)
    if not (isinstance(move, ScoreTops) and len(move.towers) == len(towers)):
        scorings.append(ScoreTops(move.seat, towers))
    return [scoring for scoring in scorings if scoring != move]


def _pays(state: State, move: Scoring) -> int | None:
    """Return what a scoring would pay, or None if that needs an unknown printed number."""
    try:
        return int(sum(part.amount for part in rules.apply(state, move)[1]))
    except NumberNeeded:
        return None


def _label(move: Scoring) -> Phrase:
    if isinstance(move, ScoreColour):
        return capitalised(COLOUR_NAMES[move.colour])
    return msg_n("{n} top stone", "{n} top stones", len(move.towers))
