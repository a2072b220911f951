"""The petals of a Lotus flower."""

from functools import lru_cache
from math import ceil, cos, floor, pi, sin

import pygame

from display import theme
from display.items import PetalLook
from display.paint.canvas import Canvas, Point
from display.paint.icons import icon
from display.theme import Colour

_ROOT = 0.15  # where a petal starts, as a fraction of the flower's radius
_HALF_WIDTHS = {3: 0.39, 4: 0.35, 5: 0.295, 6: 0.255, 7: 0.222}
_STEPS = 18


def _placed(along: float, across: float, turn: float, radius: float) -> Point:
    angle = 2 * pi * turn
    x, y = along * sin(angle) + across * cos(angle), across * sin(angle) - along * cos(angle)
    return x * radius, y * radius


@lru_cache(maxsize=192)
def _silhouette(
    count: int, index: int, radius: int, stroke: float
) -> tuple[pygame.Surface, int, int]:
    """In white, filled if `stroke` is 0, with its offset from the flower's centre."""
    edge = []
    for step in range(_STEPS + 1):
        t = (1 - cos(pi * step / _STEPS)) / 2
        width = _HALF_WIDTHS[count] * max(0.0, sin(pi * t**1.3)) ** 0.85
        edge.append((_ROOT + (0.98 - _ROOT) * t, width))
    outline = edge + [(along, -across) for along, across in reversed(edge)]
    points = [_placed(along, across, index / count, radius) for along, across in outline]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    margin = ceil(radius / 24)
    left, top = floor(min(xs)) - margin, floor(min(ys)) - margin
    size = ceil(max(xs)) + margin - left, ceil(max(ys)) + margin - top
    canvas = Canvas(size, (255, 255, 255))
    points = [(x - left, y - top) for x, y in points]
    if stroke:
        canvas.line(points, stroke)
    else:
        canvas.polygon(points)
    return canvas.finished(), left, top


def _tinted(white: pygame.Surface, colour: Colour) -> pygame.Surface:
    tint = pygame.Surface(white.get_size(), pygame.SRCALPHA)
    tint.fill(colour)
    tint.blit(white, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return tint


@lru_cache(maxsize=160)
def petal(count: int, index: int, radius: int, look: PetalLook) -> tuple[pygame.Surface, int, int]:
    """One petal, and its offset from the flower's centre."""
    shape, left, top = _silhouette(count, index, radius, 0)
    if look.fill:
        sprite = _tinted(shape, look.fill)
    else:
        sprite = pygame.Surface(shape.get_size(), pygame.SRCALPHA)
    if look.outline:
        stroke = radius / (22 if look.fill else 36)
        sprite.blit(_tinted(_silhouette(count, index, radius, stroke)[0], look.outline), (0, 0))
    side = round(radius * 0.2)
    for along in ((), (0.63,), (0.51, 0.75))[look.marks]:
        x, y = _placed(along, 0, index / count, radius)
        sprite.blit(icon(look.mark, side, theme.INK), (x - left - side / 2, y - top - side / 2))
    return sprite, left, top
