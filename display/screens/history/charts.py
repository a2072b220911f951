"""Panels, and the grid, lines and marks of a line chart."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

from companion.wording import plain
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Stroke
from display.scene.theme import Colour

_MOST_BANDS = 7


def panel(scene: Scene, rect: Rect, heading: str, aside: str = "") -> Rect:
    """Draws a headed panel and returns the room inside it."""
    scene.box(rect)
    left, right = rect.part(14, 8, -14, 26).split(8 + 9.5 * len(heading), 0)
    scene.text(left, heading, 18, bold=True)
    scene.text(right, aside, 15, theme.FAINT, align="right", elastic=True)
    return rect.part(14, 38, -14, -8)


class Chart:
    """Has `places` points from left to right, and a scale that covers `low` to `high`."""

    def __init__(
        self, scene: Scene, rect: Rect, places: int, low: float, high: float, foot: int = 26
    ) -> None:
        self._scene, self._places = scene, places
        self.plot = rect.part(38, 10, -10, -foot)
        steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
        step: int = next(s for s in steps if ceil(high / s) - floor(low / s) <= _MOST_BANDS)
        self._low = floor(low / step) * step
        self._high = max(ceil(high / step) * step, self._low + step)
        for value in range(self._low, self._high + 1, step):
            y = self.y(value)
            scene.box(Rect(self.plot.x, round(y), self.plot.w, 1), theme.KEY, radius=0)
            label = plain(value)
            scene.text(Rect(rect.x - 12, y - 10, 38, 20), label, 15, theme.FAINT, align="right")

    def x(self, place: float) -> float:
        return self.plot.x + self.plot.w * (place / (self._places - 1) if self._places > 1 else 0.5)

    def y(self, value: float) -> float:
        return self.plot.bottom - self.plot.h * (value - self._low) / (self._high - self._low)

    def line(self, values: Sequence[float], colour: Colour, width: float = 3) -> None:
        """Drawn a few points at a time, since a sprite the size of the chart is slow to make."""
        points = [(self.x(place), self.y(value)) for place, value in enumerate(values)]
        stride = max(1, len(points) // 12)
        for start in range(0, len(points) - 1, stride):
            part = points[start : start + stride + 1]
            heights = [y for _, y in part]
            left, top = int(part[0][0]), int(min(heights))
            box = Rect(left, top, int(part[-1][0]) - left + 1, int(max(heights)) - top + 1)
            fractions = tuple(((x - left) / box.w, (y - top) / box.h) for x, y in part)
            self._scene.add(Stroke(box, fractions, colour, width))

    def spot(self, place: int, value: float, size: float) -> Rect:
        return Rect(round(self.x(place) - size / 2), round(self.y(value) - size / 2), size, size)

    def label(self, place: float, text: str) -> None:
        rect = Rect(self.x(place) - 16, self.plot.bottom + 8, 32, 20)
        self._scene.text(rect, text, 15, theme.FAINT, align="centre")
