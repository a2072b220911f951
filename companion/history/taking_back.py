"""Taking back the last import, so that it can be tried again.

Whatever people have changed since stays, and is named. Each function opens the store itself, so
that it can run in a `Job`.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from companion import progress
from companion.errors import PartlySaved, SetupError, StoreError
from companion.formats import day, day_and_time
from companion.history import pictures, running_count
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage import Store, imports
from companion.storage.imports import Import, Journal, Touched
from companion.storage.players import SavedPlayer

AFTERWARDS = msg("You can import the files again afterwards. Rule files stay.")
_GAMES_AT_A_TIME = 20
_MOST_NAMED = 100


class TakingBack(Struct, frozen=True):
    """What taking an import back would do, or has done."""

    of: Import
    erased: int
    put_back: int
    kept: int
    players_gone: int
    players_kept: int
    notes: tuple[tuple[Phrase, Phrase], ...]  # a game or a player that stays, and why

    @property
    def name(self) -> Phrase:
        """Which files were imported, and when."""
        more = self.of.files - 1
        others = msg_n("and {n} more file", "and {n} more files", more) if more else ""
        return joined(" · ", joined(" ", self.of.first_file, others), day_and_time(self.of.date))

    def counts(self, done: bool) -> list[Phrase]:
        """Word each count that is not 0, as still to be done or as `done`."""
        erased, put_back, kept = self.erased, self.put_back, self.kept
        gone, staying = self.players_gone, self.players_kept
        if done:
            changes = (
                (erased, msg("Games removed: {n}", n=erased)),
                (put_back, msg("Games put back as they were: {n}", n=put_back)),
                (gone, msg("Players removed: {n}", n=gone)),
            )
        else:
            changes = (
                (erased, msg("Games to remove: {n}", n=erased)),
                (put_back, msg("Games to put back as they were: {n}", n=put_back)),
                (gone, msg("Players to remove: {n}", n=gone)),
            )
        counts = (
            *changes,
            (kept, msg("Games that stay, as they were changed since: {n}", n=kept)),
            (staying, msg("Players who stay: {n}", n=staying)),
        )
        return [words for count, words in counts if count]


def plan(folder: Path) -> TakingBack:
    """Say what taking back the last import would do, or raise `SetupError` if there is none."""
    with Store(folder, read_only=True) as store:
        last = _last(store)
        journal = Journal(store, last.uid)
        games = journal.games()
        free = [game for game in games if not game.stays]
        players = journal.players([game.id for game in free if game.added])
        return _described(store, last, free, [game for game in games if game.stays], players)


def take_back(folder: Path, uid: str, advance: Callable[[float], None]) -> TakingBack:
    """Take back the import with this uid, which must still be the last, and say what was done.

    It goes in short writes, and `advance` hears what share is done. If it is cut short, the rest
    is still the last import.
    """
    with Store(folder) as store:
        last = _last(store)
        if last.uid != uid:
            raise SetupError(msg("There has been another import since. Nothing has changed"))
        journal = Journal(store, uid)
        uids = [game.uid for game in reversed(journal.games())]

        def take_some(start: int) -> list[Touched]:
            progress.made()
            advance(start / len(uids))
            return journal.take_back(uids[start : start + _GAMES_AT_A_TIME])

        try:
            batches = store.in_batches(range(0, len(uids), _GAMES_AT_A_TIME), take_some)
        except PartlySaved as error:
            raise _only_some(error.cause) from error
        done = [game for batch in batches for game in batch]
        for erased in (game for game in done if game.added):
            with suppress(OSError):
                pictures.path_of(folder, erased.id).unlink()
        try:
            kept, players = journal.games(), journal.close()
        except StoreError as error:
            if done:
                raise _only_some(error.message) from error
            raise
        running_count.catch_up(store)
        return _described(store, last, done, kept, players)


def _only_some(cause: Phrase) -> SetupError:
    return SetupError(msg("Only some of it was taken back. Try again. {cause}", cause=cause))


def _last(store: Store) -> Import:
    if last := imports.last(store):
        return last
    raise SetupError(msg("There is no import to take back"))


def _described(
    store: Store,
    last: Import,
    free: Sequence[Touched],
    kept: Sequence[Touched],
    players: Mapping[SavedPlayer, bool],
) -> TakingBack:
    staying = [each.name for each, stays in players.items() if stays and each.state != "removed"]
    changed = msg("It stays, since it was changed or put on the table after the import")
    in_use = msg("Stays, having another game or a badge, or having been renamed or retired")
    notes: list[tuple[Phrase, Phrase]] = [
        (msg("Game {number}", number=game.id), joined("\n", game.name, day(game.date), changed))
        for game in (store.history.summary(each.id) for each in kept[:_MOST_NAMED])
    ]
    notes += [(name, in_use) for name in staying[:_MOST_NAMED]]
    erased = sum(game.added for game in free)
    gone = sum(not stays for stays in players.values())
    return TakingBack(last, erased, len(free) - erased, len(kept), gone, len(staying), tuple(notes))
