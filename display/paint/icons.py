"""Marks and icons, each drawn in a square from 0 to 1."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin

import pygame

from display.paint.canvas import Canvas, Point
from display.scene.theme import Colour

Drawing = Callable[[Canvas], None]


def around(radius: float, turn: float, x: float = 0.5, y: float = 0.5) -> Point:
    """`turn` is the fraction of a circle, clockwise from the top."""
    return x + radius * sin(2 * pi * turn), y - radius * cos(2 * pi * turn)


def _arc(radius: float, start: float, end: float, x: float = 0.5, y: float = 0.5) -> list[Point]:
    return [around(radius, start + (end - start) * step / 24, x, y) for step in range(25)]


def _filled(*polygons: list[Point]) -> Drawing:
    def draw(canvas: Canvas) -> None:
        for polygon in polygons:
            canvas.polygon(polygon)

    return draw


def _lines(*lines: list[Point], width: float = 0.11) -> Drawing:
    def draw(canvas: Canvas) -> None:
        for line in lines:
            canvas.line(line, width)

    return draw


def _ring(canvas: Canvas) -> None:
    canvas.disc(0.5, 0.5, 0.49)
    canvas.disc(0.5, 0.5, 0.41, erase=True)


def _thick_ring(canvas: Canvas) -> None:
    canvas.disc(0.5, 0.5, 0.47)
    canvas.disc(0.5, 0.5, 0.29, erase=True)


def _crescent(canvas: Canvas) -> None:
    canvas.disc(0.52, 0.5, 0.48)
    canvas.disc(0.8, 0.38, 0.37, erase=True)


def _drop(canvas: Canvas) -> None:
    canvas.disc(0.5, 0.64, 0.35)
    canvas.polygon([(0.5, 0), (0.8, 0.46), (0.2, 0.46)])


def _hand(canvas: Canvas) -> None:
    for x, top in ((0.33, 0.2), (0.49, 0.1), (0.65, 0.14), (0.8, 0.28)):
        canvas.line([(x, top), (x * 0.85 + 0.08, 0.62)], 0.125)
    canvas.line([(0.12, 0.52), (0.4, 0.8)], 0.14)
    canvas.disc(0.56, 0.69, 0.27)


def _turn(canvas: Canvas) -> None:
    canvas.line([around(0.36, 0.3 + step * 0.03) for step in range(27)], 0.11)
    canvas.polygon([(0.55, 0.38), (0.95, 0.4), (0.86, 0.02)])


def _shield(canvas: Canvas) -> None:
    half = [(0.5, 0.02), (0.72, 0.13), (0.92, 0.15), (0.9, 0.5), (0.76, 0.79), (0.5, 0.99)]
    canvas.polygon(half + [(1 - x, y) for x, y in reversed(half)])


def _sun(canvas: Canvas) -> None:
    canvas.disc(0.5, 0.5, 0.21)
    for ray in range(8):
        canvas.line([around(0.35, ray / 8), around(0.44, ray / 8)], 0.11)


def _scissors(canvas: Canvas) -> None:
    for x in (0.26, 0.74):
        canvas.line([(x, 0.76), (1 - x, 0.07)], 0.11)
        canvas.disc(x, 0.78, 0.2)
        canvas.disc(x, 0.78, 0.09, erase=True)


def _infinity(canvas: Canvas) -> None:
    turns = [step * pi / 16 for step in range(33)]
    canvas.line([(0.5 + 0.42 * cos(t), 0.5 + 0.2 * sin(2 * t)) for t in turns], 0.13)


def _die(canvas: Canvas) -> None:
    canvas.line([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9), (0.1, 0.1)], 0.09)
    for at in (0.31, 0.5, 0.69):
        canvas.disc(at, at, 0.08)


def _waves(canvas: Canvas) -> None:
    canvas.disc(0.16, 0.5, 0.1)
    for radius in (0.35, 0.66):
        canvas.line(_arc(radius, 0.14, 0.36, 0.16), 0.13)


def _no_waves(canvas: Canvas) -> None:
    canvas.disc(0.1, 0.5, 0.1)
    canvas.line(_arc(0.3, 0.14, 0.36, 0.1), 0.13)
    for y in (0.33, 0.67):
        canvas.line([(0.6, y), (0.93, 1 - y)], 0.13)


def _person(canvas: Canvas) -> None:
    canvas.disc(0.5, 0.27, 0.22)
    canvas.polygon(_arc(0.41, -0.25, 0.25, y=0.96))


_CROWN = [(0.1, 0.85), (0, 0.2), (0.29, 0.48), (0.5, 0.1), (0.71, 0.48), (1, 0.2), (0.9, 0.85)]
_BACKSPACE = [(0.05, 0.5), (0.3, 0.2), (0.95, 0.2), (0.95, 0.8), (0.3, 0.8), (0.05, 0.5)]

ICONS: dict[str, Drawing] = {
    "bowtie": _filled(
        [(0.02, 0.12), (0.56, 0.5), (0.02, 0.88)], [(0.98, 0.12), (0.44, 0.5), (0.98, 0.88)]
    ),
    "triangle": _filled([(0.5, 0.04), (0.99, 0.9), (0.01, 0.9)]),
    "square": _filled([(0.12, 0.12), (0.88, 0.12), (0.88, 0.88), (0.12, 0.88)]),
    "diamond": _filled([(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]),
    "snowflake": _lines(
        *([around(0.41, arm / 6), around(0.41, arm / 6 + 0.5)] for arm in range(3)), width=0.17
    ),
    "crescent": _crescent,
    "drop": _drop,
    "four arms": _lines([(0.5, 0.17), (0.5, 0.83)], [(0.17, 0.5), (0.83, 0.5)], width=0.3),
    "disc": lambda canvas: canvas.disc(0.5, 0.5, 0.49),
    "ring": _ring,
    "star": _filled([around(0.22 if at % 2 else 0.52, at / 10, y=0.55) for at in range(10)]),
    "circle": _thick_ring,
    "shield": _shield,
    "hand": _hand,
    "crown": _filled(_CROWN),
    "elder": _filled(_CROWN),
    "enlightenment": _sun,
    "growth": _infinity,
    "pluck": _scissors,
    "menu": _lines(*([(0.07, y), (0.93, y)] for y in (0.2, 0.5, 0.8))),
    "left": _lines([(0.66, 0.14), (0.3, 0.5), (0.66, 0.86)], width=0.13),
    "right": _lines([(0.34, 0.14), (0.7, 0.5), (0.34, 0.86)], width=0.13),
    "arrow": _lines([(0.06, 0.5), (0.92, 0.5)], [(0.6, 0.2), (0.92, 0.5), (0.6, 0.8)]),
    "up": _lines([(0.14, 0.66), (0.5, 0.3), (0.86, 0.66)], width=0.13),
    "tick": _lines([(0.1, 0.54), (0.38, 0.82), (0.9, 0.2)], width=0.15),
    "cross": _lines([(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)], width=0.12),
    "plus": _lines([(0.5, 0.14), (0.5, 0.86)], [(0.14, 0.5), (0.86, 0.5)], width=0.13),
    "minus": _lines([(0.14, 0.5), (0.86, 0.5)], width=0.13),
    "turn": _turn,
    "die": _die,
    "box": _lines(
        [(0.07, 0.16), (0.93, 0.16), (0.93, 0.4), (0.07, 0.4), (0.07, 0.16)],
        [(0.15, 0.4), (0.15, 0.86), (0.85, 0.86), (0.85, 0.4)],
        [(0.4, 0.58), (0.6, 0.58)],
        width=0.09,
    ),
    "waves": _waves,
    "no waves": _no_waves,
    "person": _person,
    "power": _lines(_arc(0.38, 0.11, 0.89, y=0.55), [(0.5, 0.07), (0.5, 0.48)]),
    "undo": _lines(
        [(0.12, 0.34), *_arc(0.26, 0, 0.5, 0.62, 0.6), (0.34, 0.86)],
        [(0.33, 0.12), (0.11, 0.34), (0.33, 0.56)],
        width=0.12,
    ),
    "shift": _filled(
        [(0.5, 0.08), (0.95, 0.56), (0.05, 0.56)],
        [(0.31, 0.5), (0.69, 0.5), (0.69, 0.9), (0.31, 0.9)],
    ),
    "backspace": _lines(
        _BACKSPACE, [(0.48, 0.38), (0.72, 0.62)], [(0.72, 0.38), (0.48, 0.62)], width=0.08
    ),
}


@lru_cache(maxsize=512)
def icon(name: str, side: int, colour: Colour) -> pygame.Surface:
    canvas = Canvas((side, side), colour, unit=side)
    ICONS[name](canvas)
    return canvas.finished()
