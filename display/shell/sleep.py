"""The main loop's sleep, which input or another thread ends at once.

pygame's own `event.wait` is no use for this: it wakes a thousand times a second.
"""

import select
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_wake_sender, _wake_receiver = socket.socketpair()
_wake_sender.setblocking(False)


def wake() -> None:
    """End the main loop's sleep. Any thread or signal handler may call this."""
    with suppress(BlockingIOError):  # enough wakings are waiting already
        _wake_sender.send(b".")


class Sleeper:
    """A sleep that input can end.

    SDL does not say what it reads input from, so Linux is asked what this process has open.
    """

    def __init__(self) -> None:
        self._input = select.epoll() if hasattr(select, "epoll") else None
        if self._input:
            self._input.register(_wake_receiver, select.EPOLLIN)

    def listen_to(self, *kinds: str) -> bool:
        """Wake for the open files of these kinds, such as "socket:". Return whether that works."""
        if self._input is None:
            return False
        for link in Path("/proc/self/fd").glob("*"):
            with suppress(OSError):  # closed meanwhile, or listened to already
                file = int(link.name)
                if file != _wake_receiver.fileno() and str(link.readlink()).startswith(kinds):
                    # Edge-triggered, so that data which SDL leaves unread cannot spin the loop.
                    self._input.register(file, select.EPOLLIN | select.EPOLLET)
        return True

    def until(self, ready: Callable[[], object], seconds: float, look_every: float) -> bool:
        """Sleep until woken or `ready`, and return False if `seconds` pass first.

        It looks first, since input that has been read already leaves nothing to wake for.
        """
        while not (ready() or self.sleep(min(seconds, look_every))):
            seconds -= look_every
            if seconds <= 0:
                return False
        return True

    def sleep(self, seconds: float) -> bool:
        """Sleep, and return whether input or `wake` cut it short."""
        if self._input:
            ready = [file for file, _ in self._input.poll(max(0, seconds))]
        else:
            ready = select.select([_wake_receiver.fileno()], (), (), max(0, seconds))[0]
        if _wake_receiver.fileno() in ready:
            _wake_receiver.recv(4096)
        return bool(ready)
