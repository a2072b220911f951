"""Saying how the main board stands: where the artists start, and correcting artists and stacks."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, Moment, Outcome, Tap
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Option, Prompt
from companion.games.mandala.board.layout import ARTISTS, place
from companion.games.mandala.board.moves import SetArtists, SetStack, StartArtists, TrackingOff
from companion.games.mandala.board.state import FULL_STACK, PATTERNS, Board, Stack
from companion.games.mandala.entry import options
from companion.games.mandala.entry.subjects import BeingEdited, BeingPlaced
from companion.games.mandala.state import State
from companion.games.mandala.words import PATTERN_NAMES, artist_art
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


class Placing(Struct, frozen=True):
    spaces: tuple[str, ...] = ()  # star artists first

    @property
    def artists(self) -> dict[str, str]:
        return {at: PATTERNS[number // 2] for number, at in enumerate(self.spaces)}


class PlaceArtists(Entry[State, Placing]):
    id, blank = "mandala artists", Placing()

    def __init__(self, anywhere: bool = False) -> None:
        self._anywhere = anywhere

    def _starts(self, board: Board) -> tuple[str, ...]:
        return () if self._anywhere else board.layout.starts

    def prompt(self, moment: Moment[State], draft: Placing) -> Prompt:
        assert moment.state.board
        board = replace(moment.state.board, artists=draft.artists)
        starts, pattern = self._starts(board), PATTERNS[len(draft.spaces) // 2]
        elsewhere = msg("Artists start on the marked spaces") if starts else ""
        offered = [
            space_option(board, at)
            if at in starts
            else space_option(board, at, row_of(at), elsewhere)
            for at in board.layout.around
        ]
        if not (moment.past or self._anywhere):
            offered.append(Option("stop tracking", msg("Stop tracking"), msg("follow scores only")))
        question = msg("Where is a {pattern} artist?", pattern=PATTERN_NAMES[pattern])
        if len(draft.spaces) % 2:
            question = msg("Where is the other {pattern} artist?", pattern=PATTERN_NAMES[pattern])
        meaning = msg(
            "Tap its space; a second tap lifts it again. The round arrow turns the drawing to "
            "match your table. No stones are entered: a top is asked about when it matters."
        )
        shown = BeingPlaced(board, pattern)
        return Prompt((), question, tuple(offered), msg("Tap its space"), meaning, shown)

    def choose(self, moment: Moment[State], draft: Placing, choice: Choice) -> Outcome[Placing]:
        """On marked starts, the circles follow from the stars."""
        if choice.id == "stop tracking":
            news = msg("Board tracking is off. Towers and scores carry on")
            return Outcome(self.blank, (TrackingOff(),), news=news)
        assert moment.state.board
        space, spaces = choice.id.split()[1], draft.spaces
        spaces = tuple(at for at in spaces if at != space) if space in spaces else (*spaces, space)
        if len(spaces) == ARTISTS // 2:
            spaces += tuple(at for at in self._starts(moment.state.board) if at not in spaces)
        if len(spaces) < ARTISTS:
            return Outcome(Placing(spaces))
        move = SetArtists if self._anywhere else StartArtists
        return Outcome(self.blank, (move.of(Placing(spaces).artists),))

    def last_tap(self, moment: Moment[State], before: Placing, after: Placing) -> Phrase:
        return msg("placing an artist")

    def read_words(self, moment: Moment[State], words: Sequence[str]) -> Sequence[Tap[Placing]]:
        spaces = tuple(tap.removeprefix("place ") for tap in words if tap.startswith("place "))
        return [Tap(Placing(spaces[:count])) for count in range(1, len(spaces) + 1)]


class Editing(Struct, frozen=True, omit_defaults=True):
    chosen: str = ""  # an artist's space or a stack
    artists: dict[str, str] = {}  # once any has been moved
    stacks: dict[str, Stack] = {}

    def of(self, board: Board) -> Board:
        return replace(board.with_stacks(self.stacks), artists=self.artists or board.artists)


class BoardEditor(Entry[State, Editing]):
    id, blank = "board", Editing()

    def prompt(self, moment: Moment[State], draft: Editing) -> Prompt:
        assert moment.state.board
        board, chosen = draft.of(moment.state.board), draft.chosen
        question, hint = msg("Is this your board?"), msg("Tap an artist or a stack to change it")
        if chosen in board.stacks:
            question, hint = msg("Stack {stack}", stack=chosen), msg("Set its height, then its top")
        elif chosen:
            pattern = PATTERN_NAMES[board.artists[chosen]]
            question = msg("Where is this {pattern} artist?", pattern=pattern)
            hint = msg("Tap its space")
        done = options.save(bool(_changes(moment.state.board, draft)))
        if board.unsure and board == moment.state.board:
            done = replace(done, label=msg("It is right"), likely=not chosen)
        meaning = msg(
            "Tap an artist, then the space where it really stands; if another is there, they swap. "
            "Tap a stack to say how many stones it has, and which pattern is on top."
        )
        offered = *_cells(board, chosen), *_stack_options(board.stacks.get(chosen)), done
        return Prompt((), question, offered, hint, meaning, BeingEdited(board, chosen), chosen)

    def choose(self, moment: Moment[State], draft: Editing, choice: Choice) -> Outcome[Editing]:
        assert moment.state.board
        board, chosen = draft.of(moment.state.board), draft.chosen
        match choice.id.split():
            case ["space", space] if chosen in board.artists:
                swap = {chosen: space, space: chosen}
                moved = {swap.get(at, at): pattern for at, pattern in board.artists.items()}
                return Outcome(replace(draft, chosen="", artists=moved))
            case ["space" | "stack", cell]:
                return Outcome(replace(draft, chosen=cell))
            case ["height", height]:
                was = board.stacks[chosen]
                stack = was if was.height == int(height) else Stack(int(height))
            case ["top", *top]:
                stack = Stack(board.stacks[chosen].height, "".join(top))
            case _:
                return Outcome(self.blank, _changes(moment.state.board, draft))
        return Outcome(replace(draft, stacks=draft.stacks | {chosen: stack}))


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


def _changes(was: Board, draft: Editing) -> tuple[Move, ...]:
    changes: list[Move] = [
        SetStack(at, stack.height, stack.top)
        for at, stack in draft.stacks.items()
        if stack != was.stacks[at]
    ]
    artists = draft.artists or was.artists
    if artists != was.artists or (was.unsure and artists):
        changes.append(SetArtists.of(artists))
    return tuple(changes)
