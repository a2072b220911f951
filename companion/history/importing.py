"""Adding a record to the saved games, so that no game is there twice and none is overwritten."""

from hashlib import sha256
from itertools import islice, product
from typing import Literal

from msgspec.structs import replace

from companion import record
from companion.engine import log
from companion.engine.game import Setup
from companion.errors import ChangedElsewhere, RecordError
from companion.live import labels
from companion.live.match import Match
from companion.storage import Store
from companion.storage.games import SavedGame

Outcome = Literal["added", "continued", "restored", "same", "older"]

_MOST_SPELLINGS = 64


def add(store: Store, new: record.Record) -> tuple[int, Outcome]:
    """The store is locked only to write. If the game changes meanwhile, it is compared again."""
    try:
        return _add(store, new)
    except ChangedElsewhere:
        return _add(store, new)


def _add(store: Store, new: record.Record) -> tuple[int, Outcome]:
    uids = [new.uid] if new.uid else _ids_by_text(store, new)
    game_id = next(filter(None, map(store.games.with_uid, uids)), None)
    if game_id is None:
        return store.games.add(replace(new, uid=uids[0])), "added"
    outcome = _reconcile(store, store.games.load(game_id), new)
    if store.history.summary(game_id).deleted:
        store.games.set_deleted(game_id, False)
        outcome = "restored"
    return game_id, outcome


def _ids_by_text(store: Store, new: record.Record) -> list[str]:
    """A record with no `id` is known by its tidied text: as typed, or in other letter cases."""
    timeline, setup = new.timeline, new.timeline.setup
    spellings = (dict.fromkeys([name, *store.players.spellings(name)]) for name in setup.players)
    moves = record.write_lines(timeline.lines)
    ids = []
    for players in islice(product(*spellings), _MOST_SPELLINGS):
        opening = replace(timeline, setup=replace(setup, players=players), steps=())
        text = record.write(replace(new, timeline=opening)) + (moves and f"\n{moves}\n")
        ids.append(sha256(text.encode()).hexdigest()[:16])
    return ids


def _reconcile(store: Store, saved: SavedGame, new: record.Record) -> Outcome:
    lines = new.timeline.lines
    theirs = [line.move for line in lines]
    if _unnamed(new.timeline.setup) == _unnamed(saved.setup):
        if log.once_began_with(saved.entries, theirs):
            ours = [line.move for line in log.Log().plus(saved.entries).lines]
            return "same" if ours == theirs else "older"
        match = Match(store, saved.id)
        ours = [line.move for line in match.timeline.lines]
        if theirs[: len(ours)] == ours:
            longer = match.timeline.plus(lines[len(ours) :])
            with match.one_write():
                match.amend(longer, labels.stored("import"))
                match.abandon(new.abandoned)
            return "continued"
    raise RecordError(
        f"Saved game {saved.id} has the same id but went differently. "
        "Remove the 'id' line to add this as another game"
    )


def _unnamed(setup: Setup) -> Setup:
    """Players may have been renamed since the record was written."""
    return replace(setup, players=("",) * len(setup.players))
