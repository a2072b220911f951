"""The style of any other game: its colours and its emblem. The score pad draws all the rest."""

from display.scene.theme import Palette
from display.views.style import GameStyle

STYLE = GameStyle(
    Palette((30, 54, 92), (10, 18, 36)), emblem=lambda scene, rect: scene.art(rect, "other/emblem")
)
