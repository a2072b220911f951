"""A turn on a phone: the mandala or the main board, above the towers and their keys."""

from companion.games.mandala.entry.subjects import AtBoard, AtTable, BeingEdited, BeingPlaced
from display.games.mandala import spiral, tracking, turn
from display.games.mandala.board import BoardPicture
from display.scene.geometry import Rect
from display.views.canvas import Canvas
from display.views.style import UPRIGHT

_BOARD = UPRIGHT.top(296)


def _tower_and_colour_keys(canvas: Canvas, shown: AtTable, area: Rect) -> Rect:
    """Lay out the towers above the colours, and return the free row between them."""
    towers, colours = area.trim(bottom=118), area.bottom(52)
    turn.tower_keys(canvas, shown.state, shown.seat, shown.tops, bool(shown.stones), towers)
    turn.colour_keys(canvas, colours)
    return area.trim(bottom=58).bottom(54)


def lay_out_turn(canvas: Canvas) -> None:
    """Lay out a turn on an untracked board."""
    shown: AtTable = canvas.prompt.subject
    mandala, words = canvas.area.top(170).split(220, 0)
    spiral.draw_mandala(canvas.scene, mandala, shown.state)
    spiral.draw_nearness(canvas.scene, words, shown.state)
    row = _tower_and_colour_keys(canvas, shown, canvas.area.trim(top=176).top(280))
    turn.stone_or_score_keys(canvas, shown, row)


def lay_out_take(canvas: Canvas) -> None:
    """Lay out a turn on a tracked board."""
    shown: AtBoard = canvas.prompt.subject
    picture = BoardPicture(shown.board, _BOARD)
    tracking.space_keys(canvas, picture)
    tracking.draw_take(canvas.scene, picture, shown)
    under_board = canvas.area.trim(top=_BOARD.bottom_edge + 6).top(250)
    row = _tower_and_colour_keys(canvas, shown.table, under_board)
    if shown.artist:
        tracking.stack_keys(canvas, row)
    else:
        turn.score_keys(canvas, shown.table.state, row)


def lay_out_placing(canvas: Canvas) -> None:
    """Lay out the board for placing the artists."""
    shown: BeingPlaced = canvas.prompt.subject
    picture = BoardPicture(shown.board, canvas.area.top(400))
    picture.draw(canvas.scene, offered=tracking.space_keys(canvas, picture))


def lay_out_editing(canvas: Canvas) -> None:
    """Lay out the board for correcting artists and stacks."""
    shown: BeingEdited = canvas.prompt.subject
    tracking.cell_keys(canvas, BoardPicture(shown.board, canvas.area.top(400)), shown)
