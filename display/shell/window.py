"""Opening the SDL window where it can be seen, and the text console that it covers."""

import os
import re
import select
import sys
from pathlib import Path

import pygame

from companion.errors import CompanionError
from display.paint.shapes import window_icon

IN_FRONT = Path("/sys/devices/virtual/tty/tty0/active")  # names the console that is showing
_VT_ACTIVATE = 0x5606


class NoDisplay(CompanionError):
    """No window can be opened where anyone would see it."""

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
    """Open the window and return its surface, or raise `NoDisplay`."""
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
    """Return the first wish that is an angle, or else the angle that makes the panel landscape."""
    angles = (int(wish) for wish in map(str, wishes) if wish in ("0", "90", "180", "270"))
    return next(angles, 90 if panel[1] > panel[0] else 0)


class Console:
    """The Linux virtual console that this process runs on."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._in_front = os.open(IN_FRONT, os.O_RDONLY)
        self._changes = select.poll()
        self._changes.register(self._in_front, select.POLLPRI)

    def switched(self) -> bool:
        """Return whether any console has come to the front since `in_front` was last called."""
        return bool(self._changes.poll(0))

    def in_front(self) -> bool:
        return os.pread(self._in_front, 16, 0).split() == [b"tty%d" % self._number]

    def switch_to(self, number: int) -> None:
        """Bring a console to the front. SDL mutes the keyboard, so Ctrl+Alt+F2 needs our help."""
        import fcntl

        fcntl.ioctl(0, _VT_ACTIVATE, number)


def claim() -> Console | None:
    """Bring this process's console to the front, so that keys cannot reach a hidden shell."""
    if pygame.display.get_driver() != "KMSDRM" or not os.isatty(0):
        return None
    if not (named := re.fullmatch(r"/dev/tty(\d+)", os.ttyname(0))):
        return None
    console = Console(int(named[1]))
    if not console.in_front():
        console.switch_to(int(named[1]))
    return console
