"""Rectangles in layout units, and the ways to cut one into smaller ones."""

from collections.abc import Iterator

from msgspec import Struct

GAP = 6


class Rect(Struct, frozen=True, gc=False):
    """A rectangle by its top left corner and its size. Its methods return new rectangles."""

    x: float
    y: float
    w: float
    h: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.w, self.h))

    @property
    def right_edge(self) -> float:
        return self.x + self.w

    @property
    def bottom_edge(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def at_y(self, y: float) -> "Rect":
        """Move the rectangle up or down, so that its top is at `y`."""
        return Rect(self.x, y, self.w, self.h)

    def top(self, h: float) -> "Rect":
        """Return the strip of this height along the top."""
        return Rect(self.x, self.y, self.w, h)

    def bottom(self, h: float) -> "Rect":
        """Return the strip of this height along the bottom."""
        return Rect(self.x, self.y + self.h - h, self.w, h)

    def left(self, w: float) -> "Rect":
        """Return the strip of this width along the left side."""
        return Rect(self.x, self.y, w, self.h)

    def right(self, w: float) -> "Rect":
        """Return the strip of this width along the right side."""
        return Rect(self.x + self.w - w, self.y, w, self.h)

    def middle(self, w: float, h: float) -> "Rect":
        """Return a rectangle of this size with the same centre."""
        return Rect(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)

    def at(self, x: float, y: float, w: float, h: float) -> "Rect":
        """Return a rectangle of this size, `x` across and `y` down from the top left corner."""
        return Rect(self.x + x, self.y + y, w, h)

    def trim(
        self, *, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Rect":
        """Return what remains when these margins are cut off."""
        return Rect(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        """Cut `across` off both sides, and `down`, or else the same, off the top and bottom."""
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def columns(self, count: int, gap: float = GAP) -> list["Rect"]:
        """Cut the rectangle into equal columns."""
        w = (self.w - gap * (count - 1)) / count
        return [Rect(self.x + at * (w + gap), self.y, w, self.h) for at in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list["Rect"]:
        """Cut the rectangle into equal rows."""
        h = (self.h - gap * (count - 1)) / count
        return [Rect(self.x, self.y + at * (h + gap), self.w, h) for at in range(count)]

    def grid(self, columns: int, rows: int, gap: float = GAP) -> list["Rect"]:
        """Cut the rectangle into equal cells, and list them row by row."""
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]

    def split(self, *widths: float, gap: float = GAP) -> list["Rect"]:
        """Cut the rectangle into columns of these widths. Those given as 0 share what is left."""
        spare = (self.w - sum(widths) - gap * (len(widths) - 1)) / max(1, widths.count(0))
        cells, x = [], self.x
        for width in widths:
            cells.append(Rect(x, self.y, width or spare, self.h))
            x = cells[-1].right_edge + gap
        return cells

    def holds(self, x: float, y: float) -> bool:
        """Return whether the point is inside the rectangle or on its edge."""
        return self.x <= x <= self.right_edge and self.y <= y <= self.bottom_edge

    def meets(self, other: "Rect") -> bool:
        """Return whether the two overlap by more than a rounding error."""
        across = min(self.right_edge, other.right_edge) - max(self.x, other.x)
        down = min(self.bottom_edge, other.bottom_edge) - max(self.y, other.y)
        return across > 0.01 and down > 0.01


# The frame of every screen but the play screen.
TITLE = Rect(8, 6, 784, 56)
BODY = Rect(8, 68, 784, 338)
BAR = Rect(8, 412, 784, 60)
