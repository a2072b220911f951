"""Turns a reader's raw reads into scans: one for each time a card is presented."""

SILENCE_SECONDS = 1.0

# Besides all zeros, 125 kHz boards are known to make these up, with valid checksums.
_PHANTOMS = {bytes.fromhex(tag) for tag in ("000000078F", "00F00000F0", "F000060007", "B59A99E5A9")}


class Scans:
    def __init__(self, *, read_twice: bool = False) -> None:
        self._read_twice = read_twice
        self._previous_read = (b"", 0.0)
        self._on_reader = (b"", 0.0)

    def accept(self, tag: bytes, now: float) -> str | None:
        """The ID in upper-case hex if this read is a new scan."""
        if not any(tag) or tag in _PHANTOMS:
            return None
        previous, self._previous_read = self._previous_read, (tag, now)
        if _continues(self._on_reader, tag, now):
            self._on_reader = (tag, now)
            return None
        if self._read_twice and not _continues(previous, tag, now):
            return None
        self._on_reader = (tag, now)
        return tag.hex().upper()


def _continues(earlier: tuple[bytes, float], tag: bytes, now: float) -> bool:
    return earlier[0] == tag and now - earlier[1] < SILENCE_SECONDS
