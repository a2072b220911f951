"""What a scanned petal card does."""

from companion.engine.moves import IllegalMove
from companion.engine.tags import same_tag
from companion.engine.timeline import Timeline
from companion.games.lotus import moves, rules
from companion.games.lotus.entry import reading
from companion.games.lotus.entry.draft import Card
from companion.games.lotus.entry.turn import Choosing, last_action
from companion.games.lotus.state import COLOURS, FLOWERS, WINTER, petal_of
from companion.games.lotus.tags import COLOUR_NAMES
from companion.messages import msg

_MOST_WAITING = 4  # two ordinary plays


def seat_of(timeline: Timeline, colour: str) -> int | None:
    setup = timeline.setup
    colours = (setup.colours or COLOURS)[: len(setup.players)]
    return colours.index(colour) if colour in colours else None


def scan(turn: Choosing, colour: str, flower: str, kind: str, tag: str) -> None:
    timeline, draft = turn.context.timeline, turn.draft
    card = Card(FLOWERS.index(flower), kind, tag, seat_of(timeline, colour))
    if draft.asking == "pluck":
        return _pluck(turn, card)
    drawn_by = _require_unplayed(turn, tag)
    if draft.winter and card.owner is None:
        return turn.lay(card)
    if kind != "wild" and card.owner is None:
        raise IllegalMove(msg("Nobody is playing {colour}", colour=COLOUR_NAMES[colour]))
    if draft.asking == "figure":
        raise IllegalMove(msg("First say which figure moved"))
    turn.note(winter=False)
    if kind == "wild":
        card = Card(card.flower, kind, tag, drawn_by)
    if card.owner is None and _take_as_drawn(turn, card):
        return None
    if _begins_next_turn(turn, card):
        turn.close()
    if rules.answer_due(turn.state):
        return _wait(turn, card)
    turn.lay_own(card)


def _pluck(turn: Choosing, card: Card) -> None:
    """The card that was taken off says which flower and which petal."""
    if card.owner is None and card.kind != "wild" and turn.state.mode != "solo":
        raise IllegalMove(msg("That card is not in this game"))
    petal = petal_of(WINTER if card.owner is None else card.owner, card.kind)
    if turn.draft.winter:
        turn.log(moves.WinterRemove(WINTER, card.flower, petal))
    else:
        turn.log(moves.Pluck(turn.state.turns.seat, card.flower, petal))


def _require_unplayed(turn: Choosing, tag: str) -> int | None:
    """Returns the seat that drew it, if it is a wildflower that was scanned then."""
    draft, drawn_by = turn.draft, None
    if any(same_tag(tag, card.tag) for card in draft.waiting if card.tag):
        raise IllegalMove(msg("That card is already waiting"))
    if any(same_tag(tag, other) for other in draft.drawn):
        raise IllegalMove(msg("That wildflower has already been drawn"))
    laid = [card.tag for card in draft.play if card.tag]
    for line in turn.context.timeline.lines:
        if not isinstance(line.move, moves.Draw):
            laid += line.tags
        elif any(same_tag(tag, other) for other in line.tags):
            drawn_by = line.move.seat
    if any(same_tag(tag, other) for other in laid):
        raise IllegalMove(msg("That card has already been laid in this game"))
    return drawn_by


def _take_as_drawn(turn: Choosing, card: Card) -> bool:
    """A wildflower that nobody is known to hold, once the player's actions are over."""
    before, play = turn.state, turn.draft.play
    if play and before.actions == 1 and play[0].flower != card.flower:
        turn.close()
        if turn.state.actions:  # there is no draw to log, and a wildflower never changes the turn
            raise IllegalMove(last_action(before))
    if turn.state.actions or turn.draft.waiting:
        return False
    state, tags = turn.state, (*turn.draft.drawn, card.tag)
    if state.switches.wildflowers != "hand" or not (
        state.rewards or reading.draws(state, len(tags))
    ):
        raise IllegalMove(rules.answer_due(state))
    turn.note(drawn=tags)
    turn.draw_if_forced()
    return True


def _begins_next_turn(turn: Choosing, card: Card) -> bool:
    state, play = turn.state, turn.draft.play
    if not (play and state.actions == 1 and card.owner == state.turns.advanced().seat):
        return False
    same_play = card.owner == state.turns.seat and card.flower == play[0].flower  # in solo
    return not same_play and state.turns.left != 1


def _wait(turn: Choosing, card: Card) -> None:
    state, waiting = turn.state, turn.draft.waiting
    turns = state.turns if state.actions else state.turns.advanced()
    if turns.over or len(waiting) == _MOST_WAITING:
        raise IllegalMove(rules.answer_due(state))
    if card.owner not in (None, turns.seat):
        raise turn.out_of_turn(card, turns.seat)
    turn.note(waiting=(*waiting, card))
