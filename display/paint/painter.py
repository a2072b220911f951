"""Draws a scene's items on the panel, touching only what changed since the last scene."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

from display import theme
from display.items import Item
from display.paint.pieces import pieces
from display.theme import Colour
from display.viewport import Viewport

_Step = tuple[pygame.Surface | Colour, pygame.Rect]
_Prepared = tuple[pygame.Rect, list[_Step]]
_MOST_PREPARED = 900


@lru_cache(maxsize=640)
def _turned(sprite: pygame.Surface, rotation: int) -> pygame.Surface:
    return pygame.transform.rotate(sprite, -rotation)


class Painter:
    def __init__(self, surface: pygame.Surface, viewport: Viewport) -> None:
        self.surface, self.viewport = surface, viewport
        self._shown: set[Item] | None = None
        self._prepared: dict[Item, _Prepared] = {}

    def paint(self, items: Sequence[Item]) -> list[pygame.Rect]:
        """Returns the parts of the panel that were drawn."""
        known, surface, shown = self._prepared, self.surface, set(items)
        prepared = [known.get(item) or self._prepare(item) for item in items]
        if self._shown is None:
            dirty = [surface.get_rect()]
        else:
            dirty = _merged([known[item][0] for item in shown ^ self._shown])
        self._shown = shown
        bounds = [bound for bound, _ in prepared]
        for area in dirty:
            surface.set_clip(area)
            surface.fill(theme.BACKGROUND)
            for at in area.collidelistall(bounds):
                for source, rect in prepared[at][1]:
                    if isinstance(source, tuple):
                        surface.fill(source, rect)
                    else:
                        surface.blit(source, rect)
        surface.set_clip(None)
        if len(known) > _MOST_PREPARED:
            self._prepared = {item: known[item] for item in shown}
        return dirty

    def _prepare(self, item: Item) -> _Prepared:
        viewport = self.viewport
        steps: list[_Step] = []
        for piece in pieces(item, viewport):
            if len(piece) == 2:
                steps.append((piece[0], pygame.Rect(viewport.turned(*piece[1]))))
            else:
                sprite, x, y = piece
                rect = pygame.Rect(viewport.turned(x, y, *sprite.get_size()))
                steps.append(
                    (_turned(sprite, viewport.rotation) if viewport.rotation else sprite, rect)
                )
        rects = [rect for _, rect in steps] or [pygame.Rect()]
        self._prepared[item] = prepared = rects[0].unionall(rects), steps
        return prepared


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
