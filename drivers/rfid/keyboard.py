"""USB readers that type an ID, and then Enter, Tab or nothing."""

import re
from string import hexdigits

from drivers.rfid.scans import SILENCE_SECONDS, Scans

# Readers type a key every few milliseconds; this leaves room for a slow frame in between.
KEY_GAP_SECONDS = 0.15

_LONGEST = 20
_ID = re.compile(rf"[0-9A-Fa-f]{{8,{_LONGEST}}}")


def typed_id(text: str) -> bytes | None:
    """Return the ID that a reader means by this text, or None if it is not an ID."""
    if not _ID.fullmatch(text):
        return None
    # Ten digits are the number printed on a 125 kHz card: its last four bytes, in decimal.
    if len(text) == 10 and text.isdecimal() and int(text) < 2**32:
        return int(text).to_bytes(4)
    return bytes.fromhex("0" * (len(text) % 2) + text)


class KeyboardReader:
    """A reader that types, told from a person by the speed of its keys."""

    def __init__(self, silence: float = SILENCE_SECONDS) -> None:
        self._scans = Scans(repeats=False, silence=silence)
        self._burst = ""
        self._last_key = 0.0

    def key(self, char: str, now: float) -> str | None:
        """Return the scan that this key completes, if any. A person's slower typing gives none.

        Any key but a hex digit ends an ID. When the typing just stops, the caller adds one.
        """
        burst = self._burst if now - self._last_key <= KEY_GAP_SECONDS else ""
        self._last_key = now
        if char in hexdigits:
            self._burst = (burst + char)[: _LONGEST + 1]
            return None
        self._burst = ""
        tag = typed_id(burst)
        return None if tag is None else self._scans.accept(tag, now)
