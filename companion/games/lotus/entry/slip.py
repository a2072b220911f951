"""Mending the usual slip: the next player's card joined a turn that nobody ended.

It is offered only by a refusal, since a play of two cards is no sign of a slip by itself.
"""

from msgspec.structs import replace

from companion.engine.entry import EntryContext
from companion.engine.moves import Slip
from companion.engine.prompts import Option
from companion.engine.timeline import Line
from companion.games.lotus import moves, rules
from companion.games.lotus.entry import queries
from companion.games.lotus.entry.draft import Card, TurnDraft, cards_of, line_of
from companion.games.lotus.entry.pending_turn import PendingTurn
from companion.games.lotus.state import State, flower_name
from companion.messages import msg


def _suspect(context: EntryContext[State], draft: TurnDraft) -> tuple[int, Line] | None:
    """Return a play whose last card may be the next player's, with its place in the log.

    Only the last action of a turn is suspected, until the following turn is over.
    """
    timeline, state = context.timeline, context.state
    steps, at = timeline.steps, len(timeline.steps)
    if draft.play and state.actions == 1:
        line = line_of(state.turns.seat, draft.play)
    else:
        at -= 1
        if at >= 0 and state.actions == 1 and steps[at].line.move.kind == "action":
            at -= 1
        if at >= 0 and isinstance(steps[at].line.move, moves.Draw):
            at -= 1
        if at < 0:
            return None
        line = steps[at].line
    play, before = line.move, timeline.state_after(at)
    if not isinstance(play, moves.Play) or len(play.cards) < 2:
        return None
    owner_known = len(line.tags) == len(play.cards) and play.cards[-1] != "wild"
    nobody_follows = before.turns.seats == 1 or before.turns.left == 1
    by_the_device = before.player.is_computer or queries.computer_follows(before)
    sure = owner_known or nobody_follows or by_the_device
    return (at, line) if before.actions == 1 and not sure else None


def offering(
    context: EntryContext[State], draft: TurnDraft, options: list[Option], one_too_many: bool
) -> list[Option]:
    """Return the options, with the mend offered by each refusal that is a sign of the slip.

    The signs are an action that is `one_too_many`, and Done while an action seems to be left.
    """
    state = context.state
    ends_early = state.actions == 1 and not draft.play
    if not (one_too_many or ends_early) or state.rewards or draft.asking or draft.waiting:
        return options
    if not (context.live and (suspect := _suspect(context, draft))):
        return options
    at, line = suspect
    assert isinstance(line.move, moves.Play)
    seats = line.move.seat, context.timeline.state_after(at).turns.advanced().seat
    name, other = (state.players[seat].name for seat in seats)
    flower = flower_name(line.move.flower)
    label = msg("The last {flower} was {name}'s", flower=flower, name=other)
    reason = msg("If the last {flower} was {name}'s, tap End turn", flower=flower, name=name)

    def marked(option: Option) -> Option:
        if option.enabled or option.fix or (option.id == "Done") == one_too_many:
            return option
        slip = Slip(f"Slip {option.id}", label, seats)
        return replace(option, refusal=reason if one_too_many else option.refusal, fix=slip)

    return [marked(option) for option in options]


def mend(turn: PendingTurn, refused: Card | None) -> None:
    """Make the suspect card begin the next turn, and enter again what followed it.

    `refused` is the card, if it was one, whose refusal offered this.
    """
    if not (suspect := _suspect(turn.context, turn.draft)):
        return
    (at, first), draft = suspect, turn.draft
    later = list(turn.context.timeline.lines[at + 1 :])
    still_open = () if at == len(turn.context.timeline.steps) else draft.play
    *kept, card = cards_of(first)
    turn.rewind(at)
    giver, taker = turn.state.player, turn.state.players[turn.state.turns.advanced().seat]
    turn.update(play=(), drawn=())
    turn.log(replace(line_of(turn.state.turns.seat, tuple(kept)), ms=first.ms))
    if later and isinstance(later[0].move, moves.Draw):
        if not turn.state.actions:
            turn.update(drawn=later[0].tags)
            turn.draw(later[0].move.wild)
        del later[0]
    if rules.answer_due(turn.state):
        turn.update(waiting=(card,), drawn=draft.drawn)
    else:
        turn.lay(card)
        for line in later:
            _enter_again(turn, line)
        for each in still_open:
            turn.lay(each)
    if refused:
        turn.update(waiting=(*turn.draft.waiting, refused))
    flower = flower_name(card.flower)
    turn.say(
        msg(
            "{name}'s last {flower} is now {other}'s",
            name=giver.name,
            flower=flower,
            other=taker.name,
        )
    )


def _enter_again(turn: PendingTurn, line: Line) -> None:
    if isinstance(line.move, moves.Play):
        for card in cards_of(line):
            turn.lay(card)
    else:
        turn.begin_action()
        turn.log(line)
