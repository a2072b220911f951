"""Reading a serial card reader, finding it again when it is unplugged, and finding a new one."""

import errno
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from drivers.rfid.framing import LONGEST_FRAME
from drivers.rfid.kinds import KINDS, Kind
from drivers.rfid.scans import SILENCE_SECONDS, Scans

_RETRY_SECONDS = 0.25
_TURN_SECONDS = 0.7  # how long `identify` listens at one baud rate
_AT_9600 = ("rdm6300", "7941e", "lines")  # no "id12la", whose frames are an RDM6300's


class SerialReader:
    """A card reader on a serial port. Call `run` on a thread of its own.

    `on_state` gets "connected", "missing", or "garbled" for bytes that never make a frame, and
    the reason for either of the last two.
    """

    def __init__(
        self,
        kind: str,
        path: str,
        on_tag: Callable[[str], None],
        on_state: Callable[[str, str], None],
        silence: float = SILENCE_SECONDS,
    ) -> None:
        self.opened = threading.Event()
        self._kind = KINDS[kind]
        self._path = path
        self._on_tag = on_tag
        self._on_state = on_state
        self._silence = silence
        self._stopping = threading.Event()
        self._port: serial.Serial | None = None
        self._state = ""

    def run(self) -> None:
        """Report tags and changes of state until `stop`, reopening the port whenever it is lost."""
        while not self._stopping.is_set():
            # A lost port raises SerialException, OSError or termios.error, by what was called.
            try:
                with _open_port(self._path, self._kind) as self._port:
                    self.opened.set()
                    self._converse(self._port)
            except Exception as error:
                self._report("missing", _reason(error))
            self._stopping.wait(_RETRY_SECONDS)

    def stop(self) -> None:
        """Make `run` return soon. Any thread may call this."""
        self._stopping.set()
        if self._port is not None:
            with suppress(OSError, TypeError):  # the other thread may be closing it
                self._port.cancel_read()

    def _converse(self, port: serial.Serial) -> None:
        """Talk to the reader on an open port, until `stop` or until the port fails."""
        kind = self._kind
        conversation, scans = kind.begin(), Scans(kind.repeats, self._silence)
        bytes_heard = 0
        understood = garbled = False
        while not self._stopping.is_set():
            if garbled and not understood:
                self._report("garbled", "it sends bytes but no card; is reader.kind right?")
            elif conversation.alive:
                self._report("connected")
            elif conversation.alive is False:
                self._report("missing", "the reader does not answer")
            if request := conversation.request(time.monotonic()):
                port.write(request)
            data = port.read(port.in_waiting or 1)
            now = time.monotonic()
            tags = conversation.feed(data, now)
            understood |= bool(tags or (request and conversation.alive))
            bytes_heard += len(data)
            # Judge only once it pauses, or has gone on too long to be in mid-frame.
            garbled |= bytes_heard > kind.chatter + (LONGEST_FRAME if data else 0)
            for tag in tags:
                if scan := scans.accept(tag, now):
                    self._on_tag(scan)

    def _report(self, state: str, reason: str = "") -> None:
        """Pass on the state, if it has changed."""
        if state != self._state:
            self._state = state
            self._on_state(state, f"{self._path}: {reason}" if reason else "")


def _open_port(path: str, kind: Kind) -> serial.Serial:
    """Open a reader's port. That raises DTR, if the port has it, which turns a USB Parallax on."""
    return serial.Serial(
        path, kind.baud, timeout=kind.read_timeout, write_timeout=1, exclusive=True
    )


def _reason(error: Exception) -> str:
    """Say in a few words why a port failed."""
    number = getattr(error, "errno", None)
    if number in (errno.EAGAIN, errno.EBUSY):
        return "in use by another program"
    return os.strerror(number) if number else (str(error) or type(error).__name__)


def identify(path: str, stop: threading.Event, on_found: Callable[[str], None]) -> None:
    """Listen on a port until a card is read or `stop` is set. Tell `on_found` the reader's kind."""
    # A port that is busy or is pulled out has no reader for us; see `SerialReader.run`.
    with suppress(Exception), _open_port(path, KINDS["pn532"]) as port:
        kinds: tuple[str, ...] = ("pn532",)
        while not stop.is_set():
            found, heard = _listen(port, kinds, stop)
            if found:
                on_found(found)
                return
            # Some readers report a card only once, so 9600 baud is left only for bytes that
            # make no sense there. The one reader at 2400 baud repeats itself.
            kinds = ("parallax",) if heard and kinds == _AT_9600 else _AT_9600


def _listen(
    port: serial.Serial, kinds: tuple[str, ...], stop: threading.Event
) -> tuple[str | None, bool]:
    """Try kinds of one baud rate. Return the one that read a card, and whether any bytes came."""
    port.baudrate = KINDS[kinds[0]].baud
    tries = [(name, KINDS[name].begin(), Scans(KINDS[name].repeats)) for name in kinds]
    heard, until = False, time.monotonic() + _TURN_SECONDS
    while not stop.is_set() and (now := time.monotonic()) < until:
        data = port.read(port.in_waiting or 1)
        if data and not heard:
            heard, until = True, now + _TURN_SECONDS
        for name, conversation, scans in tries:
            if any(scans.accept(tag, now) for tag in conversation.feed(data, now)):
                return name, True
            if request := conversation.request(now):
                port.write(request)
            if (request and conversation.alive) or (kinds == _AT_9600 and not heard):
                until = now + _TURN_SECONDS
    return None, heard
