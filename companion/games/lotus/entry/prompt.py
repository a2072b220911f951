"""What a Lotus turn asks at each moment, with advice for those who want it."""

from companion.engine.entry import EntryContext
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Prompt
from companion.games.lotus import guide, moves, rules
from companion.games.lotus.entry import options, questions, reading, slip
from companion.games.lotus.entry.draft import Turn, line_of
from companion.games.lotus.entry.subject import Bed, Garden, beds_of
from companion.games.lotus.entry.turn import Choosing, card_name
from companion.games.lotus.state import SIZES, WINTER, WINTER_CARDS, State, flower_name
from companion.messages import Phrase, joined, msg, msg_n


def advice(state: State, draft: Turn) -> Phrase:
    seat, laid = state.turns.seat, tuple(card.kind for card in draft.play)
    for at in [draft.play[0].flower] if laid else reversed(range(len(SIZES))):
        more = state.lacks(at) - len(laid)
        done = reading.after(state, moves.Play(seat, at, (*laid, *["single"] * more)))
        if more and done and done.rewards == (seat,):
            return msg_n(
                "With {n} more single, you would pick and control the {flower}",
                "With {n} more singles, you would pick and control the {flower}",
                more,
                flower=flower_name(at),
            )
    return ""


_HELP = joined("\n", guide.LOGGING, guide.TURN, guide.CONTROL)


def prompt(context: EntryContext[State], draft: Turn) -> Prompt:
    state, beds = context.state, beds_of(context.timeline, draft)
    trial = Choosing(context, draft)
    points, question = trial.points, _question(context, draft, beds, trial.points)
    closed = state
    if draft.play and not context.past:
        closed = reading.after(state, line_of(state.turns.seat, draft.play).move) or state
    draws = reading.draws(closed, len(draft.drawn))
    try:
        trial.move_on()
        then, refusal = trial.state, question.refusal if question else ""
    except IllegalMove as error:
        then, refusal = closed, error.message
    slots = not (question or (draws and not draft.play))
    owns_done = not (question and any(option.control == "done" for option in question.options))
    suspect = slip.suspect(context.timeline) if context.live and not draft.asking else None
    slipped = 0 if suspect is None else slip.owner(context.timeline, suspect)
    offered = [
        *(question.options if question else ()),
        *options.garden_options(then, draft, refusal, slots),
        *options.action_options(then, draft, refusal),
        *([] if suspect is None else [options.slip_option(context.timeline, suspect)]),
        *options.ending_options(context, draft, draws, refusal if question else "", owns_done),
    ]
    if draft.guessed == "figure":
        offered += questions.figure_options(reading.last_figure(context.timeline)[1], asked=False)
    if context.old:
        offered += questions.card_options(draft)
    acting = WINTER if draft.winter else (state if refusal else then).turns.seat
    words, hint, help_ = (
        (question.words, question.hint, question.help) if question else _words(context, draft)
    )
    return Prompt(
        _asked(context, draft),
        words,
        tuple(offered),
        _waiting(state, draft) or hint,
        help_,
        Garden(context.timeline.setup, state, beds, draft, acting, points, slipped),
        f"{draft.winter} {draft.asking} {draft.at} {len(draft.play)}",
    )


def _asked(context: EntryContext[State], draft: Turn) -> tuple[int, ...]:
    """The player answers for Winter too."""
    state = context.state
    seats = [WINTER if draft.winter else state.turns.seat]
    if state.rewards:
        seats = [reading.rewarded(context), *state.rewards]
    return tuple(dict.fromkeys([*seats, 0] if state.mode == "solo" else seats))


def _question(
    context: EntryContext[State], draft: Turn, beds: tuple[Bed, ...], points: int
) -> questions.Question | None:
    state = context.state
    if state.rewards:
        return questions.reward(context, beds[state.completed], points, rules.answer_due(state))
    if draft.asking == "figure" and draft.at is not None:
        return questions.figure(state, draft.at)
    if draft.asking == "pluck":
        return questions.pluck(context, draft)
    return questions.winter_points(context, draft, points) if draft.asking == "points" else None


def _words(context: EntryContext[State], draft: Turn) -> tuple[Phrase, Phrase, Phrase]:
    state, name = context.state, context.state.player.name
    if draft.winter:
        words = msg("Winter · card {count} of {most}", count=state.winter_cards, most=WINTER_CARDS)
        return words, msg("Read the card yourself, and log what it did"), guide.WINTER
    if not state.actions:
        scanned = msg_n("{n} wildflower scanned", "{n} wildflowers scanned", len(draft.drawn))
        hint = scanned if draft.drawn else msg("How many wildflowers did you draw?")
        return msg("{name} · draw", name=name), hint, guide.wildflowers(state.switches)
    words = (
        msg("{name} · second action", name=name)
        if state.actions == 1
        else msg("{name} · first action", name=name)
    )
    last = "" if state.turns.last is None else msg("last turn")
    return joined(" · ", words, last), _hint(context, draft), _HELP


def _hint(context: EntryContext[State], draft: Turn) -> Phrase:
    state = context.state
    if context.old and draft.play:
        return msg("Another flower moves the play there")
    if draft.guessed == "figure":
        return msg("Not from the supply? Tap the figure that moved")
    if context.advice and not context.past and (tip := advice(state, draft)):
        return tip
    if not context.timeline.steps and not draft.play:
        return msg("Tap a flower for a single, or a key under it")
    # Without the cards of the open play, which are on the table already.
    kinds = [card.kind for card in draft.play]
    shown = kinds.count("wild") if state.switches.wildflowers == "display" else 0
    hand, wild = max(0, state.player.hand - len(kinds) + shown), max(0, state.wildflowers - shown)
    return msg("Hand {hand} · wildflowers {wild}", hand=hand, wild=wild)


def _waiting(state: State, draft: Turn) -> Phrase:
    if not draft.waiting:
        return ""
    cards, more = card_name(state, draft.waiting[0]), len(draft.waiting) - 1
    if more:
        cards = msg("{card} and {count} more", card=cards, count=more)
    if state.rewards:
        return msg("Waiting for the reward: {cards}", cards=cards)
    return msg("Waiting for the draw: {cards}", cards=cards)
