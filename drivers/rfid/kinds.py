"""The serial readers, by the names used in the settings."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from drivers.rfid import framing
from drivers.rfid.pn532 import Pn532


class Conversation(Protocol):
    """One connection to a reader."""

    alive: bool | None  # None until it is known

    def request(self, now: float) -> bytes:
        """Return the bytes to send to the reader now, which are often none."""

    def feed(self, data: bytes, now: float) -> list[bytes]:
        """Return the IDs that these bytes complete."""


class _Listening:
    """A conversation with a reader that only sends. It counts as alive while its port is open."""

    def __init__(self, decode: framing.Decoder) -> None:
        self.alive: bool | None = True
        self._framer = framing.Framer(decode)

    def request(self, now: float) -> bytes:
        return b""

    def feed(self, data: bytes, now: float) -> list[bytes]:
        return self._framer.feed(data)


class Kind(NamedTuple):
    """How to talk to one kind of serial reader."""

    baud: int
    begin: Callable[[], Conversation]
    # Whether it reports a card again and again, so that a single read is noise. None: it may.
    repeats: bool | None = None
    read_timeout: float = 0.5
    chatter: int = 8  # bytes that it may send without a frame, as it starts


KINDS = {
    "rdm6300": Kind(9600, lambda: _Listening(framing.hex_with_checksum)),
    "id12la": Kind(9600, lambda: _Listening(framing.hex_with_checksum)),
    # It has no checksum, so only a second equal read tells a card from noise.
    "parallax": Kind(2400, lambda: _Listening(framing.parallax), repeats=True),
    "7941e": Kind(9600, lambda: _Listening(framing.gwiot_7941e)),
    "pn532": Kind(115200, Pn532, repeats=False, read_timeout=0.05),
    "lines": Kind(9600, lambda: _Listening(framing.labelled_line), chatter=150),
}
