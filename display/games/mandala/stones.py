"""Drawing stones and towers, and the four colour keys."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.games.mandala.state import COLOURS, TALLEST, Tower
from display.navigation import Destination
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect


def draw_stone(scene: Scene, rect: Rect, colour: str, lit: bool = False) -> None:
    scene.box(rect, theme.COLOURS[colour], theme.TEXT if lit else None, rect.h / 2)
    side = rect.h * 0.56
    scene.icon(rect.middle(side, side), theme.MARKS[colour], theme.INK)


def levels(area: Rect, gap: float = 4) -> Sequence[Rect]:
    """The places of a tower's stones, from the bottom up."""
    return area.rows(TALLEST, gap)[::-1]


@remembered
def draw_small_towers(scene: Scene, area: Rect, towers: tuple[Tower, ...]) -> None:
    for tower, column in zip(towers, area.columns(len(towers), 2), strict=True):
        _draw_small_tower(scene, column, tower)


@remembered
def _draw_small_tower(scene: Scene, column: Rect, tower: Tower) -> None:
    scene.box(column.part(0, -2, 0, 0), theme.LINE, radius=0)
    for colour, place in zip(tower, levels(column.part(0, 0, 0, -3), 1), strict=False):
        scene.box(place, theme.COLOURS[colour], radius=3)
    if tower:  # only the top can score, and marks on every stone would be a blur
        scene.icon(place.middle(7, 7), theme.MARKS[tower[-1]], theme.INK)


@remembered
def _draw_colour_keys(scene: Scene, cells: Sequence[Rect], enabled: bool) -> None:
    for colour, cell in zip(COLOURS, cells, strict=True):
        ground, ink = (theme.COLOURS[colour], theme.INK) if enabled else (theme.PANEL, theme.FAINT)
        face = cell.middle(104, 30)
        scene.box(cell, ground)
        scene.icon(face.part(0, 0, 22, 0), theme.MARKS[colour], ink)
        scene.text(face.part(32, 0, 0, 0), colour.capitalize(), 22, ink, bold=True)


def colour_keys(
    scene: Scene, row: Rect, pick: Callable[[str], Destination], enabled: bool = True, rows: int = 1
) -> None:
    cells = row.grid(len(COLOURS) // rows, rows)
    _draw_colour_keys(scene, cells, enabled)
    for colour, cell in zip(COLOURS, cells, strict=True):
        scene.zone(
            colour.capitalize(),
            cell,
            partial(pick, colour),
            enabled=enabled,
            control=colour,
            likely=colour == "red",
        )
