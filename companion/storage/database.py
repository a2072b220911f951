"""The SQLite connection: its format, durable transactions, and checked copies."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from companion.errors import StoreError
from companion.storage.failures import DamagedStore, NewerStore, code_of, explained
from companion.storage.folder import sync
from companion.storage.schema import APPLICATION_ID, VERSION, migrate

IN_MEMORY = Path(":memory:")
_FLUSH_BYTES = 250_000
_COLUMNS = """SELECT tables.name, columns.name FROM sqlite_master AS tables
              JOIN pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"""


class Database:
    def __init__(self, path: Path, *, patience: float = 5.0, read_only: bool = False) -> None:
        """`patience` is how many seconds to wait for another program's write."""
        self.path, self._patience = path, patience
        self.damaged = False  # set by any read or write that met damage
        self._reconnect = self._gathering = False
        with explained(f"Cannot open {path}"):
            if not read_only and self._has_log():
                # Closing a writable connection would fold this log into a newer or damaged file.
                self._connect(read_only=True).close()
            self.connection = self._connect(read_only)

    def _has_log(self) -> bool:
        return self.path.with_name(f"{self.path.name}-wal").exists()

    def _connect(self, read_only: bool) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"
        if self.path == IN_MEMORY:
            address = str(IN_MEMORY)
        elif read_only and not os.access(self.path.parent, os.W_OK) and not self._has_log():
            # Even a reader would make a log, and a card that has turned read-only needs a backup.
            address += "&immutable=1"
        connection = sqlite3.connect(
            address, timeout=self._patience, isolation_level=None, uri=True
        )
        try:
            version = self._version(connection)
            if not read_only:
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = FULL")
                # A short log is soon reused, and an overwrite syncs faster than an append.
                connection.execute("PRAGMA wal_autocheckpoint = 100")
                connection.execute("PRAGMA cache_size = 64")  # the system caches the file anyway
                if version < VERSION:
                    migrate(connection)
                connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        if connection.execute("PRAGMA user_version").fetchall()[0][0] > VERSION:
            raise NewerStore(f"{self.path} was saved by a newer version: upgrade to open it")
        version, application, tables = connection.execute(
            """SELECT *, (SELECT count(*) FROM sqlite_master)
               FROM pragma_user_version, pragma_application_id"""
        ).fetchall()[0]
        if (version or tables) and (version < 1 or application != APPLICATION_ID):
            raise DamagedStore(f"Cannot open {self.path}")
        return int(version)

    @contextmanager
    def _watched(self, doing: str) -> Iterator[None]:
        try:
            with explained(doing):
                yield
        except StoreError as error:
            self.damaged |= isinstance(error, DamagedStore)
            # SQLite would go on refusing after the file has become writable.
            self._reconnect |= code_of(error.__cause__) == sqlite3.SQLITE_READONLY
            raise

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self._watched("Cannot read the saved games"):
            try:
                return self.connection.execute(sql, values).fetchall()
            except sqlite3.OperationalError as error:
                if code_of(error):
                    raise
            # One garbled letter must not hide every other row of a list.
            self.connection.text_factory = lambda text: text.decode(errors="replace")
            return self.connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when the outermost one ends."""
        if self.connection.in_transaction:
            yield self.connection
            return
        with self._watched("Not saved"):
            if self._reconnect:
                stale, self.connection = self.connection, self._connect(read_only=False)
                stale.close()
                self._reconnect = False
            self.connection.execute("BEGIN IMMEDIATE")
            with nullcontext() if self._gathering else self.connection:
                yield self.connection

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Joins the transactions inside it into one. If there are none, it takes no lock."""
        if self._gathering:
            yield
            return
        self._gathering = True
        try:
            with self._watched("Not saved"):
                yield
                self.connection.commit()
        finally:
            self._gathering = False
            self.connection.rollback()

    def verify(self) -> None:
        """Reads the whole file, and raises `DamagedStore` unless it is sound."""
        doing = f"Cannot use {self.path}"
        with self._watched(doing), closing(sqlite3.connect(":memory:")) as model:
            migrate(model, self._version(self.connection))
            sound = self.rows("PRAGMA integrity_check(1)") == [("ok",)]
            if not sound or set(model.execute(_COLUMNS)) - set(self.rows(_COLUMNS)):
                raise DamagedStore(doing)

    def copy_to(self, path: Path) -> None:
        """One moment's contents as a single new file. Writers are not held up."""
        flushed = 0

        def flush() -> None:
            # In one piece at the end, it would make a move's own sync wait behind all of it.
            nonlocal flushed
            with suppress(OSError):
                if (size := path.stat().st_size) > flushed + _FLUSH_BYTES:
                    sync(path)
                    flushed = size

        self.connection.set_progress_handler(flush, 500)
        try:
            self.connection.execute("VACUUM INTO ?", (str(path.absolute()),))
        finally:
            self.connection.set_progress_handler(None, 0)

    def insist_alone(self) -> None:
        """Raises `StoreError` if any other program has the file open, even to read."""
        with explained(f"Cannot replace {self.path}"):
            self.connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; END")

    def leave_as_it_is(self) -> None:
        """Close, but beside a reader, so that SQLite neither folds in its log nor deletes it."""
        with suppress(sqlite3.Error, StoreError), closing(self._connect(read_only=True)):
            self.close()
        self.close()

    def close(self) -> None:
        self.connection.close()
