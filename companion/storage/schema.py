"""The store's formats. A released one never changes: a new format is appended."""

import sqlite3

from companion.storage.migrations import first_tables, language, revisions, titles

APPLICATION_ID = 0x54544331

# The scripts of each. They run with foreign keys off, so that a table can be rebuilt.
FORMATS = ((first_tables.SQL,), (revisions.SQL, titles.SQL, language.SQL))
VERSION = len(FORMATS)


def migrate(connection: sqlite3.Connection, to: int = VERSION) -> None:
    """Bring an empty or older database up to a format, wholly or not at all."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        (version,) = connection.execute("PRAGMA user_version").fetchall()[0]
        for scripts in FORMATS[version:to]:
            for script in scripts:
                _run(connection, script)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {to}")


def _run(connection: sqlite3.Connection, script: str) -> None:
    """Unlike `executescript`, this stays inside the open transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
