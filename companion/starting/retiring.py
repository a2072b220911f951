"""Renaming, merging, retiring and removing players, and the words for those."""

from collections.abc import Sequence

from companion.errors import CompanionError
from companion.messages import Phrase, all_of, msg
from companion.names import checked_name
from companion.storage.players import Players, SavedPlayer


def news_of(player: SavedPlayer) -> Phrase:
    """Say what has just become of a player."""
    if player.state == "removed":
        return msg("{name} is removed", name=player.name)
    if player.state == "retired":
        return msg("{name} is retired. To seat them, type the name", name=player.name)
    return msg("{name} is offered for games again", name=player.name)


def warning_of_merge(*names: Phrase) -> Phrase:
    """Say what merging these players would do."""
    return msg(
        "The games of {names} will count as one player's. This cannot be undone.",
        names=all_of(names),
    )


class WouldMerge(CompanionError):
    """A new name is another player's. They are merged once that player's `uid` is agreed to."""

    def __init__(self, player: SavedPlayer, into: SavedPlayer) -> None:
        super().__init__(warning_of_merge(player.name, into.name))
        self.uid = into.uid


def rename_or_merge(
    players: Players, player: SavedPlayer, name: str, merging: Sequence[str]
) -> int:
    """Rename a player everywhere, and return the id that they then have.

    If the name is taken, merge them into its holder, whose uid must be in `merging`.
    """
    holder = players.called(checked_name(name))
    if not holder or holder.id == player.id:
        players.rename(player.id, name)
        return player.id
    players.check_merge(player.id, holder.id)
    if holder.uid not in merging:
        raise WouldMerge(player, holder)
    players.merge(player.id, into=holder.id)
    return holder.id
