"""The rules of the main board: which takes are legal, and what each move does to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.moves import IllegalMove, Missed, Move
from companion.games.mandala.board import moves
from companion.games.mandala.board.layout import ARTISTS
from companion.games.mandala.board.moves import ArtistTake, SetStack, TrackingOff
from companion.games.mandala.board.state import Board, Stack, other_pattern
from companion.games.mandala.moves import Stuck, Take
from companion.games.mandala.pieces import PATTERN_NAMES
from companion.games.mandala.state import State
from companion.messages import all_of, msg


def clockwise_orders(clockwise: Sequence[str]) -> list[tuple[str, ...]]:
    """Return the order of the stones, from the bottom up, for each choice of first stone."""
    return [(*clockwise[first:], *clockwise[:first]) for first in range(len(clockwise))]


def _after_take(board: Board, move: Take) -> Board:
    """Return the board after a take, or raise `IllegalMove`."""
    if not isinstance(move, ArtistTake):
        raise IllegalMove(
            msg("The board is tracked, so a take must name its artist"), TrackingOff()
        )
    if not board.artists:
        raise IllegalMove(msg("Say where the artists start before the first take"))
    _check_shape(board, move)
    if not board.unsure:
        _check_artist(board, move)
        _check_tops(board, move)
        _check_nothing_skipped(board, move)
    stacks = board.stacks
    left_behind = [at for at in move.others if stacks[at].height]
    board = board.with_stacks(
        {at: Stack(stacks[at].height, other_pattern(move.pattern)) for at in left_behind}
        | {at: Stack(max(0, stacks[at].height - 1)) for at in move.stacks}
    )
    return replace(board, artists=_artists_after(board, move))


def _check_space(board: Board, space: str) -> None:
    if space not in board.layout.around:
        raise IllegalMove(msg("{space} is not an artist space on this board", space=space))


def _check_shape(board: Board, move: ArtistTake) -> None:
    """Check a take against the layout alone, wherever the other artists and the stones are."""
    _check_space(board, move.start)
    _check_space(board, move.space)
    if move.start == move.space:
        raise IllegalMove(msg("The artist must move to another space"))
    if not move.stacks:
        raise IllegalMove(msg("A take must yield at least one stone"))
    touched, named = board.layout.around[move.space], (*move.stacks, *move.others)
    for stack in named:
        if stack not in touched:
            reason = msg(
                "Space {space} touches {stacks}, not {stack}",
                space=move.space,
                stacks=all_of(touched),
                stack=stack,
            )
            raise IllegalMove(reason)
        if named.count(stack) > 1:
            raise IllegalMove(
                msg("Stack {stack} is named twice, but only its top stone counts", stack=stack)
            )
    allowed = clockwise_orders([stack for stack in touched if stack in move.stacks])
    if move.stacks not in allowed:
        right = next(order for order in allowed if order[0] == move.stacks[0])
        raise IllegalMove(
            msg("Stones follow clockwise from the first: {stacks}", stacks=", ".join(right))
        )


def _check_artist(board: Board, move: ArtistTake) -> None:
    """Check that the artist stands where the take says, and moves to an empty space."""
    if board.artists.get(move.start) != move.pattern:
        spaces = all_of(sorted(at for at, kind in board.artists.items() if kind == move.pattern))
        raise IllegalMove(
            msg(
                "The {pattern} artists are on {spaces}, not {space}",
                pattern=PATTERN_NAMES[move.pattern],
                spaces=spaces,
                space=move.start,
            )
        )
    if move.space in board.artists:
        raise IllegalMove(msg("There is already an artist on {space}", space=move.space))


def _check_tops(board: Board, move: ArtistTake) -> None:
    """Check that each stack named is in reach, and each stone taken can have the right pattern."""
    for at in (*move.stacks, *move.others):
        stack = board.stacks[at]
        if blocker := board.blocker(at, move.start):
            raise IllegalMove(
                msg("Stack {stack} is blocked by the artist on {space}", stack=at, space=blocker)
            )
        if not stack.height:
            raise IllegalMove(msg("Stack {stack} is empty", stack=at), SetStack(at, 1))
        if at in move.stacks and stack.top == other_pattern(move.pattern):
            reason = msg(
                "Stack {stack} shows a {top}, which a {pattern} artist cannot take",
                stack=at,
                top=PATTERN_NAMES[stack.top],
                pattern=PATTERN_NAMES[move.pattern],
            )
            raise IllegalMove(reason, SetStack(at, stack.height))


def _check_nothing_skipped(board: Board, move: ArtistTake) -> None:
    """Check that the take accounts for every stack that might have given a stone."""
    for at in board.takeable_stacks(move.start, move.space):
        stack = board.stacks[at]
        if at not in move.stacks and stack.top:
            reason = msg(
                "Stack {stack} shows a {top}, and no stone may be skipped",
                stack=at,
                top=PATTERN_NAMES[stack.top],
            )
            raise IllegalMove(reason, SetStack(at, stack.height, other_pattern(stack.top)))
        if at not in (*move.stacks, *move.others):
            reason = msg(
                "Stack {stack} is in reach too: give its colour, or list it as 'other'", stack=at
            )
            raise IllegalMove(reason)


def _artists_after(board: Board, move: ArtistTake) -> dict[str, str]:
    """Return where the artists stand after a take.

    On an unsure board the artist may not be where it was last seen, so this is a best guess.
    """
    artists = dict(board.artists)
    likeliest = (move.start, move.space, *sorted(artists))
    start = next(at for at in likeliest if artists.get(at) == move.pattern)
    del artists[start]
    if move.space in artists:
        artists[start] = artists[move.space]
    return artists | {move.space: move.pattern}


def refit(board: Board, move: ArtistTake) -> ArtistTake:
    """Fit a take to a board that an amendment has changed, keeping its stones and stacks.

    The stacks left behind are worked out again. So is the artist, if only one could have moved.
    A take that cannot be fitted is returned as it is.
    """
    if _is_legal(board, move) or move.space not in board.layout.around:
        return move
    starts = [at for at, pattern in board.artists.items() if pattern == move.pattern]
    if move.start in starts:
        starts = [move.start]
    fitting = []
    for start in starts:
        others = (at for at in board.in_reach(start, move.space) if at not in move.stacks)
        attempt = replace(move, start=start, others=tuple(others))
        if _is_legal(board, attempt):
            fitting.append(attempt)
    return fitting[0] if len(fitting) == 1 else move


def _is_legal(board: Board, move: ArtistTake) -> bool:
    try:
        _after_take(board, move)
    except IllegalMove:
        return False
    return True


def proved_stuck(state: State) -> bool:
    """Return whether the player to move has no stone to score, and no artist could take one."""
    board = state.board
    if board is None or not board.sure or state.turns.over or any(state.player.towers):
        return False
    return not any(board.possible_takes())


def _after_stuck(board: Board) -> Board:
    """Return the board after a player is stuck, or raise `IllegalMove` if they cannot be.

    Being stuck reveals every top in reach: it has the other pattern than the artist reaching it.
    """
    if not board.sure:
        return board
    learnt: dict[str, Stack] = {}
    for start, space, at in board.possible_takes():
        pattern, stack = board.artists[start], board.stacks[at]
        if stack.top:
            reason = msg(
                "Not stuck: the {pattern} artist on {start} can move to {space} "
                "and take from {stack}",
                pattern=PATTERN_NAMES[pattern],
                start=start,
                space=space,
                stack=at,
            )
            raise IllegalMove(reason, TrackingOff())
        ruled_out = Stack(stack.height, other_pattern(pattern))
        if learnt.setdefault(at, ruled_out) != ruled_out:
            reason = msg(
                "Not stuck: artists of both patterns can reach stack {stack}, "
                "so one can take its top",
                stack=at,
            )
            raise IllegalMove(reason, TrackingOff())
    return board.with_stacks(learnt)


def after_action(board: Board, move: Move) -> Board:
    """Return the board after a turn's action, or raise `IllegalMove`."""
    match move:
        case Take():
            return _after_take(board, move)
        case Stuck():
            return _after_stuck(board)
        case Missed():
            # It may have been a take, by any artist and from any stack.
            stacks = {at: Stack(stack.height) for at, stack in board.stacks.items()}
            return replace(board, stacks=stacks, unsure=True)
    return board


