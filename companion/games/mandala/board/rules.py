"""What each move does to the main board."""

from msgspec.structs import replace

from companion.engine.moves import IllegalMove, Missed, Move
from companion.games.mandala.board import moves
from companion.games.mandala.board.layout import ARTISTS
from companion.games.mandala.board.state import Board, Stack
from companion.games.mandala.board.stuck import after_stuck
from companion.games.mandala.board.takes import after_take, check_space
from companion.games.mandala.moves import Stuck, Take
from companion.messages import all_of, msg


def after_action(board: Board, move: Move) -> Board:
    match move:
        case Take():
            return after_take(board, move)
        case Stuck():
            return after_stuck(board)
        case Missed():
            # It may have been a take, by any artist and from any stack.
            stacks = {at: Stack(stack.height) for at, stack in board.stacks.items()}
            return replace(board, stacks=stacks, unsure=True)
    return board


def after_setting(board: Board | None, move: moves.BoardMove) -> Board | None:
    if board is None:
        raise IllegalMove(msg("The board is not being tracked"))
    match move:
        case moves.SetStack():
            return _with_stack(board, move)
        case moves.SetArtists():
            return _with_artists(board, move)
    return None  # tracking is switched off


def _with_stack(board: Board, move: moves.SetStack) -> Board:
    if move.stack not in board.stacks:
        raise IllegalMove(msg("{stack} is not a stack on this board", stack=move.stack))
    if move.top and not move.height:
        raise IllegalMove(msg("An empty stack has no top stone"))
    return board.with_stacks({move.stack: Stack(move.height, move.top)})


def _with_artists(board: Board, move: moves.SetArtists) -> Board:
    artists, starts = move.artists, board.layout.starts
    for space in artists:
        check_space(board, space)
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
