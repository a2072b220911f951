"""Converting between layout units and the panel's pixels, whatever its size and rotation."""

from display.scene.geometry import Rect
from display.scene.theme import HEIGHT, WIDTH

Pixels = tuple[int, int, int, int]  # x, y, width and height
_MOST_STRETCH = 1.15  # layouts widen to fill 16:9; text and art never stretch


class Viewport:
    """How the layout lies on a panel. `rotation` is how far it is turned clockwise."""

    def __init__(self, panel: tuple[int, int], rotation: int = 0) -> None:
        self.panel, self.rotation = panel, rotation
        self.width, self.height = panel[::-1] if rotation % 180 else panel
        self.scale = min(self.width / WIDTH, self.height / HEIGHT)
        self._x_scale = min(self.width / WIDTH, self.scale * _MOST_STRETCH)
        self._y_scale = min(self.height / HEIGHT, self.scale * _MOST_STRETCH)
        self._left = (self.width - WIDTH * self._x_scale) / 2
        self._top = (self.height - HEIGHT * self._y_scale) / 2

    def upright(self, rect: Rect) -> Pixels:
        """Return a rectangle's pixels in the picture before it is turned."""
        x = round(self._left + rect.x * self._x_scale)
        y = round(self._top + rect.y * self._y_scale)
        right = round(self._left + (rect.x + rect.w) * self._x_scale)
        bottom = round(self._top + (rect.y + rect.h) * self._y_scale)
        return x, y, right - x, bottom - y

    def turned(self, x: int, y: int, w: int, h: int) -> Pixels:
        """Return where a rectangle of upright pixels lies on the panel."""
        if self.rotation == 90:
            return self.height - y - h, x, h, w
        if self.rotation == 180:
            return self.width - x - w, self.height - y - h, w, h
        if self.rotation == 270:
            return y, self.width - x - w, h, w
        return x, y, w, h

    def units(self, x: float, y: float) -> tuple[float, float]:
        """Convert a touch, given as fractions of the panel, to layout units."""
        x, y = min(max(x, 0), 1), min(max(y, 0), 1)
        x, y = {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[self.rotation]
        x, y = x * self.width - self._left, y * self.height - self._top
        return x / self._x_scale, y / self._y_scale
