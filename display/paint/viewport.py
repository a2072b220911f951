"""Between layout units and the panel's pixels, whatever its size and whichever way it is turned."""

from display.scene.geometry import Rect
from display.scene.theme import HEIGHT, WIDTH

Pixels = tuple[int, int, int, int]
_MOST_STRETCH = 1.15  # layouts widen to fill 16:9; text and art never stretch


class Viewport:
    """`rotation` is how far the picture is turned clockwise on the panel."""

    def __init__(self, panel: tuple[int, int], rotation: int = 0) -> None:
        self.panel, self.rotation = panel, rotation
        self.width, self.height = panel[::-1] if rotation % 180 else panel
        self.scale = min(self.width / WIDTH, self.height / HEIGHT)
        self._across = min(self.width / WIDTH, self.scale * _MOST_STRETCH)
        self._down = min(self.height / HEIGHT, self.scale * _MOST_STRETCH)
        self._left = (self.width - WIDTH * self._across) / 2
        self._top = (self.height - HEIGHT * self._down) / 2

    def upright(self, rect: Rect) -> Pixels:
        """Pixels of the picture before it is turned."""
        x, y = round(self._left + rect.x * self._across), round(self._top + rect.y * self._down)
        right = round(self._left + (rect.x + rect.w) * self._across)
        return x, y, right - x, round(self._top + (rect.y + rect.h) * self._down) - y

    def turned(self, x: int, y: int, w: int, h: int) -> Pixels:
        """Where upright pixels lie on the panel."""
        if self.rotation == 90:
            return self.height - y - h, x, h, w
        if self.rotation == 180:
            return self.width - x - w, self.height - y - h, w, h
        if self.rotation == 270:
            return y, self.width - x - w, h, w
        return x, y, w, h

    def units(self, x: float, y: float) -> tuple[float, float]:
        """A touch, given as fractions of the panel, in layout units."""
        x, y = min(max(x, 0), 1), min(max(y, 0), 1)
        x, y = {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[self.rotation]
        return (x * self.width - self._left) / self._across, (
            y * self.height - self._top
        ) / self._down
