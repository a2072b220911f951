"""The options that stand all through a Lotus game. Each is refused while it does not apply.

A `state` argument here is the table on which a new action would be taken, and the `refusal`
that goes with it is the reason that none can be, if any.
"""

from msgspec.structs import replace

from companion.engine.entry import EntryContext
from companion.engine.prompts import Option
from companion.games.lotus import moves, winter
from companion.games.lotus.actions import without_power
from companion.games.lotus.entry.draft import BEDS, CONTROL, TurnDraft, card_id, mend_id
from companion.games.lotus.garden import not_started
from companion.games.lotus.state import FLOWERS, POWERS, WINTER_CARDS, State, flower_name
from companion.messages import Phrase, msg, msg_n

_MIDDLE_FLOWER = len(FLOWERS) // 2
_NOT_WINTER = msg("First tap Done, to finish with Winter")
_MENDS = tuple(
    Option(
        mend_id(at),
        msg("Correct the {flower}", flower=flower_name(at)),
        group="mend",
        ends=True,
        opens=mend_id(at),
    )
    for at in range(len(FLOWERS))
)


def _flower_options(at: int) -> tuple[Option, ...]:
    """Return a flower's four options: a single, a double, a wildflower and a guardian."""
    name, bed = flower_name(at), BEDS[at]
    cards = (
        ("single", msg("{flower} single", flower=name), f"lotus/petal-{FLOWERS[at]}"),
        ("double", msg("{flower} double", flower=name), "lotus/double"),
        ("wild", msg("Wild {flower}", flower=name), f"lotus/wild-{FLOWERS[at]}"),
    )
    guarding = msg("Guardian to {flower}", flower=name)
    return (
        *(Option(card_id(at, kind), label, group=bed, art=art) for kind, label, art in cards),
        Option(f"{bed} guardian", guarding, group=bed, art="lotus/guardian", ends=True),
    )


_FLOWER_OPTIONS = tuple(_flower_options(at) for at in range(len(FLOWERS)))


def garden_options(state: State, draft: TurnDraft, refusal: Phrase, slots: bool) -> list[Option]:
    """Return every flower's options, as they stand now.

    With `slots`, the slot controls lay singles, and one of the singles is the likeliest option.
    """
    open_flower = draft.open_flower
    likeliest = _MIDDLE_FLOWER if open_flower is None else open_flower
    options = []
    for at, (*cards, guard) in enumerate(_FLOWER_OPTIONS):
        if refusal and at != open_flower:
            cards = [replace(card, refusal=refusal) for card in cards]
        if slots:
            cards[0] = replace(cards[0], likely=at == likeliest, control=f"slot{at + 1}")
        if draft.winter:
            guard = replace(guard, label=msg("A Winter symbol on {flower}", flower=flower_name(at)))
        if refusal or not state.garden[at].petals:
            guard = replace(guard, refusal=refusal or not_started(at))
        options += [*cards, guard]
    return options


def action_options(state: State, draft: TurnDraft, refusal: Phrase) -> list[Option]:
    """Return the options that belong to no flower: Exchange, Pass, Pluck and Winter's."""
    own = refusal or (_NOT_WINTER if draft.winter else "")
    options = [
        Option("Exchange", msg("Exchange"), "", "actions", "lotus/exchange", own, ends=True),
        Option("Pass", msg("Pass"), "", "actions", "lotus/pass", own, ends=True),
    ]
    if state.switches.pluck or state.mode == "solo":
        options.append(_pluck_option(state, draft, refusal))
    if state.mode == "solo":
        options += _winter_options(state, draft, refusal)
    return options


def _pluck_option(state: State, draft: TurnDraft, refusal: Phrase) -> Option:
    """Return Pluck, which is Remove while the keys work for Winter."""
    chosen = draft.asking == "pluck"
    fix = None
    if not (refusal or draft.winter or "pluck" in state.player.powers):
        refusal, fix = without_power(state, "pluck")
    if not any(flower.petals for flower in state.garden):
        refusal, fix = refusal or msg("No flower has been started"), None
    return Option(
        "Pluck",
        msg("Remove") if draft.winter else POWERS["pluck"],
        group="actions",
        art="lotus/pluck",
        refusal="" if chosen else refusal,
        fix=fix if state.switches.pluck else None,
        tone="chosen" if chosen else "plain",
        ends=True,
    )


def _winter_options(state: State, draft: TurnDraft, refusal: Phrase) -> list[Option]:
    paying = draft.asking == "points"
    return [
        Option(
            "Winter card",
            msg("Winter card"),
            msg("count it, then log it"),
            "winter",
            "lotus/winter",
            refusal or (winter.ALL_PLAYED if state.winter_cards == WINTER_CARDS else ""),
            ends=True,
        ),
        Option(
            "Winter effect",
            msg("Winter's effect"),
            msg("of a counted card"),
            "winter",
            "icons/pencil",
            refusal,
            tone="chosen" if draft.winter else "plain",
            ends=True,
        ),
        Option(
            "Winter points",
            msg("Points"),
            msg("from a Winter card"),
            "winter",
            "icons/sum",
            "" if paying else refusal,
            tone="chosen" if paying else "plain",
            ends=True,
        ),
    ]


def mend_options(state: State, draft: TurnDraft) -> list[Option]:
    """Return the options that correct a flower. While a reward is due, only its flower has one."""
    mends = [_MENDS[state.completed]] if state.rewards else [*_MENDS]
    return [*mends, CONTROL] if state.picked_at(state.completed) and not draft.play else mends


def _from_deck(draw: moves.Draw) -> Phrase:
    return msg("{count} from the deck", count=draw.deck)


def done_option(
    context: EntryContext[State], draft: TurnDraft, draws: list[moves.Draw], refusal: Phrase
) -> Option:
    """Return Done, which closes the open play and makes the first of the `draws`, if any."""
    state = context.state
    note: Phrase = ""
    if draft.winter:
        note = msg("with Winter")
    elif draws and draws[0].deck:
        note = _from_deck(draws[0])
    elif draws:
        note = msg_n("{n} wildflower", "{n} wildflowers", draws[0].wild)
    elif draft.play:  # the kinds of card would not fit on the key
        count, flower = len(draft.play), flower_name(draft.play[0].flower)
        note = msg_n("{n} card on {flower}", "{n} cards on {flower}", count, flower=flower)
    elif not refusal:
        refusal = msg_n(
            "{name} has {n} action left. To give it up: Pass",
            "{name} has {n} actions left. To give one up: Pass",
            state.actions,
            name=state.player.name,
        )
    ends_turn = draws or (state.actions == 1 and not (context.past or draft.winter))
    label = msg("End turn") if ends_turn else msg("Done")
    likely = bool(draws and not draft.play)
    return Option("Done", label, note, "", "icons/tick", refusal, likely=likely, tone="primary")


def draw_options(draft: TurnDraft, draws: list[moves.Draw]) -> list[Option]:
    """Return an option for each number of wildflowers that can be drawn, and Close if needed."""
    options = [
        Option(
            f"Draw {draw.wild} wild",
            msg_n("Draw {n} wildflower", "Draw {n} wildflowers", draw.wild),
            _from_deck(draw),
            art="lotus/wild-cherry",
            tone="primary",
            control="" if draft.play else f"slot{draw.wild}",
        )
        for draw in draws
        if draw.wild
    ]
    # The Done button and its tag first close the play, so that a slot can then say what was drawn.
    if draft.play and len(draws) > 1:
        label, note = msg("No more petals"), msg("and then draw")
        options.append(
            Option("Close", label, note, art="icons/tick", tone="quiet", control="done", ends=True)
        )
    return options
