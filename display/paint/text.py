"""Fitting text to its rectangle, and drawing it word by word, so that sprites can be reused."""

from functools import lru_cache
from math import ceil

import pygame
from msgspec import Struct

from display.paint.typeface import Typeface, typeface
from display.scene.items import Text
from display.scene.theme import SMALLEST_TEXT

_CAP_HEIGHT = 0.711  # of Roboto, as a fraction of its size
_LEADING = 1.25
_SPACE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}  # as a share of the spare width
# Near sizes are drawn as one, so that they share their words' sprites.
_TYPE_SCALE = (64, 44, 36, 28, 24, 21, 18, SMALLEST_TEXT)
_NEAREST: dict[float, float] = {16: 15, 17: 18, 19: 18, 20: 21, 22: 21, 23: 24, 26: 28, 42: 44}


class Fitted(Struct, frozen=True):
    """Text as it fits a rectangle: its lines, their size, and whether any had to be cut short."""

    lines: tuple[str, ...]
    pixels: int
    cut: bool


_word_width = lru_cache(maxsize=1024)(Typeface.width)
_rendered = lru_cache(maxsize=768)(Typeface.render)


@lru_cache(maxsize=256)
def _spaced(line: str, font: Typeface) -> tuple[list[tuple[str, int]], int]:
    """Return each word with the x at which it starts, and the width of the line."""
    words, x = [], 0
    for word in font.words(line):
        if word:
            words.append((word, x))
        x += _word_width(font, word) + font.gap
    return words, x - font.gap


def _width(line: str, font: Typeface) -> int:
    return _spaced(line, font)[1]


def _wrapped(text: str, font: Typeface, width: int) -> list[str]:
    """Break text into lines of at most this width. A longer word gets a line to itself."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line: list[str] = []
        used = 0
        for word in filter(None, paragraph.split(" ")):  # but not at a no-break space
            needed = _word_width(font, word)
            if line and used + needed > width:
                lines.append(" ".join(line))
                line, used = [], 0
            line.append(word)
            used += needed + font.gap
        lines.append(" ".join(line))
    return lines


def _shortened(line: str, font: Typeface, width: int) -> str:
    """Cut a line short with an ellipsis, if it is too wide."""
    if _width(line, font) <= width:
        return line
    line = line[: width // 2]
    while line and _width(f"{line}…", font) > width:
        line = line[:-1]
    return f"{line.rstrip()}…"


def fit(item: Text, width: int, height: int, scale: float) -> Fitted:
    """Lay out text at the largest size that fits, or else cut it short at the smallest."""
    largest = _NEAREST.get(item.size, item.size)
    for size in (largest, *(size for size in _TYPE_SCALE if size < largest)):
        pixels = ceil(max(size, SMALLEST_TEXT) * scale)
        font = typeface(pixels, item.bold)
        room = max(1, int(height / (pixels * _LEADING) + 0.1))  # in lines
        lines = _wrapped(item.text, font, width) if item.wrap else [item.text.replace("\n", " ")]
        if len(lines) <= room and all(_width(line[:width], font) <= width for line in lines):
            return Fitted(tuple(lines), pixels, cut=False)
    if len(lines) > room:
        lines = [*lines[: room - 1], " ".join(lines[room - 1 :])]
    return Fitted(tuple(_shortened(line, font, width) for line in lines), pixels, cut=True)


def sprites(
    item: Text, x: int, y: int, w: int, h: int, scale: float
) -> list[tuple[pygame.Surface, int, int]]:
    """Return each word's sprite and place. Lines are centred by the height of their capitals."""
    fitted = fit(item, w, h, scale)
    pixels, leading = fitted.pixels, fitted.pixels * _LEADING
    h = min(h, round(leading * len(fitted.lines))) if item.top else h
    baseline = y + (h + pixels * _CAP_HEIGHT - leading * (len(fitted.lines) - 1)) / 2
    font = typeface(pixels, item.bold)
    top = baseline - font.ascent
    placed = []
    for at, line in enumerate(fitted.lines):
        words, width = _spaced(line, font)
        left = x + int((w - width) * _SPACE_BEFORE[item.align])
        for word, start in words:
            placed.append(
                (_rendered(font, word, item.colour), left + start, round(top + at * leading))
            )
    if item.flipped:
        for at, (sprite, word_x, word_y) in enumerate(placed):
            opposite = 2 * x + w - word_x - sprite.width, 2 * y + h - word_y - sprite.height
            placed[at] = (pygame.transform.rotate(sprite, 180), *opposite)
    return placed
