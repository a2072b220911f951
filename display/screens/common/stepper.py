"""A number between − and + keys."""

from collections.abc import Callable
from functools import partial

from companion.messages import Phrase
from display.navigation import Destination
from display.scene import Scene
from display.scene.geometry import Rect


def stepper(
    scene: Scene,
    rect: Rect,
    name: str,
    value: int,
    allowed: range,
    change: Callable[[int], Destination],
    shown: Phrase,
) -> None:
    less, middle, more = rect.split(56, 0, 56, gap=2)
    for sign, cell, new in (("minus", less, value - 1), ("plus", more, value + 1)):
        action = partial(change, new) if new in allowed else None
        scene.key(f"{name} {sign}", cell, action, icon=sign)
    scene.text(middle.middle(middle.w, 52), shown, 28, bold=True, align="centre")
