"""What Mandala Stones brings to the screens."""

from math import cos, pi, sin

from companion.games.mandala.board.state import TRACKING
from companion.games.mandala.state import COLOURS
from display.context import Context
from display.games.mandala import entry, menu
from display.games.mandala.play import MandalaPlay
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screens.looks import Look, on_demand
from display.screens.play.desk import Desk

# Stones in each ring of the emblem, the ring's radius and the stones' size.
_RINGS = ((1, 0.0, 0.17), (8, 0.19, 0.12), (16, 0.32, 0.105), (24, 0.445, 0.09))


def _play(ctx: Context, desk: Desk) -> MandalaPlay:
    if desk.timeline.setup.mode != TRACKING:
        return MandalaPlay(ctx, desk)
    from display.games.mandala.board.play import TrackedPlay  # loaded only when it is wanted

    return TrackedPlay(ctx, desk)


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


LOOK = Look(
    play=_play,
    corrections=on_demand("mandala.corrections", "MandalaCorrections"),
    emblem=_emblem,
    draft_fits=entry.fits,
    menu=menu.entries,
    my_box=menu.my_box,
)
