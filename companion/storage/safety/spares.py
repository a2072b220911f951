"""Recent games as record files, which need no database to be read."""

import re
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion import record
from companion.errors import CompanionError, RecordError, StoreError
from companion.live.match import Draft, Match
from companion.storage import Store, survey
from companion.storage.database import Database
from companion.storage.failures import explained
from companion.storage.folder import RECORDS, backups, record_files, replacing

_HEADING = "# A spare copy of a saved game, at revision {}.\n"
_REVISION = re.compile(_HEADING.format("([0-9]{1,9})").strip().encode())


class Spare(Struct, frozen=True):
    """Of two copies of a game, the one with the higher revision is the later."""

    record: record.Record
    revision: int
    draft: Draft = ()  # not kept in the file

    @classmethod
    def of(cls, match: Match) -> "Spare":
        return cls(match.record, match.revision, match.draft)


def write(folder: Path, spare: Spare) -> None:
    with explained("No spare copy of the game was made"):
        (folder / RECORDS).mkdir(exist_ok=True)
        with replacing(folder / RECORDS / f"{spare.record.uid}.txt") as partial:
            text = _HEADING.format(spare.revision) + record.write(spare.record)
            partial.write_text(text, encoding="utf-8")


def read_all(folder: Path) -> list[Spare]:
    found = []
    for path in record_files(folder):
        with suppress(RecordError):
            found.append(Spare(record.read_file(path), _revision(path)))
    return [spare for spare in found if spare.revision and spare.record.uid]


def find(store: Store, game_id: int) -> record.Record | None:
    """A copy of the game that replays: its file, or else the one in the newest backup."""
    if not (uid := survey.uid_of(store.database, game_id)):
        return None
    for spare in read_all(store.folder):
        if spare.record.uid == uid:
            return spare.record
    for path in backups(store.folder):
        with suppress(CompanionError), Store(path.parent, file=path.name, read_only=True) as backup:
            if game := survey.held(backup.database, uid):
                return Match(backup, game.id).record
    return None


def revive(store: Store, game_id: int, spare: record.Record) -> int:
    """Add the spare as a new game. The one that no longer replays is kept, among the deleted."""
    with store.transaction():
        store.games.set_deleted(game_id, True)
        return store.games.add(replace(spare, uid=""))


def _revision(path: Path) -> int:
    """0 for a file that is not one of ours."""
    with suppress(OSError), path.open("rb") as file:
        if heading := _REVISION.match(file.readline(100)):
            return int(heading[1])
    return 0


def are_ahead(store: Store) -> bool:
    """Whether the store has lost writes, as it does without complaint if its log is damaged."""
    return any(
        _revision(path) > (game.revision if (game := survey.held(store.database, path.stem)) else 0)
        for path in record_files(store.folder)
    )


def fill_in(store: Store) -> list[RecordError]:
    """Copy the games in play that have no file, such as imports. Returns why some cannot be."""
    copied, faults = {path.stem for path in record_files(store.folder)}, []
    for game_id, uid in survey.games_in_play(store.database).items():
        if uid not in copied:
            try:
                write(store.folder, Spare.of(Match(store, game_id)))
            except RecordError as error:
                faults.append(RecordError(f"Game {game_id} is kept, but does not replay: {error}"))
    return faults


def prune(store: Store) -> None:
    """A game that is over keeps its file until even the oldest backup holds all of it."""
    for oldest in backups(store.folder)[-1:]:
        with suppress(StoreError, OSError), closing(Database(oldest, read_only=True)) as backup:
            for path in record_files(store.folder):
                game = survey.held(store.database, path.stem)
                if game and not game.in_play and game == survey.held(backup, path.stem):
                    path.unlink()
