"""Finds frames in a stream of bytes, however it is split and whatever noise is in it.

A decoder is given the latest bytes. If they end with a sound frame it returns the content, and
otherwise None. So there is no state for noise to corrupt, and a false start never holds up the
frame behind it.
"""

import re
from collections.abc import Callable
from functools import reduce
from operator import xor

Decoder = Callable[[bytes], bytes | None]

LONGEST_FRAME = 264

# Boards sold under one name differ: the checksum is two digits or one byte, and a line may end.
_HEX_FRAME = re.compile(rb"\x02([0-9A-Fa-f]{10})([0-9A-Fa-f]{2}|.)\r?\n?\x03\Z", re.DOTALL)
_PARALLAX = re.compile(rb"\n([0-9A-Fa-f]{10})\r")
_UID_LINE = re.compile(
    rb"(?:uid(?: tag| value)?|in hex) ?[:=]([0-9a-fx \t:,'\[\]-]+)[\r\n]\Z", re.IGNORECASE
)
_UID_LENGTHS = (4, 5, 7, 10)


class Framer:
    """A window on the latest bytes, which is shown to a decoder after each one."""

    def __init__(self, decode: Decoder) -> None:
        self._decode = decode
        self._latest = b""

    def feed(self, data: bytes) -> list[bytes]:
        """Return the content of each frame that these bytes complete."""
        found = []
        for byte in data:
            self._latest = (self._latest + bytes((byte,)))[-LONGEST_FRAME:]
            content = self._decode(self._latest)
            if content is not None:
                found.append(content)
        return found


def hex_with_checksum(latest: bytes) -> bytes | None:
    """Decode the frame of an RDM6300 or ID-12LA: 02, ten hex digits, checksum, 03."""
    frame = _HEX_FRAME.search(latest[-16:]) if latest[-1] == 0x03 else None
    if frame is None:
        return None
    tag, check = bytes.fromhex(frame[1].decode()), frame[2]
    checksum = int(check, 16) if len(check) == 2 else check[0]
    return tag if reduce(xor, tag) == checksum else None


def parallax(latest: bytes) -> bytes | None:
    """Decode a Parallax frame: a line feed, ten hex digits and a carriage return."""
    frame = _PARALLAX.fullmatch(latest[-12:])
    return bytes.fromhex(frame[1].decode()) if frame else None


def gwiot_7941e(latest: bytes) -> bytes | None:
    """Decode 02, length, card type, ID, checksum, 03. Go by length: 02 and 03 occur inside too."""
    if latest[-1] == 0x03:
        for length in (9, 10, 12):  # IDs of four, five and seven bytes
            frame = latest[-length:]
            whole = len(frame) == length and frame[:2] == bytes((0x02, length))
            if whole and reduce(xor, frame[1:-1]) == 0:
                return frame[3:-2]
    return None


def labelled_line(latest: bytes) -> bytes | None:
    """Decode a line such as "UID: 04 A1 B2 C3" from an Arduino sketch.

    The label is required, because the same sketches also dump a card's memory in hex.
    """
    line = _UID_LINE.search(latest) if latest[-1] in b"\r\n" else None
    if line is None:
        return None
    # Sketches often leave off a byte's leading zero.
    parts = re.findall("[0-9a-f]+", line[1].decode().lower().replace("0x", " "))
    digits = "".join(part.zfill(2) for part in parts)
    return bytes.fromhex(digits) if len(digits) / 2 in _UID_LENGTHS else None


def pn532_reply(latest: bytes) -> bytes | None:
    """Decode 00 FF, length, its check, D5 and the reply, their check. Skip ACKs and errors."""
    start = len(latest)
    while (start := latest.rfind(b"\x00\xff", 0, start)) >= 0:
        sizes, body = latest[start + 2 : start + 4], latest[start + 4 :]
        whole = len(body) >= 3 and len(body) == sizes[0] + 1
        if whole and body[0] == 0xD5 and sum(sizes) % 256 == 0 and sum(body) % 256 == 0:
            return body[1:-1]
    return None
