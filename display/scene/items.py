"""What a scene is drawn from. Items are plain values, so the painter redraws only what differs."""

from typing import Literal

from msgspec import Struct

from display.scene.geometry import Rect
from display.scene.theme import Colour

Align = Literal["left", "centre", "right"]


class Item(Struct, frozen=True, cache_hash=True, gc=False):
    rect: Rect


class Box(Item, frozen=True):
    fill: Colour | None
    outline: Colour | None = None
    radius: float = 10
    stroke: float = 2.5


class Text(Item, frozen=True):
    """Shrinks to fit, down to the smallest size. Only `elastic` text may then be cut short."""

    text: str
    size: float
    colour: Colour
    bold: bool = False
    align: Align = "left"
    wrap: bool = False
    elastic: bool = False
    top: bool = False  # rather than centred from top to bottom
    flipped: bool = False  # upside down


class Icon(Item, frozen=True):
    """A square drawing from `paint/icons.py`, centred in its rectangle."""

    name: str
    colour: Colour


class PetalLook(Struct, frozen=True, cache_hash=True):
    fill: Colour | None = None
    outline: Colour | None = None
    mark: str = ""
    marks: int = 0


class Bloom(Item, frozen=True):
    """A flower, with its first petal at the top and the others clockwise."""

    petals: tuple[PetalLook, ...]


class Stroke(Item, frozen=True):
    """A smooth line through points given as fractions of the rectangle."""

    points: tuple[tuple[float, float], ...]
    colour: Colour
    width: float = 3


class Modules(Item, frozen=True):
    """A square of dark (non-zero) and light cells, each a whole number of pixels: a QR code."""

    rows: tuple[bytes, ...]
