"""The turn of a seat that the device plays: what to do for it at the table, and confirming that."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import EntryContext
from companion.engine.moves import Move
from companion.engine.prompts import Option, Prompt, done_option
from companion.engine.setup import Setup
from companion.formats import signed
from companion.games.lotus import moves, rules
from companion.games.lotus.corrections import SetPile
from companion.games.lotus.entry import queries
from companion.games.lotus.entry.draft import CONTROL, TurnDraft
from companion.games.lotus.entry.pending_turn import PendingTurn
from companion.games.lotus.entry.questions import MOST_POINTS
from companion.games.lotus.state import FLOWERS, POWERS, TOKEN, State, flower_name
from companion.messages import Phrase, all_of, capitalised, joined, msg, msg_n

MISSING, BACK = "Computer missing", "Computer back"
_HELP = msg(
    "The device plays this seat, and holds its hand and deck. Do what the pictures show, from "
    "left to right, with the cards from its five piles. Then tap Done. If a pile lacks a card, "
    "tap That card is not there, and it chooses again."
)


class Instruction(Struct, frozen=True):
    """One thing to do for the device: a move, the table before and after it, and its words."""

    move: Move
    before: State
    after: State
    words: Phrase
    note: Phrase


class ComputerTurn(Struct, frozen=True):
    """The subject of the prompt. It has no `instructions` while the device is still thinking."""

    setup: Setup
    state: State
    seat: int
    instructions: tuple[Instruction, ...]


def _instructions(context: EntryContext[State], draft: TurnDraft) -> tuple[Instruction, ...]:
    """Return the plan's moves, with the points that its tokens are set to. A draw needs no hand."""
    state, found = context.state, []
    for move in context.plan:
        if isinstance(move, moves.Reward) and move.points is not None:
            usual = int(context.habits.get(queries.token_habit_key(state.completed), move.points))
            move = replace(move, points=dict(draft.tokens).get(state.completed, usual))
        after = rules.apply(state, move)[0]
        if move.kind != "draw":
            found.append(Instruction(move, state, after, *_in_words(move, state, after)))
        state = after
    return tuple(found)


def _in_words(move: Move, before: State, after: State) -> tuple[Phrase, Phrase]:
    """Say what to do for a move, and anything more that follows from it."""
    flower = flower_name(getattr(move, "flower", before.completed))
    match move:
        case moves.Play():
            words = msg("Lay {cards}", cards=moves.cards_on(move.cards, move.flower))
            return words, "" if after.garden[move.flower].petals else _completion(move, after)
        case moves.Guardian(origin=int(origin)):
            left = flower_name(origin)
            words = msg("Move its guardian from {origin} to {flower}", origin=left, flower=flower)
            return words, ""
        case moves.Guardian():
            return msg("Put its guardian on {flower}", flower=flower), msg("From the supply")
        case moves.Elder():
            return msg("Move its Elder to {flower}", flower=flower), ""
        case moves.Pluck():
            petal = moves.petal_name(move.petal, [player.name for player in before.players])
            return msg("Pluck {petal} from {flower}", petal=petal, flower=flower), ""
        case moves.Reward():
            return _reward_in_words(move), msg("Its reward for the {flower}", flower=flower)
        case moves.Exchange(count=int(count)):
            words = msg_n("It exchanges {n} card", "It exchanges {n} cards", count)
            return words, msg("Nothing to move")
    return msg("It passes"), msg("Nothing to move")


def _completion(move: moves.Play, after: State) -> Phrase:
    """Say what to do with a flower that the device completes, and if it is not rewarded, why."""
    clear = msg("Complete: take the flower out, and send its figures home.")
    if move.seat in after.rewards:
        return clear
    if after.rewards:
        names = all_of(after.players[seat].name for seat in after.rewards)
        return joined(" ", clear, msg("The reward goes to {names}.", names=names))
    return joined(" ", clear, msg("Nobody is rewarded."))


def _reward_in_words(move: moves.Reward) -> Phrase:
    if not move.power:
        points = TOKEN if move.points is None else move.points
        return msg_n("Give it {n} point", "Give it {n} points", points)
    power = POWERS[move.power]
    if move.points is None:
        return msg("Give it {power}", power=power)
    return msg_n(
        "Give it {n} point and {power}", "Give it {n} points and {power}", move.points, power=power
    )


