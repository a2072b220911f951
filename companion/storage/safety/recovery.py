"""Rebuilding a damaged store from the newest sound backup and every later copy of a game."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion.engine.log import Entry
from companion.errors import RecordError, StoreError
from companion.live.match import Match
from companion.storage import Store, backups, survey
from companion.storage import folder as layout
from companion.storage.failures import DamagedStore, NewerStore, explained
from companion.storage.key_values import ON_THE_TABLE, RECOVERY_NEWS, KeyValues
from companion.storage.safety import spares
from companion.storage.safety.spares import Spare
from companion.storage.safety.swap import swapping
from companion.wording import counted

_MOST_SALVAGED = 200  # each is replayed, and players are waiting

_log = logging.getLogger(__name__)


def recover(folder: Path, on_table: Spare | None = None) -> None:
    """The caller holds the folder's lock, and has no store open."""
    with explained(f"Cannot replace {folder / layout.STORE}"):
        aside = layout.next_numbered(folder / layout.SET_ASIDE, "-damaged")
    with swapping(folder, aside) as staged:
        restored = any(_unpacked(backup, staged) for backup in layout.backups(folder))
        with Store(folder, file=staged.name) as store:
            copies = [*_salvage(folder, store), *spares.read_all(folder), *filter(None, [on_table])]
            with store.transaction():
                brought = [spare for spare in _latest(copies) if _bring_back(store, spare)]
                for spare in filter(None, [*brought, on_table]):
                    if game := survey.held(store.database, spare.record.uid):
                        store.games.keep_draft(game.id, spare.draft, 0)
                        store.preferences.put({ON_THE_TABLE: str(game.id)})
                news = _news(restored, len(brought), aside.relative_to(folder))
                store.preferences.put({RECOVERY_NEWS: news})
    _log.warning("%s", news)


def _unpacked(backup: Path, staged: Path) -> bool:
    try:
        backups.unpack(backup, staged)
    except (DamagedStore, NewerStore) as error:
        _log.warning("%s", error)
        staged.unlink(missing_ok=True)
        return False
    return True


def _salvage(folder: Path, store: Store) -> Iterator[Spare]:
    """Whatever can still be read and is later than the backup. Most damage is to a few pages."""
    with suppress(StoreError), Store(folder, read_only=True) as damaged:
        with suppress(StoreError):
            for name, values in survey.shelved(damaged.database).items():
                shelf = KeyValues(store.database, name)
                # Games are numbered afresh, so the damaged store's choice of game means nothing.
                shelf.put({**values, ON_THE_TABLE: None, **shelf.all()})
        games: dict[int, str] = {}
        with suppress(StoreError):
            games |= survey.games_in_play(damaged.database)
        with suppress(StoreError):
            games |= survey.recent_games(damaged.database, _MOST_SALVAGED)
        for game_id in sorted(games):
            # Garbled rows can be of any type, so they can fail in any way.
            with suppress(Exception):
                known = survey.held(store.database, games[game_id])
                if not known or known.revision < len(damaged.games.load(game_id).entries):
                    yield Spare.of(Match(damaged, game_id))


def _latest(copies: Iterable[Spare]) -> list[Spare]:
    """One copy of each game, in the order they were begun."""
    by_uid = {spare.record.uid: spare for spare in sorted(copies, key=lambda s: s.revision)}
    return sorted(by_uid.values(), key=lambda spare: spare.record.date)


def _bring_back(store: Store, spare: Spare) -> bool:
    timeline = spare.record.timeline
    known = survey.held(store.database, spare.record.uid)
    if known is None:
        store.games.add(spare.record)
        return True
    if known.revision >= spare.revision:
        return False
    try:
        older = Match(store, known.id).timeline
    except RecordError:
        store.games.add(replace(spare.record, uid=""))
        return True
    shared = older.shared_with(timeline.lines)
    entries = [Entry("do", shared, label="Recovery")] * (shared < len(older.steps))
    for seq, entry in enumerate([*entries, Entry("load", shared, timeline.lines[shared:])]):
        store.games.append(known.id, known.revision + seq, entry)
    for seat, name in enumerate(timeline.setup.players):
        store.players.seat(name, known.id, seat)
    store.games.summarise(known.id, timeline, spare.record.abandoned)
    return True


def _news(restored: bool, brought: int, aside: Path) -> str:
    parts = ["The file of saved games was damaged."]
    parts += ["The newest backup has been restored." if restored else "There was no sound backup."]
    if brought:
        parts += [f"{counted(brought, 'recent game')} came back from spare copies."]
        parts += ["Check the last few moves against the table."]
    return " ".join([*parts, f"The damaged file is kept in the data folder, in {aside}."])
