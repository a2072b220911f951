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
from display.scene.items import Ground, Item
from display.scene.theme import Colour, Palette

_Step = tuple[pygame.Surface | Colour, Pixels]  # a sprite or a fill, and its place on the panel
_MOST_PREPARED = 1100
_STRIP_ROWS = 40
_DARK = Palette((0, 0, 0), (0, 0, 0))


class _Prepared(Struct, eq=False, gc=False):
    """One for each different item, so that frames can be compared by identity."""

    steps: list[_Step]
    rects: list[pygame.Rect]
    bounds: pygame.Rect
    distinct: frozenset[_Step]  # the steps again, hashed once


_kept_turn = lru_cache(maxsize=1024)(pygame.transform.rotate)


def _turned(sprite: pygame.Surface, rotation: int) -> pygame.Surface:
    small = sprite.width * sprite.height <= 2 * shapes.SMALL_SPRITE
    return (_kept_turn if small else pygame.transform.rotate)(sprite, -rotation)


class Painter:
    def __init__(self, surface: pygame.Surface, viewport: Viewport) -> None:
        self.surface, self.viewport = surface, viewport
        self._palette: Palette | None = None
        self._backdrop = shapes.fade(surface.size, viewport.rotation)
        self._shown: set[_Prepared] | None = None
        self._prepared: dict[Item, _Prepared] = {}
        self._older: dict[Item, _Prepared] = {}  # what is not asked for again goes at the next turn
        self._large_pixels = 0  # prepared since the last turn

    def paint(self, items: Sequence[Item]) -> list[pygame.Rect]:
        """Returns the parts of the panel that were drawn."""
        known = self._prepared
        frame = [known.get(item) or self._prepare(item) for item in items]
        shown = set(frame)
        self._lay(items[0].palette if items and isinstance(items[0], Ground) else _DARK)
        steps: list[_Step] = [(self._backdrop, (0, 0, *self.surface.size))]
        rects = [self.surface.get_rect()]
        for prepared in frame:
            steps += prepared.steps
            rects += prepared.rects
        dirty = rects[:1] if self._shown is None else _differences(self._shown, shown)
        self._shown = shown
        for area in dirty:
            self._redraw(area, steps, rects)
        self.surface.set_clip(None)
        if len(known) > _MOST_PREPARED or self._large_pixels > rects[0].w * rects[0].h:
            self._large_pixels = 0
            self._older, self._prepared = known, dict(zip(items, frame, strict=True))
        return dirty

    def _lay(self, palette: Palette) -> None:
        if palette != self._palette:
            self._palette, self._shown = palette, None
            self._backdrop.set_palette(shapes.shades(palette))

    def _redraw(self, area: pygame.Rect, steps: list[_Step], rects: list[pygame.Rect]) -> None:
        surface, touching = self.surface, area.collidelistall(rects)
        first = len(touching) - 1
        # Nothing under a solid fill that covers the whole area can be seen.
        while first > 0 and not (
            isinstance(fill := steps[touching[first]][0], tuple)
            and len(fill) == 3
            and rects[touching[first]].contains(area)
        ):
            first -= 1
        surface.set_clip(area)
        for at in touching[first:]:
            source = steps[at][0]
            if isinstance(source, tuple):
                _fill(surface, source, rects[at].clip(area))
            else:
                surface.blit(source, rects[at])

    def _prepare(self, item: Item) -> _Prepared:
        if prepared := self._older.get(item):
            self._prepared[item] = prepared
            return prepared
        viewport, rotation = self.viewport, self.viewport.rotation
        steps: list[_Step] = []
        for piece in pieces(item, viewport):
            if len(piece) == 2:
                steps.append((piece[0], viewport.turned(*piece[1])))
            else:
                sprite, x, y = piece
                if (pixels := sprite.width * sprite.height) > shapes.SMALL_SPRITE:
                    self._large_pixels += pixels
                place = viewport.turned(x, y, *sprite.get_size())
                steps.append((_turned(sprite, rotation) if rotation else sprite, place))
        rects = [pygame.Rect(place) for _, place in steps]
        bounds = rects[0].unionall(rects) if rects else pygame.Rect()
        self._prepared[item] = prepared = _Prepared(steps, rects, bounds, frozenset(steps))
        return prepared


def _differences(old: set[_Prepared], new: set[_Prepared]) -> list[pygame.Rect]:
    """Step by step where an item changed in part, so that the rest of it is not drawn again."""
    gone, come = old - new, new - old
    kept = _steps_of(gone) & _steps_of(come)
    places = []
    for prepared in gone | come:
        if kept.isdisjoint(prepared.distinct):
            places.append(prepared.bounds)
        else:
            places += [pygame.Rect(place) for _, place in prepared.distinct - kept]
    return _merged(places)


def _steps_of(items: set[_Prepared]) -> set[_Step]:
    return set().union(*[prepared.distinct for prepared in items])


@lru_cache(maxsize=16)
def _strip(colour: Colour, width: int) -> pygame.Surface:
    strip = pygame.Surface((width, _STRIP_ROWS), pygame.SRCALPHA if colour[3:] else 0, 32)
    strip.fill(colour)
    return strip


def _fill(surface: pygame.Surface, colour: Colour, rect: pygame.Rect) -> None:
    """SDL's own fill cannot blend, and bypasses the processor's cache, which is slow."""
    x, top, w, h = rect
    if len(colour) == 3 and min(w, h) < 16:
        surface.fill(colour, rect)
    else:
        strip = _strip(colour, surface.width)
        for y in range(0, h, _STRIP_ROWS):
            surface.blit(strip, (x, top + y), (0, 0, w, h - y))


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Overlapping areas joined, so that nothing is drawn twice."""
    merged: list[pygame.Rect] = []
    for rect in rects:
        while (at := rect.collidelist(merged)) >= 0:
            rect = rect.union(merged.pop(at))
        merged.append(rect)
    return merged


def picture(items: Sequence[Item], size: tuple[int, int]) -> pygame.Surface:
    """Needs no display. A tall size gets the picture turned, as on a portrait panel."""
    surface = pygame.Surface(size)
    Painter(surface, Viewport(size, 90 if size[1] > size[0] else 0)).paint(items)
    return surface


def save_picture(items: Sequence[Item], size: tuple[int, int], path: Path) -> None:
    png = BytesIO()
    pygame.image.save(picture(items, size), png, "png")
    path.write_bytes(png.getvalue())
