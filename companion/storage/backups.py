"""A backup is a copy of the store in one file, with the owner's rule-set files added to it."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.errors import StoreError
from companion.storage import survey
from companion.storage.database import Database
from companion.storage.failures import FULL, DamagedStore, explained
from companion.storage.folder import BACKUPS, RULES, backups, next_numbered, replacing
from companion.storage.schema import APPLICATION_ID
from companion.storage.store import Store

KEPT = 3
_ROOM_FOR_MOVES = 1_000_000  # a backup must not take the last bytes from the game in play


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and header[68:] == APPLICATION_ID.to_bytes(4)


def write(store: Store, target: Path) -> None:
    with explained(f"Cannot write {target}"), replacing(target) as partial:
        partial.touch()  # the system explains a bad path better than SQLite does
        store.database.copy_to(partial)
        found = (store.folder / RULES).glob("*")
        paths = (path for path in found if path.is_file() and os.access(path, os.R_OK))
        files = [(path.name, path.read_bytes()) for path in paths if _is_rule_file(path.name)]
        with closing(sqlite3.connect(partial)) as copy, copy:
            copy.execute("CREATE TABLE IF NOT EXISTS rule_files (name TEXT, content BLOB)")
            copy.executemany("INSERT INTO rule_files VALUES (?, ?)", files)


def unpack(backup: Path, target: Path) -> dict[str, bytes]:
    """Check a backup and make a store of the present format from it. Returns its rule files."""
    with closing(Database(backup, read_only=True)) as source:
        source.verify()
        if not source.rows("SELECT 1 FROM sqlite_master"):
            raise DamagedStore(f"Cannot use {backup}")
        with explained(f"Cannot write in {target.parent}"):
            source.copy_to(target)
    with closing(Database(target)) as copy, copy.transaction() as connection:
        connection.execute("CREATE TABLE IF NOT EXISTS rule_files (name TEXT, content BLOB)")
        files = copy.rows("SELECT CAST(name AS TEXT), CAST(content AS BLOB) FROM rule_files")
        connection.execute("DROP TABLE rule_files")
    return {name: content for name, content in files if _is_rule_file(name)}


def _is_rule_file(name: str) -> bool:
    return name.lower().endswith(".toml") and name.isprintable() and Path(name).name == name


def is_due(store: Store) -> bool:
    present = survey.fingerprint(store.database)
    for newest in backups(store.folder)[:1]:
        try:
            with closing(Database(newest, read_only=True)) as backup:
                return present != survey.fingerprint(backup)
        except StoreError:
            return True
    return bool(present)


def take(store: Store) -> None:
    """Add an automatic backup, and only then drop the oldest."""
    with explained("No backup was made"):
        size = store.database.path.stat().st_size
        if shutil.disk_usage(store.folder).free < size + _ROOM_FOR_MOVES:
            raise StoreError(f"No backup was made: {FULL}")
        write(store, next_numbered(store.folder / BACKUPS, ".db"))
        for old in backups(store.folder)[KEPT:]:
            old.unlink()
