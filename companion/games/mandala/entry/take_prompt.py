"""What is asked at each step of a tracked take."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.prompts import Option, Prompt
from companion.games.mandala.board.layout import place
from companion.games.mandala.board.moves import SetStack
from companion.games.mandala.board.state import Board, other_pattern
from companion.games.mandala.board.stuck import proved_stuck
from companion.games.mandala.entry import options, turn_options
from companion.games.mandala.entry.board import row_of, space_option
from companion.games.mandala.entry.subjects import AtBoard, AtTable
from companion.games.mandala.entry.taking import OTHER, Taking
from companion.games.mandala.pieces import COLOUR_NAMES, PATTERN_NAMES, stone_art
from companion.games.mandala.state import COLOURS, State
from companion.messages import Phrase, msg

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
    refusal, fix = turn_options.no_room(state)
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
        offered[:0] = turn_options.places_for_a_take(state, chosen)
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