def _shortages(context: EntryContext[State]) -> dict[str, SetPile]:
    """Return each way in which the piles could lack a card of the plan, by option id."""
    plays = [move for move in context.plan if isinstance(move, moves.Play)]
    wanted = Counter(card for play in plays for card in play.deck_cards)
    return {
        f"{MISSING} {FLOWERS[card[0]]} {card[1]} {left}": SetPile(plays[0].seat, card, left)
        for card, count in wanted.items()
        for left in range(count)
    }


def _tokens(instructions: tuple[Instruction, ...]) -> dict[int, int]:
    """Return the points of the rewards that are read off their tokens, by flower."""
    return {
        each.before.completed: each.move.points
        for each in instructions
        if isinstance(each.move, moves.Reward) and each.move.points is not None
    }


def points_id(flower: int, step: int) -> str:
    """Return the id of the option that changes the points of a flower's tokens by one."""
    return f"Computer points {FLOWERS[flower]} {step:+d}"


def prompt(context: EntryContext[State], draft: TurnDraft) -> Prompt:
    """Return what to do for the device, or else the question of which card is not there."""
    timeline, turns = context.timeline, context.state.turns
    assert timeline.computer_to_act
    seat, instructions = timeline.computer_to_act.seat, _instructions(context, draft)
    subject = ComputerTurn(timeline.setup, context.state, seat, instructions)
    if draft.asking == "missing" and context.plan:
        which, take_back = msg("What do its piles lack?"), msg("Take back what you did for it")
        return Prompt(
            (seat,), which, _shortage_options(context), take_back, _HELP, subject, "which"
        )
    thinking = "" if context.plan else msg("{name} is thinking", name=timeline.names[seat])
    question = thinking or msg("Do this for {name}", name=timeline.names[seat])
    last = msg("last turn") if turns.last is not None and turns.seat == seat else ""
    hint = msg("Set the tokens' points first") if _tokens(instructions) else ""
    options = _options(context, instructions, thinking)
    return Prompt((seat,), joined(" · ", question, last), options, hint, _HELP, subject)


def _shortage_options(context: EntryContext[State]) -> tuple[Option, ...]:
    options = []
    for option_id, short in _shortages(context).items():
        art = f"lotus/petal-{FLOWERS[short.card[0]]}"
        options.append(Option(option_id, capitalised(short.what_is_left), art=art, ends=True))
    return *options, Option(BACK, msg("Back"), tone="quiet", ends=True)


def _options(
    context: EntryContext[State], instructions: tuple[Instruction, ...], thinking: Phrase
) -> tuple[Option, ...]:
    """Return the keys for any tokens' points, the ways to object, and Done."""
    options = []
    for flower, points in _tokens(instructions).items():
        note = msg("{flower} token", flower=flower_name(flower))
        for step in (-1, 1):
            limit = "" if 0 <= points + step <= MOST_POINTS else msg("It cannot go any further")
            options.append(Option(points_id(flower, step), signed(step), note, "points", "", limit))
    if _shortages(context):
        options.append(Option(MISSING, msg("That card is not there"), ends=True))
    if context.state.picked_at(context.state.completed):
        options.append(CONTROL)
    # Each turn's key has its own id, so that a late second tap cannot confirm a turn unseen.
    done = f"Computer done {len(context.timeline.steps)}"
    return *options, done_option(done, msg("Done"), art="icons/tick", refusal=thinking, likely=True)


def choose(turn: PendingTurn, chosen: str) -> None:
    """Carry out the choice of one of this prompt's options."""
    instructions = _instructions(turn.context, turn.draft)
    shortages = _shortages(turn.context)
    match chosen.split()[1:]:
        case ["done", _]:
            for flower, points in turn.draft.tokens:
                turn.remember_tokens(flower, points)
            for each in instructions:
                turn.log(each.move)
            turn.draw_if_forced()
        case ["points", flower_id, step]:
            flower = FLOWERS.index(flower_id)
            points = _tokens(instructions)[flower] + int(step)
            turn.update(tokens=tuple((dict(turn.draft.tokens) | {flower: points}).items()))
        case ["back"]:
            turn.update(asking="")
        case ["missing"] if len(shortages) > 1:
            turn.update(asking="missing")
        case _:
            turn.log(shortages.get(chosen) or next(iter(shortages.values())))
            turn.say(msg("It has chosen its whole turn again"))
