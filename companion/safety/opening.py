"""Opening the store for the touchscreen."""

from pathlib import Path

from companion.safety import spares
from companion.store import Store
from companion.store.failures import DamagedStore

_PATIENCE_SECONDS = 1.0  # an import's write is far shorter, and the screen waits meanwhile


def open_store(folder: Path) -> Store:
    """With only the checks that cost no time; `Keeper` makes the rest after the first frame."""
    store = Store(folder, patience=_PATIENCE_SECONDS)
    try:
        if spares.are_ahead(store):
            raise DamagedStore(f"Cannot open {store.database.path}")
    except BaseException:
        store.close()
        raise
    return store
