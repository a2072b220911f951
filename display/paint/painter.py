"""Draws a scene's items on the panel, touching only what changed since the last scene."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame
from msgspec import Struct

from display.paint import shapes
from display.paint.pieces import pieces
from display.paint.viewport import Pixels, Viewport
from display.scene.items import Box, Ground, Item
from display.scene.theme import Palette

_Blit = tuple[pygame.Surface, Pixels]  # a sprite, and its place on the panel
_MOST_PREPARED = 1100
_DARK = Palette((0, 0, 0), (0, 0, 0))


class _Prepared(Struct, eq=False, gc=False):
    """An item's sprites, placed. Equal items share one, so frames can be compared by identity."""

    blits: list[_Blit]
    bounds: pygame.Rect
    areas: list[pygame.Rect]  # what it touches, which for an outline is far less than its bounds


_cached_rotate = lru_cache(maxsize=1024)(pygame.transform.rotate)


def _rotated(sprite: pygame.Surface, rotation: int) -> pygame.Surface:
    """Turn a sprite clockwise. Only small ones are cached."""
    if sprite.width * sprite.height <= 2 * shapes.SMALL_SPRITE:
        return _cached_rotate(sprite, -rotation)
    return pygame.transform.rotate(sprite, -rotation)


class Painter:
    """The painter of one surface, which remembers the last frame in order to redraw less."""

    def __init__(self, surface: pygame.Surface, viewport: Viewport) -> None:
        self.surface, self.viewport = surface, viewport
        self._palette: Palette | None = None
        self._backdrop = shapes.fade(surface.size, viewport.rotation)
        self._shown: set[_Prepared] | None = None  # None if all must be drawn again
        # A cache in two generations: when the newer is full it becomes the older, which is dropped.
        self._prepared: dict[Item, _Prepared] = {}
        self._older: dict[Item, _Prepared] = {}
        self._large_pixels = 0  # in the large sprites made for the newer generation

    def paint(self, items: Sequence[Item]) -> list[pygame.Rect]:
        """Draw a frame, and return the parts of the panel that had to be drawn."""
        surface, known = self.surface, self._prepared
        frame = [known.get(item) or self._prepare(item) for item in items]
        shown, panel = set(frame), surface.get_rect()
        self._use_palette(items[0].palette if items and isinstance(items[0], Ground) else _DARK)
        dirty = [panel]
        if self._shown is not None:
            dirty = _merged([area for changed in shown ^ self._shown for area in changed.areas])
        self._shown = shown
        bounds = [prepared.bounds for prepared in frame]
        for area in dirty:
            blits: list[_Blit] = [(self._backdrop, (0, 0, 0, 0))]
            for at in area.collidelistall(bounds):
                blits += frame[at].blits
            surface.set_clip(area)
            surface.fblits(blits)
        surface.set_clip(None)
        if len(known) > _MOST_PREPARED or self._large_pixels > panel.w * panel.h:
            self._large_pixels = 0
            self._older, self._prepared = known, dict(zip(items, frame, strict=True))
        return dirty

    def _use_palette(self, palette: Palette) -> None:
        """Recolour the backdrop if the palette has changed, and so have everything drawn again."""
        if palette != self._palette:
            self._palette, self._shown = palette, None
            self._backdrop.set_palette(shapes.shades(palette))

    def _prepare(self, item: Item) -> _Prepared:
        """Make an item's sprites, or take them from the older generation, and cache them."""
        if prepared := self._older.get(item):
            self._prepared[item] = prepared
            return prepared
        viewport, rotation = self.viewport, self.viewport.rotation
        blits: list[_Blit] = []
        for sprite, x, y in pieces(item, viewport):
            w, h = sprite.size
            if w * h > shapes.SMALL_SPRITE:
                self._large_pixels += w * h
            place = viewport.turned(x, y, w, h)
            blits.append((_rotated(sprite, rotation) if rotation else sprite, place))
        rects = [pygame.Rect(place) for _, place in blits]
        bounds = rects[0].unionall(rects) if rects else pygame.Rect()
        hollow = isinstance(item, Box) and not item.fill
        self._prepared[item] = prepared = _Prepared(blits, bounds, rects if hollow else [bounds])
        return prepared


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Join the areas that overlap, so that nothing is drawn twice."""
    merged: list[pygame.Rect] = []
    for rect in rects:
        at = rect.collidelist(merged)
        if at >= 0 and merged[at].contains(rect):
            continue
        while at >= 0:
            rect = rect.union(merged.pop(at))
            at = rect.collidelist(merged)
        merged.append(rect)
    return merged


def picture(items: Sequence[Item], size: tuple[int, int]) -> pygame.Surface:
    """Draw items on a new surface, with no display. A tall size turns them, as a panel would."""
    surface = pygame.Surface(size)
    Painter(surface, Viewport(size, 90 if size[1] > size[0] else 0)).paint(items)
    return surface


def save_picture(items: Sequence[Item], size: tuple[int, int], path: Path) -> None:
    """Draw items as `picture` does, and save them as a PNG."""
    png = BytesIO()
    pygame.image.save(picture(items, size), png, "png")
    path.write_bytes(png.getvalue())
