"""Everything with a smooth edge is drawn from SVG, at the panel's own size."""

from functools import lru_cache
from io import BytesIO
from math import ceil, floor

import pygame

from display.scene import svg, theme
from display.scene.geometry import Rect
from display.scene.items import Art, Stroke
from display.scene.theme import Colour

SMALL_SPRITE = 150 * 150  # pixels; a larger one is kept only by the painter, which counts them


def _drawn(markup: str, w: int, h: int, left: int = 0, top: int = 0) -> pygame.Surface:
    """Render the part of some SVG that has this size and this top left corner."""
    page = f'<svg width="{w}" height="{h}" viewBox="{left} {top} {w} {h}">{markup}</svg>'
    drawn = pygame.image.load_sized_svg(BytesIO(page.encode()), (w, h))
    return drawn.subsurface(drawn.get_rect().clip(0, 0, w, h))  # SDL may round up


def _sprite(drawn: pygame.Surface, opacity: float) -> pygame.Surface:
    """Copy a drawing into the panel's own pixel format, which is several times quicker to draw."""
    sprite = pygame.Surface(drawn.size, pygame.SRCALPHA)
    drawn.set_alpha(None)  # to be copied, which is quicker than blending
    sprite.blit(drawn)
    if opacity < 1:
        sprite.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


def _opacity(colour: Colour) -> float:
    return pygame.Color(colour).a / 255


def art(item: Art, w: int, h: int) -> tuple[pygame.Surface, int, int]:
    """Return art without its empty margins, and its offset in a rectangle of this size."""
    small = (min(w, h) * item.size) ** 2 <= SMALL_SPRITE
    return _cached_art(item, w, h) if small else _art(item, w, h)


def _art(item: Art, w: int, h: int) -> tuple[pygame.Surface, int, int]:
    markup, (left, top, right, bottom) = svg.art(item, w, h)
    x, y = floor(left + w / 2), floor(top + h / 2)
    size = max(1, ceil(right + w / 2) - x), max(1, ceil(bottom + h / 2) - y)
    drawn = _drawn(f'<g transform="translate({w / 2} {h / 2})">{markup}</g>', *size, x, y)
    inked = drawn.get_bounding_rect()
    sprite = _sprite(drawn.subsurface(inked), item.opacity * _opacity(item.tint))
    return sprite, x + inked.x, y + inked.y


_cached_art = lru_cache(maxsize=512)(_art)


def window_icon() -> pygame.Surface:
    return art(Art(Rect(0, 0, 0, 0), "icons/sun", theme.GOLD), 32, 32)[0]


@lru_cache(maxsize=64)
def disc(radius: int, colour: Colour, stroke: int) -> pygame.Surface:
    """Return a filled circle or, if `stroke` is not 0, only its rim."""
    ink = svg.css(colour[:3])
    paint = f'fill="none" stroke="{ink}" stroke-width="{stroke}"' if stroke else f'fill="{ink}"'
    circle = f'<circle cx="{radius}" cy="{radius}" r="{radius - stroke / 2}" {paint}/>'
    return _sprite(_drawn(circle, 2 * radius, 2 * radius), _opacity(colour))


def line(item: Stroke, w: int, h: int, width: float) -> tuple[pygame.Surface, int, int]:
    """Return a line drawn in a rectangle of this size, and its offset from that rectangle."""
    margin = ceil(width)
    points = " ".join(f"{x * w:.2f},{y * h:.2f}" for x, y in item.points)
    markup = (
        f'<polyline points="{points}" fill="none" stroke="{svg.css(item.colour[:3])}" '
        f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>'
    )
    drawn = _drawn(markup, w + 2 * margin, h + 2 * margin, -margin, -margin)
    return _sprite(drawn, _opacity(item.colour)), -margin, -margin


def fade(size: tuple[int, int], rotation: int) -> pygame.Surface:
    """Return the gradient that every backdrop shares, to be coloured by `shades`.

    It has one byte a pixel, which is a quarter of the memory to copy from.
    """
    upright = size[::-1] if rotation % 180 else size
    w, h = (side // 4 + 1 for side in upright)
    grey = theme.Palette((0, 0, 0), (255, 255, 255))
    small = pygame.transform.rotate(_drawn(svg.ground(grey, w, h), w, h), -rotation)
    levels = pygame.image.tobytes(small, "RGBA")[::4]
    return pygame.transform.scale(pygame.image.frombytes(levels, small.size, "P"), size)


def shades(palette: theme.Palette) -> list[pygame.Color]:
    """Return the 256 colours from a palette's glow to its edge."""
    glow = pygame.Color(palette.glow)
    return [glow.lerp(palette.edge, level / 255) for level in range(256)]
