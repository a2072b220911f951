"""How Mandala is drawn."""

from math import cos, pi, sin

from companion.games.mandala.state import COLOURS
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.style import GameStyle

# Stones in each ring of the emblem, the ring's radius and the stones' size.
_RINGS = ((1, 0.0, 0.17), (8, 0.19, 0.12), (16, 0.32, 0.105), (24, 0.445, 0.09))


def _emblem(scene: Scene, rect: Rect) -> None:
    side, (x, y) = min(rect.w, rect.h), rect.centre
    for ring, (count, radius, size) in enumerate(_RINGS):
        for at in range(count):
            angle, colour = (
                2 * pi * at / count,
                COLOURS[ring if at % 2 == 0 or ring < 2 else ring - 2],
            )
            spot = Rect(x + side * radius * sin(angle), y - side * radius * cos(angle), 0, 0)
            scene.icon(spot.middle(side * size, side * size), "disc", theme.COLOURS[colour])


STYLE = GameStyle(theme.Palette((60, 36, 86), (22, 14, 38)), emblem=_emblem)
