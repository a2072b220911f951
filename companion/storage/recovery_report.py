"""What a recovery found. It is kept in the store until the players have been told."""

import msgspec
from msgspec import Struct

from companion.messages import Phrase, joined, msg, msg_n
from companion.storage.store import Store

_KEY = "recovery news"


class RecoveryReport(Struct, frozen=True):
    """What a store was rebuilt from, how many games came back, and where the damaged one is."""

    source: str  # "spare", "backup", or empty if no copy was sound
    games: int
    incomplete: int
    lost: int
    aside: str

    @property
    def message(self) -> Phrase:
        sources = {
            "spare": msg("It was rebuilt from its spare copy."),
            "backup": msg(
                "The newest backup has been restored, with all that could be read since."
            ),
            "": msg("There was no sound backup."),
        }
        incomplete = msg_n(
            "{n} of them may lack moves.", "{n} of them may lack moves.", self.incomplete
        )
        lost = msg_n("{n} game could not be read.", "{n} games could not be read.", self.lost)
        return joined(
            " ",
            msg("The file of saved games was damaged."),
            sources[self.source],
            msg_n("{n} game is back.", "{n} games are back.", self.games),
            incomplete if self.incomplete else "",
            lost if self.lost else "",
            msg("Check the last few moves against the table."),
            msg("The damaged file is kept in the data folder, in {path}.", path=self.aside),
        )

    def save(self, store: Store) -> None:
        store.preferences.put({_KEY: msgspec.json.encode(self).decode()})


def untold(store: Store) -> Phrase:
    """Return the message about a recovery that the players have not yet seen, or ""."""
    text = store.preferences.get(_KEY)
    try:
        return text and msgspec.json.decode(text, type=RecoveryReport).message
    except msgspec.DecodeError:
        return text  # version 1.0 kept the sentences themselves


def mark_told(store: Store) -> None:
    store.preferences.put({_KEY: None})
