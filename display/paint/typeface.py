"""Drawing a line of text in any script. SDL has no font fallback, and cannot mix directions."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame
from font_roboto import font_files

from display.scene.theme import Colour

_Run = tuple[str, pygame.font.Font | None]  # some letters, and the font that has them
_SYSTEM = Path("/usr/share/fonts/truetype")
# Regular and bold. Each is opened only when those before it lack a letter.
FONTS = (
    (Path(font_files["RobotoMedium"]), Path(font_files["RobotoBold"])),
    (_SYSTEM / "dejavu/DejaVuSans.ttf", _SYSTEM / "dejavu/DejaVuSans-Bold.ttf"),
    (_SYSTEM / "wqy/wqy-microhei.ttc",) * 2,
)
_HEBREW = "\u0591-\u05f4\ufb1d-\ufb4f"
_ARABIC = "\u0610-\u065f\u066e-\u06ef\u06fa-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
# The words of one name run from right to left together; a comma starts the next name.
_RIGHT_TO_LEFT = "|".join(
    f"(?P<{script}>[{letters}](?:[ .'\u200c\u200d-]*[{letters}])*)"
    for script, letters in (("Hebr", _HEBREW), ("Arab", _ARABIC))
)
_IN_ROBOTO = re.compile("[ -~¡-ſ–−…]*")  # which spares most lines a search through the fonts
_INVISIBLE = "[\u200c\u200d\ufe00-\ufe0f]"


@lru_cache(maxsize=48)
def _font(file: Path, pixels: int, rtl_script: str = "") -> pygame.font.Font:
    """Open a font at one size, set to run from right to left if such a script is named."""
    pygame.font.init()
    font = pygame.font.Font(file, pixels)
    if rtl_script:
        font.set_script(rtl_script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _shared_roboto(bold: bool) -> pygame.font.Font:
    """Open Roboto once for all its sizes: a font takes 2 ms to open, and no time to resize."""
    pygame.font.init()
    return pygame.font.Font(FONTS[0][bold])


@lru_cache(maxsize=2048)
def _file_with(letters: str, bold: bool) -> Path | None:
    """Return the first font file that has all these letters, if any does.

    SDL gives every letter that a font lacks the same measures as U+FFFF, which no font has.
    """
    for file in (pair[bold] for pair in FONTS):
        if file.exists():
            lacking, *measures = _font(file, 64).metrics(f"\uffff{letters}")
            if lacking not in measures:
                return file
    return None


class Typeface:
    """Text of one size and weight: in Roboto, or in another font for letters that it lacks."""

    def __init__(self, pixels: int, bold: bool) -> None:
        self.pixels, self._bold = pixels, bold
        self.ascent, self.gap = self._roboto.get_ascent(), self._roboto.size(" ")[0]

    @property
    def _roboto(self) -> pygame.font.Font:
        """The shared font, at this size until another typeface asks for it."""
        font = _shared_roboto(self._bold)
        if font.point_size != self.pixels:  # setting it makes SDL forget the letters it has drawn
            font.point_size = self.pixels
        return font

    def words(self, line: str) -> list[str]:
        """Split a line into parts that can be drawn one by one, with a space between."""
        return line.split(" ") if _IN_ROBOTO.fullmatch(line) else [line]

    def width(self, text: str) -> int:
        if _IN_ROBOTO.fullmatch(text):
            return self._roboto.size(text)[0]
        return sum(font.size(run)[0] if font else self.pixels for run, font in self._runs(text))

    def render(self, text: str, colour: Colour) -> pygame.Surface:
        """Draw text as one sprite, with the letters of every font on the same baseline."""
        runs = [(text, self._roboto)] if _IN_ROBOTO.fullmatch(text) else list(self._runs(text))
        if len(runs) == 1 and runs[0][1] is self._roboto:
            return _drawn(runs[0][0], self._roboto, colour)
        sprites = [
            (_drawn(run, font, colour), self.ascent - font.get_ascent())
            if font
            else (self._numbered(run, colour), self.ascent - self.pixels * 7 // 8)
            for run, font in runs
        ]
        size = sum(sprite.width for sprite, _ in sprites), self.pixels * 4 // 3
        line = pygame.Surface(size, pygame.SRCALPHA)
        x = 0
        for sprite, y in sprites:
            line.blit(sprite, (x, y))
            x += sprite.width
        return line

    def _runs(self, text: str) -> Iterator[_Run]:
        """Split text by direction and font, into runs in the order drawn from left to right."""
        done = 0
        for found in re.finditer(_RIGHT_TO_LEFT, text):
            yield from self._by_font(text[done : found.start()])
            if file := _file_with(re.sub(_INVISIBLE, "", found[0]), self._bold):
                yield found[0], _font(file, self.pixels, found.lastgroup)
            else:
                yield from reversed(list(self._by_font(found[0], found.lastgroup or "")))
            done = found.end()
        yield from self._by_font(text[done:])

    def _by_font(self, text: str, script: str = "") -> Iterator[_Run]:
        """Split text wherever the font changes. A letter that no font has is a run of its own."""
        visible = re.sub(_INVISIBLE, "", text)
        for file, letters in groupby(visible, lambda letter: _file_with(letter, self._bold)):
            if file == FONTS[0][self._bold]:
                yield "".join(letters), self._roboto
            elif file:
                yield "".join(letters), _font(file, self.pixels, script)
            else:
                yield from ((letter, None) for letter in letters)

    def _numbered(self, letter: str, colour: Colour) -> pygame.Surface:
        """Draw a letter as its Unicode number in a box, so that no two names look alike."""
        side, digits = self.pixels, f"{ord(letter):04X}"
        box = pygame.Surface((side, side + 2), pygame.SRCALPHA)
        pygame.draw.rect(box, colour, (0, 0, side - 1, side + 2), 1, 2)
        small = _font(FONTS[0][True], side // 2)
        for row, part in enumerate((digits[: len(digits) // 2], digits[len(digits) // 2 :])):
            sprite = small.render(part, True, colour)
            box.blit(sprite, ((side - sprite.width) // 2, row * (side // 2 - 1) + 1))
        return box


def _drawn(run: str, font: pygame.font.Font, colour: Colour) -> pygame.Surface:
    try:
        return font.render(run, True, colour)
    except pygame.error:  # a lone accent has no width, and SDL refuses to draw that
        return font.render(f" {run}", True, colour)


typeface = cache(Typeface)
