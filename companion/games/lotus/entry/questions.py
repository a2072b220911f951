"""The questions that come and go: a reward, which figure, which petal, and Winter's points."""

from msgspec import Struct

from companion.engine.corrections import save_points_option
from companion.engine.entry import EntryContext
from companion.engine.prompts import Option
from companion.formats import signed
from companion.games.lotus import guide, moves
from companion.games.lotus.entry import reading
from companion.games.lotus.entry.draft import BEDS, Turn, figure_id
from companion.games.lotus.entry.subject import Bed
from companion.games.lotus.state import FLOWERS, POWERS, TOKEN, WINTER, State, flower_name
from companion.messages import Phrase, all_of, capitalised, joined, msg, msg_n

MOST_POINTS = 99
DIAL = 5  # numbers on show at once; one such page has the usual token in its middle
POWER_NOTES = {
    "elder": msg("a figure worth 2"),
    "enlightenment": msg("a hand of 5"),
    "growth": msg("no 2-card limit"),
    "pluck": msg("take a petal"),
}


class Question(Struct, frozen=True):
    """`refusal` is what every other option answers meanwhile."""

    words: Phrase
    options: list[Option]
    hint: Phrase
    help: Phrase
    refusal: Phrase


def dial_place(points: int) -> int:
    return (points - TOKEN + DIAL // 2) % DIAL


def _stepper(points: int, least: int) -> list[Option]:
    limit = msg("At most {most} points at a time", most=MOST_POINTS)
    floor = limit if least else msg("Tokens cannot be worth less than 0")
    return [
        Option(
            "Points minus", signed(-1), group="points", refusal=floor if points <= least else ""
        ),
        Option(
            "Points plus", signed(1), group="points", refusal=limit if points >= MOST_POINTS else ""
        ),
    ]


def reward(context: EntryContext[State], bed: Bed, points: int, refusal: Phrase) -> Question:
    state, seat = context.state, reading.rewarded(context)
    names, flower = context.timeline.names, flower_name(state.completed)
    leaders = bed.flower.leaders(len(names))
    powers: list[str | None] = [*state.powers_on_offer(seat)]
    options, priced = [], state.switches.reward == "points-and-power"
    if priced:
        options = _stepper(points, 0)
        first = points - dial_place(points)
        options += [
            Option(f"Points {n}", str(n), group="points", tone="chosen" if n == points else "plain")
            for n in range(max(0, first), min(first + DIAL, MOST_POINTS + 1))
            if len(leaders) < 2
        ]
    worth = msg_n("{n} point", "{n} points", points if priced else TOKEN)
    powers = powers or [None] if priced else [None, *powers]
    options += [
        Option(
            f"Take {power}" if power else "Token",
            POWERS[power] if power else worth,
            (msg_n("and {n} point", "and {n} points", points) if priced else POWER_NOTES[power])
            if power
            else msg("scoring token"),
            art=f"lotus/{power or 'token'}",
            likely=not at,
            tone="primary",
            control=f"slot{at + 1}" if powers[1:] else "done",
        )
        for at, power in enumerate(powers)
    ]
    words = msg("{name} · reward for the {flower}", name=names[seat], flower=flower)
    hint: Phrase = (
        msg("Set the tokens' points first") if priced else msg("Take the token or a power")
    )
    if leaders[1:]:
        words = msg("{name} · reward for the tied {flower}", name=names[seat], flower=flower)
        hint = tie_words([names[leader] for leader in leaders])
    help_ = joined(" ", guide.completed_flower(state.switches), guide.powers(state.switches))
    return Question(words, options, hint, help_, refusal)


def tie_words(names: list[str]) -> Phrase:
    return msg("{names} tie for control, so each takes a reward", names=all_of(names))


def figure_options(ways: list[reading.Figure], asked: bool) -> list[Option]:
    options = []
    for way in ways:
        label, note, art = msg("The Elder"), POWER_NOTES["elder"], "lotus/elder"
        if isinstance(way, moves.Guardian):
            label, note, art = msg("From the supply"), msg("guardian"), "lotus/guardian"
            if way.origin is not None:
                label, art = msg("From {flower}", flower=flower_name(way.origin)), "lotus/leaving"
        if not asked:
            note = msg("instead of a guardian from the supply")
        first = asked and way is ways[0]
        options.append(
            Option(
                figure_id(way),
                label,
                note,
                art=art,
                likely=first,
                tone="primary" if asked else "plain",
            )
        )
    return options


def figure(state: State, at: int) -> Question:
    words = msg("Which figure goes to the {flower}?", flower=flower_name(at))
    options = figure_options(reading.figures(state, at), asked=True)
    return Question(words, options, "", guide.CONTROL, msg("First say which figure moved"))


def pluck(context: EntryContext[State], draft: Turn) -> Question:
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
        )
        for at in (started if draft.at is None else [draft.at])
    ]
    words = msg("Which flower loses a petal?")
    if draft.at is not None:
        words = msg("Which petal?")
        for place, (name, move) in enumerate(
            reading.liftable(state, draft.at, draft.winter).items()
        ):
            petal = getattr(move, "petal", None)
            label = capitalised(moves.petal_name(petal, names)) if petal else msg("A Winter symbol")
            art = f"lotus/petal-{FLOWERS[draft.at]}" if petal else "lotus/winter"
            options.append(Option(name, label, art=art, likely=not place))
    refusal = msg("First choose the petal, with the keys below the flowers")
    return Question(words, options, "", guide.WINTER if draft.winter else guide.PLUCK, refusal)


def winter_points(context: EntryContext[State], draft: Turn, points: int) -> Question:
    names, paid = context.timeline.names, WINTER if draft.paid is None else draft.paid
    options = [
        Option(f"For {seat + 1}", name, group="for", tone="chosen" if seat == paid else "plain")
        for seat, name in enumerate(names)
    ]
    words = msg("Points for {name}: {change}", name=names[paid], change=signed(points))
    options += [*_stepper(points, -MOST_POINTS), save_points_option("Save", points)]
    return Question(words, options, "", guide.WINTER, msg("First save the points"))


def card_options(draft: Turn) -> list[Option]:
    """The cards of an old play, each of which can become another kind."""
    return [
        Option(
            f"Card {at}",
            capitalised(moves.CARD_NAMES[card.kind]),
            msg("tap to change"),
            tone="chosen",
        )
        for at, card in enumerate(draft.play, 1)
    ]
