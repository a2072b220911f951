"""Any other game has a picture of its own, and the score pad is all the rest."""

from display.scene.theme import Palette
from display.views.style import GameStyle

STYLE = GameStyle(
    Palette((30, 54, 92), (10, 18, 36)), emblem=lambda scene, rect: scene.art(rect, "other/emblem")
)
