"""Everything that is saved, in one SQLite file. The only SQL is in this package."""

from companion.storage.store import Store, check

__all__ = ["Store", "check"]
