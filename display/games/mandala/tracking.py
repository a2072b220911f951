"""A tracked game: the main board stands in the mandala's place, and its artists are the keys."""

from companion.games.mandala.board.state import FULL_STACK, PATTERNS, Board
from companion.games.mandala.entry.subjects import AtBoard, BeingEdited, BeingPlaced
from companion.games.mandala.pieces import artist_art, stone_art
from companion.games.mandala.state import TALLEST
from companion.messages import msg
from display.games.mandala import layout, spiral, turn
from display.games.mandala.board import BoardPicture
from display.games.mandala.flight import draw_growing_mandala
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.canvas import Canvas

_QUARTERS = "board quarter turns"
_RARE, _CONFIRM, _TURN = layout.UNDER_LEFT.split(100, 0, 52)
_WHOLE_BOARD = Rect(184, 60, 488, 414)
_BESIDE_BOARD = Rect(678, 416, 114, 58)


def _turned(canvas: Canvas, board: Board, area: Rect, key: Rect) -> BoardPicture:
    """With the key that turns it."""
    kept = canvas.preferences
    assert kept
    quarters = int(kept.get(_QUARTERS, "0"))

    def turn_it() -> None:
        kept.put({_QUARTERS: str((quarters + 1) % 4)})

    canvas.scene.key(msg("Turn the board"), key, turn_it, icon="turn", style="quiet")
    return BoardPicture(board, area, quarters)


def space_keys(canvas: Canvas, picture: BoardPicture) -> list[str]:
    """Returns the spaces that can be chosen."""
    spaces = picture.in_order(picture.board.layout.around)
    offered = {at: canvas.zone(f"space {at}", picture.space_key(at)) for at in spaces}
    return [at for at, option in offered.items() if option and option.enabled]


def lay_out_placing(canvas: Canvas) -> None:
    shown: BeingPlaced = canvas.prompt.subject
    scene, picture = canvas.scene, _turned(canvas, shown.board, layout.SIDE, _TURN)
    picture.draw(scene, offered=space_keys(canvas, picture))
    scene.art(layout.TOWERS.trim(top=30).top(120), artist_art(shown.pattern))
    words = msg("The round arrow turns the drawing to match your table")
    scene.text(layout.SCORES, words, 18, theme.MUTED, align="centre", wrap=True)
    canvas.key("stop tracking", layout.DONE, style="quiet")


def lay_out_take(canvas: Canvas) -> None:
    shown: AtBoard = canvas.prompt.subject
    scene, table = canvas.scene, shown.table
    if not canvas.key("check", layout.COLOURS.left(170), style="primary", size=18):
        turn.colour_keys(canvas)
    turn.tower_keys(canvas, table.state, table.seat, table.tops, bool(table.stones))
    if shown.artist:
        _take_keys(canvas, shown)
    else:
        turn.score_keys(canvas, table.state)
        small, words = layout.UNDER_SIDE.split(64, 0)
        draw_growing_mandala(canvas, small, table.state)
        spiral.draw_nearness(scene, words, table.state)
    if not canvas.key("done", _CONFIRM):
        canvas.key("other", _CONFIRM, picture="")
    canvas.key("stuck", _RARE, note="")
    canvas.key("reorder", _RARE, size=16)
    picture = _turned(canvas, shown.board, layout.SIDE, _TURN)
    space_keys(canvas, picture)
    draw_take(scene, picture, shown)


def _take_keys(canvas: Canvas, shown: AtBoard) -> None:
    scene, stones = canvas.scene, shown.table.stones
    for level, cell in enumerate(layout.SCORES.columns(TALLEST)[: len(stones)]):
        turn.draw_in_hand(scene, cell, level, stone_art(stones[level]))
    if not stones:
        spiral.draw_nearness(scene, layout.SCORES, shown.table.state)
    stack_keys(canvas, layout.UNDER_SIDE)


def stack_keys(canvas: Canvas, area: Rect) -> None:
    scene = canvas.scene
    stacks = (option for option in canvas.prompt.options if option.id.startswith("stack "))
    for option, cell in zip(stacks, area.columns(TALLEST, 2), strict=False):
        canvas.zone(option.id, cell)
        lit = option.likely or option.tone == "chosen"
        scene.box(cell, theme.KEY if option.enabled else theme.PANEL, theme.TEXT if lit else None)
        art = cell.trim(left=10, top=5, right=10).top(28)
        scene.art(art, option.art or "mandala/tower-space", size=1 if option.enabled else 0.7)
        words = cell.trim(bottom=4).bottom(20)
        scene.text(words, option.note, 15, theme.MUTED, align="centre", elastic=True)


def draw_take(scene: Scene, picture: BoardPicture, shown: AtBoard) -> None:
    picture.draw(
        scene, chosen=(shown.artist,), offered=shown.hopeful, taken=shown.taken, asked=shown.asked
    )


def lay_out_editing(canvas: Canvas) -> None:
    shown: BeingEdited = canvas.prompt.subject
    board, keys = shown.board, layout.PALETTE.grid(2, 5)
    for height in range(FULL_STACK + 1):
        canvas.key(f"height {height}", keys[height], size=17)
    for top, cell in zip((*(f"top {p}" for p in PATTERNS), "top"), keys[6:], strict=False):
        canvas.key(top, cell, size=17, picture="")
    cell_keys(canvas, _turned(canvas, board, _WHOLE_BOARD, Rect(740, 124, 52, 58)), shown)
    canvas.key("done", _BESIDE_BOARD)


def cell_keys(canvas: Canvas, picture: BoardPicture, shown: BeingEdited) -> None:
    board = shown.board
    for kind, cells in (("space", board.layout.around), ("stack", board.stacks)):
        for at in picture.in_order(cells):
            canvas.zone(f"{kind} {at}", picture.cell_key(at))
    offered = board.empty_spaces if shown.chosen in board.artists else ()
    picture.draw(canvas.scene, chosen=(shown.chosen,), offered=offered)


def picture_of_take(scene: Scene, rect: Rect, shown: AtBoard) -> None:
    table = shown.table
    if not shown.artist:
        rect = turn.draw_table(scene, rect, table.state, table.seat, table.tops)
    draw_take(scene, BoardPicture(shown.board, rect), shown)


def picture_of_board(scene: Scene, rect: Rect, shown: BeingPlaced | BeingEdited) -> None:
    chosen = (shown.chosen,) if isinstance(shown, BeingEdited) else ()
    BoardPicture(shown.board, rect).draw(scene, chosen=chosen, offered=shown.board.empty_spaces)
