"""What a phone can do to a saved player."""

from collections.abc import Sequence

from companion.messages import msg
from companion.remote import Clash
from companion.starting.form import in_field
from companion.starting.retiring import rename_or_merge
from companion.starting.switching import TableAction
from companion.storage.players import PlayerState, SavedPlayer


class PlayerAction(TableAction):
    """One request about a player, who is named by their uid. A repeat does nothing."""

    def set_state(self, uid: str, state: PlayerState) -> None:
        """Retire or remove a player, or bring them back."""
        if self._is_repeat:
            return
        with self._store.transaction():
            self._store.players.set_state(self._player(uid).id, state)
            self._note_done()

    def rename(self, uid: str, name: str, merging: Sequence[str]) -> None:
        """Rename a player in all their games, or merge them as `rename_or_merge` does."""
        if self._is_repeat:
            return
        with self._store.transaction(), in_field("name"):
            rename_or_merge(self._store.players, self._player(uid), name, merging)
            self._note_done()
        self._table.catch_up()

    def _player(self, uid: str) -> SavedPlayer:
        if not (player := self._store.players.with_uid(uid)):
            raise Clash(msg("That player is no longer saved"))
        return player
