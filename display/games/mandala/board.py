"""The main board, turned to lie as it does on the table."""

from collections.abc import Collection, Mapping
from itertools import combinations

from companion.games.mandala.board.layout import position
from companion.games.mandala.board.state import Board, Stack
from companion.games.mandala.pieces import artist_art, stone_art
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.scene.items import Box

_WIDEST_STONE = 52


class BoardPicture:
    """A main board fitted into an area, and turned clockwise by some quarter turns."""

    def __init__(self, board: Board, area: Rect, quarter_turns: int = 0) -> None:
        self.board, self._area, self._quarters = board, area, quarter_turns
        side = max(board.layout.columns, board.layout.rows)
        self._cell_w = min(area.w, area.h * 1.15) / side
        self._cell_h = min(area.w, area.h) / side
        self._stone = min(_WIDEST_STONE, int(self._cell_w * (1.2 if side > 7 else 0.96)))
        # Stones that are wider than a cell must still stay on the board.
        self._squeeze = 0.96 if self._stone > self._cell_w else 1

    def _centre(self, name: str) -> Rect:
        """Return the centre of a cell, as a rectangle with no size."""
        layout, (column, row) = self.board.layout, position(name)
        x, y = column - (layout.columns - 1) / 2, row - (layout.rows - 1) / 2
        for _ in range(self._quarters):
            x, y = -y, x
        across, down = self._area.centre
        return Rect(across + x * self._cell_w * self._squeeze, down + y * self._cell_h * 0.97, 0, 0)

    def space_keys(self) -> dict[str, Rect]:
        """Return a key for each artist space, in reading order, reaching halfway to the next."""
        spaces = self.in_order(self.board.layout.around)
        pairs = combinations(map(position, spaces), 2)
        spacing = min(max(abs(x - u), abs(y - v)) for (x, y), (u, v) in pairs) * 0.95
        w, h = spacing * self._cell_w, spacing * self._cell_h
        return {at: self._centre(at).middle(w, h) for at in spaces}

    def cell_key(self, name: str) -> Rect:
        """Return a cell's key for when stacks are keys too, as well as spaces.

        Rows of keys may overlap if their keys are in different columns.
        """
        layout = self.board.layout
        cells = {position(cell) for cell in (*layout.stacks, *layout.around)}
        touching = any((x, y + 1) in cells or (x + 1, y) in cells for x, y in cells)
        height = self._cell_h * 0.97 if touching else max(theme.SMALLEST_KEY, self._cell_h)
        return self._centre(name).middle(self._cell_w * self._squeeze, height)

    def in_order(self, names: Collection[str]) -> list[str]:
        """Sort cells as they are read on the screen, which is how the buttons step through them."""
        return sorted(names, key=lambda name: self._centre(name).centre[::-1])

    def draw(
        self,
        scene: Scene,
        *,
        chosen: Collection[str] = (),
        offered: Collection[str] = (),
        taken: Mapping[str, str] | None = None,
        asked: str = "",
    ) -> None:
        """Draw the board, with the `chosen` cells lit and the `offered` spaces ringed and named.

        `taken` gives the colour of the stone taken from each stack, and `asked` is the stack whose
        stone is being asked about.
        """
        board, size = self.board, min(46, self._stone)
        scene.box(self._area, radius=14)
        for at in self.in_order(board.stacks):
            spot = self._centre(at).middle(self._stone, size)
            colour = taken.get(at, "") if taken else ""
            _draw_stack(scene, spot, board.stacks[at], colour, at == asked, at in chosen)
        for at in board.layout.around:
            spot = self._centre(at).middle(size, size)
            if at in board.artists:
                if at in chosen:
                    scene.box(spot.inset(-3), theme.KEY, theme.TEXT, 13)
                scene.art(spot, artist_art(board.artists[at]))
            elif at in offered and size > 32:
                scene.art(spot, "mandala/space-next", size=0.94)
                scene.text(spot, at, 15, align="centre")
            else:
                scene.art(spot, "mandala/space", size=0.5)


@remembered
def _draw_stack(
    scene: Scene, spot: Rect, stack: Stack, colour: str, asked: bool, chosen: bool
) -> None:
    """Draw a pile as high as the stack, topped by the stone being taken or a known pattern."""
    rise = round(spot.w * 0.12)
    top = spot.at_y(spot.y + 1.5 * rise)
    if asked or chosen:
        scene.add(Box(spot.inset(-2), theme.KEY, theme.TEXT, 10, 2))
    if not stack.height:
        scene.art(top, "mandala/tower-space", size=0.9)
    for level in range(stack.height):
        top = spot.at_y(spot.y + (1.5 - level) * rise)
        last = level == stack.height - 1
        scene.art(top, stone_art(colour) if last and colour else "mandala/stone-hidden", size=0.9)
    face = top.at_y(top.y - spot.w * 0.07).middle(spot.w * 0.5, spot.w * 0.5)
    if asked and not colour:
        scene.icon(face, "help")
    elif stack.top and not colour:
        scene.art(face, f"mandala/{stack.top}")
