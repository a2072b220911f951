"""Mandala Stones on a phone. The towers and the colours keep their places all through a turn."""

from math import ceil
from typing import TYPE_CHECKING

from companion.games.mandala import scoring
from companion.games.mandala.board.state import FULL_STACK
from companion.games.mandala.entry.subjects import (
    AtBoard,
    AtTable,
    BeingEdited,
    BeingPlaced,
    FinalTowers,
    Rebuilt,
    Tables,
)
from companion.games.mandala.printed import MOST_PAY
from companion.games.mandala.state import COLOURS, MOST_OBJECTIVE, TALLEST, State
from companion.messages import msg_in
from display.games.mandala import numbers, spiral, tracking, turn
from display.games.mandala.board import BoardPicture
from display.games.mandala.towers import STONE_COLOURS, draw_towers
from display.scene.geometry import Rect

if TYPE_CHECKING:
    from display.views.stage import Stage

_ZOOM = 0.74  # at which the five towers are drawn wide enough to show what they pay
_TOWERS = 101  # and the least height at which they do
_BOARD = 210  # the least side at which the largest board's spaces are far enough apart for keys
_ROW = 47
_REFUSED = 64  # the width of a refused Score key, beside one that works


def _lay_out_towers(stage: "Stage", shown: AtTable, height: float = _TOWERS) -> None:
    canvas = stage.picture(stage.row(height).inset(2), _ZOOM)
    head = stage.KEY / _ZOOM
    turn.tower_keys(
        canvas, shown.state, shown.seat, shown.tops, bool(shown.stones), canvas.area, head
    )
    turn.number_keys(canvas, canvas.area, head)


def _lay_out_colours(stage: "Stage", row: Rect) -> None:
    for colour, cell in zip(COLOURS, row.columns(len(COLOURS), 0), strict=True):
        stage.key(colour, cell, face=f"mandala/mark-{colour}", fill=STONE_COLOURS[colour])


def _lay_out_score(stage: "Stage", state: State, colour: str, cell: Rect) -> None:
    """Lay out the key that scores a colour, with what that is worth."""
    face, verb = spiral.disc_art(colour), msg_in("verb", "Score")
    if colour not in _scorable(stage):
        stage.key(f"score {colour}", cell, label=verb, face=f"mandala/mark-{colour}")
        return
    worth = scoring.colour_worth(state, colour)
    stage.key(f"score {colour}", cell, label=verb, note=worth, face=face, tone="worth")


def _scorable(stage: "Stage") -> list[str]:
    return [
        colour for colour in _with_score_keys(stage) if stage.options[f"score {colour}"].enabled
    ]


def _with_score_keys(stage: "Stage") -> list[str]:
    return [colour for colour in COLOURS if f"score {colour}" in stage.options]


def _show_mandala(stage: "Stage", state: State) -> None:
    mandala, words = stage.row(92).split(130, 0, gap=0)
    canvas = stage.picture(mandala, 0.5)
    spiral.draw_mandala(canvas.scene, canvas.area, state)
    canvas.zone("mend spaces", canvas.area)
    stage.plate(words, words=spiral.nearness(state))


def lay_out_turn(stage: "Stage") -> None:
    """Lay out a turn on an untracked board."""
    shown: AtTable = stage.prompt.subject
    _show_mandala(stage, shown.state)
    _lay_out_towers(stage, shown, 111)
    row = stage.row(_ROW)
    for number, cell in enumerate(row.columns(TALLEST, 0), 1):
        if stone := stage.options.get(f"stone {number}"):
            stage.key(stone.id, cell, label=str(number), note="", face=stone.art)
    colours, scorable = _with_score_keys(stage), _scorable(stage)
    widths = (_REFUSED if scorable and colour not in scorable else 0 for colour in colours)
    for colour, cell in zip(colours, row.split(*widths, gap=0), strict=True):
        _lay_out_score(stage, shown.state, colour, cell)
    check, decline = row.split(0, 84, gap=0)
    if stage.key("check spaces", check):
        stage.key("no check", decline)
    elif not (shown.stones or colours):
        stage.plate(row, words=turn.tip(shown.state))
    _lay_out_colours(stage, stage.row(_ROW))
    stuck, done = stage.row(_ROW).columns(2, 0)
    stage.key("stuck", stuck)
    stage.key("done", done)


