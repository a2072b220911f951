"""A turn while the main board is tracked: a take names its artist, and the rest is worked out."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Option, Prompt
from companion.engine.timeline import Line
from companion.games.mandala import rules
from companion.games.mandala.board.layout import place
from companion.games.mandala.board.moves import ArtistTake, SetStack
from companion.games.mandala.board.rules import proved_stuck
from companion.games.mandala.board.state import Board, other_pattern
from companion.games.mandala.entry import options, taking
from companion.games.mandala.entry.board import BoardDraft, BoardEditor, row_of, space_option
from companion.games.mandala.entry.subjects import AtBoard, AtTable
from companion.games.mandala.entry.taking import OTHER, TakeDraft, Taking
from companion.games.mandala.entry.turn import Turn, TurnEntry
from companion.games.mandala.moves import Stuck, Take
from companion.games.mandala.pieces import COLOUR_NAMES, PATTERN_NAMES, stone_art
from companion.games.mandala.state import COLOURS, State
from companion.messages import Phrase, all_of, msg, msg_n

_HELP = msg(
    "To take, tap the artist that moved, then its new space. For each marked stack, tap the colour "
    "of the stone that it gave, or Nothing if it shows the other pattern. Then tap the stone that "
    "came first, and its tower space. To score, tap a Score key, or towers and then Score tops."
)
_ARTIST_FIRST = msg("To take stones, first tap the artist that moved")
_CHECK_FIRST = msg("Check the artists before a take")


def before_a_take(untracked: Prompt, state: State, taking: Taking) -> Prompt:
    """The usual turn, with artists in the place of colours."""
    board, tops = taking.board, untracked.subject.tops
    first = _CHECK_FIRST if board.unsure else _ARTIST_FIRST
    refusal, fix = options.no_room(state)
    hint: Phrase = msg("To take, tap the artist")
    offered: list[Option] = []
    if board.unsure:
        hint, refusal, fix = first, first, None
        note = msg("a turn was not logged")
        offered.append(Option("check", msg("Check the artists"), note, likely=True))
    elif proved_stuck(state):
        hint = refusal = msg("No artist can take a stone")
    for number, at in enumerate(sorted(board.artists, key=lambda cell: place(cell)[::-1])):
        artist = space_option(board, at, refusal=refusal)
        offered.append(replace(artist, fix=fix, group="", likely=number == 1))
    for option in untracked.options:
        if option.id.startswith("tower") and option.refusal and not tops:
            offered.append(replace(option, refusal=first, fix=None if board.unsure else option.fix))
        elif option.id not in COLOURS:
            offered.append(option)
    return replace(
        untracked,
        options=(*offered, *options.colours(first)),
        hint=untracked.hint if tops or all(state.player.towers) else hint,
        help=_HELP,
        subject=AtBoard(untracked.subject, board),
    )


def during_a_take(state: State, taking: Taking) -> Prompt:
    steps, order, asked = taking.steps, taking.order, taking.asked
    hint: Phrase = ""
    if taking.unanswered or (asked and not taking.stones):
        question = msg("What did you take from stack {stack}?", stack=asked)
        hint, step = msg("Its colour, or Nothing"), f"ask {asked}"
    elif order:
        question, step = msg("Onto which tower space?"), "tower"
        hint = msg("Wrong colour? Tap that stone")
    elif taking.stones:
        question, step = msg("Which stone came first?"), "first"
        hint = msg("Tap the bottom one")
    elif steps.space:
        question, step = msg("No stone there: try another space"), "space"
    else:
        question = msg("Where did the {pattern} artist go?", pattern=PATTERN_NAMES[taking.pattern])
        hint, step = msg("Tap its new space"), "space"
    board = taking.board
    hopeful = tuple(
        at for at in board.empty_spaces if board.hopeful(steps.start, at) and step == "space"
    )
    offered = [*_answers(taking, step), *_stacks(taking, step), *_spaces(board, hopeful)]
    if order:
        chosen = None if steps.tower is None or state.player.towers[steps.tower] else steps.tower
        offered[:0] = options.places_for_a_take(state, chosen)
        if taking.order_matters:
            offered.append(Option("reorder", msg("Change the order")))
    seat = state.turns.seat
    table = AtTable(state, seat, tuple(taking.stones[at] for at in order))
    artist = steps.space or steps.start
    shown = AtBoard(table, taking.shown, artist, hopeful, taking.stones, asked)
    return Prompt((seat,), question, tuple(offered), hint, _HELP, shown, step)


def _answers(taking: Taking, step: str) -> Iterator[Option]:
    if not taking.asked:
        why = msg("Tap its new space") if step == "space" else msg("First tap a stone")
        yield from (replace(option, control="") for option in options.colours(why))
        return
    yield from (
        replace(option, likely=option.likely and step.startswith("ask"))
        for option in options.colours()
    )
    stack, other = taking.board.stacks[taking.asked], other_pattern(taking.pattern)
    note = msg("it shows a {pattern}", pattern=PATTERN_NAMES[other])
    nothing = Option(OTHER, msg("Nothing"), note, art=f"mandala/{other}")
    if step.startswith("ask"):
        nothing = replace(nothing, control="done")
    if stack.top:
        fix = SetStack(taking.asked, stack.height)
        nothing = replace(nothing, refusal=_seen(stack.top), fix=fix)
    yield nothing


def _seen(pattern: str) -> Phrase:
    return msg("That stack was seen to show a {pattern}", pattern=PATTERN_NAMES[pattern])


def _stacks(taking: Taking, step: str) -> Iterator[Option]:
    """Clockwise, each stack that the space touches, with its stone or why it gives none."""
    board, shown, stones = taking.board, taking.shown, taking.stones
    for at in board.layout.around.get(taking.steps.space, ()):
        option, top = Option(f"stack {at}", msg("Stack {stack}", stack=at)), shown.stacks[at].top
        if at in stones:
            colour = stones[at]
            option = replace(option, note=COLOUR_NAMES[colour], art=stone_art(colour))
            if step == "first" and not taking.asked and [*stones.values()].count(colour) == 1:
                option = replace(option, control=colour)
        elif not board.stacks[at].height:
            refusal = msg("That stack has no stones left")
            option = replace(option, note=msg("empty"), refusal=refusal, fix=SetStack(at, 1))
        elif board.blocker(at, taking.steps.start):
            refusal = msg("That stack touches another artist, so it gives nothing")
            option = replace(option, note=msg("blocked"), art="icons/cross", refusal=refusal)
        elif top and top != taking.pattern:
            option = replace(option, note=PATTERN_NAMES[top], art=f"mandala/{top}")
            if at not in taking.hopeful:
                fix = SetStack(at, board.stacks[at].height)
                option = replace(option, refusal=_seen(top), fix=fix)
        else:
            option = replace(option, note="?", art=stone_art(""))
        yield replace(
            option,
            group="" if step == "first" else "stacks",
            likely=step == "first" and at in stones,
            tone="chosen" if at == taking.asked else "plain",
        )


def _spaces(board: Board, hopeful: tuple[str, ...]) -> Iterator[Option]:
    for at in board.empty_spaces:
        group = "spaces" if at not in hopeful else row_of(at) if len(hopeful) > 6 else ""
        yield replace(space_option(board, at, group), likely=at in hopeful)
    yield from (space_option(board, at) for at in sorted(board.artists))


_TURN, _EDITOR = TurnEntry(), BoardEditor()


class Tracked(Struct, frozen=True, omit_defaults=True):
    steps: TakeDraft = TakeDraft()
    turn: Turn = Turn()
    editing: BoardDraft | None = None  # while the artists are checked
    checked: BoardDraft | None = None  # in the past, that check goes in with the move that needs it


class TrackedEntry(Entry[State, Tracked]):
    id, blank = "mandala tracked", Tracked()

    def prompt(self, context: EntryContext[State], draft: Tracked) -> Prompt:
        if draft.editing is not None:
            return _EDITOR.prompt(context, draft.editing)
        context, take = _checked(context, draft)
        if take.steps.start:
            return during_a_take(context.state, take)
        asked = _TURN.prompt(context, draft.turn)
        if isinstance(asked.subject, AtTable):
            return before_a_take(asked, context.state, take)
        return asked

    def choose(
        self, context: EntryContext[State], draft: Tracked, choice: Choice
    ) -> Outcome[Tracked]:
        if draft.editing is not None:
            edited = _EDITOR.choose(context, draft.editing, choice)
            if not edited.moves:
                return Outcome(Tracked(editing=edited.draft))
            if context.past:
                return Outcome(Tracked(checked=draft.editing))
            return Outcome(self.blank, edited.moves)
        if choice.id == "check":
            return Outcome(Tracked(editing=BoardDraft()))
        checked, take = _checked(context, draft)
        if take.steps.start or choice.id.removeprefix("space ") in take.board.artists:
            result = _after(checked, take, choice.id)
            if isinstance(result, TakeDraft):
                return Outcome(Tracked(result, checked=draft.checked))
            outcome = Outcome(self.blank, (result,))
        else:
            usual = _TURN.choose(checked, draft.turn, choice)
            if usual.draft != _TURN.blank or not usual.moves:
                return Outcome(Tracked(turn=usual.draft, checked=draft.checked), usual.moves)
            outcome = Outcome(self.blank, usual.moves, usual.closed)
        if context.past:
            return replace(outcome, closed=(*_checks(context, draft), *outcome.closed))
        return _with_the_stuck(context.state, outcome)

    def last_tap(self, context: EntryContext[State], before: Tracked, after: Tracked) -> Phrase:
        was, now = before.steps, after.steps
        if before.turn != after.turn and not now.start:
            return _TURN.last_tap(context, before.turn, after.turn)
        if was.start != now.start:
            return msg("choosing an artist")
        if was.space != now.space:
            return msg("choosing a space")
        if was.first != now.first:
            return msg("the first stone")
        return msg("the last answer") if was.answers != now.answers else msg("the last tap")

    def draft_of(self, context: EntryContext[State], line: Line) -> Sequence[Tracked]:
        if isinstance(line.move, ArtistTake):
            return [Tracked(steps) for steps in taking.drafts_of(line.move)]
        drafts = () if isinstance(line.move, Take) else _TURN.draft_of(context, line)
        return [Tracked(turn=draft) for draft in drafts]

    def fits(self, context: EntryContext[State], draft: Tracked) -> bool:
        return bool(_checked(context, draft)[1].steps.start) and not all(
            context.state.player.towers
        )


def _checks(context: EntryContext[State], draft: Tracked) -> list[Move]:
    return [] if draft.checked is None else _EDITOR.fixes(context.state, draft.checked)


def _checked(context: EntryContext[State], draft: Tracked) -> tuple[EntryContext[State], Taking]:
    state = rules.after(context.state, _checks(context, draft))
    assert state.board
    return replace(context, state=state), Taking(state.board, draft.steps)


def _after(context: EntryContext[State], take: Taking, choice: str) -> TakeDraft | Move:
    steps, state = take.steps, context.state
    match choice.split():
        case ["space", at] if at in take.board.artists:
            return TakeDraft(at)
        case ["space", at]:
            return steps if at == steps.space else TakeDraft(steps.start, at)
        case ["reorder"]:
            return replace(steps, first="", picked="")
        case ["tower", number] if context.old and steps.tower != int(number) - 1:
            return replace(steps, tower=int(number) - 1)
        case ["tower", number]:
            return take.move(state.turns.seat, int(number) - 1)
        case ["done"] if steps.tower is not None:
            return take.move(state.turns.seat, steps.tower)
        case ["stack", at] if take.order or take.unanswered or at not in take.stones:
            return replace(steps, picked=at)
        case ["stack", at]:
            steps = replace(steps, first=at, picked="")
        case _:
            steps = replace(steps, answers=steps.answers | {take.asked: choice}, picked="")
    # The last empty tower space need not be asked about.
    empty = [at for at, tower in enumerate(state.player.towers) if not tower]
    complete = Taking(take.board, steps)
    if complete.order and len(empty) == 1 and not context.old:
        return complete.move(state.turns.seat, empty[0])
    return steps


def _with_the_stuck(state: State, outcome: Outcome[Tracked]) -> Outcome[Tracked]:
    """A turn that leaves the next player provably stuck logs that too, as one step of Undo."""
    state, stuck = rules.after(state, (*outcome.closed, *outcome.moves)), list[Stuck]()
    while proved_stuck(state):
        stuck.append(Stuck(state.turns.seat))
        state = rules.after(state, stuck[-1:])
    if not stuck:
        return outcome
    names = all_of(state.players[move.seat].name for move in stuck)
    news = msg_n(
        "{names} can neither take nor score, so this is the last round",
        "{names} can neither take nor score, so this is the last round",
        len(stuck),
        names=names,
    )
    if state.turns.over:
        news = msg_n(
            "{names} can neither take nor score, so play stops",
            "{names} can neither take nor score, so play stops",
            len(stuck),
            names=names,
        )
    return replace(outcome, moves=(*outcome.moves, *stuck), news=news)
