"""Turns a reader's raw reads into scans: one for each time a card is presented."""

SILENCE_SECONDS = 1.0
_REPEAT_GAP_SECONDS = 0.25
_REPEAT_SPAN_SECONDS = 0.1  # frames that arrive together say nothing of the reader's pace

# Besides all zeros, 125 kHz boards are known to make these up, with valid checksums.
_PHANTOMS = {bytes.fromhex(tag) for tag in ("000000078F", "00F00000F0", "F000060007", "B59A99E5A9")}


class Scans:
    """A filter of reads. A card counts again after another, or after `silence` seconds away.

    From a reader that `repeats`, a single read is noise. If that is None, it is learnt.
    """

    def __init__(self, repeats: bool | None, silence: float = SILENCE_SECONDS) -> None:
        self._repeats, self._silence = repeats, silence
        self._previous_read = self._on_reader = (b"", 0.0)  # a tag, and when it was read
        self._run = (0, 0.0)  # how many times in quick succession it was read, and since when

    def accept(self, tag: bytes, now: float) -> str | None:
        """Return the ID in upper-case hex if this read is a new scan, and otherwise None."""
        if not any(tag) or tag in _PHANTOMS:
            return None
        previous = self._previous_read
        self._previous_read = (tag, now)
        if self._repeats is None:
            self._learn_if_repeats(_continues(previous, tag, now, _REPEAT_GAP_SECONDS), now)
        resting = _continues(self._on_reader, tag, now, self._silence)
        if not resting and self._repeats and not _continues(previous, tag, now, SILENCE_SECONDS):
            return None
        self._on_reader = (tag, now)
        return None if resting else tag.hex().upper()

    def _learn_if_repeats(self, again: bool, now: float) -> None:
        """Conclude that the reader repeats once it reads a card three times in quick succession."""
        reads, since = self._run if again else (0, now)
        self._run = reads + 1, since
        if reads >= 2 and now - since >= _REPEAT_SPAN_SECONDS:
            self._repeats = True


def _continues(earlier: tuple[bytes, float], tag: bytes, now: float, gap: float) -> bool:
    """Return whether an earlier read was of the same tag, less than `gap` seconds ago."""
    return earlier[0] == tag and now - earlier[1] < gap
