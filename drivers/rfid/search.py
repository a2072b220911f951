"""Finds which port a reader is on, and its kind, from a card held on it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from drivers.rfid.kinds import KINDS
from drivers.rfid.port import open_port
from drivers.rfid.scans import Scans

_TURN_SECONDS = 0.7
# An ID-12LA's frames are an RDM6300's.
_AT_9600 = ("rdm6300", "7941e", "lines")


def identify(path: str, stop: threading.Event, on_found: Callable[[str], None]) -> None:
    """Listen on a port until a card is read or `stop` is set. Tell `on_found` the reader's kind."""
    # A port that is busy or is pulled out has no reader for us; see `SerialReader.run`.
    with suppress(Exception), open_port(path, KINDS["pn532"]) as port:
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
