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
    return f"#{bytes(colour).hex()}"


@lru_cache(maxsize=128)
def _source(name: str) -> tuple[str, tuple[float, ...]]:
    """A file's drawing as a group, and its view box."""
    text = (ART / f"{name}.svg").read_text("utf-8")
    box = re.findall(r'viewBox="([^"]+)"', text)[0]
    group = "<g" + text.partition("<svg")[2].replace("</svg>", "</g>")
    return group, tuple(map(float, box.split()))


def art(item: Art, w: float, h: float) -> tuple[str, Bounds]:
    """The drawing for a rectangle of this size centred on (0, 0), and how far it reaches.

    The item's opacity, and that of its tint, are left to the caller.
    """
    moves, bounds = placed(item, w, h)
    return f'<g transform="{moves}">{drawing(item.name, item.tint)}</g>', bounds


def drawing(name: str, tint: Colour) -> str:
    return _source(name)[0].replace("currentColor", css(tint[:3]))


def placed(item: Art, w: float, h: float) -> tuple[str, Bounds]:
    """The transform that `art` puts round the drawing."""
    left, top, across, down = _source(item.name)[1]
    scale = min(w / across, h / down) * item.size
    x, y = (part * min(w, h) for part in item.shift)
    moves = (
        f"rotate({item.turn:.3f}) translate({x:.3f} {y:.3f}) scale({scale:.5f}) "
        f"translate({-left - across / 2:.3f} {-top - down / 2:.3f})"
    )
    c, s = cos(radians(item.turn)), sin(radians(item.turn))
    x, y = x * c - y * s, x * s + y * c
    wide = scale * (abs(across * c) + abs(down * s)) / 2
    high = scale * (abs(across * s) + abs(down * c)) / 2
    return moves, (x - wide, y - high, x + wide, y + high)


def ground(palette: Palette, w: float, h: float) -> str:
    return (
        f'<defs><radialGradient id="ground" gradientUnits="userSpaceOnUse" cx="{w / 2}" '
        f'cy="{h * 0.42}" r="{max(w, h) * 0.62}"><stop offset="0" '
        f'stop-color="{css(palette.glow)}"/><stop offset="1" '
        f'stop-color="{css(palette.edge)}"/></radialGradient></defs>'
        f'<rect width="{w + 1}" height="{h + 1}" fill="url(#ground)"/>'
    )
