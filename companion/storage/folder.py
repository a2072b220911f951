"""What lies where in the data folder, and putting a file in place so that it survives a crash."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

STORE = "companion.db"
LOCK = "companion.lock"
BACKUPS = "backups"
RECORDS = "records"
RULES = "rules"
SET_ASIDE = "set-aside"


def with_logs(database: Path) -> list[Path]:
    """A database and the files that SQLite keeps beside it."""
    return [database.with_name(database.name + end) for end in ("", "-wal", "-shm", "-journal")]


def numbered(folder: Path) -> list[Path]:
    """Entries such as 12.db or 3-damaged, newest first. They carry no date: a Pi's may jump."""
    found = (path for path in folder.glob("[0-9]*") if _number(path))
    return sorted(found, key=_number, reverse=True)


def next_numbered(folder: Path, ending: str) -> Path:
    folder.mkdir(exist_ok=True)
    return folder / f"{max(map(_number, numbered(folder)), default=0) + 1}{ending}"


def _number(path: Path) -> int:
    digits = path.name.removesuffix(".db").partition("-")[0]
    return int(digits) if digits.isdecimal() else 0


def backups(folder: Path) -> list[Path]:
    return [path for path in numbered(folder / BACKUPS) if path.suffix == ".db"]


def record_files(folder: Path) -> list[Path]:
    return sorted((folder / RECORDS).glob("*.txt"))


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write, which then becomes `target` whole or not at all."""
    partial = target.with_name(f".{target.name}.partial")
    _discard(partial)
    try:
        yield partial
        sync(partial)
        partial.replace(target)
        sync(target.parent)
    finally:
        _discard(partial)


def sync(path: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _discard(partial: Path) -> None:
    for path in with_logs(partial):
        with suppress(OSError):
            path.unlink()
