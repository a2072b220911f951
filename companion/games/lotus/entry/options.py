"""The options that stand all through a Lotus game. Each is refused while it does not apply."""

from functools import lru_cache

from companion.engine.entry import EntryContext
from companion.engine.prompts import Option
from companion.engine.timeline import Timeline
from companion.games.lotus import moves, winter
from companion.games.lotus.actions import without_power
from companion.games.lotus.entry import slip
from companion.games.lotus.entry.draft import BEDS, Turn, card_id
from companion.games.lotus.garden import not_started
from companion.games.lotus.state import FLOWERS, POWERS, WINTER_CARDS, State, flower_name
from companion.messages import Phrase, msg, msg_n

_EXCHANGE, _PASS = msg("Exchange"), msg("Pass")
_NOT_WINTER = msg("First tap Done, to finish with Winter")


@lru_cache(maxsize=64)
def bed_options(
    at: int, laying: Phrase, guarding: Phrase, for_winter: bool, likely: bool, slot: bool
) -> tuple[Option, ...]:
    """`laying` and `guarding` are the refusals."""
    name, bed = flower_name(at), BEDS[at]
    cards = (
        ("single", msg("{flower} single", flower=name), f"lotus/petal-{FLOWERS[at]}"),
        ("double", msg("{flower} double", flower=name), "lotus/double"),
        ("wild", msg("Wild {flower}", flower=name), f"lotus/wild-{FLOWERS[at]}"),
    )
    guard = (
        msg("A Winter symbol on {flower}", flower=name)
        if for_winter
        else msg("Guardian to {flower}", flower=name)
    )
    return (
        *(
            Option(
                card_id(at, kind),
                label,
                group=bed,
                art=art,
                refusal=laying,
                likely=likely and kind == "single",
                control=f"slot{at + 1}" if slot and kind == "single" else "",
            )
            for kind, label, art in cards
        ),
        Option(f"{bed} guardian", guard, group=bed, art="lotus/guardian", refusal=guarding),
    )


def garden_options(then: State, draft: Turn, refusal: Phrase, slots: bool) -> list[Option]:
    """`then` is the table on which a new action would be taken, and `refusal` why none can be."""
    growing = draft.play[0].flower if draft.play else None
    options: list[Option] = []
    for at, flower in enumerate(then.garden):
        laying = "" if at == growing else refusal
        guarding = refusal or ("" if flower.petals else not_started(at))
        likely = slots and at == (2 if growing is None else growing)
        options += bed_options(at, laying, guarding, draft.winter, likely, slots)
    return options


def action_options(then: State, draft: Turn, refusal: Phrase) -> list[Option]:
    own = refusal or (_NOT_WINTER if draft.winter else "")
    options = [
        Option("Exchange", _EXCHANGE, group="actions", art="lotus/exchange", refusal=own),
        Option("Pass", _PASS, group="actions", art="lotus/pass", refusal=own),
    ]
    if then.switches.pluck or then.mode == "solo":
        options.append(_pluck(then, draft, refusal))
    if then.mode == "solo":
        options += _winter(then, draft, refusal)
    return options


def _pluck(then: State, draft: Turn, refusal: Phrase) -> Option:
    player, chosen, fix = then.player, draft.asking == "pluck", None
    if not (refusal or draft.winter or "pluck" in player.powers):
        refusal, fix = without_power(then, "pluck")
    if not any(flower.petals for flower in then.garden):
        refusal, fix = refusal or msg("No flower has been started"), None
    return Option(
        "Pluck",
        msg("Remove") if draft.winter else POWERS["pluck"],
        group="actions",
        art="lotus/pluck",
        refusal="" if chosen else refusal,
        fix=fix if then.switches.pluck else None,
        tone="chosen" if chosen else "plain",
    )


def _winter(then: State, draft: Turn, refusal: Phrase) -> list[Option]:
    paying = draft.asking == "points"
    return [
        Option(
            "Winter card",
            msg("Winter card"),
            msg("count it, then log it"),
            "winter",
            "lotus/winter",
            refusal or (winter.ALL_PLAYED if then.winter_cards == WINTER_CARDS else ""),
        ),
        Option(
            "Winter effect",
            msg("Winter's effect"),
            msg("of a counted card"),
            "winter",
            "icons/pencil",
            refusal,
            tone="chosen" if draft.winter else "plain",
        ),
        Option(
            "Winter points",
            msg("Points"),
            msg("from a Winter card"),
            "winter",
            "icons/sum",
            "" if paying else refusal,
            tone="chosen" if paying else "plain",
        ),
    ]


def slip_option(timeline: Timeline, at: int) -> Option:
    play = timeline.steps[at].line.move
    assert isinstance(play, moves.Play)
    name = timeline.names[slip.owner(timeline, at)]
    label = msg("The last {flower} was {name}'s", flower=flower_name(play.flower), name=name)
    note = msg("if nobody ended the turn")
    return Option(
        "Slip", label, note, "actions", f"lotus/petal-{FLOWERS[play.flower]}", tone="quiet"
    )


def _from_deck(draw: moves.Draw) -> Phrase:
    return msg("{count} from the deck", count=draw.deck)


def _wildflowers(count: int) -> Phrase:
    return msg_n("{n} wildflower", "{n} wildflowers", count)


def ending_options(
    context: EntryContext[State],
    draft: Turn,
    draws: list[moves.Draw],
    refusal: Phrase,
    control: bool,
) -> list[Option]:
    """Done, which makes the draw if one is next, and a key for each number of wildflowers."""
    state, play = context.state, draft.play
    label = msg("Done")
    note: Phrase = ""
    if draft.winter:
        note = msg("with Winter")
    elif draws:
        note = _from_deck(draws[0]) if draws[0].deck else _wildflowers(draws[0].wild)
    elif play:
        note = moves.cards_on(tuple(card.kind for card in play), play[0].flower)
    elif not refusal:
        refusal = msg_n(
            "{name} has {n} action left. To give it up: Pass",
            "{name} has {n} actions left. To give one up: Pass",
            state.actions,
            name=state.player.name,
        )
    if draws or (state.actions == 1 and not (context.past or draft.winter)):
        label = msg("End turn")
    # The button and the tag first close the play, so that a slot can then say what was drawn.
    in_two = bool(play and draws[1:])
    options = [
        Option(
            "Done",
            label,
            note,
            art="icons/tick",
            refusal=refusal,
            likely=bool(draws and not play),
            tone="primary",
            control="done" if control and not in_two else "",
        )
    ]
    options += [
        Option(
            f"Draw {draw.wild} wild",
            msg_n("Draw {n} wildflower", "Draw {n} wildflowers", draw.wild),
            _from_deck(draw),
            art="lotus/wild-cherry",
            tone="primary",
            control="" if play else f"slot{draw.wild}",
        )
        for draw in draws
        if draw.wild
    ]
    if in_two:
        closing = msg("Close the play"), msg("and then draw")
        options.append(Option("Close", *closing, art="icons/tick", tone="quiet", control="done"))
    return options
