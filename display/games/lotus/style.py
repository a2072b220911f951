"""How Lotus is drawn."""

from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Bloom, PetalLook
from display.views.style import GameStyle


def _emblem(scene: Scene, rect: Rect) -> None:
    colours = ("red", "yellow", "green", "blue", "wild", "yellow", "purple")
    scene.add(Bloom(rect, tuple(PetalLook(theme.COLOURS[colour]) for colour in colours)))


STYLE = GameStyle(theme.Palette((18, 66, 68), (8, 26, 34)), emblem=_emblem)
