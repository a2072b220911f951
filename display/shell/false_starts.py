"""Counts the starts in a row that never finished. No `except` sees a native crash or a hang."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def counting_false_starts(folder: Path) -> Iterator[int]:
    """Each leaves a byte in a file. It is never synced: a power cut is no fault of the game's."""
    file, so_far = folder / "starting", 0
    with suppress(OSError), file.open("ab") as marks:  # a full disk must not stop play
        so_far = marks.tell()
        marks.write(b".")
    try:
        yield so_far
    finally:
        with suppress(OSError):
            file.unlink()
