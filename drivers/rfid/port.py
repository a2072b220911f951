"""Reads a serial card reader, and finds it again whenever it is unplugged."""

import errno
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from drivers.rfid.kinds import KINDS
from drivers.rfid.scans import Scans

RETRY_SECONDS = 0.25


class SerialReader:
    """`run` belongs on a thread of its own, where it calls back until `stop`.

    `on_state` gets None when the reader is found, and the reason when it is not.
    """

    def __init__(
        self,
        kind: str,
        path: str,
        on_tag: Callable[[str], None],
        on_state: Callable[[str | None], None],
    ) -> None:
        self.opened = threading.Event()
        self._kind = KINDS[kind]
        self._path = path
        self._on_tag = on_tag
        self._on_state = on_state
        self._scans = Scans(read_twice=self._kind.read_twice)
        self._stopping = threading.Event()
        self._port: serial.Serial | None = None
        self._connected: bool | None = None

    def run(self) -> None:
        while not self._stopping.is_set():
            # A lost port raises SerialException, OSError or termios.error, by what was called.
            try:
                # Opening raises DTR, which switches on the USB Parallax, and pyserial lets it
                # pass on a port that has none.
                with serial.Serial(
                    self._path,
                    self._kind.baud,
                    timeout=self._kind.read_timeout,
                    write_timeout=1,
                    exclusive=True,
                ) as self._port:
                    self.opened.set()
                    self._converse(self._port)
            except Exception as error:
                self._report(_reason(error))
            self._stopping.wait(RETRY_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
        if self._port is not None:
            with suppress(OSError, TypeError):  # the other thread may be closing it
                self._port.cancel_read()

    def _converse(self, port: serial.Serial) -> None:
        conversation = self._kind.begin()
        while not self._stopping.is_set():
            if conversation.alive is not None:
                self._report(None if conversation.alive else "the reader does not answer")
            if request := conversation.request(time.monotonic()):
                port.write(request)
            data = port.read(port.in_waiting or 1)
            now = time.monotonic()
            for tag in conversation.feed(data, now):
                if scan := self._scans.accept(tag, now):
                    self._on_tag(scan)

    def _report(self, fault: str | None) -> None:
        if self._connected != (fault is None):
            self._connected = fault is None
            self._on_state(fault and f"{self._path}: {fault}")


def _reason(error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number in (errno.EAGAIN, errno.EBUSY):
        return "in use by another program"
    return os.strerror(number) if number else str(error) or type(error).__name__
