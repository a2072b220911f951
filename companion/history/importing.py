"""Adding a record to the saved games, so that no game is there twice and none is overwritten."""

from hashlib import sha256
from typing import Literal

from msgspec.structs import replace

from companion import record
from companion.engine.game import Setup
from companion.engine.log import Log
from companion.engine.moves import Move
from companion.engine.timeline import Line
from companion.errors import RecordError
from companion.live import labels
from companion.live.match import Match
from companion.storage import Store
from companion.storage.games import SavedGame

Outcome = Literal["added", "continued", "restored", "same", "older"]


def add(store: Store, new: record.Record) -> tuple[int, Outcome]:
    """A record with no `id` is known by its tidied text, however the file was typed or saved."""
    uid = new.uid or sha256(record.write(new).encode()).hexdigest()[:16]
    with store.transaction():
        game_id = store.games.with_uid(uid)
        if game_id is None:
            return store.games.add(replace(new, uid=uid)), "added"
        outcome = _reconcile(store, store.games.load(game_id), new)
        if store.history.summary(game_id).deleted:
            store.games.set_deleted(game_id, False)
            outcome = "restored"
    return game_id, outcome


def _reconcile(store: Store, saved: SavedGame, new: record.Record) -> Outcome:
    theirs, setup = _moves(new.timeline.lines), new.timeline.setup
    if _unnamed(setup) == _unnamed(saved.setup):
        log, held_once = Log(), False
        for entry in saved.entries:
            log = log.plus([entry])
            held_once = held_once or _moves(log.lines[: len(theirs)]) == theirs
        ours = _moves(log.lines)
        if held_once:
            return "same" if ours == theirs else "older"
        if theirs[: len(ours)] == ours:
            match = Match(store, saved.id)
            match.amend(
                match.timeline.plus(new.timeline.lines[len(ours) :]), labels.stored("import")
            )
            match.abandon(new.abandoned)
            return "continued"
    raise RecordError(
        f"Saved game {saved.id} has the same id but went differently. "
        "Remove the 'id' line to add this as another game"
    )


def _unnamed(setup: Setup) -> Setup:
    """Players may have been renamed since the record was written."""
    return replace(setup, players=("",) * len(setup.players))


def _moves(lines: tuple[Line, ...]) -> list[Move]:
    return [line.move for line in lines]
