"""The SQLite connection: its format, durable transactions, and checked copies."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from companion import progress
from companion.errors import StoreError
from companion.messages import Phrase, msg
from companion.storage import revisions
from companion.storage.connections import IN_MEMORY, address, connect_to_read, log_of
from companion.storage.failures import DamagedStore, NewerStore, code_of, explained
from companion.storage.folder import sync
from companion.storage.schema import APPLICATION_ID, VERSION, migrate

_FLUSH_BYTES = 250_000
_PROGRESS_INSTRUCTIONS = 50_000
_MOST_BYTES_IN_MEMORY = 20_000_000
_NOT_READ = msg("Cannot read the saved games")
_NOT_SAVED = msg("Not saved")
_COLUMNS = """SELECT tables.name, columns.name FROM sqlite_master AS tables
              JOIN pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"""


class Database:
    """One open SQLite file, whose failures are raised as `StoreError`."""

    def __init__(
        self, path: Path, *, patience: float = 5.0, read_only: bool = False, upgrade: bool = True
    ) -> None:
        """Open the file, waiting up to `patience` seconds for another program's write.

        A file of an older format is upgraded. If it is only read, that is done in a copy, or not at
        all without `upgrade`, and the file is left as it is.
        """
        self.path, self._patience = path, patience
        self.damaged = False  # set by any read or write that met damage
        self._reconnect = self._joining = False
        with explained(msg("Cannot open {path}", path=path)):
            if not read_only and log_of(path).exists():
                # Closing a writable connection would fold this log into a newer or damaged file.
                self._connect(read_only=True).close()
            self.connection = self._connect(read_only)
            if read_only and upgrade and self.format < VERSION:
                with closing(self.connection) as file:
                    # With no name, SQLite makes a temporary file.
                    copy = "" if path.stat().st_size > _MOST_BYTES_IN_MEMORY else IN_MEMORY
                    self.connection = sqlite3.connect(copy, isolation_level=None)
                    file.backup(self.connection)
                with self._noting_failures(msg("Cannot open {path}", path=path)):
                    migrate(self.connection)

    def _connect(self, read_only: bool) -> sqlite3.Connection:
        """Open a connection and note the file's format. Only a writable one upgrades the file."""
        if read_only:
            connection = connect_to_read(self.path, self._patience)
        else:
            connection = sqlite3.connect(
                address(self.path, "rwc"), timeout=self._patience, isolation_level=None, uri=True
            )
        try:
            connection.execute("PRAGMA writable_schema = RESET")  # that tolerance is for salvage
            connection.set_progress_handler(progress.made, _PROGRESS_INSTRUCTIONS)
            self.format = self._checked_format(connection)
            if not read_only:
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = FULL")
                # A short log is soon reused, and an overwrite syncs faster than an append.
                connection.execute("PRAGMA wal_autocheckpoint = 100")
                connection.execute("PRAGMA cache_size = 64")  # the system caches the file anyway
                connection.execute("PRAGMA temp_store = MEMORY")
                if self.format < VERSION:
                    migrate(connection)
                connection.execute("PRAGMA foreign_keys = ON")
                revisions.count_writes(connection)
        except BaseException as error:
            with closing(connection):
                self._raise_if_columns_lost(connection, error)
            raise
        return connection

    def _raise_if_columns_lost(
        self, connection: sqlite3.Connection, error: BaseException | None
    ) -> None:
        """Raise `DamagedStore` if a statement failed because a table's definition is garbled."""
        if code_of(error) == sqlite3.SQLITE_ERROR and self._lacks_columns(connection):
            self.damaged = True
            raise DamagedStore(msg("Cannot use {path}", path=self.path))

    def _lacks_columns(self, connection: sqlite3.Connection) -> bool:
        """Return whether the file lacks any column that a new file of its format would have."""
        with closing(sqlite3.connect(IN_MEMORY, isolation_level=None)) as model:
            migrate(model, self._checked_format(connection))
            return bool(set(model.execute(_COLUMNS)) - set(connection.execute(_COLUMNS)))

    def _checked_format(self, connection: sqlite3.Connection) -> int:
        """Return the file's format, or 0 if it is empty. Refuse a newer or a foreign file."""
        if connection.execute("PRAGMA user_version").fetchall()[0][0] > VERSION:
            words = msg("{path} was saved by a newer version: upgrade to open it", path=self.path)
            raise NewerStore(words)
        version, application, tables = connection.execute(
            """SELECT *, (SELECT count(*) FROM sqlite_master)
               FROM pragma_user_version, pragma_application_id"""
        ).fetchall()[0]
        foreign = (version or tables) and (version < 1 or application != APPLICATION_ID)
        if foreign:
            raise DamagedStore(msg("Cannot open {path}", path=self.path))
        return int(version)

    def progress(self) -> revisions.Progress:
        """Return how far the writes have got, to compare with a copy or an earlier moment."""
        with self._noting_failures(_NOT_READ):
            return revisions.progress(self.connection)

    @contextmanager
    def _noting_failures(self, doing: Phrase) -> Iterator[None]:
        """Raise failures as `StoreError`, and note damage or the need to reconnect."""
        try:
            with explained(doing):
                yield
        except StoreError as error:
            self.damaged |= isinstance(error, DamagedStore)
            # SQLite would go on refusing after the file has become writable.
            self._reconnect |= code_of(error.__cause__) == sqlite3.SQLITE_READONLY
            with explained(doing):
                self._raise_if_columns_lost(self.connection, error.__cause__)
            raise

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Run one statement and return all its rows."""
        with self._noting_failures(_NOT_READ):
            try:
                return self.connection.execute(sql, values).fetchall()
            except sqlite3.OperationalError as error:
                if code_of(error):  # only an error in decoding text has no code
                    raise
            # One garbled letter must not hide every other row of a list.
            self.connection.text_factory = lambda text: text.decode(errors="replace")
            return self.connection.execute(sql, values).fetchall()

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        """Begin or join a transaction: all or nothing, and on disk when the outermost one ends."""
        return nullcontext(self.connection) if self.connection.in_transaction else self._outermost()

    @contextmanager
    def _outermost(self) -> Iterator[sqlite3.Connection]:
        with self._noting_failures(_NOT_SAVED):
            if self._reconnect:
                stale, self.connection = self.connection, self._connect(read_only=False)
                stale.close()
                self._reconnect = False
            self.connection.execute("BEGIN IMMEDIATE")
            with nullcontext() if self._joining else self.connection:
                yield self.connection

    @contextmanager
    def one_transaction(self) -> Iterator[None]:
        """Join the transactions inside into one. If there are none, no lock is taken."""
        if self._joining or self.connection.in_transaction:
            yield
            return
        self._joining = True
        try:
            with self._noting_failures(_NOT_SAVED):
                yield
                self.connection.commit()
        finally:
            self._joining = False
            self.connection.rollback()

    def verify(self) -> None:
        """Read the whole file, and raise `DamagedStore` unless it is sound."""
        doing = msg("Cannot use {path}", path=self.path)
        with self._noting_failures(doing):
            sound = self.rows("PRAGMA main.integrity_check(1)") == [("ok",)]
            if not sound or self._lacks_columns(self.connection):
                raise DamagedStore(doing)

    def copy_to(self, path: Path, page_bytes: int = 4096) -> None:
        """Write a snapshot as a single new file, without holding up writers."""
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
            self.connection.execute(f"PRAGMA page_size = {page_bytes}")
            self.connection.execute("VACUUM INTO ?", (str(path.absolute()),))
        finally:
            self.connection.set_progress_handler(progress.made, _PROGRESS_INSTRUCTIONS)

    def insist_alone(self) -> None:
        """Raise `StoreError` if any other program has the file open, even to read."""
        with explained(msg("Cannot replace {path}", path=self.path)):
            self.connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; END")

    def leave_as_it_is(self) -> None:
        """Close while a reader is open, so that SQLite neither folds in the log nor deletes it."""
        with suppress(sqlite3.Error, StoreError), closing(self._connect(read_only=True)):
            self.close()
        self.close()

    def close(self) -> None:
        self.connection.close()
