"""The turn of a seat that the device plays: what to do for it at the table, and confirming that."""

from collections import Counter

from msgspec.structs import replace

from companion.engine.entry import EntryContext
from companion.engine.moves import Move
from companion.engine.prompts import COMPUTER_DONE, Option, Prompt, done_option
from companion.formats import signed
from companion.games.lotus import moves, rules
from companion.games.lotus.corrections import SetPile
from companion.games.lotus.entry import queries
from companion.games.lotus.entry.draft import TurnDraft
from companion.games.lotus.entry.options import mend_options
from companion.games.lotus.entry.pending_turn import PendingTurn
from companion.games.lotus.entry.prompt import waiting_hint
from companion.games.lotus.entry.questions import MOST_POINTS
from companion.games.lotus.entry.shown_garden import ComputerTurn, Garden, Instruction, beds_of
from companion.games.lotus.state import FLOWERS, POWERS, TOKEN, State, flower_name
from companion.games.lotus.tags import points_id
from companion.messages import Phrase, capitalised, joined, msg, msg_n

MISSING, BACK = "Computer missing", "Computer back"
SHORTAGES = "shortages"  # the group of the cards that may not be there
_LOOK_FIRST = msg("First do what the pictures show")
_HELP = msg(
    "The device plays this seat, and holds its hand and deck. Do what the pictures show, in "
    "order, with the cards from its five piles. If it picks a flower, clear that away as you "
    "would for anyone. Then tap Done. If a pile lacks a card, tap That card is not there, and "
    "it chooses again."
)


def _instructions(context: EntryContext[State], draft: TurnDraft) -> tuple[Instruction, ...]:
    """Return the plan's moves, with the points that its tokens are set to.

    A draw follows by itself, so it is among them only if there is nothing else to confirm.
    """
    state, found = context.state, list[Instruction]()
    for move in context.plan:
        tokens = None
        if isinstance(move, moves.Reward) and move.points is not None:
            tokens = state.completed
            usual = int(context.habits.get(queries.token_habit_key(tokens), move.points))
            move = replace(move, points=dict(draft.tokens).get(tokens, usual))
        after = rules.apply(state, move)[0]
        if move.kind != "draw" or not found:
            found.append(Instruction(move, state, after, *_in_words(move, state, after), tokens))
        state = after
    return tuple(found)


def _in_words(move: Move, before: State, after: State) -> tuple[Phrase, Phrase]:
    """Say what to do for a move, and anything more that follows from it."""
    flower = flower_name(getattr(move, "flower", before.completed))
    match move:
        case moves.Play():
            words = msg("Lay {cards}", cards=moves.cards_on(move.cards, move.flower))
            if after.garden[move.flower].petals:
                return words, ""
            gain = after.players[move.seat].score - before.players[move.seat].score
            for_petals = signed(gain) if gain and not after.finished else ""
            return words, joined(" · ", for_petals, _completion(move, after))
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
        case moves.Draw():
            return msg("It draws its cards"), msg("Nothing to move")
    return msg("It passes"), msg("Nothing to move")


def _completion(move: moves.Play, after: State) -> Phrase:
    """Say what to do with a flower that the device completes, and who else is rewarded."""
    if after.rewards == (move.seat,):
        return msg("It picks the flower")
    if not after.rewards:
        return msg("It picks the flower. No reward")
    if len(after.rewards) > 1:
        return msg("It picks the flower. Control is tied")
    return msg("It picks the flower. Reward: {name}", name=after.players[after.rewards[0]].name)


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
        each.tokens: each.move.points or 0
        for each in instructions
        if each.tokens is not None and isinstance(each.move, moves.Reward)
    }


def prompt(context: EntryContext[State], draft: TurnDraft) -> Prompt:
    """Return what to do for the device, or else the question of which card is not there."""
    timeline, state = context.timeline, context.state
    assert timeline.computer_to_act
    seat, instructions = timeline.computer_to_act.seat, _instructions(context, draft)
    garden = Garden(timeline.setup, state, beds_of(timeline, TurnDraft()), draft, seat, 0)
    subject, name = ComputerTurn(garden, instructions), timeline.names[seat]
    if draft.asking == "missing" and (shortages := _shortage_options(context)):
        which, take_back = msg("Which card is missing?"), msg("Put back any that you have laid")
        options = *shortages, Option(BACK, msg("Back"), tone="quiet", ends=True)
        return Prompt((seat,), which, options, take_back, _HELP, subject, "which")
    question = msg("Do this for {name}", name=name)
    if not instructions:
        question = msg("{name} is thinking", name=name)
    last = msg("last turn") if state.turns.last is not None and state.turns.seat == seat else ""
    tokens = msg("Set the tokens' points first") if _tokens(instructions) else ""
    return Prompt(
        (seat,),
        joined(" · ", question, last),
        (*_options(context, instructions), _done(context)),
        waiting_hint(state, draft) or tokens,
        _HELP,
        subject,
        "chosen" if instructions else "thinking",
    )


def _shortage_options(context: EntryContext[State]) -> list[Option]:
    options = []
    for option_id, short in _shortages(context).items():
        label, art = capitalised(short.what_is_left), f"lotus/petal-{FLOWERS[short.card[0]]}"
        options.append(Option(option_id, label, group=SHORTAGES, art=art, ends=True))
    return options


def _options(context: EntryContext[State], instructions: tuple[Instruction, ...]) -> list[Option]:
    """Return the keys for any tokens' points, and the ways to say that the table differs."""
    options = []
    for flower, points in _tokens(instructions).items():
        note = msg("{flower} token", flower=flower_name(flower))
        for step in (-1, 1):
            limit = "" if 0 <= points + step <= MOST_POINTS else msg("It cannot go any further")
            options.append(Option(points_id(flower, step), signed(step), note, "points", "", limit))
    if _shortages(context):
        options.append(Option(MISSING, msg("That card is not there"), ends=True))
    return [*options, *mend_options(context.state, TurnDraft())]


def _done(context: EntryContext[State]) -> Option:
    """Return Done. Each plan's has its own id, so a late tap cannot confirm another unseen."""
    done = done_option("Computer thinking", msg("Done"), art="icons/tick", likely=True)
    if not context.plan:
        return replace(done, refusal=_LOOK_FIRST)
    return replace(done, id=f"{COMPUTER_DONE}{len(context.timeline.steps)}", too_soon=_LOOK_FIRST)


def choose(turn: PendingTurn, chosen: str) -> None:
    """Carry out the choice of one of this prompt's options."""
    instructions = _instructions(turn.context, turn.draft)
    match chosen.split()[1:]:
        case ["done", _]:
            for flower, points in turn.draft.tokens:
                turn.remember_tokens(flower, points)
            for each in instructions:
                turn.log(each.move)
        case ["points", flower_id, step]:
            flower = FLOWERS.index(flower_id)
            points = _tokens(instructions)[flower] + int(step)
            turn.update(tokens=tuple((dict(turn.draft.tokens) | {flower: points}).items()))
        case ["back"]:
            turn.update(asking="")
        case ["missing"]:
            turn.update(asking="missing")
        case _:
            turn.log(_shortages(turn.context)[chosen])
            turn.say(msg("Those cards leave its deck. It chooses again"))
