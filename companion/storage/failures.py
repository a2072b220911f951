"""SQLite's and the disk's failures, in players' words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import StoreError

FULL = "the disk is full"
_READ_ONLY = "the data folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: "another program has locked the saved games",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "the folder is read-only or closed to this user",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}
_OS_CAUSES = {errno.ENOSPC: FULL, errno.EROFS: "the folder is read-only"}


class DamagedStore(StoreError):
    def __init__(self, doing: str) -> None:
        super().__init__(f"{doing}: the file is damaged")


class NewerStore(StoreError):
    """Saved by a later version, whose tables this one must not touch."""


class InUse(StoreError):
    """Another process has the data folder to itself."""


def code_of(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        damaged = code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        if damaged or str(error) == "unsupported file format":
            raise DamagedStore(doing) from error
        raise StoreError(f"{doing}: {_CAUSES.get(code_of(error), error)}") from error
    except UnicodeDecodeError as error:  # SQLite's message quoted a garbled table
        raise DamagedStore(doing) from error
    except OSError as error:
        cause = _OS_CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise StoreError(f"{doing}: {cause}") from error
