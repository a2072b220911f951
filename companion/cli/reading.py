"""Opening the saved games for a command that gets them out."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import StoreError
from companion.storage import Store
from companion.storage.failures import LostWrites


@contextmanager
def saved_games(folder: Path) -> Iterator[Store]:
    """A store that has lost its newest writes is still read, but never passed off as whole."""
    with Store.existing(folder) as store:
        yield store
        try:
            if store.folder == folder:
                store.require_up_to_date()
        except LostWrites:
            print(
                f"Warning: the newest changes are missing from the store in {folder}. "
                "Start the touchscreen, which recovers them, and run this again",
                file=sys.stderr,
            )
        except StoreError:
            pass  # damage elsewhere must not hold back what was read
