"""Mending the usual slip: the next player's card joined a turn that nobody ended."""

from msgspec.structs import replace

from companion.engine.timeline import Line, Timeline
from companion.games.lotus import moves, rules
from companion.games.lotus.entry.draft import cards_of, line_of
from companion.games.lotus.entry.pending_turn import PendingTurn


def suspect(timeline: Timeline) -> int | None:
    """Return the place in the log of a play whose last card may be the next player's, if any.

    Only the last action of the previous turn is suspected, until the present turn is over.
    """
    steps = timeline.steps
    at = len(steps) - 1
    if at >= 0 and timeline.state.actions == 1 and steps[at].line.move.kind == "action":
        at -= 1
    if at >= 0 and isinstance(steps[at].line.move, moves.Draw):
        at -= 1
    play = steps[at].line.move if at >= 0 else None
    if not isinstance(play, moves.Play) or len(play.cards) < 2:
        return None
    before = timeline.state_after(at)
    owner_known = len(steps[at].line.tags) == len(play.cards) and play.cards[-1] != "wild"
    nobody_follows = before.turns.seats == 1 or before.turns.left == 1
    return at if before.actions == 1 and not (owner_known or nobody_follows) else None


def owner(timeline: Timeline, at: int) -> int:
    """Return the seat that the last card of the suspect play would belong to."""
    return int(timeline.state_after(at).turns.advanced().seat)


def mend(turn: PendingTurn, at: int) -> None:
    """Make the last card of the play at `at` begin the next turn, and enter what followed again."""
    first, *later = turn.context.timeline.lines[at:]
    *kept, card = cards_of(first)
    draft = turn.draft
    turn.rewind(at)
    turn.update(play=(), waiting=(), drawn=())
    turn.log(replace(line_of(turn.state.turns.seat, tuple(kept)), ms=first.ms))
    if later and isinstance(later[0].move, moves.Draw):
        if not turn.state.actions:
            turn.update(drawn=later[0].tags)
            turn.draw(later[0].move.wild)
        del later[0]
    if rules.answer_due(turn.state):
        return turn.update(waiting=(card, *draft.waiting), drawn=draft.drawn)
    turn.lay(card)
    for line in later:
        _enter_again(turn, line)
    for card in draft.play:
        turn.lay(card)


def _enter_again(turn: PendingTurn, line: Line) -> None:
    if isinstance(line.move, moves.Play):
        for card in cards_of(line):
            turn.lay(card)
    else:
        turn.begin_action()
        turn.log(line)
