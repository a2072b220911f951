"""SQLite's and the disk's failures, in players' words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import StoreError
from companion.messages import Phrase, msg

_FULL = msg("the disk is full")
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_BUSY: msg("another program has locked the saved games"),
    sqlite3.SQLITE_READONLY: msg("the data folder is read-only"),
    sqlite3.SQLITE_CANTOPEN: msg("the folder is read-only or closed to this user"),
    sqlite3.SQLITE_IOERR: msg("the disk is full or failing"),
}
_OS_CAUSES = {errno.ENOSPC: _FULL, errno.EROFS: msg("the folder is read-only")}
_DAMAGED = msg("the file is damaged")


def _failed(doing: Phrase, cause: Phrase) -> Phrase:
    return msg("{what}: {cause}", what=doing, cause=cause)


class DamagedStore(StoreError):
    """A database file is corrupt, missing or not ours."""

    def __init__(self, doing: Phrase, cause: Phrase = _DAMAGED) -> None:
        super().__init__(_failed(doing, cause))


class LostWrites(DamagedStore):
    """The store is behind its spare copy.

    SQLite drops the writes in a damaged or deleted log without complaint.
    """

    def __init__(self, path: Path) -> None:
        cause = msg("it is damaged, and lacks changes that its spare copy has")
        super().__init__(msg("Cannot use {path}", path=path), cause)


class NewerStore(StoreError):
    """The store was saved by a later version, whose tables this one must not touch."""


class InUse(StoreError):
    """Another process has the data folder to itself."""


def code_of(error: BaseException | None) -> int:
    """Return an error's primary SQLite result code, or 0 if it has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(doing: Phrase) -> Iterator[None]:
    """Raise any failure of SQLite or the disk as a `StoreError` that reads "`doing`: cause"."""
    try:
        yield
    except sqlite3.Error as error:
        damaged = code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        if damaged or str(error).startswith(("unsupported file format", "Could not decode")):
            raise DamagedStore(doing) from error
        raise StoreError(_failed(doing, _CAUSES.get(code_of(error), str(error)))) from error
    except UnicodeDecodeError as error:  # SQLite's message quoted a garbled table
        raise DamagedStore(doing) from error
    except OSError as error:
        cause = _OS_CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise StoreError(_failed(doing, cause)) from error
