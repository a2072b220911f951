"""The kinds of serial reader, by their names in the settings, and how to talk to each."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from drivers.rfid import framing

# The PN532's timing and commands. It is the only reader that has to be asked for a card.
_POLL_SECONDS = 0.05
_REPLY_SECONDS = 0.5
_WAKE = b"\x55\x55" + bytes(14)
_CANCEL = bytes.fromhex("0000FF00FF00")
_CONFIGURE = bytes.fromhex("14 01")  # SAMConfiguration: normal mode
_LIMIT_RETRIES = bytes.fromhex("32 05 FF 01 02")  # so that "no card" gets an answer too
_LIST_CARD = bytes.fromhex("4A 01 00")  # InListPassiveTarget: one ISO 14443A card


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


class Pn532:
    """A `Conversation` with a PN532: configure it, limit its retries, then poll for cards."""

    def __init__(self) -> None:
        self.alive: bool | None = None
        self._replies = framing.Framer(framing.pn532_reply)
        self._command = _CONFIGURE
        self._awaiting_reply = False
        self._due = 0.0

    def request(self, now: float) -> bytes:
        if now < self._due:
            return b""
        prefix = b""
        if self._awaiting_reply:  # and it is overdue
            if self._command == _CONFIGURE:
                self.alive = False
            else:
                # It may still be hunting for a card, or may have lost power and its set-up.
                prefix = _CANCEL
            self._command = _LIST_CARD if self._command == _LIMIT_RETRIES else _CONFIGURE
        if self._command == _CONFIGURE:
            prefix += _WAKE
        self._awaiting_reply, self._due = True, now + _REPLY_SECONDS
        return prefix + _pn532_frame(self._command)

    def feed(self, data: bytes, now: float) -> list[bytes]:
        tags = []
        for reply in self._replies.feed(data):  # a reply's code is its command's, plus one
            if reply[0] == _LIST_CARD[0] + 1 and (uid := _pn532_uid(reply)):
                tags.append(uid)
            if reply[0] == self._command[0] + 1:
                self.alive, self._awaiting_reply = True, False
                self._due = now + _POLL_SECONDS if self._command == _LIST_CARD else now
                self._command = _LIMIT_RETRIES if self._command == _CONFIGURE else _LIST_CARD
        return tags


def _pn532_frame(command: bytes) -> bytes:
    """Wrap a command in a frame, with its length and checksums."""
    body = b"\xd4" + command
    return bytes((0, 0, 0xFF, len(body), -len(body) % 256, *body, -sum(body) % 256, 0))


def _pn532_uid(reply: bytes) -> bytes | None:
    """Return the UID in a reply to `_LIST_CARD`, if it has a usable one.

    After the reply code come the card count, target number, ATQA (2), SAK, UID length and UID.
    """
    if len(reply) < 7 or reply[1] == 0:
        return None
    uid = reply[7 : 7 + reply[6]]
    # Phones answer with four random bytes starting 08, which could never be recognised again.
    is_random = len(uid) == 4 and uid[0] == 0x08
    return uid if len(uid) == reply[6] and not is_random else None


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
