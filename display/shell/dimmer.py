"""How bright the screen is: as set while in use, dimmed when idle, blank when long idle."""

import pygame

from display.context import Context

_READABLE = 0.3  # the least that a game in play is dimmed to
_GAMMA = 2.2


class Dimmer:
    """The control of the backlight or, on a panel that has none, of the pixels' shade."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._last_input = ctx.now()
        self._in_play: bool | None = None  # worked out once, since only an input changes it
        self._level: float | None = None
        self._shade = 255  # what pixels are multiplied by, where there is no backlight

    @property
    def blank(self) -> bool:
        return self._level == 0

    def wake(self) -> None:
        """Note an input, which starts the idle time again."""
        self._last_input, self._in_play = self._ctx.now(), None

    def update(self) -> bool:
        """Set the brightness that is now due, and return whether all must be drawn again."""
        level = self._wanted_level()
        if level == self._level:
            return False
        before = self._shade, self.blank
        self._level = level
        lit = self._ctx.device.set_backlight(level)
        self._shade = 255 if lit else round(255 * level ** (1 / _GAMMA))
        return before != (self._shade, self.blank)

    def shade(self, surface: pygame.Surface, areas: list[pygame.Rect]) -> None:
        """Darken what has just been drawn."""
        if self._shade < 255:
            for area in areas:
                surface.fill((self._shade,) * 3, area, pygame.BLEND_RGB_MULT)

    def _wanted_level(self) -> float:
        ctx, display = self._ctx, self._ctx.settings.display
        idle = ctx.now() - self._last_input
        dim, blank = (0 < after <= idle for after in (display.dim_after, display.blank_after))
        if blank and self._in_play is None:
            self._in_play = ctx.game_in_play
        if blank and not self._in_play:
            return 0
        if dim:
            least = _READABLE if ctx.match else 0
            return min(ctx.brightness, max(display.dim_level, least))
        return ctx.brightness
