"""Telling a meant tap from a bouncing finger."""

from math import dist

from companion.messages import Phrase
from display.scene import Key, Scene

BOUNCE_SECONDS = 0.12  # quicker than anyone taps twice on purpose
BOUNCE_UNITS = 30
READING_SECONDS = 0.25  # quicker than anyone answers a key they have not seen before


class BounceGuard:
    def __init__(self) -> None:
        self._last = (float("-inf"), 0.0, 0.0)
        self._screen: object = None
        self._shown: dict[Phrase, float] = {}

    def follow(self, scene: Scene, screen: object, now: float) -> None:
        known = self._shown if screen is self._screen else {}
        self._shown = {key.name: known.get(key.name, now) for key in scene.keys}
        self._screen = screen

    def means(self, key: Key | None, x: float, y: float, now: float) -> bool:
        (then, *spot), self._last = self._last, (now, x, y)
        if now - then < BOUNCE_SECONDS and dist(spot, (x, y)) < BOUNCE_UNITS:
            return False
        return key is None or now - self._shown[key.name] >= READING_SECONDS
