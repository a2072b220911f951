"""Breaking an item into small cached sprites, in upright pixels."""

from functools import lru_cache

import pygame
from msgspec.structs import replace

from display.paint import shapes, text
from display.paint.viewport import Pixels, Viewport
from display.scene.geometry import Rect
from display.scene.items import Art, Box, Ground, Item, QrCode, Stroke, Text
from display.scene.theme import Colour

Piece = tuple[pygame.Surface, int, int]  # a sprite, and its x and y
_ANYWHERE = Rect(0, 0, 0, 0)  # one sprite serves wherever its art lies
_SLAB_PIXELS, _FEWEST_ROWS = 4096, 20
_SMALL_BOX = 3000  # in square units: up to here, one sprite is quicker than its pieces


def pieces(item: Item, viewport: Viewport) -> list[Piece]:
    """Return the sprites that draw an item, each with its place on the upright picture."""
    x, y, w, h = viewport.upright(item.rect)
    side = max(1, min(w, h))
    match item:
        case Text():
            return text.sprites(item, x, y, w, h, viewport.scale)
        case Box():
            radius = min(round(item.radius * viewport.scale), side // 2)
            stroke = max(1, round(item.stroke * viewport.scale))
            if item.rect.w * item.rect.h <= _SMALL_BOX:
                return [(_small_box(w, h, radius, item.fill, item.outline, stroke), x, y)]
            return _box((x, y, w, h), radius, item.fill, item.outline, stroke)
        case Art():
            sprite, left, top = shapes.art(replace(item, rect=_ANYWHERE), max(1, w), max(1, h))
            return [(sprite, x + left, y + top)]
        case Ground():
            return []
        case Stroke():
            sprite, left, top = shapes.line(item, w, h, item.width * viewport.scale)
            return [(sprite, x + left, y + top)]
        case QrCode():
            sprite = _modules(item.rows, side)
            return [(sprite, x + (w - sprite.width) // 2, y + (h - sprite.height) // 2)]
    raise TypeError(f"No way to draw {item!r}")


def _box(
    area: Pixels, radius: int, fill: Colour | None, outline: Colour | None, stroke: int
) -> list[Piece]:
    """Return the pieces of a box: its fill, and then its outline."""
    inside = _rounded(*area, radius, fill, 0) if fill else []
    edge = _rounded(*area, radius, outline, stroke) if outline else []
    return inside + edge


@lru_cache(maxsize=96)
def _small_box(
    w: int, h: int, radius: int, fill: Colour | None, outline: Colour | None, stroke: int
) -> pygame.Surface:
    """Draw a whole box as one sprite."""
    sprite = pygame.Surface((max(0, w), max(0, h)), pygame.SRCALPHA)
    for piece, x, y in _box((0, 0, w, h), radius, fill, outline, stroke):
        sprite.blit(piece, (x, y))
    return sprite


@lru_cache(maxsize=96)
def _caps(w: int, r: int, colour: Colour, stroke: int) -> tuple[pygame.Surface, pygame.Surface]:
    """Return the rounded top and bottom of a box, made by pulling a disc apart."""
    disc = shapes.disc(r, colour, stroke)
    pill = pygame.Surface((w, 2 * r), pygame.SRCALPHA)
    pill.blit(disc, (0, 0), (0, 0, r, 2 * r))
    pill.blit(disc, (w - r, 0), (r, 0, r, 2 * r))
    for top in (0, 2 * r - (stroke or r)):
        pill.fill(colour, (r, top, w - 2 * r, stroke or r))
    return pill.subsurface(0, 0, w, r), pill.subsurface(0, r, w, r)


def _rounded(x: int, y: int, w: int, h: int, r: int, colour: Colour, stroke: int) -> list[Piece]:
    """Return the pieces of a rounded box or, if `stroke` is not 0, of its outline alone."""
    if w <= 0 or h <= 0:
        return []
    fills = [(x, y + r, w, h - 2 * r)]
    if stroke:
        fills = [(at, y + r, stroke, h - 2 * r) for at in (x, x + w - stroke)]
        if not r:
            fills += [(x, at, w, stroke) for at in (y, y + h - stroke)]
    parts = [piece for fill in fills for piece in _filled(*fill, colour)]
    if r:
        top, bottom = _caps(w, r, colour, stroke)
        parts += [(top, x, y), (bottom, x, y + h - r)]
    return parts


def _filled(x: int, y: int, w: int, h: int, colour: Colour) -> list[Piece]:
    """Cover a rectangle with slabs, which are small enough to cache."""
    rows = max(_FEWEST_ROWS, _SLAB_PIXELS // w)
    return [(_slab(w, min(rows, h - top), colour), x, y + top) for top in range(0, h, rows)]


@lru_cache(maxsize=128)
def _slab(w: int, h: int, colour: Colour) -> pygame.Surface:
    """Return a sprite of one colour.

    It is blended even if opaque: SDL's fill and copy bypass the processor's cache, and are slow.
    """
    slab = pygame.Surface((w, h), pygame.SRCALPHA)
    slab.fill(colour)
    return slab


def _modules(rows: tuple[bytes, ...], side: int) -> pygame.Surface:
    """Draw a QR code as large as fits in `side`, with a whole number of pixels to a cell."""
    count = len(rows)
    shades = bytes(0 if cell else 255 for row in rows for cell in row for _ in "RGB")
    small = pygame.image.frombytes(shades, (count, count), "RGB")
    return pygame.transform.scale_by(small, max(1, side // count))
