"""A turn on a phone: the mandala or the main board, above the towers and their keys."""

from companion.games.mandala.entry.subjects import AtBoard, AtTable, BeingEdited, BeingPlaced
from display.games.mandala import spiral, tracking, turn
from display.games.mandala.board import BoardPicture
from display.scene.geometry import Rect
from display.views.stage import Stage
from display.views.style import UPRIGHT

_BOARD = UPRIGHT.part(0, 0, 0, 296)


def _keys(stage: Stage, shown: AtTable, area: Rect) -> Rect:
    """Returns the row between the towers and the colours."""
    towers, colours = area.part(0, 0, 0, -118), area.part(0, -52, 0, 0)
    turn.tower_keys(stage, shown.state, shown.seat, shown.tops, bool(shown.stones), towers)
    turn.colour_keys(stage, colours)
    return area.part(0, -112, 0, 54)


def lay_out_turn(stage: Stage) -> None:
    shown: AtTable = stage.prompt.subject
    mandala, words = stage.area.part(0, 0, 0, 170).split(220, 0)
    spiral.draw_mandala(stage.scene, mandala, shown.state)
    spiral.draw_nearness(stage.scene, words, shown.state)
    row = _keys(stage, shown, stage.area.part(0, 176, 0, 280))
    if shown.stones:
        turn.stones_in_hand(stage, row)
    else:
        turn.score_keys(stage, shown.state, row)


def lay_out_take(stage: Stage) -> None:
    shown: AtBoard = stage.prompt.subject
    picture = BoardPicture(shown.board, _BOARD)
    tracking.space_keys(stage, picture)
    tracking.draw_take(stage.scene, picture, shown)
    row = _keys(stage, shown.table, stage.area.part(0, _BOARD.bottom + 6, 0, 250))
    if shown.artist:
        tracking.stack_keys(stage, row)
    else:
        turn.score_keys(stage, shown.table.state, row)


def lay_out_placing(stage: Stage) -> None:
    shown: BeingPlaced = stage.prompt.subject
    picture = BoardPicture(shown.board, stage.area.part(0, 0, 0, 400))
    picture.draw(stage.scene, offered=tracking.space_keys(stage, picture))


def lay_out_editing(stage: Stage) -> None:
    shown: BeingEdited = stage.prompt.subject
    tracking.cell_keys(stage, BoardPicture(shown.board, stage.area.part(0, 0, 0, 400)), shown)
