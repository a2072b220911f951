"""Whole backups in the data folder, for going back, and in case the spare copy is lost too."""

from contextlib import closing, suppress
from pathlib import Path

from companion.errors import StoreError
from companion.messages import msg
from companion.storage import backups
from companion.storage import folder as layout
from companion.storage.database import Database
from companion.storage.failures import explained

KEPT = 3
BYTES_A_GAME = 500_000  # what backups may write for each game that ends, to spare the SD card


def games_between(folder: Path) -> int:
    """One in a small store, and more as it grows."""
    return 1 + (folder / layout.STORE).stat().st_size // BYTES_A_GAME


def is_due(folder: Path, store: Database) -> bool:
    """Any kept backup counts, so that trying older ones in turn makes no new ones."""
    ended = games_ended(store)
    for path in layout.backups(folder):
        with suppress(StoreError), closing(Database(path, read_only=True, upgrade=False)) as kept:
            if 0 <= ended - games_ended(kept) < games_between(folder):
                return False
    return bool(store.rows("SELECT 1 FROM games LIMIT 1"))


def games_ended(database: Database) -> int:
    return int(database.rows("SELECT count(*) FROM games WHERE status != 'playing'")[0][0])


def take(folder: Path, store: Database) -> None:
    """Add a backup, and only then drop the oldest. One that the store may lack is set aside."""
    with explained(msg("No backup was made")):
        layout.require_room(folder)
        backups.copy(store, folder, layout.next_numbered(folder / layout.BACKUPS, ".db"))
        for old in layout.backups(folder)[KEPT:]:
            with suppress(StoreError):
                if backups.is_outdated(old, store):
                    old.unlink()
                    continue
            old.rename(layout.new_aside(folder, "backup") / old.name)
