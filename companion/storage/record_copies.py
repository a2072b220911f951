"""Games held outside any database: in memory, or in the `records` folder of version 1.0."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from companion import record
from companion.errors import RecordError
from companion.storage.database import Database
from companion.storage.folder import record_files

_HEADING = re.compile(rb"# A spare copy of a saved game, at revision ([0-9]{1,9})\.")


class RecordCopy(Struct, frozen=True):
    """A game as a record. Of two copies, the one made from more log `entries` is the later.

    Only the copy of the game in memory has an `id`.
    """

    record: record.Record
    entries: int
    draft: tuple[str, ...] = ()
    id: int | None = None


def read_all(folder: Path) -> list[RecordCopy]:
    """Return the readable copies in the `records` folder."""
    found = []
    for path in record_files(folder):
        with suppress(RecordError):
            found.append(RecordCopy(record.read_file(path), _entries_in(path)))
    return [copy for copy in found if copy.entries and copy.record.uid]


def are_ahead(folder: Path, database: Database) -> bool:
    """Return whether any record file was made from more log entries than the database has."""
    sql = "SELECT count(*) FROM games JOIN entries ON game_id = id WHERE uid = ?"
    files = record_files(folder)  # each is named by its game's uid
    return any(_entries_in(path) > database.rows(sql, (path.stem,))[0][0] for path in files)


def _entries_in(path: Path) -> int:
    """Return how many log entries a record file was made from, or 0 if it is not one of ours."""
    with suppress(OSError), path.open("rb") as file:
        if heading := _HEADING.match(file.readline(100)):
            return int(heading[1])
    return 0
