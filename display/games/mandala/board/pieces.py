"""Drawing artists and stacks. The two patterns differ in shape and in colour."""

from companion.games.mandala.board.state import PATTERNS, Stack
from display.games.mandala.stones import draw_stone
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Box
from display.scene.theme import Colour

PATTERN_COLOURS = {"star": theme.TEXT, "circle": theme.GOOD}
_STONE: Colour = (78, 91, 117)
_LARGEST = 58  # on a roomy board, the space goes between the stacks
_RISE = 0.075  # of a cell, for each stone in a stack


def draw_ring(scene: Scene, rect: Rect, colour: Colour, stroke: float = 3) -> None:
    scene.add(Box(rect, None, colour, rect.h / 2, stroke))


def draw_artist(scene: Scene, rect: Rect, pattern: str, chosen: bool = False) -> None:
    if chosen:
        scene.add(Box(rect.inset(-6), theme.PANEL, theme.GOLD, rect.h * 0.24 + 6, 3))
    scene.box(rect, PATTERN_COLOURS[pattern], radius=rect.h * 0.24)
    scene.icon(rect.inset(rect.h * 0.13), pattern, theme.INK)


def draw_stack(
    scene: Scene, cell: Rect, stack: Stack, colour: str = "", asked: bool = False
) -> None:
    """A pile as high as the stack, topped by its pattern if known, or by the stone being taken."""
    side = min(cell.h, _LARGEST)
    w, h, rise = side * 0.82, side * 0.68, side * _RISE
    spot = cell.middle(w, h)
    if not stack.height:
        scene.add(Box(spot, theme.PANEL, theme.KEY, h / 2, 2))
        return
    for level in range(stack.height):
        stone = spot._replace(y=spot.y + ((stack.height - 1) / 2 - level) * rise)
        scene.add(Box(stone, _STONE, theme.BACKGROUND, h / 2, 1.2))
    if colour:
        draw_stone(scene, stone, colour)
    elif asked:
        scene.box(stone, theme.INK, theme.GOLD, h / 2)
        scene.text(stone, "?", h * 0.7, theme.GOLD, bold=True, align="centre")
    elif stack.top:
        scene.icon(stone.inset(h * 0.14), stack.top, PATTERN_COLOURS[stack.top])


def draw_legend(scene: Scene, area: Rect) -> None:
    scene.box(area)
    legend = {"": "Top not seen yet"} | {pattern: f"A {pattern} on top" for pattern in PATTERNS}
    for (top, words), row in zip(legend.items(), area.inset(14, 6).rows(3, 0), strict=True):
        draw_stack(scene, row.part(0, 0, 44, 0).middle(44, 44), Stack(3, top))
        scene.text(row.part(58, 0, 0, 0), words, 18, theme.MUTED)
