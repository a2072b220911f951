"""What a scene is drawn from. Items are plain values, so the painter redraws only what differs."""

from typing import Literal

from msgspec import Struct

from display.scene.geometry import Rect
from display.scene.theme import TEXT, Colour, Palette

Align = Literal["left", "centre", "right"]


class Item(Struct, frozen=True, cache_hash=True, gc=False):
    """Anything that is drawn, and the rectangle that it lies in."""

    rect: Rect


class Ground(Item, frozen=True):
    """The first item of a scene. It fills the whole panel, so its rectangle is empty."""

    palette: Palette


class Box(Item, frozen=True):
    """A rectangle with rounded corners, which is filled, outlined or both."""

    fill: Colour | None
    outline: Colour | None = None
    radius: float = 10
    stroke: float = 2.5


class Text(Item, frozen=True):
    """Text that shrinks to fit, down to the smallest size. Only if `elastic` may it then be cut."""

    text: str
    size: float
    colour: Colour
    bold: bool = False
    align: Align = "left"
    wrap: bool = False
    elastic: bool = False
    top: bool = False  # rather than centred from top to bottom
    flipped: bool = False  # upside down


class Art(Item, frozen=True):
    """The file `display/art/NAME.svg`, as large as fits in the middle of its rectangle.

    It is then scaled by `size`, moved by `shift` (in the rectangle's shorter sides), and turned
    clockwise about the rectangle's centre. Parts of one picture share a rectangle, and so stay
    together on a panel of any shape.
    """

    name: str
    tint: Colour = TEXT  # the file's `currentColor`
    turn: float = 0  # degrees
    opacity: float = 1
    size: float = 1
    shift: tuple[float, float] = (0, 0)


class Stroke(Item, frozen=True):
    """A smooth line through points given as fractions of the rectangle."""

    points: tuple[tuple[float, float], ...]
    colour: Colour
    width: float = 3


class QrCode(Item, frozen=True):
    """A square of dark (non-zero) and light cells, each a whole number of pixels: a QR code."""

    rows: tuple[bytes, ...]
