"""What a scanned petal card does."""

from collections.abc import Iterable

from companion.engine.moves import IllegalMove
from companion.engine.tags import same_tag
from companion.engine.timeline import Timeline
from companion.games.lotus import moves, rules
from companion.games.lotus.entry import queries
from companion.games.lotus.entry.draft import Card
from companion.games.lotus.entry.pending_turn import PendingTurn, card_name, last_action
from companion.games.lotus.state import COLOURS, FLOWERS, WINTER, petal_of
from companion.games.lotus.tags import COLOUR_NAMES
from companion.messages import capitalised, msg

_MOST_WAITING = 4  # two ordinary plays


def seat_of(timeline: Timeline, colour: str) -> int | None:
    """Return the seat that plays a colour, if any does."""
    setup = timeline.setup
    colours = (setup.colours or COLOURS)[: len(setup.players)]
    return colours.index(colour) if colour in colours else None


def scan(turn: PendingTurn, colour: str, flower: str, kind: str, tag: str) -> None:
    """Take a scanned card as plucked, drawn or laid, or keep it until it can be laid."""
    card = Card(FLOWERS.index(flower), kind, tag, seat_of(turn.context.timeline, colour))
    if turn.draft.asking == "pluck":
        return _pluck(turn, card)
    if turn.context.live and card.owner is not None and turn.state.players[card.owner].is_computer:
        return _check_against_plan(turn, card)
    _require_unplayed(turn, tag)
    if turn.draft.winter and card.owner is None:
        return turn.lay(card)
    if kind != "wild" and card.owner is None:
        raise IllegalMove(msg("Nobody is playing {colour}", colour=COLOUR_NAMES[colour]))
    if turn.draft.asking == "figure":
        raise IllegalMove(msg("First say which figure moved"))
    turn.update(winter=False)
    if kind == "wild":
        card = Card(card.flower, kind, tag, _drawn_by(turn.context.timeline, tag))
    if card.owner is None and _take_as_drawn(turn, card):
        return None
    if _begins_next_turn(turn, card):
        turn.close_play()
    if rules.answer_due(turn.state):
        return _wait(turn, card)
    turn.lay_scanned(card)


def _pluck(turn: PendingTurn, card: Card) -> None:
    """Log the scanned card as the petal that was taken off its flower."""
    if card.owner is None and card.kind != "wild" and turn.state.mode != "solo":
        raise IllegalMove(msg("That card is not in this game"))
    petal = petal_of(WINTER if card.owner is None else card.owner, card.kind)
    turn.log(queries.removal(turn.state, card.flower, petal, turn.draft.winter))


def _check_against_plan(turn: PendingTurn, card: Card) -> None:
    """Say whether one of the device's cards is among those to lay. Only Done logs them."""
    plays = (move for move in turn.context.plan if isinstance(move, moves.Play))
    name = capitalised(card_name(turn.state, card))
    if not any(p.seat == card.owner and (card.flower, card.kind) in p.deck_cards for p in plays):
        raise IllegalMove(msg("{card} is not one to lay now", card=name))
    turn.say(msg("That card is right. Done confirms the whole turn"))


def _require_unplayed(turn: PendingTurn, tag: str) -> None:
    """Raise `IllegalMove` if this card is waiting, is being drawn or has been laid."""
    draft, lines = turn.draft, turn.context.timeline.lines
    if _is_among(tag, (card.tag for card in draft.waiting if card.tag)):
        raise IllegalMove(msg("That card is already waiting"))
    if _is_among(tag, draft.drawn):
        raise IllegalMove(msg("That wildflower has already been drawn"))
    laid = [card.tag for card in draft.play if card.tag]
    laid += [each for line in lines if not isinstance(line.move, moves.Draw) for each in line.tags]
    if _is_among(tag, laid):
        raise IllegalMove(msg("That card has already been laid in this game"))


def _drawn_by(timeline: Timeline, tag: str) -> int | None:
    """Return the seat that drew this wildflower, if it was scanned then."""
    for line in reversed(timeline.lines):
        if isinstance(line.move, moves.Draw) and _is_among(tag, line.tags):
            return line.move.seat
    return None


def _is_among(tag: str, tags: Iterable[str]) -> bool:
    return any(same_tag(tag, other) for other in tags)


def _take_as_drawn(turn: PendingTurn, card: Card) -> bool:
    """Count a wildflower that nobody is known to hold as drawn, if the actions are over.

    Return whether it was counted.
    """
    before, play = turn.state, turn.draft.play
    if play and before.actions == 1 and play[0].flower != card.flower:
        turn.close_play()
        if turn.state.actions:  # there is no draw to log, and a wildflower never changes the turn
            raise IllegalMove(last_action(before))
    if turn.state.actions or turn.draft.waiting:
        return False
    state, tags = turn.state, (*turn.draft.drawn, card.tag)
    may_draw = state.rewards or queries.draws(state, len(tags))
    if state.switches.wildflowers != "hand" or not may_draw:
        raise IllegalMove(rules.answer_due(state))
    turn.update(drawn=tags)
    turn.draw_if_forced()
    return True


def _begins_next_turn(turn: PendingTurn, card: Card) -> bool:
    """Return whether the card is the next player's, and so closes this turn's last play."""
    state, play = turn.state, turn.draft.play
    if not (play and state.actions == 1 and card.owner == state.turns.advanced().seat):
        return False
    same_play = card.owner == state.turns.seat and card.flower == play[0].flower  # in solo
    return not same_play and state.turns.left != 1


def _wait(turn: PendingTurn, card: Card) -> None:
    """Keep a card to be laid once the reward or draw that is due has been answered."""
    state, waiting = turn.state, turn.draft.waiting
    turns = state.turns if state.actions else state.turns.advanced()
    if turns.over or len(waiting) == _MOST_WAITING:
        raise IllegalMove(rules.answer_due(state))
    if card.owner not in (None, turns.seat):
        raise turn.out_of_turn(card, turns.seat)
    turn.update(waiting=(*waiting, card))
