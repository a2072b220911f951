"""Anti-aliased drawing: shapes are drawn large and scaled down."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot

import pygame

from display.scene.theme import Colour

Point = tuple[float, float]


class Canvas:
    """One colour on a clear ground. Coordinates are multiplied by `unit` pixels."""

    def __init__(self, size: tuple[int, int], colour: Colour, unit: float = 1) -> None:
        self._size = max(1, size[0]), max(1, size[1])
        colour = colour[:3]
        finer = 4 if max(size) <= 64 else 3 if max(size) <= 200 else 2
        self._unit, self.colour = unit * finer, colour
        self._surface = pygame.Surface([side * finer for side in self._size], pygame.SRCALPHA)
        # Clear pixels carry the colour too, or scaling down would leave a dark fringe.
        self._surface.fill((*colour, 0))

    def _ink(self, erase: bool) -> Colour:
        return (*self.colour, 0 if erase else 255)

    def polygon(self, points: Sequence[Point], erase: bool = False) -> None:
        scaled = [(x * self._unit, y * self._unit) for x, y in points]
        pygame.draw.polygon(self._surface, self._ink(erase), scaled)

    def disc(self, x: float, y: float, radius: float, erase: bool = False) -> None:
        centre = x * self._unit, y * self._unit
        pygame.draw.circle(self._surface, self._ink(erase), centre, radius * self._unit)

    def line(self, points: Sequence[Point], width: float, erase: bool = False) -> None:
        for (x, y), (to_x, to_y) in pairwise(points):
            reach = width / 2 / (hypot(to_x - x, to_y - y) or 1)
            dx, dy = (to_y - y) * reach, (x - to_x) * reach
            corners = (x + dx, y + dy), (to_x + dx, to_y + dy), (to_x - dx, to_y - dy)
            self.polygon([*corners, (x - dx, y - dy)], erase)
        for x, y in points:
            self.disc(x, y, width / 2, erase)

    def finished(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, self._size)
