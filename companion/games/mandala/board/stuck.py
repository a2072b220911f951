"""Whether a take exists, as far as the known tops can prove it either way."""

from companion.engine.moves import IllegalMove
from companion.games.mandala.board.moves import TrackingOff
from companion.games.mandala.board.state import Board, Stack, other_pattern
from companion.games.mandala.pieces import PATTERN_NAMES
from companion.games.mandala.state import State
from companion.messages import msg


def proved_stuck(state: State) -> bool:
    """The player to move has no stone to score, and no artist could take one."""
    board = state.board
    if board is None or not board.sure or state.turns.over or any(state.player.towers):
        return False
    return not any(board.chances())


def after_stuck(board: Board) -> Board:
    """Being stuck tells the pattern of every top in reach: not that of the artist reaching it."""
    if not board.sure:
        return board
    learnt: dict[str, Stack] = {}
    for start, space, at in board.chances():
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
