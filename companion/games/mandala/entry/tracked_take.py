"""Entering a take on a tracked board: the artist's new space, each stone, and their order."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import EntryContext
from companion.engine.moves import Move
from companion.engine.prompts import Option, Prompt
from companion.games.mandala.board.moves import ArtistTake, SetStack
from companion.games.mandala.board.rules import clockwise_orders
from companion.games.mandala.board.state import Board, Stack, other_pattern
from companion.games.mandala.entry import options
from companion.games.mandala.entry.board_editor import row_of, space_option
from companion.games.mandala.entry.subjects import AtBoard, AtTable
from companion.games.mandala.pieces import COLOUR_NAMES, PATTERN_NAMES, stone_art
from companion.games.mandala.state import State
from companion.messages import Phrase, msg

OTHER = "other"  # the answer that a stack shows the other pattern, and so gave nothing
HELP = msg(
    "To take, tap the artist that moved, then its new space. For each marked stack, tap the colour "
    "of the stone that it gave, or Nothing if it shows the other pattern. Then tap the stone that "
    "came first, and its tower space. To score, tap a Score key, or towers and then Score tops."
)


class TakeDraft(Struct, frozen=True, omit_defaults=True):
    """The taps of a half-entered take."""

    start: str = ""  # where the artist stood
    space: str = ""  # where it went
    answers: dict[str, str] = {}  # a colour or OTHER for each stack that was asked about
    picked: str = ""  # the stack that the next answer is about, out of turn
    first: str = ""  # the stack that gave the bottom stone
    tower: int | None = None  # where a changed take will go


class PartialTake:
    """What a `TakeDraft` comes to on the board as it stands.

    Taps that no longer fit the board, after a correction or an amendment, are ignored.
    """

    def __init__(self, board: Board, steps: TakeDraft) -> None:
        if not board.sure or steps.start not in board.artists:
            steps = TakeDraft()
        elif steps.space not in board.empty_spaces:
            steps = TakeDraft(steps.start)
        self.board, self.steps = board, steps
        self.pattern = board.artists.get(steps.start, "")
        self.hopeful = board.takeable_stacks(steps.start, steps.space) if steps.space else []
        self.answers = {
            at: steps.answers[at]
            for at in self.hopeful
            if at in steps.answers and not (steps.answers[at] == OTHER and board.stacks[at].top)
        }
        # Each stack that gives a stone, clockwise, with its colour.
        self.stones = {at: answer for at, answer in self.answers.items() if answer != OTHER}
        self.unanswered = [at for at in self.hopeful if at not in self.answers]
        # The stack that the next colour is for, or "".
        self.asked = (
            steps.picked if steps.picked in self.hopeful else next(iter(self.unanswered), "")
        )

    @property
    def order_matters(self) -> bool:
        """Whether the stones differ in colour, so that the first one must be asked for."""
        return len(set(self.stones.values())) > 1

    @property
    def order(self) -> tuple[str, ...]:
        """The stacks from the bottom up; none until all are answered and the first is known."""
        choices = [] if self.unanswered else clockwise_orders(list(self.stones))
        if self.order_matters or self.steps.first in self.stones:
            choices = [order for order in choices if order[0] == self.steps.first]
        return choices[0] if choices else ()

    @property
    def shown(self) -> Board:
        """The board with the artist moved, and with the patterns that the answers reveal."""
        board, steps = self.board, self.steps
        if not steps.space:
            return board
        top = other_pattern(self.pattern)
        others = [at for at, answer in self.answers.items() if answer == OTHER]
        board = board.with_stacks({at: Stack(board.stacks[at].height, top) for at in others})
        artists = {at: pattern for at, pattern in board.artists.items() if at != steps.start}
        return replace(board, artists=artists | {steps.space: self.pattern})

    def move(self, seat: int, tower: int) -> ArtistTake:
        """Return the finished take, onto this tower space."""
        order, start, space = self.order, self.steps.start, self.steps.space
        others = tuple(at for at in self.board.in_reach(start, space) if at not in order)
        colours = tuple(self.stones[at] for at in order)
        return ArtistTake(seat, colours, tower, self.pattern, start, space, order, others)


def drafts_of(take: ArtistTake) -> list[TakeDraft]:
    """Return the drafts that lead up to a logged take, one for each tap."""
    answers = [*zip(take.stacks, take.stones, strict=True), *((at, OTHER) for at in take.others)]
    counts = range(len(answers) + 1)
    steps = [TakeDraft(take.start, take.space, dict(answers[:count])) for count in counts]
    whole = replace(steps[-1], first=take.stacks[0], tower=take.tower)
    return [TakeDraft(take.start), *steps, whole]


def prompt(state: State, take: PartialTake) -> Prompt:
    """Ask the next question of a take whose artist has been chosen."""
    board, steps, seat = take.board, take.steps, state.turns.seat
    step, question, hint = _next_question(take)
    destinations: tuple[str, ...] = ()
    if step == "space":
        destinations = tuple(
            at for at in board.empty_spaces if board.takeable_stacks(steps.start, at)
        )
    offered: list[Option] = []
    if take.order:
        chosen = None if steps.tower is None or state.player.towers[steps.tower] else steps.tower
        offered += options.tower_spaces(state, chosen)
    offered += _answer_options(take, step)
    offered += _stack_options(take, step)
    offered += _space_options(board, destinations)
    if take.order and take.order_matters:
        offered.append(Option("reorder", msg("Change the order")))
    table = AtTable(state, seat, tuple(take.stones[at] for at in take.order))
    artist = steps.space or steps.start
    shown = AtBoard(table, take.shown, artist, destinations, take.stones, take.asked)
    return Prompt((seat,), question, tuple(offered), hint, HELP, shown, focus_id=step)


def choose(context: EntryContext[State], take: PartialTake, choice: str) -> TakeDraft | Move:
    """Apply a choice. Return the next draft or, once the take is complete, its move."""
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
    complete = PartialTake(take.board, steps)
    if complete.order and len(empty) == 1 and not context.old:
        return complete.move(state.turns.seat, empty[0])
    return steps


def _next_question(take: PartialTake) -> tuple[str, Phrase, Phrase]:
    """Return the name of the step that a take has reached, with its question and hint."""
    if take.unanswered or (take.asked and not take.stones):
        question = msg("What did you take from stack {stack}?", stack=take.asked)
        return f"ask {take.asked}", question, msg("Its colour, or Nothing")
    if take.order:
        return "tower", msg("Onto which tower space?"), msg("Wrong colour? Tap that stone")
    if take.stones:
        return "first", msg("Which stone came first?"), msg("Tap the bottom one")
    if take.steps.space:
        return "space", msg("No stone there: try another space"), ""
    question = msg("Where did the {pattern} artist go?", pattern=PATTERN_NAMES[take.pattern])
    return "space", question, msg("Tap its new space")


def _answer_options(take: PartialTake, step: str) -> Iterator[Option]:
    """Yield the colours, and Nothing while a stack is being asked about."""
    if not take.asked:
        why = msg("Tap its new space") if step == "space" else msg("First tap a stone")
        yield from (replace(option, control="") for option in options.colours(why))
        return
    asking = step.startswith("ask")
    for option in options.colours():
        yield replace(option, likely=option.likely and asking)
    stack, other = (
        take.board.stacks[take.asked],
        other_pattern(take.pattern),
    )
    note = msg("it shows a {pattern}", pattern=PATTERN_NAMES[other])
    nothing = Option(
        OTHER, msg("Nothing"), note, art=f"mandala/{other}", control="done" if asking else ""
    )
    if stack.top:
        fix = SetStack(take.asked, stack.height)
        nothing = replace(nothing, refusal=_already_seen(stack.top), fix=fix)
    yield nothing


def _already_seen(pattern: str) -> Phrase:
    """Word the refusal of an answer that contradicts a stack's known top."""
    return msg("That stack was seen to show a {pattern}", pattern=PATTERN_NAMES[pattern])


