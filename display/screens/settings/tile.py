"""A wide key with an icon, a label and a line about it."""

from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.theme import Colour


def tile(
    scene: Scene,
    cell: Rect,
    icon: str,
    label: str,
    note: str,
    action: Action,
    accent: Colour = theme.GOLD,
) -> None:
    face = cell.middle(cell.w - 36, 54)
    scene.box(cell, theme.KEY)
    scene.icon(face.part(0, 6, 42, 42), icon, accent)
    scene.text(face.part(60, 0, 0, 30), label, 22, bold=True)
    scene.text(face.part(60, 30, 0, 0), note, 17, theme.MUTED)
    scene.zone(label, cell, action)