def lay_out_take(stage: "Stage") -> None:
    """Lay out a turn on a tracked board, with the keys that come and go beside the board."""
    shown: AtBoard = stage.prompt.subject
    state = shown.table.state
    board, side = stage.row(_BOARD).split(_BOARD, 0, gap=0)
    canvas = stage.picture(board, _ZOOM)
    picture = BoardPicture(shown.board, canvas.area)
    tracking.space_keys(canvas, picture)
    tracking.draw_take(canvas.scene, picture, shown)
    upper, lower = side.top(112), side.trim(top=112)
    stacks = [option for option in stage.prompt.options if option.id.startswith("stack ")]
    north_west, north_east, south_west, south_east = upper.grid(2, 2, 0)
    clockwise = north_east, south_east, south_west, north_west  # as they lie round the artist
    for stack, cell in zip(stacks, clockwise, strict=False):
        face, tone = stack.art or "mandala/tower-space", "ringed" if stack.likely else ""
        stage.key(stack.id, cell, label="", face=face, tone=tone)
    for colour, cell in zip(_scorable(stage), upper.rows(2, 0), strict=False):
        _lay_out_score(stage, state, colour, cell)
    for name, cell in zip(("check spaces", "no check"), upper.rows(2, 0), strict=True):
        stage.key(name, cell, note="")
    rare, done = lower.rows(2, 0)
    if not any(stage.key(name, rare, note="") for name in ("check", "reorder")):
        stage.plate(rare, words=spiral.nearness(state))
        canvas = stage.picture(rare)
        canvas.zone("mend spaces", canvas.area)
    stage.key("done", done, note="")
    stage.key("stuck", done, note="")
    _lay_out_towers(stage, shown.table)
    colours, nothing = stage.row(stage.KEY).split(0, 54, gap=0)
    _lay_out_colours(stage, colours)
    if other := stage.options.get("other"):
        stage.key(other.id, nothing, note="", face=other.art)


def lay_out_placing(stage: "Stage") -> None:
    """Lay out the board for placing the artists."""
    shown: BeingPlaced = stage.prompt.subject
    canvas = stage.picture(stage.row(stage.HEIGHT - _ROW).inset(2), _ZOOM)
    picture = BoardPicture(shown.board, canvas.area)
    picture.draw(canvas.scene, offered=tracking.space_keys(canvas, picture))
    stage.key("stop tracking", stage.row(_ROW), tone="quiet")


def lay_out_editing(stage: "Stage") -> None:
    """Lay out the board for correcting it, above the keys for a stack's height and top."""
    shown: BeingEdited = stage.prompt.subject
    # Seven keys fill the width. With more cells than that, the outer keys reach past the board.
    cells = max(shown.board.layout.columns, shown.board.layout.rows)
    margin = 8 if cells * stage.KEY > stage.WIDTH else 0
    canvas = stage.picture(stage.row(stage.WIDTH).inset(margin))
    tracking.cell_keys(canvas, BoardPicture(shown.board, canvas.area), shown)
    for height, cell in enumerate(stage.row(_ROW).columns(FULL_STACK + 1, 0)):
        stage.key(f"height {height}", cell, label=str(height))
    *tops, done = stage.row(_ROW).split(64, 64, 70, 0, gap=0)
    for top, cell in zip(("top star", "top circle", "top"), tops, strict=True):
        stage.key(top, cell)
    stage.key("done", done, note="")


def lay_out_rebuilding(stage: "Stage") -> None:
    """Lay out the correction of a player's towers."""
    shown: Rebuilt = stage.prompt.subject
    _show_mandala(stage, shown.state)
    _lay_out_towers(stage, AtTable(shown.state, shown.seat), 111)
    stage.key("lift", stage.row(_ROW), face="icons/up")
    _lay_out_colours(stage, stage.row(_ROW))
    stage.key("done", stage.row(_ROW))


def lay_out_objective(stage: "Stage") -> None:
    """Lay out the final towers above a key for each number of points, while one is asked for."""
    shown: FinalTowers = stage.prompt.subject
    if "objective 0" not in stage.options:
        return
    stage.key("not finished", stage.row(stage.KEY))
    towers = stage.row(86).inset(2)
    stage.draw(towers, draw_towers, shown.state, shown.seat, zoom=_ZOOM)
    rows = ceil((MOST_OBJECTIVE + 1) / 7)
    cells = stage.row(rows * _ROW).grid(7, rows, 0)
    for points, cell in zip(range(MOST_OBJECTIVE + 1), cells, strict=False):
        stage.key(f"objective {points}", cell)


def lay_out_tables(stage: "Stage") -> None:
    """Lay out the towers' pay tables above the numbers, and any tabs of My box."""
    shown: Tables = stage.prompt.subject
    height = 130 if len(shown.towers) == 1 else 80 * len(shown.towers)
    canvas = stage.picture(stage.row(height).inset(2), 0.85)
    numbers.table_keys(canvas, canvas.area)
    pays = [f"pays {number}" for number in (*range(MOST_PAY + 1), "?")]
    across = 6 if pays[-1] in stage.options else 5
    for option_id, cell in zip(pays, stage.row(108).grid(across, 2, 0), strict=False):
        stage.key(option_id, cell)
    last = [name for name in ("mandala", "table done", "done") if name in stage.options]
    for name, cell in zip(last, stage.row(_ROW).columns(len(last), 0), strict=True):
        stage.key(name, cell)
