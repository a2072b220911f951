"""`companion restore`: replace what is saved with a backup, and keep what it replaces."""

import argparse
from contextlib import closing
from pathlib import Path

from companion.cli import options
from companion.storage import backups, check
from companion.storage.lock import Lock
from companion.storage.swapping import restore


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file from 'companion backup'")
    options.add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    folder = options.data_dir(args)
    backups.require_backup(args.file)  # before a mistyped folder is made
    with closing(Lock(folder)):
        aside = restore(folder, args.file)
    print(f"Restored {check(folder)}")
    if aside:
        print(f"What was there before is kept in {aside}")
    return 0
