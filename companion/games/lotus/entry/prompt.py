"""What a Lotus turn asks at each moment, with advice for those who want it."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.entry import EntryContext
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Option, Prompt
from companion.games.lotus import guide, moves
from companion.games.lotus.entry import options, queries, questions, slip
from companion.games.lotus.entry.draft import TurnDraft, line_of
from companion.games.lotus.entry.pending_turn import PendingTurn, card_name
from companion.games.lotus.entry.questions import Question
from companion.games.lotus.entry.shown_garden import Garden, beds_of
from companion.games.lotus.state import ACTIONS, SIZES, WINTER, WINTER_CARDS, State, flower_name
from companion.messages import Phrase, joined, msg, msg_n


def prompt(context: EntryContext[State], draft: TurnDraft) -> Prompt:
    """Return the question, the options and the garden to show for this draft."""
    state, timeline = context.state, context.timeline
    trial = PendingTurn(context, draft)
    beds, points = beds_of(timeline, draft), trial.points
    question, closed = _question(context, draft, points), _with_play_closed(context, draft)
    # Try beginning a new action, to learn which table it would meet, or why it is refused.
    try:
        trial.begin_action()
        ready, refusal = trial.state, question.refusal
    except IllegalMove as error:
        ready, refusal = closed, error.message
    mover = state.turns.seat if refusal else ready.turns.seat
    acting = WINTER if draft.winter else mover
    draws = queries.draws(closed, len(draft.drawn))
    offered = [*_options(context, draft, question, draws, ready, refusal)]
    return Prompt(
        _seats_asked(context, draft),
        question.words,
        tuple(slip.offering(context, draft, offered, one_too_many=bool(refusal))),
        waiting_hint(state, draft) or question.hint,
        question.help,
        Garden(timeline.setup, state, beds, draft, acting, points),
        focus_id=f"{draft.winter} {draft.asking} {draft.at} {len(draft.play)}",
    )


def _with_play_closed(context: EntryContext[State], draft: TurnDraft) -> State:
    """Return the table as it would be once the open play, if any, was logged."""
    state = context.state
    if not draft.play or context.past:
        return state
    return queries.after(state, line_of(state.turns.seat, draft.play).move) or state


def _options(
    context: EntryContext[State],
    draft: TurnDraft,
    question: Question,
    draws: list[moves.Draw],
    ready: State,
    refusal: Phrase,
) -> Iterator[Option]:
    """Yield every option. A new action would meet the table `ready`, or else the `refusal`."""
    slots_are_free = not (question.refusal or (draws and not draft.play))
    yield from question.options
    yield from options.garden_options(ready, draft, refusal, slots_are_free)
    yield from options.action_options(ready, draft, refusal)
    done = options.done_option(context, draft, draws, refusal if question.refusal else "")
    drawing = options.draw_options(draft, draws)
    button_is_taken = any(option.control == "done" for option in (*question.options, *drawing))
    yield done if button_is_taken else replace(done, control="done")
    yield from drawing
    if draft.guessed == "figure":
        _, ways = queries.last_figure(context.timeline)
        yield from questions.figure_options(ways, asked=False)
    if context.old:
        yield from questions.card_options(draft)
    if context.live and not draft.asking:
        yield from options.mend_options(context.state, draft)


def _seats_asked(context: EntryContext[State], draft: TurnDraft) -> tuple[int, ...]:
    """Return the seats that may answer. In a solo game, the player answers for Winter too."""
    state = context.state
    seats = [WINTER if draft.winter else state.turns.seat]
    if state.rewards:
        seats = [queries.seat_to_reward(context), *state.rewards]
    return tuple(dict.fromkeys([*seats, 0] if state.mode == "solo" else seats))


def _question(context: EntryContext[State], draft: TurnDraft, points: int) -> Question:
    """Return the most pressing question, which is the next action if nothing else is open."""
    state, name = context.state, context.state.player.name
    if state.rewards:
        return questions.reward(context, points)
    if draft.asking == "figure" and draft.at is not None:
        return questions.figure(state, draft.at)
    if draft.asking == "pluck":
        return questions.pluck(context, draft)
    if draft.asking == "points":
        return questions.winter_points(context, draft, points)
    if draft.winter:
        words = msg("Winter · card {count} of {most}", count=state.winter_cards, most=WINTER_CARDS)
        return Question(words, msg("Read the card yourself, and log what it did"), guide.WINTER)
    if not state.actions:
        scanned = msg_n("{n} wildflower scanned", "{n} wildflowers scanned", len(draft.drawn))
        hint = scanned if draft.drawn else msg("How many wildflowers did you draw?")
        return Question(msg("{name} · draw", name=name), hint, guide.wildflowers(state.switches))
    words = msg("{name} · first action", name=name)
    if state.actions == 1:
        words = msg("{name} · second action", name=name)
    last = "" if state.turns.last is None else msg("last turn")
    return Question(joined(" · ", words, last), _action_hint(context, draft), guide.ACTION_HELP)


def advice(state: State, draft: TurnDraft) -> Phrase:
    """Point out a flower that the player could complete and control with singles, if any."""
    seat = state.turns.seat
    flowers = [draft.play[0].flower] if draft.play else range(len(SIZES))
    for at in reversed(flowers):  # the largest first
        more = state.petals_missing(at) - len(draft.play)
        after = queries.after(state, moves.Play(seat, at, draft.kinds + ("single",) * more))
        if more and after and after.rewards == (seat,):
            return msg_n(
                "With {n} more single, you would pick and control the {flower}",
                "With {n} more singles, you would pick and control the {flower}",
                more,
                flower=flower_name(at),
            )
    return ""


def _action_hint(context: EntryContext[State], draft: TurnDraft) -> Phrase:
    """Return the most useful hint for an action, or else the numbers of cards left."""
    state = context.state
    if context.old and draft.play:
        return msg("Another flower moves the play there")
    if draft.guessed == "figure":
        return msg("Not from the supply? Tap the figure that moved")
    if context.advice and not context.past and (tip := advice(state, draft)):
        return tip
    if draft.guessed == "card" and (play := queries.last_play(context.timeline)):
        # The next player may have tapped its last card, and nothing else would tell them.
        name, cards = state.players[play.seat].name, moves.cards_on(play.cards, play.flower)
        return msg("{name}'s turn ended with {cards}", name=name, cards=cards)
    if state.turns.round == 1 and state.actions == ACTIONS and not draft.play:
        return guide.FIRST_TAP
    # Leave out the cards of the open play, which are on the table already.
    from_display = draft.kinds.count("wild") if state.switches.wildflowers == "display" else 0
    hand = max(0, state.player.hand - len(draft.play) + from_display)
    wild = max(0, state.wildflowers - from_display)
    return msg("Hand {hand} · wildflowers {wild}", hand=hand, wild=wild)


def waiting_hint(state: State, draft: TurnDraft) -> Phrase:
    """Name the scanned cards that wait for a reward or a draw, or return "" if none do."""
    if not draft.waiting:
        return ""
    cards, more = card_name(state, draft.waiting[0]), len(draft.waiting) - 1
    if more:
        cards = msg("{card} and {count} more", card=cards, count=more)
    if state.rewards:
        return msg("Waiting for the reward: {cards}", cards=cards)
    return msg("Waiting for the draw: {cards}", cards=cards)
