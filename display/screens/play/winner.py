"""The winner's moment: the game's emblem with their badge on it, under falling pieces."""

from companion.engine.timeline import Timeline
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.canvas import FRAME_SECONDS
from display.views.style import GameStyle, draw_badge

FALL_SECONDS = 2.4
_PIECES = 18
_GOLDEN = 0.618034  # scatters evenly, and the same each time


def draw_winner(scene: Scene, area: Rect, style: GameStyle, timeline: Timeline, age: float) -> None:
    """`age` is the time since the game ended."""
    looks = [style.seat(timeline.setup, seat) for seat in timeline.standing.winners]
    side = min(area.w, area.h) - 8
    left = 1 - min(1, age / FALL_SECONDS)
    if looks and left:
        scene.changes_in(FRAME_SECONDS)
    for at in range(_PIECES if looks else 0):
        look, across, down = looks[at % len(looks)], at * _GOLDEN % 1, (at + 0.5) / _PIECES
        across = across * 0.3 + 0.7 * (at % 2)  # beside the emblem, not behind it
        y = area.y + (area.h - 24) * down * (1 - 0.45 * left**2)
        place = Rect(round(area.x + (area.w - 24) * across), round(y), 24, 24)
        art = style.confetti[at % len(style.confetti)] if style.confetti else look.mark
        scene.art(place, art, tint=look.colour, turn=at * 83 % 360, size=0.6 + at % 3 * 0.15)
    style.emblem(scene, area.middle(side, side))
    if 0 < len(looks) < 4:
        size = 76 if len(looks) == 1 else 56
        row = area.middle((size + 4) * len(looks) - 4, size)
        for look, place in zip(looks, row.columns(len(looks), 4), strict=True):
            scene.art(place.inset(-2), "seats/badge", tint=theme.INK)
            draw_badge(scene, place, look)
