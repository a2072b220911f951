"""The questions that come and go: a reward, which figure, which petal, and Winter's points."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import save_points_option
from companion.engine.entry import EntryContext
from companion.engine.prompts import Option
from companion.formats import signed
from companion.games.lotus import guide, moves, rules
from companion.games.lotus.entry import queries
from companion.games.lotus.entry.draft import BEDS, TurnDraft, figure_id
from companion.games.lotus.state import FLOWERS, POWERS, TOKEN, WINTER, State, flower_name
from companion.messages import Phrase, all_of, capitalised, joined, msg, msg_n

MOST_POINTS = 99
DIAL = 5  # the numbers of points on show at once; one such page has the usual token in its middle
_POWER_NOTES = {
    "elder": msg("a figure worth 2"),
    "enlightenment": msg("a hand of 5"),
    "growth": msg("no 2-card limit"),
    "pluck": msg("take a petal"),
}


class Question(Struct, frozen=True):
    """What a prompt asks, with any options of its own.

    If it must be answered first, `refusal` is what every other option says meanwhile.
    """

    words: Phrase
    hint: Phrase
    help: Phrase
    options: list[Option] = []
    refusal: Phrase = ""


def dial_place(points: int) -> int:
    """Return where a number lies on its page of the dial, counting from 0."""
    return (points - TOKEN + DIAL // 2) % DIAL


def _stepper(points: int, least: int) -> list[Option]:
    """Return the options for one point less and one more, each refused at its limit."""
    limit = msg("At most {most} points at a time", most=MOST_POINTS)
    floor = limit if least else msg("Tokens cannot be worth less than 0")
    no_less = floor if points <= least else ""
    no_more = limit if points >= MOST_POINTS else ""
    return [
        Option("Points minus", signed(-1), group="points", refusal=no_less),
        Option("Points plus", signed(1), group="points", refusal=no_more),
    ]


def _dial(points: int) -> list[Option]:
    """Return an option for each number on the page of the dial that `points` is on."""
    first = points - dial_place(points)
    return [
        Option(f"Points {n}", str(n), group="points", tone="chosen" if n == points else "plain")
        for n in range(max(0, first), min(first + DIAL, MOST_POINTS + 1))
    ]


def reward(context: EntryContext[State], points: int) -> Question:
    """Ask for the reward for a completed flower, with its tokens set to `points` so far."""
    state, names = context.state, context.timeline.names
    seat, flower = queries.seat_to_reward(context), flower_name(state.completed)
    assert state.picked
    leaders = [names[leader] for leader in state.picked.leaders]
    words = msg("{name} · reward for the {flower}", name=names[seat], flower=flower)
    hint = msg("Take the token or a power")
    options = _reward_options(state, seat, points)
    if state.switches.reward == "points-and-power":
        hint = msg("Set the tokens' points first")
        dial = [] if len(leaders) > 1 else _dial(points)  # a tie leaves no room for it
        options = [*_stepper(points, 0), *dial, *options]
    if len(leaders) > 1:
        words = msg("{name} · reward for the tied {flower}", name=names[seat], flower=flower)
        hint = msg("{names} tie for control, so each takes a reward", names=all_of(leaders))
    help_ = joined(" ", guide.completed_flower(state.switches), guide.powers(state.switches))
    return Question(words, hint, help_, options, rules.answer_due(state))


def _reward_options(state: State, seat: int, points: int) -> list[Option]:
    """Return an option for each power on offer, and the token if it can be taken alone."""
    priced = state.switches.reward == "points-and-power"
    options = []
    for power in state.powers_on_offer(seat):
        note = msg_n("and {n} point", "and {n} points", points) if priced else _POWER_NOTES[power]
        options.append(Option(f"Take {power}", POWERS[power], note, art=f"lotus/{power}"))
    if not (priced and options):
        worth = msg_n("{n} point", "{n} points", points if priced else TOKEN)
        options.insert(0, Option("Token", worth, msg("scoring token"), art="lotus/token"))
    alone = len(options) == 1
    return [
        replace(option, likely=n == 1, tone="primary", control="done" if alone else f"slot{n}")
        for n, option in enumerate(options, 1)
    ]


def figure_options(ways: list[queries.Figure], asked: bool) -> list[Option]:
    """Return an option for each figure: as answers if `asked`, or else to correct a guess."""
    options = []
    for way in ways:
        label, note, art = msg("The Elder"), _POWER_NOTES["elder"], "lotus/elder"
        if isinstance(way, moves.Guardian):
            label, note, art = msg("From the supply"), msg("guardian"), "lotus/guardian"
            if way.origin is not None:
                label, art = msg("From {flower}", flower=flower_name(way.origin)), "lotus/leaving"
        if not asked:
            note = msg("instead of a guardian from the supply")
        option = Option(figure_id(way), label, note, art=art, ends=True)
        options.append(replace(option, likely=way is ways[0], tone="primary") if asked else option)
    return options


def figure(state: State, at: int) -> Question:
    """Ask which figure goes to the flower `at`."""
    words = msg("Which figure goes to the {flower}?", flower=flower_name(at))
    options = figure_options(queries.figures(state, at), asked=True)
    return Question(words, "", guide.CONTROL, options, msg("First say which figure moved"))


def pluck(context: EntryContext[State], draft: TurnDraft) -> Question:
    """Ask which flower loses a petal, and then which petal."""
    state, names = context.state, context.timeline.names
    started = [at for at, flower in enumerate(state.garden) if flower.petals]
    options = [
        Option(
            f"Pluck {BEDS[at]}",
            flower_name(at),
            msg("loses a petal"),
            art="lotus/pluck",
            likely=draft.at is None and at == started[0],
            tone="primary" if draft.at is None else "chosen",
            control=f"slot{at + 1}",
            ends=True,
        )
        for at in (started if draft.at is None else [draft.at])
    ]
    words = msg("Which flower loses a petal?")
    if draft.at is not None:
        words = msg("Which petal?")
        removals = queries.removals(state, draft.at, draft.winter)
        for place, (option_id, move) in enumerate(removals.items()):
            petal = getattr(move, "petal", None)
            label = capitalised(moves.petal_name(petal, names)) if petal else msg("A Winter symbol")
            art = f"lotus/petal-{FLOWERS[draft.at]}" if petal else "lotus/winter"
            options.append(Option(option_id, label, art=art, likely=place == 0, ends=True))
    refusal = msg("First choose the petal, with the keys below the flowers")
    return Question(words, "", guide.WINTER if draft.winter else guide.PLUCK, options, refusal)


def winter_points(context: EntryContext[State], draft: TurnDraft, points: int) -> Question:
    """Ask who gets the points of a Winter card, and how many."""
    names = context.timeline.names
    paid = WINTER if draft.paid is None else draft.paid
    options = [
        Option(f"For {seat + 1}", name, group="for", tone="chosen" if seat == paid else "plain")
        for seat, name in enumerate(names)
    ]
    words = msg("Points for {name}: {change}", name=names[paid], change=signed(points))
    options += [*_stepper(points, -MOST_POINTS), save_points_option("Save", points)]
    return Question(words, "", guide.WINTER, options, msg("First save the points"))


def card_options(draft: TurnDraft) -> list[Option]:
    """Return an option for each card of an old play, which changes it to another kind."""
    note = msg("tap to change")
    return [
        Option(f"Card {number}", capitalised(moves.CARD_NAMES[kind]), note, tone="chosen")
        for number, kind in enumerate(draft.kinds, 1)
    ]
