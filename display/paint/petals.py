"""The petals of a Lotus flower."""

from cmath import rect
from functools import cache, lru_cache
from math import ceil, cos, floor, pi, sin

import pygame

from display.paint import shapes
from display.paint.canvas import Canvas
from display.scene import theme
from display.scene.geometry import Rect
from display.scene.items import Art, PetalLook
from display.scene.theme import Colour

_ROOT = 0.15  # where a petal starts, as a fraction of the flower's radius
_HALF_WIDTHS = {3: 0.39, 4: 0.35, 5: 0.295, 6: 0.255, 7: 0.222}
_STEPS = 18


@cache
def _outline(count: int, grown: float) -> list[complex]:
    """A petal that points along the real axis, with its edge moved outwards by `grown`."""
    edge = []
    for step in range(_STEPS + 1):
        t = (1 - cos(pi * step / _STEPS)) / 2
        width = _HALF_WIDTHS[count] * max(0.0, sin(pi * t**1.3)) ** 0.85
        edge.append(complex(_ROOT + (0.98 - _ROOT) * t, width))
    ring = edge + [point.conjugate() for point in edge[-2:0:-1]]
    tangents = (ring[(at + 1) % len(ring)] - ring[at - 1] for at in range(len(ring)))
    return [point + grown * 1j * way / abs(way) for point, way in zip(ring, tangents, strict=True)]


def _facing(count: int, index: int, radius: int) -> complex:
    """Multiplying by this turns and scales an outline into its place, clockwise from the top."""
    return rect(radius, 2 * pi * (index / count - 0.25))


@lru_cache(maxsize=192)
def _silhouette(
    count: int, index: int, radius: int, stroke: float
) -> tuple[pygame.Surface, int, int]:
    """In white, filled if `stroke` is 0, with its offset from the flower's centre."""
    if index > count / 2:  # the left half of a flower mirrors the right
        twin, left, top = _silhouette(count, count - index, radius, stroke)
        return pygame.transform.flip(twin, True, False), -left - twin.get_width(), top
    facing, margin = _facing(count, index, radius), ceil(radius / 24)
    edge = [point * facing for point in _outline(count, 0)]
    xs, ys = [point.real for point in edge], [point.imag for point in edge]
    left, top = floor(min(xs)) - margin, floor(min(ys)) - margin
    canvas = Canvas((ceil(max(xs)) + margin - left, ceil(max(ys)) + margin - top), (255, 255, 255))
    for grown in (stroke / 2, -stroke / 2) if stroke else (0,):
        placed = (point * facing for point in _outline(count, grown))
        canvas.polygon([(point.real - left, point.imag - top) for point in placed], erase=grown < 0)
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
        stroke = 1 / (22 if look.fill else 36)
        sprite.blit(_tinted(_silhouette(count, index, radius, stroke)[0], look.outline), (0, 0))
    side = round(radius * 0.2)
    for along in ((), (0.63,), (0.51, 0.75))[look.marks]:
        corner = along * _facing(count, index, radius) - complex(left + side / 2, top + side / 2)
        mark, x, y = shapes.art(Art(Rect(0, 0, 0, 0), f"icons/{look.mark}", theme.INK), side, side)
        sprite.blit(mark, (corner.real + x, corner.imag + y))
    return sprite, left, top
