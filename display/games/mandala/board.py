"""The main board, turned to lie as it does on the table."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import combinations

from companion.games.mandala.board.layout import place
from companion.games.mandala.board.state import Board, Stack
from companion.games.mandala.pieces import artist_art, stone_art
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.scene.items import Box

_WIDEST_STONE = 52


@lru_cache(maxsize=8)
def _spacing(cells: tuple[str, ...]) -> int:
    """The fewest steps between any two."""
    pairs = combinations(map(place, cells), 2)
    return min(max(abs(x - u), abs(y - v)) for (x, y), (u, v) in pairs)


class BoardPicture:
    def __init__(self, board: Board, area: Rect, quarter_turns: int = 0) -> None:
        self.board, self._area, self._quarters = board, area, quarter_turns
        side = max(board.layout.columns, board.layout.rows)
        self._across, self._down = min(area.w, area.h * 1.15) / side, min(area.w, area.h) / side
        self._stone = min(_WIDEST_STONE, int(self._across * (1.2 if side > 7 else 0.96)))

    def _centre(self, name: str) -> Rect:
        layout, (column, row) = self.board.layout, place(name)
        x, y = column - (layout.columns - 1) / 2, row - (layout.rows - 1) / 2
        for _ in range(self._quarters):
            x, y = -y, x
        across, down = self._area.centre
        return Rect(across + x * self._across * self._snug, down + y * self._down * 0.97, 0, 0)

    @property
    def _snug(self) -> float:
        """Stones that are wider than a cell must still stay on the board."""
        return 0.96 if self._stone > self._across else 1

    def space_key(self, name: str) -> Rect:
        """Where only spaces are keys, each reaches halfway to the next."""
        steps = _spacing(tuple(self.board.layout.around)) * 0.95
        return self._centre(name).middle(steps * self._across, steps * self._down)

    def cell_key(self, name: str) -> Rect:
        """Where stacks are keys too. Rows may overlap if their keys are in different columns."""
        layout = self.board.layout
        cells = {place(cell) for cell in (*layout.stacks, *layout.around)}
        touching = any((x, y + 1) in cells or (x + 1, y) in cells for x, y in cells)
        height = self._down * 0.97 if touching else max(theme.SMALLEST_KEY, self._down)
        return self._centre(name).middle(self._across * self._snug, height)

    def in_order(self, names: Collection[str]) -> list[str]:
        """As they are read on the screen, which is how the buttons walk them."""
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
        board, size = self.board, min(46, self._stone)
        scene.box(self._area, radius=14)
        for at in self.in_order(board.stacks):
            colour, spot = (taken or {}).get(at, ""), self._centre(at).middle(self._stone, size)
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
    """A pile as high as the stack, topped by its pattern if known, or by the stone being taken."""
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
