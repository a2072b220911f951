"""Opening the saved games for a command, and saying what to do if they are damaged."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import StoreError
from companion.storage import Store
from companion.storage.failures import DamagedStore, LostWrites

_TO_RECOVER = "Start the touchscreen, which recovers {}, and run this again"


@contextmanager
def to_read(folder: Path) -> Iterator[Store]:
    """Open the store for reading. One that has lost its newest writes is read, with a warning."""
    with _with_recovery_advice(), Store.existing(folder) as store:
        yield store
        try:
            if store.folder == folder:
                store.require_up_to_date()
        except LostWrites:
            warning = f"Warning: the newest changes are missing from the store in {folder}"
            print(f"{warning}. {_TO_RECOVER.format('them')}", file=sys.stderr)
        except StoreError:
            pass  # damage elsewhere must not hold back what was read


@contextmanager
def to_write(folder: Path) -> Iterator[Store]:
    """Open the store for a command that changes it."""
    with _with_recovery_advice(), Store.for_command(folder) as store:
        yield store


@contextmanager
def _with_recovery_advice() -> Iterator[None]:
    """Add what to do about it to the error that a damaged store raises."""
    try:
        yield
    except DamagedStore as error:
        raise StoreError(f"{error}. {_TO_RECOVER.format('the games')}") from None