def after_board_move(board: Board | None, move: moves.BoardMove) -> Board | None:
    """Return the board after a set-up move or a correction, or None once tracking is off."""
    if board is None:
        raise IllegalMove(msg("The board is not being tracked"))
    match move:
        case SetStack():
            return _with_stack(board, move)
        case moves.SetArtists():
            return _with_artists(board, move)
    return None


def _with_stack(board: Board, move: SetStack) -> Board:
    if move.stack not in board.stacks:
        raise IllegalMove(msg("{stack} is not a stack on this board", stack=move.stack))
    if move.top and not move.height:
        raise IllegalMove(msg("An empty stack has no top stone"))
    return board.with_stacks({move.stack: Stack(move.height, move.top)})


def _with_artists(board: Board, move: moves.SetArtists) -> Board:
    artists, starts = move.artists, board.layout.starts
    for space in artists:
        _check_space(board, space)
    if len(artists) != ARTISTS:
        raise IllegalMove(msg("Each artist needs a space of its own"))
    if isinstance(move, moves.StartArtists):
        if board.artists:
            raise IllegalMove(
                msg("The artists are already on the board"), moves.SetArtists.of(artists)
            )
        if starts and set(starts) != set(artists):
            raise IllegalMove(
                msg("On this board the artists start on {spaces}", spaces=all_of(starts))
            )
    return replace(board, artists=artists, unsure=False)