def _stack_options(take: PartialTake, step: str) -> Iterator[Option]:
    """Yield each stack that the space touches, clockwise, with its stone or why it gives none."""
    board, shown, stones = take.board, take.shown, take.stones
    for at in board.layout.around.get(take.steps.space, ()):
        option = Option(f"stack {at}", msg("Stack {stack}", stack=at))
        top = shown.stacks[at].top
        if at in stones:
            colour = stones[at]
            option = replace(option, note=COLOUR_NAMES[colour], art=stone_art(colour))
            if step == "first" and not take.asked and [*stones.values()].count(colour) == 1:
                option = replace(option, control=colour)
        elif not board.stacks[at].height:
            refusal = msg("That stack has no stones left")
            option = replace(option, note=msg("empty"), refusal=refusal, fix=SetStack(at, 1))
        elif board.blocker(at, take.steps.start):
            refusal = msg("That stack touches another artist, so it gives nothing")
            option = replace(option, note=msg("blocked"), art="icons/cross", refusal=refusal)
        elif top and top != take.pattern:
            option = replace(option, note=PATTERN_NAMES[top], art=f"mandala/{top}")
            if at not in take.hopeful:
                fix = SetStack(at, board.stacks[at].height)
                option = replace(option, refusal=_already_seen(top), fix=fix)
        else:
            option = replace(option, note="?", art=stone_art(""))
        yield replace(
            option,
            group="" if step == "first" else "stacks",
            likely=step == "first" and at in stones,
            tone="chosen" if at == take.asked else "plain",
        )


def _space_options(board: Board, destinations: tuple[str, ...]) -> Iterator[Option]:
    """Yield the empty spaces, and then the artists, since another may still be chosen."""
    for at in board.empty_spaces:
        group = "spaces"
        if at in destinations:
            group = row_of(at) if len(destinations) > 6 else ""
        yield replace(space_option(board, at, group), likely=at in destinations)
    yield from (space_option(board, at) for at in sorted(board.artists))
