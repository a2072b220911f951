"""The main board on the screen, turned to lie as it does on the table."""

from collections.abc import Collection, Mapping
from functools import partial
from math import dist

from companion.games.mandala.board.layout import place
from companion.games.mandala.board.state import Board
from display.context import Context
from display.games.mandala.board.pieces import (
    PATTERN_COLOURS,
    draw_artist,
    draw_ring,
    draw_stack,
)
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Box
from display.scene.theme import Colour

# Nine cells of the smallest key fill the height of the screen; everything else goes beside them.
AREA = Rect(6, 6, 468, 468)
HEAD = Rect(482, 8, 310, 72)
PROMPT = Rect(484, 84, 306, 28)
HINT = Rect(484, 112, 306, 42)
ANSWERS = Rect(482, 158, 310, 222)
FOOTNOTE = Rect(482, 384, 310, 24)
FOOT = Rect(482, 412, 310, 60)
BANNER = Rect(482, 8, 310, 146)
_QUARTERS = "board quarter turns"


def quarters(ctx: Context) -> int:
    return int(ctx.store.preferences.get(_QUARTERS, "0"))


def turn_key(scene: Scene, rect: Rect, ctx: Context) -> None:
    turn = partial(ctx.store.preferences.put, {_QUARTERS: str((quarters(ctx) + 1) % 4)})
    scene.key("Turn the board", rect, turn, icon="turn")


def say(scene: Scene, prompt: str, hint: str) -> None:
    scene.text(PROMPT, prompt, 22, bold=True)
    scene.text(HINT, hint, 16, theme.GOLD, wrap=True)


class BoardView:
    def __init__(self, board: Board, quarter_turns: int, area: Rect = AREA) -> None:
        self.board, self._quarters, self._area = board, quarter_turns, area
        self._pitch = min(area.w, area.h) / max(board.layout.columns, board.layout.rows)

    def cell(self, name: str) -> Rect:
        layout, (column, row), pitch = self.board.layout, place(name), self._pitch
        x, y = column - (layout.columns - 1) / 2, row - (layout.rows - 1) / 2
        for _ in range(self._quarters):
            x, y = -y, x
        across, down = self._area.centre
        return Rect(across + (x - 0.5) * pitch, down + (y - 0.5) * pitch, pitch, pitch)

    def in_order(self, names: Collection[str]) -> list[str]:
        """As they are read on the screen, which is how the buttons walk them."""
        return sorted(names, key=lambda name: self.cell(name)[1::-1])

    def row_of(self, name: str) -> str:
        return f"row at {self.cell(name).y:.0f}"

    def draw(
        self,
        scene: Scene,
        *,
        chosen: str = "",
        offered: Collection[str] = (),
        reaches: Mapping[str, Colour] | None = None,
        colours: Mapping[str, str] | None = None,
        asked: str = "",
    ) -> None:
        """`reaches` colours the circles that join some spaces to the stacks they touch."""
        board, colours = self.board, colours or {}
        scene.box(self._area, radius=self._pitch * 0.3)
        for space in board.layout.around:
            self._reach(scene, space, theme.KEY, 1.5)
        for space, colour in (reaches or {}).items():
            self._reach(scene, space, colour, 3)
        for at, stack in board.stacks.items():
            draw_stack(scene, self.cell(at), stack, colours.get(at, ""), at == asked)
        for space in board.layout.around:
            spot = self.cell(space).inset(self._pitch * 0.12)
            if space in board.artists:
                draw_artist(scene, spot, board.artists[space], space == chosen)
            elif space in offered:
                scene.add(Box(spot.inset(spot.h * 0.06), theme.KEY, theme.GOLD, spot.h / 2, 2.5))
                scene.text(spot, space, 15, theme.MUTED, align="centre")
            else:
                scene.icon(spot.inset(spot.h * 0.32), "disc", theme.LINE)

    def _reach(self, scene: Scene, space: str, colour: Colour, stroke: float) -> None:
        steps = max(dist(place(space), place(at)) for at in self.board.layout.around[space])
        circle = self.cell(space).middle(2 * steps * self._pitch, 2 * steps * self._pitch)
        if self._area.holds(circle.x, circle.y) and self._area.holds(circle.right, circle.bottom):
            draw_ring(scene, circle, colour, stroke)

    def tag(self, scene: Scene, name: str, word: str, colour: Colour) -> None:
        """A word across the foot of a cell."""
        cell, width = self.cell(name), 14 + 7 * len(word)
        x = min(max(cell.centre[0] - width / 2, 1), self._area.right + 5 - width)
        label = Rect(x, cell.bottom - 16, width, 20)
        scene.box(label, colour, radius=10)
        scene.text(label, word, 15, theme.INK, align="centre")

    def draw_locator(self, scene: Scene, artist: str) -> None:
        """The spaces as dots, with one artist picked out."""
        board = self.board
        for space in board.layout.around:
            colour = theme.FAINT if space in board.artists else theme.LINE
            side = 7 if space in board.artists else 4
            if space == artist:
                colour, side = PATTERN_COLOURS[board.artists[space]], 14
            scene.box(self.cell(space).middle(side, side), colour, radius=min(3, side / 2))
