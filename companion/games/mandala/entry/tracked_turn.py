"""A turn while the main board is tracked. A take names its artist; a scoring is as usual."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Option, Prompt
from companion.engine.timeline import Line
from companion.games.mandala import rules
from companion.games.mandala.board.layout import position
from companion.games.mandala.board.moves import ArtistTake
from companion.games.mandala.board.rules import proved_stuck
from companion.games.mandala.board.state import Board
from companion.games.mandala.entry import options, tracked_take
from companion.games.mandala.entry.board_editor import BoardDraft, BoardEditor, space_option
from companion.games.mandala.entry.subjects import AtBoard, AtTable
from companion.games.mandala.entry.tracked_take import PartialTake, TakeDraft
from companion.games.mandala.entry.turn import NUMBERS_HELP, TurnDraft, TurnEntry
from companion.games.mandala.moves import Stuck, Take
from companion.games.mandala.state import COLOURS, State
from companion.messages import Phrase, all_of, joined, msg, msg_n

_ARTIST_FIRST = msg("To take stones, first tap the artist that moved")
_CHECK_FIRST = msg("Check the artists before a take")
_TURN, _EDITOR = TurnEntry(), BoardEditor()


class TrackedDraft(Struct, frozen=True, omit_defaults=True):
    """A half-entered turn on a tracked board: a take in `steps`, or a scoring in `turn`."""

    steps: TakeDraft = TakeDraft()
    turn: TurnDraft = TurnDraft()
    editing: BoardDraft | None = None  # while the artists are checked
    checked: BoardDraft | None = None  # in an amendment, the check waits for the move that needs it


class TrackedEntry(Entry[State, TrackedDraft]):
    """The entry for a turn on a tracked board.

    It hands each choice to `tracked_take` for a take, to `TurnEntry` for a scoring, or to
    `BoardEditor` while the artists are checked after a turn that was not logged.
    """

    id, blank = "mandala tracked", TrackedDraft()

    def prompt(self, context: EntryContext[State], draft: TrackedDraft) -> Prompt:
        if draft.editing is not None:
            return _EDITOR.prompt(context, draft.editing)
        context, take = _after_check(context, draft)
        if take.steps.start:
            asked = tracked_take.prompt(context.state, take)
            mending = options.MEND_TOWERS if context.live else ()
            return replace(asked, options=(*asked.options, *mending))
        asked = _TURN.prompt(context, draft.turn)
        if isinstance(asked.subject, AtTable):
            return _before_a_take(asked, context.state, take.board)
        return asked

    def choose(
        self, context: EntryContext[State], draft: TrackedDraft, choice: Choice
    ) -> Outcome[TrackedDraft]:
        if draft.editing is not None:
            edited = _EDITOR.choose(context, draft.editing, choice)
            if not edited.moves:
                return Outcome(TrackedDraft(editing=edited.draft))
            if context.past:
                return Outcome(TrackedDraft(checked=draft.editing))
            return Outcome(self.blank, edited.moves)
        if choice.id == "check":
            return Outcome(TrackedDraft(editing=BoardDraft()))
        checked, take = _after_check(context, draft)
        if take.steps.start or choice.id.removeprefix("space ") in take.board.artists:
            result = tracked_take.choose(checked, take, choice.id)
            if isinstance(result, TakeDraft):
                return Outcome(TrackedDraft(result, checked=draft.checked))
            outcome = Outcome(self.blank, (result,))
        else:
            usual = _TURN.choose(checked, draft.turn, choice)
            if usual.draft != _TURN.blank or not usual.moves:
                after = TrackedDraft(turn=usual.draft, checked=draft.checked)
                return Outcome(after, usual.moves, news=usual.news, habits=usual.habits)
            outcome = Outcome(
                self.blank, usual.moves, usual.closed, usual.news, habits=usual.habits
            )
        if context.past:
            return replace(outcome, closed=(*_check_moves(context, draft), *outcome.closed))
        return _with_stuck_players(context.state, outcome)

    def last_tap(
        self, context: EntryContext[State], before: TrackedDraft, after: TrackedDraft
    ) -> Phrase:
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

    def draft_of(self, context: EntryContext[State], line: Line) -> Sequence[TrackedDraft]:
        if isinstance(line.move, ArtistTake):
            return [TrackedDraft(steps) for steps in tracked_take.drafts_of(line.move)]
        drafts = () if isinstance(line.move, Take) else _TURN.draft_of(context, line)
        return [TrackedDraft(turn=draft) for draft in drafts]

    def fits(self, context: EntryContext[State], draft: TrackedDraft) -> bool:
        if draft.turn.pending:
            return _TURN.fits(context, draft.turn)
        _, take = _after_check(context, draft)
        return bool(take.steps.start) and not all(context.state.player.towers)


def _before_a_take(untracked: Prompt, state: State, board: Board) -> Prompt:
    """Adapt the prompt of an untracked turn, so that a take begins with an artist, not a colour."""
    tops = untracked.subject.tops
    not_yet = _CHECK_FIRST if board.unsure else _ARTIST_FIRST
    refusal, fix = options.no_room(state)
    hint: Phrase = msg("To take, tap the artist")
    offered: list[Option] = []
    if board.unsure:
        hint, refusal, fix = not_yet, not_yet, None
        note = msg("a turn was not logged")
        offered.append(Option("check", msg("Check the artists"), note, likely=True))
    elif proved_stuck(state):
        hint = refusal = msg("No artist can take a stone")
    in_reading_order = sorted(board.artists, key=lambda cell: position(cell)[::-1])
    for number, at in enumerate(in_reading_order):
        artist = space_option(board, at, refusal=refusal)
        offered.append(replace(artist, fix=fix, group="", likely=number == 1))
    for option in untracked.options:
        if option.id.startswith("tower") and option.refusal and not tops:
            tower_fix = None if board.unsure else option.fix
            offered.append(replace(option, refusal=not_yet, fix=tower_fix))
        elif option.id not in COLOURS and not (board.unsure and option is options.MEND_SPACES):
            offered.append(option)
    return replace(
        untracked,
        options=(*offered, *options.colours(not_yet)),
        hint=untracked.hint if tops or all(state.player.towers) else hint,
        help=joined(" ", tracked_take.HELP, NUMBERS_HELP),
        subject=AtBoard(untracked.subject, board),
    )


def _check_moves(context: EntryContext[State], draft: TrackedDraft) -> list[Move]:
    """Return the corrections from a check of the artists that has not been logged yet."""
    return [] if draft.checked is None else _EDITOR.fixes(context.state, draft.checked)


def _after_check(
    context: EntryContext[State], draft: TrackedDraft
) -> tuple[EntryContext[State], PartialTake]:
    """Return the context with any unlogged check applied, and the take as it stands there."""
    state = rules.after(context.state, _check_moves(context, draft))
    assert state.board
    return replace(context, state=state), PartialTake(state.board, draft.steps)


def _with_stuck_players(state: State, outcome: Outcome[TrackedDraft]) -> Outcome[TrackedDraft]:
    """Add a `Stuck` move for each next player who is provably stuck, in the same step of Undo."""
    state = rules.after(state, (*outcome.closed, *outcome.moves))
    stuck: list[Stuck] = []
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
