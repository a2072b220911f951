"""Mending the usual slip: the next player's card joined a turn that nobody ended."""

from msgspec.structs import replace

from companion.engine.timeline import Line, Timeline
from companion.games.lotus import moves, rules
from companion.games.lotus.entry.draft import cards_of, line_of
from companion.games.lotus.entry.turn import Choosing


def suspect(timeline: Timeline) -> int | None:
    """Where in the log such a play could be. It is offered until the next turn is over."""
    steps = timeline.steps
    at = len(steps) - 1
    if at >= 0 and timeline.state.actions == 1 and steps[at].line.move.kind == "action":
        at -= 1
    if at >= 0 and isinstance(steps[at].line.move, moves.Draw):
        at -= 1
    if at < 0 or not isinstance(play := steps[at].line.move, moves.Play) or len(play.cards) < 2:
        return None
    before = timeline.state_after(at)
    known = len(steps[at].line.tags) == len(play.cards) and play.cards[-1] != "wild"
    alone = before.turns.seats == 1 or before.turns.left == 1
    return at if before.actions == 1 and not (known or alone) else None


def owner(timeline: Timeline, at: int) -> int:
    return int(timeline.state_after(at).turns.advanced().seat)


def mend(turn: Choosing, at: int) -> None:
    """The play loses its last card, which begins the next turn. What followed is entered again."""
    first, *later = turn.context.timeline.lines[at:]
    *kept, card = cards_of(first)
    draft = turn.draft
    turn.rewind(at)
    turn.note(play=(), waiting=(), drawn=())
    turn.log(replace(line_of(turn.state.turns.seat, tuple(kept)), ms=first.ms))
    if later and isinstance(drawn := later[0].move, moves.Draw):
        tags = later.pop(0).tags
        if not turn.state.actions:
            turn.note(drawn=tags)
            turn.draw(drawn.wild)
    if rules.answer_due(turn.state):
        return turn.note(waiting=(card, *draft.waiting), drawn=draft.drawn)
    turn.lay(card)
    for line in later:
        _again(turn, line)
    for card in draft.play:
        turn.lay(card)


def _again(turn: Choosing, line: Line) -> None:
    if isinstance(line.move, moves.Play):
        for card in cards_of(line):
            turn.lay(card)
    else:
        turn.move_on()
        turn.log(line)
