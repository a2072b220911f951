"""A tracked game: the main board stands in the mandala's place, and its artists are the keys."""

from companion.games.mandala.board.state import FULL_STACK, PATTERNS, Board
from companion.games.mandala.entry.subjects import AtBoard, BeingEdited, BeingPlaced
from companion.games.mandala.state import TALLEST
from companion.games.mandala.words import artist_art, stone_art
from companion.messages import msg
from display.games.mandala import layout, spiral, turn
from display.games.mandala.board import BoardPicture
from display.games.mandala.flight import draw_growing_mandala
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.stage import Stage

_QUARTERS = "board quarter turns"
_RARE, _CONFIRM, _TURN = layout.UNDER_LEFT.split(100, 0, 52)
_WHOLE_BOARD = Rect(184, 60, 488, 414)
_BESIDE_BOARD = Rect(678, 416, 114, 58)


def _turned(stage: Stage, board: Board, area: Rect, key: Rect) -> BoardPicture:
    """With the key that turns it."""
    kept = stage.preferences
    assert kept
    quarters = int(kept.get(_QUARTERS, "0"))

    def turn_it() -> None:
        kept.put({_QUARTERS: str((quarters + 1) % 4)})

    stage.scene.key(msg("Turn the board"), key, turn_it, icon="turn", style="quiet")
    return BoardPicture(board, area, quarters)


def space_keys(stage: Stage, picture: BoardPicture) -> list[str]:
    """Returns the spaces that can be chosen."""
    spaces = picture.in_order(picture.board.layout.around)
    offered = {at: stage.zone(f"space {at}", picture.space_key(at)) for at in spaces}
    return [at for at, option in offered.items() if option and option.enabled]


def lay_out_placing(stage: Stage) -> None:
    shown: BeingPlaced = stage.prompt.subject
    scene, picture = stage.scene, _turned(stage, shown.board, layout.SIDE, _TURN)
    picture.draw(scene, offered=space_keys(stage, picture))
    scene.art(layout.TOWERS.part(0, 30, 0, 120), artist_art(shown.pattern))
    words = msg("The round arrow turns the drawing to match your table")
    scene.text(layout.SCORES, words, 18, theme.MUTED, align="centre", wrap=True)
    stage.key("stop tracking", layout.DONE, style="quiet")


def lay_out_take(stage: Stage) -> None:
    shown: AtBoard = stage.prompt.subject
    scene, table = stage.scene, shown.table
    if not stage.key("check", layout.COLOURS.part(0, 0, 170, 0), style="primary", size=18):
        turn.colour_keys(stage)
    turn.tower_keys(stage, table.state, table.seat, table.tops, bool(table.stones))
    if shown.artist:
        _take_keys(stage, shown)
    else:
        turn.score_keys(stage, table.state)
        small, words = layout.UNDER_SIDE.split(64, 0)
        draw_growing_mandala(stage, small, table.state)
        spiral.draw_nearness(scene, words, table.state)
    if not stage.key("done", _CONFIRM):
        stage.key("other", _CONFIRM, picture="")
    stage.key("stuck", _RARE, note="")
    stage.key("reorder", _RARE, size=16)
    picture = _turned(stage, shown.board, layout.SIDE, _TURN)
    space_keys(stage, picture)
    draw_take(scene, picture, shown)


def _take_keys(stage: Stage, shown: AtBoard) -> None:
    scene, stones = stage.scene, shown.table.stones
    for level, cell in enumerate(layout.SCORES.columns(TALLEST)[: len(stones)]):
        turn.draw_in_hand(scene, cell, level, stone_art(stones[level]))
    if not stones:
        spiral.draw_nearness(scene, layout.SCORES, shown.table.state)
    stack_keys(stage, layout.UNDER_SIDE)


def stack_keys(stage: Stage, area: Rect) -> None:
    scene = stage.scene
    stacks = (option for option in stage.prompt.options if option.id.startswith("stack "))
    for option, cell in zip(stacks, area.columns(TALLEST, 2), strict=False):
        stage.zone(option.id, cell)
        lit = option.likely or option.tone == "chosen"
        scene.box(cell, theme.KEY if option.enabled else theme.PANEL, theme.TEXT if lit else None)
        art = cell.part(10, 5, -10, 28)
        scene.art(art, option.art or "mandala/tower-space", size=1 if option.enabled else 0.7)
        words = cell.part(0, -24, 0, 20)
        scene.text(words, option.note, 15, theme.MUTED, align="centre", elastic=True)


def draw_take(scene: Scene, picture: BoardPicture, shown: AtBoard) -> None:
    picture.draw(
        scene, chosen=(shown.artist,), offered=shown.hopeful, taken=shown.taken, asked=shown.asked
    )


def lay_out_editing(stage: Stage) -> None:
    shown: BeingEdited = stage.prompt.subject
    board, keys = shown.board, layout.PALETTE.grid(2, 5)
    for height in range(FULL_STACK + 1):
        stage.key(f"height {height}", keys[height], size=17)
    for top, cell in zip((*(f"top {p}" for p in PATTERNS), "top"), keys[6:], strict=False):
        stage.key(top, cell, size=17, picture="")
    cell_keys(stage, _turned(stage, board, _WHOLE_BOARD, Rect(740, 124, 52, 58)), shown)
    stage.key("done", _BESIDE_BOARD)


def cell_keys(stage: Stage, picture: BoardPicture, shown: BeingEdited) -> None:
    board = shown.board
    for kind, cells in (("space", board.layout.around), ("stack", board.stacks)):
        for at in picture.in_order(cells):
            stage.zone(f"{kind} {at}", picture.cell_key(at))
    offered = board.empty_spaces if shown.chosen in board.artists else ()
    picture.draw(stage.scene, chosen=(shown.chosen,), offered=offered)


def picture_of_take(scene: Scene, rect: Rect, shown: AtBoard) -> None:
    table = shown.table
    if not shown.artist:
        rect = turn.draw_table(scene, rect, table.state, table.seat, table.tops)
    draw_take(scene, BoardPicture(shown.board, rect), shown)


def picture_of_board(scene: Scene, rect: Rect, shown: BeingPlaced | BeingEdited) -> None:
    chosen = (shown.chosen,) if isinstance(shown, BeingEdited) else ()
    BoardPicture(shown.board, rect).draw(scene, chosen=chosen, offered=shown.board.empty_spaces)
