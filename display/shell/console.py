"""The text console that the picture covers when there is no desktop."""

import os
import re
import select
from pathlib import Path

import pygame

IN_FRONT = Path("/sys/devices/virtual/tty/tty0/active")
_VT_ACTIVATE = 0x5606


class Console:
    def __init__(self, number: int) -> None:
        self._number = number
        self._in_front = os.open(IN_FRONT, os.O_RDONLY)
        self._changes = select.poll()
        self._changes.register(self._in_front, select.POLLPRI)

    def switched(self) -> bool:
        """Whether any console has been brought to the front since `in_front` was last asked."""
        return bool(self._changes.poll(0))

    def in_front(self) -> bool:
        return os.pread(self._in_front, 16, 0).split() == [b"tty%d" % self._number]

    def switch_to(self, number: int) -> None:
        """SDL has muted the keyboard, so the kernel no longer does this for Ctrl+Alt+F2."""
        import fcntl

        fcntl.ioctl(0, _VT_ACTIVATE, number)


def claim() -> Console | None:
    """Brings this process's console to the front, so that keys cannot reach a hidden shell."""
    if pygame.display.get_driver() != "KMSDRM" or not os.isatty(0):
        return None
    if not (named := re.fullmatch(r"/dev/tty(\d+)", os.ttyname(0))):
        return None
    console = Console(int(named[1]))
    if not console.in_front():
        console.switch_to(int(named[1]))
    return console
