"""A turn on a phone: the mandala or the main board, above the towers and their keys."""

from companion.games.mandala.entry.subjects import AtBoard, AtTable, BeingEdited, BeingPlaced
from display.games.mandala import spiral, tracking, turn
from display.games.mandala.board import BoardPicture
from display.scene.geometry import Rect
from display.views.canvas import Canvas
from display.views.style import UPRIGHT

_BOARD = UPRIGHT.top(296)


def _keys(canvas: Canvas, shown: AtTable, area: Rect) -> Rect:
    """Returns the row between the towers and the colours."""
    towers, colours = area.trim(bottom=118), area.bottom(52)
    turn.tower_keys(canvas, shown.state, shown.seat, shown.tops, bool(shown.stones), towers)
    turn.colour_keys(canvas, colours)
    return area.trim(bottom=58).bottom(54)


def lay_out_turn(canvas: Canvas) -> None:
    shown: AtTable = canvas.prompt.subject
    mandala, words = canvas.area.top(170).split(220, 0)
    spiral.draw_mandala(canvas.scene, mandala, shown.state)
    spiral.draw_nearness(canvas.scene, words, shown.state)
    row = _keys(canvas, shown, canvas.area.trim(top=176).top(280))
    if shown.stones:
        turn.stones_in_hand(canvas, row)
    else:
        turn.score_keys(canvas, shown.state, row)


def lay_out_take(canvas: Canvas) -> None:
    shown: AtBoard = canvas.prompt.subject
    picture = BoardPicture(shown.board, _BOARD)
    tracking.space_keys(canvas, picture)
    tracking.draw_take(canvas.scene, picture, shown)
    row = _keys(canvas, shown.table, canvas.area.trim(top=_BOARD.bottom_edge + 6).top(250))
    if shown.artist:
        tracking.stack_keys(canvas, row)
    else:
        turn.score_keys(canvas, shown.table.state, row)


def lay_out_placing(canvas: Canvas) -> None:
    shown: BeingPlaced = canvas.prompt.subject
    picture = BoardPicture(shown.board, canvas.area.top(400))
    picture.draw(canvas.scene, offered=tracking.space_keys(canvas, picture))


def lay_out_editing(canvas: Canvas) -> None:
    shown: BeingEdited = canvas.prompt.subject
    tracking.cell_keys(canvas, BoardPicture(shown.board, canvas.area.top(400)), shown)
