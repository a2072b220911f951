"""Real obstacles to saving, each in place for the length of a `with` block."""

import os
import resource
import sqlite3
from contextlib import closing, contextmanager, suppress

NOBODY = 65534


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "companion.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def no_file_may_grow(folder):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def filled(folder):
    """Only for a folder on a small disk of its own."""
    assert os.statvfs(folder).f_blocks * os.statvfs(folder).f_frsize < 50_000_000
    with (folder / "filler").open("wb", buffering=0) as file, suppress(OSError):
        while True:
            file.write(bytes(4096))
    try:
        yield
    finally:
        (folder / "filler").unlink()


@contextmanager
def read_only(folder):
    """Use it within `ordinary_user`: root writes whatever the permissions say."""
    set_modes(folder, 0o555, 0o444)
    try:
        yield
    finally:
        set_modes(folder, 0o755, 0o644)


def set_modes(folder, folders, files):
    for path in (folder, *folder.rglob("*")):
        path.chmod(folders if path.is_dir() else files)


@contextmanager
def ordinary_user():
    if os.geteuid():
        yield
        return
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
