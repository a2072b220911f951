"""Finds out whether SDL has a screen to draw on."""

import pygame

from companion.errors import CompanionError
from display.shell.window import start_video


class NoScreenError(CompanionError):
    """SDL can show nothing here."""


def probe() -> str:
    """Return the video driver and the screen's size, such as "KMSDRM, 800×480"."""
    try:
        start_video()
        driver = pygame.display.get_driver()
        # With no display SDL falls back to a driver that succeeds at everything, unseen.
        if driver in ("offscreen", "dummy"):
            raise NoScreenError(f"SDL has only its invisible {driver} driver")
        # Missing EGL libraries show only when a window is opened.
        width, height = pygame.display.set_mode((0, 0), pygame.HIDDEN).get_size()
    except pygame.error as error:
        raise NoScreenError(str(error)) from None
    finally:
        pygame.display.quit()
    return f"{driver}, {width}×{height}"
