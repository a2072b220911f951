"""Pictures as SVG, which the panel turns into pixels and a web page can use as it is."""

import re
from functools import lru_cache
from math import cos, radians, sin
from pathlib import Path

from display.scene.items import Art
from display.scene.theme import Colour, Palette

ART = Path(__file__).parent.parent / "art"
Bounds = tuple[float, float, float, float]  # left, top, right, bottom


def css(colour: Colour) -> str:
    """Write a colour as `#rrggbb`, or as `#rrggbbaa` if it has an opacity."""
    return f"#{bytes(colour).hex()}"


@lru_cache(maxsize=128)
def _source(name: str) -> tuple[str, tuple[float, ...]]:
    """Read an art file, and return its drawing as a group, and its view box."""
    text = (ART / f"{name}.svg").read_text("utf-8")
    box = re.findall(r'viewBox="([^"]+)"', text)[0]
    group = "<g" + text.partition("<svg")[2].replace("</svg>", "</g>")
    return group, tuple(map(float, box.split()))


def art(item: Art, w: float, h: float) -> tuple[str, Bounds]:
    """Return the drawing for a rectangle of this size centred on (0, 0), and its bounds.

    The item's opacity, and that of its tint, are left to the caller.
    """
    transform, bounds = placed(item, w, h)
    return f'<g transform="{transform}">{drawing(item.name, item.tint)}</g>', bounds


def drawing(name: str, tint: Colour) -> str:
    """Return an art file's drawing, with the tint as its `currentColor`."""
    return _source(name)[0].replace("currentColor", css(tint[:3]))


def placed(item: Art, w: float, h: float) -> tuple[str, Bounds]:
    """Return the transform that `art` puts round the drawing, and the bounds that result."""
    left, top, box_w, box_h = _source(item.name)[1]
    scale = min(w / box_w, h / box_h) * item.size
    x, y = (part * min(w, h) for part in item.shift)
    transform = (
        f"rotate({item.turn:.3f}) translate({x:.3f} {y:.3f}) scale({scale:.5f}) "
        f"translate({-left - box_w / 2:.3f} {-top - box_h / 2:.3f})"
    )
    c, s = cos(radians(item.turn)), sin(radians(item.turn))
    x, y = x * c - y * s, x * s + y * c
    half_w = scale * (abs(box_w * c) + abs(box_h * s)) / 2
    half_h = scale * (abs(box_w * s) + abs(box_h * c)) / 2
    return transform, (x - half_w, y - half_h, x + half_w, y + half_h)


def ground(palette: Palette, w: float, h: float) -> str:
    """Return a backdrop of this size, which fades from near its centre to its edges."""
    return (
        f'<defs><radialGradient id="ground" gradientUnits="userSpaceOnUse" cx="{w / 2}" '
        f'cy="{h * 0.42}" r="{max(w, h) * 0.62}"><stop offset="0" '
        f'stop-color="{css(palette.glow)}"/><stop offset="1" '
        f'stop-color="{css(palette.edge)}"/></radialGradient></defs>'
        f'<rect width="{w + 1}" height="{h + 1}" fill="url(#ground)"/>'
    )
