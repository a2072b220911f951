"""The main loop's sleep, which input or another thread ends at once.

pygame's own `event.wait` is no use for this: it wakes a thousand times a second.
"""

import select
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_bell, _ear = socket.socketpair()
_bell.setblocking(False)


def wake() -> None:
    """There is work for the main loop. Any thread or signal handler may call this."""
    with suppress(BlockingIOError):  # it has been rung often enough
        _bell.send(b".")


class Sleeper:
    """SDL does not say what it reads input from, so Linux is asked what this process has open."""

    def __init__(self) -> None:
        self._input = select.epoll() if hasattr(select, "epoll") else None
        self._sources = [source.fileno() for source in (_ear, self._input) if source]

    def listen_to(self, *kinds: str) -> bool:
        """Wake for what is open now, of kinds such as "socket:". False if there is no telling."""
        if self._input is None:
            return False
        for link in Path("/proc/self/fd").glob("*"):
            with suppress(OSError):  # closed meanwhile, or listened to already
                if int(link.name) != _ear.fileno() and str(link.readlink()).startswith(kinds):
                    # Edge-triggered, so that data which SDL leaves unread cannot spin the loop.
                    self._input.register(int(link.name), select.EPOLLIN | select.EPOLLET)
        return True

    def until(self, ready: Callable[[], object], seconds: float, look_every: float) -> bool:
        """Whether it was cut short, by a waking or because `ready` said so.

        It looks first, since input that has been read already leaves nothing to wake for.
        """
        while not (ready() or self.sleep(min(seconds, look_every))):
            seconds -= look_every
            if seconds <= 0:
                return False
        return True

    def sleep(self, seconds: float) -> bool:
        """Whether it was cut short."""
        ready, _, _ = select.select(self._sources, (), (), max(0, seconds))
        if not ready:
            return False
        if _ear.fileno() in ready:
            _ear.recv(4096)
        if self._input:
            self._input.poll(0)
        return True
