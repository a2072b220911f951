"""Putting another store in the present one's place. What it replaces is moved, never deleted."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.storage import Store, backups
from companion.storage.failures import explained
from companion.storage.folder import RECORDS, STORE, replacing, sync, with_logs


@contextmanager
def swapping(folder: Path, aside: Path) -> Iterator[Path]:
    """A path at which to build the new store. Nothing is moved until it is complete.

    It becomes the newest backup first, so the next start finishes a swap that was cut short.
    """
    with explained(f"Cannot replace {folder / STORE}"), replacing(folder / STORE) as staged:
        yield staged
        with Store(folder, file=staged.name) as store:
            backups.take(store)
        aside.mkdir(exist_ok=True)
        for path in (folder / RECORDS, *with_logs(folder / STORE)):
            if path.exists():
                path.rename(aside / path.name)
        sync(aside)
        sync(aside.parent)
