"""A turn while the main board is tracked: a take names its artist, and the rest is as usual."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Line
from companion.games.mandala import rules
from companion.games.mandala.board.moves import ArtistTake
from companion.games.mandala.board.stuck import proved_stuck
from companion.games.mandala.entry import take_prompt, taking
from companion.games.mandala.entry.board import BoardDraft, BoardEditor
from companion.games.mandala.entry.subjects import AtTable
from companion.games.mandala.entry.taking import TakeDraft, Taking
from companion.games.mandala.entry.turn import Turn, TurnEntry
from companion.games.mandala.moves import Stuck, Take
from companion.games.mandala.state import State
from companion.messages import Phrase, all_of, msg, msg_n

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
            return take_prompt.during_a_take(context.state, take)
        asked = _TURN.prompt(context, draft.turn)
        if isinstance(asked.subject, AtTable):
            return take_prompt.before_a_take(asked, context.state, take)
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
