"""`companion restore`: replace what is saved with a backup, and keep what it replaces."""

import argparse
from contextlib import closing, suppress
from pathlib import Path

from companion.cli import options
from companion.errors import StoreError
from companion.storage import Store, backups, check
from companion.storage.failures import DamagedStore, explained
from companion.storage.folder import RULES, SET_ASIDE, STORE, next_numbered, replacing
from companion.storage.lock import Lock
from companion.storage.safety.swap import swapping


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file from 'companion backup'")
    options.add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    folder = options.data_dir(args)
    with explained(f"Cannot read {args.file}"):
        args.file.stat()
        if not (args.file.is_file() and backups.is_backup(args.file)):
            raise StoreError(f"{args.file} is not a Tabletop Companion backup")
    with closing(Lock(folder)), explained(f"Cannot restore into {folder}"):
        if (folder / STORE).exists():
            with suppress(DamagedStore), Store(folder, patience=1) as store:
                store.database.insist_alone()
        aside = next_numbered(folder / SET_ASIDE, "-replaced")
        with swapping(folder, aside) as staged:
            rule_files = backups.unpack(args.file, staged)
        _replace_rules(folder / RULES, aside, rule_files)
    print(f"Restored {check(folder)}")
    if any(aside.iterdir()):
        print(f"What was there before is kept in {aside}")
    else:
        aside.rmdir()
    return 0


def _replace_rules(rules: Path, aside: Path, files: dict[str, bytes]) -> None:
    """Rule files that the backup lacks stay where they are."""
    for name, content in files.items():
        path = rules / name
        rules.mkdir(exist_ok=True)
        if path.exists() and path.read_bytes() != content:
            (aside / RULES).mkdir(exist_ok=True)
            path.rename(aside / RULES / name)
        with replacing(path) as partial:
            partial.write_bytes(content)
