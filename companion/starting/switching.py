"""Starting, leaving and switching games from afar, where pages go stale and answers get lost.

Each action names the game that it was meant for, and has an id so that a repeat does nothing.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from companion.errors import CompanionError
from companion.live.match import Match
from companion.live.tabletop import Tabletop
from companion.messages import Phrase, all_of, msg
from companion.remote import Clash
from companion.starting import form
from companion.storage.history import Summary
from companion.storage.key_values import KeyValues

_IDS_KEPT = 50  # a phone gives up long before the table has changed games this often


class TableTaken(CompanionError):
    """An unfinished game is on the table, and whoever asked has not agreed to leave it."""

    def __init__(self, match: Match) -> None:
        super().__init__(on_the_table(match))
        self.uid = match.uid


def on_the_table(match: Match) -> Phrase:
    """Say which game is being played, and by whom."""
    timeline = match.timeline
    players = all_of(timeline.setup.players)
    return msg("{game} is on the table, with {players}", game=timeline.title, players=players)


def unfinished(match: Match | None) -> Match | None:
    """Return the match if it is still being played."""
    return match if match and not match.timeline.standing.finished else None


class TableAction:
    """One request to change the table, for the main thread. Games are named by their uids.

    Its id is saved in the same write as its change, so a repeat is known after a kill.
    """

    def __init__(self, table: Tabletop, action_id: str) -> None:
        table.catch_up()
        self._table, self._store, self._id = table, table.store, action_id
        self._kept = KeyValues(self._store.database, "table actions")
        self._done = msgspec.json.decode(self._kept.get("done", "[]"), type=list[str])

    def begin(
        self, wanted: form.NewGameForm, leaving: str, folders: Sequence[Path], language: str
    ) -> None:
        """Start a form's game. The game `leaving`, and no other, may be left for later."""
        if self._is_repeat:
            return
        seating = form.filled(self._store, wanted, folders, language)
        self._require_room(leaving)
        setup = seating.dealt()

        def also() -> None:
            seating.remember(seating.rules)
            self._note_done()

        self._table.begin(setup, form.first_moves(setup, wanted), also)

    def resume(self, game_id: int, leaving: str) -> None:
        """Put a game that was left for later back on the table."""
        match = self._table.match
        if self._is_repeat or (match and match.id == game_id):
            return
        if all(game.id != game_id for game in self._store.history.unfinished()):
            raise Clash(msg("That game can no longer be resumed"))
        self._require_room(leaving)
        self._table.resume(game_id, self._note_done)

    def take_up(self, uid: str, leaving: str) -> None:
        """Put any saved game on the table, to be played on or corrected."""
        match = self._table.match
        if self._is_repeat or (match and match.uid == uid):
            return
        game_id = self._number_of(uid)
        self._require_room(leaving)
        self._table.resume(game_id, self._note_done)

    def set_deleted(self, uid: str, deleted: bool) -> int:
        """Delete or restore a game that is not on the table, and return its number."""
        game_id, match = self._number_of(uid), self._table.match
        if not self._is_repeat:
            if deleted and match and match.id == game_id:
                raise Clash(on_the_table(match))
            saved = self._table.open(game_id)
            with saved.one_write():
                saved.set_deleted(deleted)
                self._note_done()
        return game_id

    def rematch(self, uid: str) -> None:
        """Play a finished game again. If someone else was quicker, their game is the rematch."""
        if self._is_repeat or self._rematch_has_begun(uid):
            return
        match = self._on_table(uid)
        if unfinished(match):
            raise Clash(msg("The game has moved on. Look again"))
        self._table.rematch(match.timeline, self._note_done)

    def leave(self, uid: str) -> None:
        """Take a game off the table, to be resumed later."""
        saved = self._saved(uid)
        waiting = saved and saved.status == "playing" and not saved.deleted
        if self._is_repeat or (waiting and not self._table.match):
            return
        self._on_table(uid)
        self._table.leave(self._note_done)

    def abandon(self, uid: str, tell: Callable[[int, bool], None]) -> None:
        """Abandon a game in play. Then `tell` its number, and whether it stays in the history."""
        saved = self._saved(uid)
        if self._is_repeat or (saved and saved.details.abandoned):
            return
        match = self._on_table(uid)
        if not unfinished(match):
            raise Clash(msg("The game is over"))
        tell(match.id, self._table.abandon(self._note_done))

    def take_back(self, uid: str, leaving: str) -> None:
        """Undo the abandoning of a game, which puts it back on the table."""
        if self._is_repeat:
            return
        if not (saved := self._saved(uid)):
            raise Clash(msg("That game can no longer be resumed"))
        if saved.details.abandoned:
            self._require_room(leaving)
            self._table.resume(saved.id, self._note_done)
        else:  # someone else was quicker
            self.resume(saved.id, leaving)

    @property
    def _is_repeat(self) -> bool:
        return self._id in self._done

    def _note_done(self) -> None:
        if self._id:
            done = [*self._done, self._id][-_IDS_KEPT:]
            self._kept.put({"done": msgspec.json.encode(done).decode()})

    def _require_room(self, leaving: str) -> None:
        if (match := unfinished(self._table.match)) and match.uid != leaving:
            raise TableTaken(match)

    def _on_table(self, uid: str) -> Match:
        """Return the game on the table, or raise `Clash` if it is not the one that was meant."""
        if not (match := self._table.match) or match.uid != uid:
            raise Clash(msg("That game is no longer on the table"))
        return match

    def _number_of(self, uid: str) -> int:
        if not (game_id := self._store.games.with_uid(uid)):
            raise Clash(msg("That game is no longer saved"))
        return game_id

    def _saved(self, uid: str) -> Summary | None:
        game_id = self._store.games.with_uid(uid)
        return self._store.history.summary(game_id) if game_id else None

    def _rematch_has_begun(self, uid: str) -> bool:
        """Return whether a later game with the same set-up is being played."""
        match, played = unfinished(self._table.match), self._store.games.with_uid(uid)
        if not (match and played and played < match.id):
            return False
        earlier = self._store.games.load(played).setup
        return earlier.with_seeds(lambda: 0) == match.timeline.setup.with_seeds(lambda: 0)
