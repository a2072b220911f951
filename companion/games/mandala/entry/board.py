"""Setting the artists and stacks to what is on the main board."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import CorrectionForm
from companion.engine.entry import EntryContext
from companion.engine.moves import Move
from companion.engine.prompts import Option, Prompt
from companion.games.mandala.board.layout import place
from companion.games.mandala.board.moves import SetArtists, SetStack
from companion.games.mandala.board.state import FULL_STACK, PATTERNS, Board, Stack
from companion.games.mandala.entry.subjects import BeingEdited
from companion.games.mandala.pieces import PATTERN_NAMES, artist_art
from companion.games.mandala.state import State
from companion.messages import Phrase, capitalised, joined, msg, msg_n


def space_option(board: Board, at: str, group: str = "", refusal: Phrase = "") -> Option:
    """An artist space, with whoever stands on it."""
    if pattern := board.artists.get(at):
        label = msg("{pattern} artist on {space}", pattern=PATTERN_NAMES[pattern], space=at)
        return Option(
            f"space {at}", capitalised(label), "", "artists", artist_art(pattern), refusal
        )
    return Option(f"space {at}", msg("Space {space}", space=at), group=group, refusal=refusal)


def row_of(cell: str) -> str:
    return f"row {place(cell)[1]}"


class BoardDraft(Struct, frozen=True, omit_defaults=True):
    chosen: str = ""  # an artist's space or a stack
    artists: dict[str, str] = {}  # once any has been moved
    stacks: dict[str, Stack] = {}

    def of(self, board: Board) -> Board:
        return replace(board.with_stacks(self.stacks), artists=self.artists or board.artists)


class BoardEditor(CorrectionForm[State, BoardDraft]):
    id, blank = "board", BoardDraft()

    def prompt(self, context: EntryContext[State], draft: BoardDraft) -> Prompt:
        asked, board = super().prompt(context, draft), context.state.board
        if not (board and board.unsure and draft.of(board) == board):
            return asked
        *others, save = asked.options
        confirm = replace(save, label=msg("It is right"), likely=not draft.chosen)
        return replace(asked, options=(*others, confirm))

    def page(self, context: EntryContext[State], draft: BoardDraft) -> Prompt:
        assert context.state.board
        board, chosen = draft.of(context.state.board), draft.chosen
        question, hint = msg("Is this your board?"), msg("Tap an artist or a stack to change it")
        if chosen in board.stacks:
            question, hint = msg("Stack {stack}", stack=chosen), msg("Set its height, then its top")
        elif chosen:
            pattern = PATTERN_NAMES[board.artists[chosen]]
            question = msg("Where is this {pattern} artist?", pattern=pattern)
            hint = msg("Tap its space")
        meaning = msg(
            "Tap an artist, then the space where it really stands; if another is there, they swap. "
            "Tap a stack to say how many stones it has, and which pattern is on top."
        )
        offered = *_cells(board, chosen), *_stack_options(board.stacks.get(chosen))
        return Prompt((), question, offered, hint, meaning, BeingEdited(board, chosen), chosen)

    def edited(self, state: State, draft: BoardDraft, chosen: str) -> BoardDraft:
        assert state.board
        board, in_hand = draft.of(state.board), draft.chosen
        verb, _, value = chosen.partition(" ")
        if verb == "space" and in_hand in board.artists:
            swap = {in_hand: value, value: in_hand}
            moved = {swap.get(at, at): pattern for at, pattern in board.artists.items()}
            return replace(draft, chosen="", artists=moved)
        if verb in ("space", "stack"):
            return replace(draft, chosen=value)
        stack = board.stacks[in_hand]
        if verb == "top":
            stack = Stack(stack.height, value)
        elif stack.height != int(value):
            stack = Stack(int(value))
        return replace(draft, stacks=draft.stacks | {in_hand: stack})

    def fixes(self, state: State, draft: BoardDraft) -> list[Move]:
        was = state.board
        assert was
        changed = {at: stack for at, stack in draft.stacks.items() if stack != was.stacks[at]}
        fixes: list[Move] = [SetStack(at, stack.height, stack.top) for at, stack in changed.items()]
        artists = draft.artists or was.artists
        if artists != was.artists or (was.unsure and artists):
            fixes.append(SetArtists.of(artists))
        return fixes


def _cells(board: Board, chosen: str) -> Iterator[Option]:
    moving = chosen in board.artists
    for at in board.layout.around:
        idle = not moving and at not in board.artists
        refusal = msg("First tap the artist that belongs there") if idle else ""
        yield space_option(board, at, row_of(at), refusal)
    for at, stack in board.stacks.items():
        height = msg_n("{n} stone", "{n} stones", stack.height)
        yield Option(
            f"stack {at}",
            msg("Stack {stack}", stack=at),
            joined(" · ", height, PATTERN_NAMES.get(stack.top, "")),
            f"stacks in {row_of(at)}",
            refusal=msg("First tap the artist's space") if moving else "",
            tone="chosen" if at == chosen else "plain",
        )


def _stack_options(stack: Stack | None) -> Iterator[Option]:
    if stack is None:
        return
    for height in range(FULL_STACK + 1):
        yield Option(
            f"height {height}",
            msg_n("{n} stone", "{n} stones", height),
            likely=height == stack.height,
            tone="chosen" if height == stack.height else "plain",
        )
    for top in (*PATTERNS, "") if stack.height else ():
        yield Option(
            f"top {top}".strip(),
            capitalised(PATTERN_NAMES[top]) if top else msg("Not seen"),
            art=f"mandala/{top}" if top else "",
            tone="chosen" if top == stack.top else "plain",
        )
