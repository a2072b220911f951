"""USB readers that type an ID and Enter."""

import re

from drivers.rfid.scans import Scans

# Readers type a key every few milliseconds; this leaves room for a slow frame in between.
KEY_GAP_SECONDS = 0.15

_LONGEST = 20
_ID = re.compile(rf"[0-9A-Fa-f]{{8,{_LONGEST}}}")


def typed_id(text: str) -> bytes | None:
    if not _ID.fullmatch(text):
        return None
    # Ten digits are the number printed on a 125 kHz card: its last four bytes, in decimal.
    if len(text) == 10 and text.isdecimal() and int(text) < 2**32:
        return int(text).to_bytes(4)
    return bytes.fromhex("0" * (len(text) % 2) + text)


class KeyboardReader:
    def __init__(self) -> None:
        self._scans = Scans()
        self._burst = ""
        self._last_key = 0.0

    def key(self, char: str, now: float) -> str | None:
        """The scan that this key completes, if any. A person's slower typing gives none."""
        burst = self._burst if now - self._last_key <= KEY_GAP_SECONDS else ""
        self._last_key = now
        if char != "\n":
            self._burst = (burst + char)[: _LONGEST + 1]
            return None
        self._burst = ""
        tag = typed_id(burst)
        return None if tag is None else self._scans.accept(tag, now)
