"""Putting another store in the present one's place. What it replaces is moved, never deleted."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from companion.errors import StoreError
from companion.messages import msg
from companion.storage import backups, exposure
from companion.storage import folder as layout
from companion.storage.database import Database
from companion.storage.failures import DamagedStore, explained
from companion.storage.folder import INCOMING, RULES, SPARE, STORE, replacing, sync, with_logs
from companion.storage.spare_copy import SpareCopy


@contextmanager
def building(folder: Path, why: str) -> Iterator[Path]:
    """Yield a path at which to build the new store. Once whole, it is sure to be put in place."""
    with replacing(folder / INCOMING) as partial:
        yield partial
        layout.new_aside(folder, why)


def finish(folder: Path) -> Path:
    """Put the store that was built in place, even after a power cut. Return where the old is."""
    asides = layout.numbered(folder / layout.SET_ASIDE)  # `building` made the newest
    aside = asides[0] if asides else layout.new_aside(folder, "replaced")
    for path in (folder / layout.RECORDS, *with_logs(folder / SPARE), *with_logs(folder / STORE)):
        if path.exists():
            path.rename(aside / path.name)
    sync(aside)
    sync(aside.parent)
    (folder / INCOMING).rename(folder / STORE)
    sync(folder)
    with suppress(StoreError), closing(SpareCopy(folder)) as spare:
        spare.update()  # on a disk too full for it, the touchscreen says so and tries again
    return aside


def restore(folder: Path, backup: Path) -> Path | None:
    """Replace the store with a backup, and return where anything that was replaced is kept.

    The caller holds the folder's lock.
    """
    backups.require_backup(backup)
    with explained(msg("Cannot restore into {path}", path=folder)):
        left_card = backups.is_off_the_card(backup, folder)
        made = datetime.fromtimestamp(backup.stat().st_mtime)
        if (folder / INCOMING).exists():
            finish(folder)
        if (folder / STORE).exists() and not layout.is_lost(folder):
            with suppress(DamagedStore), closing(Database(folder / STORE, patience=1)) as store:
                store.insist_alone()
        with building(folder, "replaced") as partial:
            rule_files = backups.unpack(backup, partial)
            exposure.forget_which_games(folder)
        aside = finish(folder)
        if (folder / layout.PICTURES).exists():  # other games may now take their numbers
            (folder / layout.PICTURES).rename(aside / layout.PICTURES)
        if left_card:
            with closing(Database(folder / STORE, read_only=True)) as store:
                exposure.note_backup(folder, store, made)
        _replace_rules(folder / RULES, aside, rule_files)
        if any(aside.iterdir()):
            return aside
        aside.rmdir()
    return None


def _replace_rules(rules: Path, aside: Path, files: dict[str, bytes]) -> None:
    """Write a backup's rule files, setting aside any that differ. Other rule files stay."""
    for name, content in files.items():
        path = rules / name
        rules.mkdir(exist_ok=True)
        if path.exists() and not (path.is_file() and path.read_bytes() == content):
            (aside / RULES).mkdir(exist_ok=True)
            path.rename(aside / RULES / name)
        with replacing(path) as partial:
            partial.write_bytes(content)
