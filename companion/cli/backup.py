"""`companion backup`: everything that is saved, as one file. Safe while a game is in play."""

import argparse
from pathlib import Path

from companion.cli import options
from companion.errors import StoreError
from companion.storage import Store, backups, check
from companion.storage.failures import explained
from companion.storage.folder import STORE, with_logs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup to write")
    options.add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    folder, target = options.data_dir(args).resolve(), args.file.resolve()
    contents = check(folder)
    if not (folder / STORE).exists():
        raise StoreError(f"There is no backup to make: {contents}")
    if target in with_logs(folder / STORE):
        raise StoreError(f"{args.file} is the store itself: choose another file")
    with explained(f"Cannot write {args.file}"):
        if target.exists() and not _may_replace(target):
            raise StoreError(f"{args.file} exists and is not a backup: choose another file")
    with Store(folder, read_only=True) as store:
        backups.write(store, target)
    print(f"Backed up {contents} to {args.file}")
    return 0


def _may_replace(path: Path) -> bool:
    return path.is_file() and (not path.stat().st_size or backups.is_backup(path))
