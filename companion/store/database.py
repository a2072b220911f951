"""The SQLite connection: durable transactions, and failures in players' words."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.errors import StoreError
from companion.store.schema import APPLICATION_ID, MIGRATIONS, VERSION

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "another program has locked the saved games",
    sqlite3.SQLITE_READONLY: "the data folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the data folder cannot be written to",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "the saved games file is damaged",
    sqlite3.SQLITE_NOTADB: "the saved games file is damaged",
}


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
        raise StoreError(f"{doing}: {cause}") from error


class Database:
    def __init__(self, path: Path, *, patience: float, read_only: bool = False) -> None:
        """`patience` is how many seconds to wait for another program's write."""
        self.path = path
        with explained(f"Cannot open {path}"):
            address = f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"
            self.connection = sqlite3.connect(address, patience, isolation_level=None, uri=True)
            try:
                self._prepare(read_only)
            except BaseException:
                self.connection.close()
                raise

    def _prepare(self, read_only: bool) -> None:
        version = self._version()
        if version > VERSION:
            raise StoreError(f"{self.path} was saved by a newer version: upgrade to open it")
        if read_only:
            return
        self.connection.execute("PRAGMA journal_mode = WAL")
        self.connection.execute("PRAGMA synchronous = FULL")
        self.connection.execute("PRAGMA foreign_keys = ON")
        if version < VERSION:
            with self.transaction():
                for script in MIGRATIONS[self._version() :]:
                    self._run_script(script)
                self.connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.connection.execute(f"PRAGMA user_version = {VERSION}")

    def _version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    def _run_script(self, script: str) -> None:
        """Unlike `executescript`, this stays inside the open transaction."""
        statement = ""
        for line in script.splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                self.connection.execute(statement)
                statement = ""

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with explained("Cannot read the saved games"):
            return self.connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when the outermost one ends."""
        if self.connection.in_transaction:
            yield self.connection
            return
        with explained("Not saved"):
            self.connection.execute("BEGIN IMMEDIATE")
            with self.connection:
                yield self.connection

    def close(self) -> None:
        self.connection.close()
