"""Opening the SDL window where it can be seen."""

import os
import sys

import pygame

from companion.errors import CompanionError
from display.paint.shapes import window_icon


class NoDisplay(CompanionError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"There is no display to draw on ({cause}). 'make demo', 'companion replay' and "
            "'companion screenshot' need none; on a Pi, try 'companion doctor'"
        )


def start_video() -> None:
    # With no Wayland session, SDL's look for one prints an error that reads like the cause.
    if sys.platform == "linux" and not {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"} & set(os.environ):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")
    pygame.display.init()


def open_window(size: tuple[int, int], fullscreen: bool) -> pygame.Surface:
    asked = os.environ.get("SDL_VIDEODRIVER", "").lower()
    os.environ.setdefault("SDL_TOUCH_MOUSE_EVENTS", "0")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        start_video()
        driver = pygame.display.get_driver().lower()
        if driver == "offscreen" or (driver == "dummy" and asked != "dummy"):
            raise NoDisplay("SDL found only its invisible driver")
        pygame.display.set_caption("Tabletop Companion")
        pygame.display.set_icon(window_icon())
        if fullscreen or driver == "kmsdrm":
            surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            pygame.mouse.set_visible(driver != "kmsdrm")
        else:
            surface = pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise NoDisplay(error) from None
    pygame.event.set_blocked([pygame.MOUSEMOTION, pygame.FINGERMOTION])
    return surface


def rotation_for(panel: tuple[int, int], *wishes: int | str | None) -> int:
    """The first wish that is an angle; with none, whatever makes the panel a landscape."""
    angles = (int(wish) for wish in map(str, wishes) if wish in ("0", "90", "180", "270"))
    return next(angles, 90 if panel[1] > panel[0] else 0)
