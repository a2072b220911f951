"""The picture on a page of the rules: a move at the moment that it is made."""

from msgspec.structs import replace

from companion.engine.teaching import Page
from companion.games.mandala.board.moves import ArtistTake
from companion.games.mandala.moves import Scoring
from companion.games.mandala.scoring import towers_scored
from companion.games.mandala.state import State
from companion.games.mandala.teaching import BOARD
from display.games.mandala.board import BoardPicture
from display.games.mandala.spiral import draw_mandala
from display.games.mandala.towers import draw_towers
from display.scene import Scene
from display.scene.geometry import Rect


def draw_example(scene: Scene, rect: Rect, page: Page) -> None:
    """Draw a page's last move on the board or the mandala, beside the towers if they matter."""
    table, move = page.table, page.table.lines[-1].move
    after: State = table.state
    before: State = table.state_after(len(table.steps) - 1)
    side = rect.middle(min(rect.w, rect.h * 1.2), rect.h)
    if page.focus != BOARD:
        towers, side = rect.split(0, rect.h * 1.15)
        if rect.w < 2 * rect.h:
            side, towers = rect.rows(2)
        if isinstance(move, Scoring):
            tops = towers_scored(before.player, move)
            draw_towers(scene, towers, before, move.seat, lit=tops, lifted=tops)
        else:
            lit = [move.tower] if isinstance(move, ArtistTake) else []
            draw_towers(scene, towers, after, 0, lit)
    if before.board and after.board and isinstance(move, ArtistTake):
        moved = replace(before.board, artists=after.board.artists)
        taken = dict(zip(move.stacks, move.stones, strict=True))
        BoardPicture(moved, side).draw(scene, chosen=[move.space], taken=taken)
    elif after.board:
        BoardPicture(after.board, side).draw(scene)
    else:
        draw_mandala(scene, side, before)  # with the spaces that the stones will cover
