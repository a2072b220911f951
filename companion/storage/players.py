"""The people who play. A name, whatever its letter case, is one player."""

import os
from collections.abc import Sequence
from itertools import count as count_from
from typing import Literal

from msgspec import Struct

from companion.engine.tags import badge_of
from companion.errors import SetupError, StoreError
from companion.messages import all_of, msg
from companion.names import (
    checked_name,
    dotless_key,
    is_placeholder,
    level_in,
    name_key,
    numbered,
    same_name,
    unaccented,
)
from companion.notation.header import level_in_header
from companion.storage.database import Database
from companion.storage.key_values import KeyValues
from companion.storage.results import COMPUTER_KEY, SAVED, recount

# A guest has a row for one seat of one game, under a key that no name can have.
_GUEST = "\t"
_IMPORTED = "imported players"  # their uids here, by their ids where they came from
UNSEATED = "unseated players"  # the uids of those whom Undo may seat again, by their former uids
_FORGET_IF_UNSEATED = """DELETE FROM players WHERE id = ?1
                         AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = ?1)"""

# A retired player is not offered, but is listed and found by typing. A removed one is nowhere.
PlayerState = Literal["active", "retired", "removed"]
PLAYER_STATES: tuple[PlayerState, ...] = ("active", "retired", "removed")
_STATES = "player states"  # by uid, for those who are not active
_PUT_AWAY = "badges of removed players"  # their owners' uids, by tag
_HAS_GAMES = """EXISTS (SELECT 1 FROM seats CROSS JOIN games ON games.id = game_id
                WHERE player_id = players.id AND NOT deleted)"""
# A removed player keeps their row, since deleted games still have their seats. They are back as
# soon as they have a game again, whether it is new, restored or imported.
_STATE = f"""coalesce((SELECT iif(value = 'removed' AND {_HAS_GAMES}, NULL, value) FROM shelves
             WHERE shelf = '{_STATES}' AND key = players.uid), 'active')"""
_LISTED = f"{SAVED} AND {_STATE} != 'removed'"
_OFFERED = f"{SAVED} AND {_STATE} = 'active'"


def new_uid() -> str:
    return os.urandom(8).hex()


class SavedPlayer(Struct, frozen=True):
    id: int
    name: str
    uid: str
    state: PlayerState


class Players:
    """The saved players, and the seats that they have taken."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def seat(self, name: str, game_id: int, seat: int) -> str:
        """Put a player in a game's seat, and return their name as it was first spelt."""
        with self._database.transaction() as connection:
            sql = "SELECT player_id FROM seats WHERE game_id = ? AND seat = ?"
            before = connection.execute(sql, (game_id, seat)).fetchall()
            name = self._apart_from_namesakes(name, game_id, seat)
            key = self._key_for(name, game_id, seat)
            player_id, first_spelt = connection.execute(
                f"""INSERT INTO players (uid, name, name_key, last_game) VALUES (?, ?, ?, ?)
                   ON CONFLICT (name_key) DO UPDATE
                   SET last_game = max(last_game, excluded.last_game),
                   name = iif({_STATE} = 'removed', excluded.name, name) RETURNING id, name""",
                (new_uid(), name, key, game_id),
            ).fetchall()[0]
            if before != [(player_id,)]:  # else the players are respelling it on purpose
                name = first_spelt
            connection.execute(
                """INSERT INTO seats (game_id, seat, player_id, name) VALUES (?, ?, ?, ?)
                   ON CONFLICT (game_id, seat)
                   DO UPDATE SET player_id = excluded.player_id, name = excluded.name""",
                (game_id, seat, player_id, name),
            )
            if before:
                recount(connection, [game_id])
                connection.execute(_FORGET_IF_UNSEATED, before[0])
        return name

    def forget_if_unseated(self, player_id: int) -> None:
        with self._database.transaction() as connection:
            connection.execute(_FORGET_IF_UNSEATED, (player_id,))

    def _apart_from_namesakes(self, name: str, game_id: int, seat: int) -> str:
        """Return the name, numbered as in "Alex (2)" if another seat of the game has it."""
        if is_placeholder(name):
            return name
        sql = "SELECT name FROM seats WHERE game_id = ? AND seat != ?"
        taken = {name_key(other) for (other,) in self._database.rows(sql, (game_id, seat))}
        choices = (numbered(name, number) for number in range(1, len(taken) + 2))
        return next(choice for choice in choices if name_key(choice) not in taken)

    def _key_for(self, name: str, game_id: int, seat: int) -> str:
        """Return the key of the player who is to take a seat. A guest gets a new one each time."""
        found = self._database.rows("SELECT setup FROM games WHERE id = ?", (game_id,))
        header = str(found[0][0]) if found else ""  # recovery may have a seat without its game
        if level := level_in_header(header, seat) or level_in(name):
            return COMPUTER_KEY.format(level=level, uid=new_uid())
        if is_placeholder(name):
            return _GUEST + new_uid()
        known = self.called(name)
        if known and name_key(known.name) != name_key(name):
            sql = "SELECT 1 FROM seats WHERE game_id = ? AND seat != ? AND player_id = ?"
            if self._database.rows(sql, (game_id, seat, known.id)):
                known = None  # two at one table are two people
        return name_key(known.name if known else name)

    def _select(self, clauses: str, values: Sequence[object] = ()) -> list[SavedPlayer]:
        sql = f"SELECT id, name, uid, {_STATE} AS state FROM players {clauses}"
        return [SavedPlayer(*row) for row in self._database.rows(sql, values)]

    def recent(self, count: int) -> list[str]:
        """Return the names of the `count` active players who played last."""
        return [player.name for player in self.page(0, count, retired=False)]

    def last_group(self) -> list[str]:
        """Return the active players of the latest game that had any, by seat."""
        sql = f"""SELECT players.name FROM seats JOIN players ON players.id = player_id
                  WHERE game_id = (SELECT max(last_game) FROM players WHERE {_OFFERED})
                  AND {_OFFERED} ORDER BY seat"""
        return [name for (name,) in self._database.rows(sql)]

    def page(self, start: int, count: int, retired: bool = True) -> list[SavedPlayer]:
        """Return `count` players from `start` on: the latest to play first, the retired last."""
        order = "state = 'retired', last_game DESC, id"
        chosen = _LISTED if retired else _OFFERED
        return self._select(f"WHERE {chosen} ORDER BY {order} LIMIT ? OFFSET ?", (count, start))

    def all(self) -> list[SavedPlayer]:
        """Return every player who is not removed, in the order of `page`."""
        return self.page(0, self.count())

    def count(self, retired: bool = True) -> int:
        sql = f"SELECT count(*) FROM players WHERE {_LISTED if retired else _OFFERED}"
        return int(self._database.rows(sql)[0][0])

    def found(self, typed: str) -> list[SavedPlayer]:
        """Return the players whose names hold every typed word, whatever the case and accents.

        The whole name comes first, then names that begin so, then those with a word that does.
        """
        sought = unaccented(typed)
        words = sought.split()
        if not words:
            return []
        plain = {player: unaccented(player.name) for player in self.all()}

        def distance(player: SavedPlayer) -> tuple[bool, ...]:
            name = plain[player]
            return name != sought, not name.startswith(sought), f" {words[0]}" not in f" {name}"

        matching = (player for player, name in plain.items() if all(w in name for w in words))
        return sorted((each for each in matching if not is_placeholder(each.name)), key=distance)

    def with_id(self, player_id: int | None) -> SavedPlayer | None:
        return next(iter(self._select("WHERE id = ?", (player_id,))), None)

    def with_uid(self, uid: str) -> SavedPlayer | None:
        return next(iter(self._select(f"WHERE uid = ? AND {SAVED}", (uid,))), None)

    def has_games(self, player_id: int, besides: int | None = None) -> bool:
        """Return whether a player has a seat in any game that is not deleted, `besides` one."""
        sql = """SELECT 1 FROM seats CROSS JOIN games ON games.id = game_id
                 WHERE player_id = ? AND game_id IS NOT ? AND NOT deleted LIMIT 1"""
        return bool(self._database.rows(sql, (player_id, besides)))

    def set_state(self, player_id: int, state: PlayerState) -> None:
        """Retire a player, remove one who has no games, or bring either back.

        A removed player's badges are put away, and come back with them unless they are used again.
        """
        tags, put_away = KeyValues(self._database, "tags"), KeyValues(self._database, _PUT_AWAY)
        with self._database.transaction():
            name, uid = self.name(player_id), self._uid(player_id)
            if state != "removed":
                theirs = [tag for tag, owner in put_away.all().items() if owner == uid]
                tags.put({tag: badge_of(name) for tag in theirs if not tags.get(tag)})
                put_away.put(dict.fromkeys(theirs))
            elif self.has_games(player_id):
                raise SetupError(msg("{name} has games, so can only be retired", name=name))
            else:
                theirs = self.badges(name)
                put_away.put(dict.fromkeys(theirs, uid))
                tags.put(dict.fromkeys(theirs))
            KeyValues(self._database, _STATES).put({uid: None if state == "active" else state})

    def name(self, player_id: int) -> str:
        player = self.with_id(player_id)
        if not player:
            raise StoreError(msg("That player is no longer saved"))
        return player.name

    def names(self, player_ids: Sequence[int]) -> dict[int, str]:
        sql = "SELECT id, name FROM players WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._database.rows(sql, (str(list(player_ids)),)))

    def imported(self) -> dict[str, str]:
        """Return the present names of players who came from another app, by their ids there."""
        names = dict(self._database.rows(f"SELECT uid, name FROM players WHERE {SAVED}"))
        noted = KeyValues(self._database, _IMPORTED).all()
        return {theirs: names[uid] for theirs, uid in noted.items() if uid in names}

    def note_imported(self, their_id: str, name: str) -> None:
        """Remember which player here has this id in another app."""
        if player := self.called(name):
            KeyValues(self._database, _IMPORTED).put({their_id: player.uid})

    def _uid(self, player_id: int) -> str:
        return str(self._database.rows("SELECT uid FROM players WHERE id = ?", (player_id,))[0][0])

    def called(self, name: str) -> SavedPlayer | None:
        """Return the player with this name, in any letter case, unless they are removed."""
        player = self._holder_of(name)
        return player if player and player.state != "removed" else None

    def _holder_of(self, name: str) -> SavedPlayer | None:
        """Return the player with this name, even if they are removed."""
        found = self._select("WHERE name_key = ?", (name_key(name),))
        return found[0] if found else self._called_in_turkish(name)

    def spellings(self, name: str) -> list[str]:
        """Return each way in which a player's name is written in their games."""
        player = self._holder_of(name)
        sql = "SELECT DISTINCT name FROM seats WHERE player_id = ?"
        return [name for (name,) in self._database.rows(sql, (player and player.id,))]

    def _called_in_turkish(self, name: str) -> SavedPlayer | None:
        """Find a player by Turkish letter case, in which I goes with ı and İ with i."""
        plain = dotless_key(name)
        stem, dotted, _ = plain.partition("i")
        if not dotted:
            return None
        # The two ranges are the keys that go on from the stem with a dotted or a dotless i.
        found = self._select(
            """WHERE (name_key BETWEEN ? AND ? OR name_key BETWEEN ? AND ?)
               AND replace(replace(name_key, 'i' || char(775), 'i'), 'ı', 'i') = ?
               ORDER BY id""",
            (*(stem + bound for bound in "ijıĲ"), plain),
        )
        return next((player for player in found if same_name(player.name, name)), None)

    def rename(self, player_id: int, name: str) -> None:
        """Rename a player in every game that they played, and on their badges."""
        name = checked_name(name)
        with self._database.transaction() as connection:
            holder = self._holder_of(name)
            if holder and holder.id != player_id and holder.state == "removed":
                aside = (numbered(holder.name, number) for number in count_from(2))
                self.rename(holder.id, next(each for each in aside if not self._holder_of(each)))
            elif holder and holder.id != player_id:
                raise SetupError(
                    msg("There is already a player called {name}: use Merge", name=holder.name)
                )
            self._transfer_badges(self.name(player_id), name)
            sql = "UPDATE players SET name = ?, name_key = ? WHERE id = ?"
            connection.execute(sql, (name, name_key(name), player_id))
            connection.execute("UPDATE seats SET name = ? WHERE player_id = ?", (name, player_id))

    def check_merge(self, player_id: int, into: int) -> None:
        """Raise `SetupError` unless these are two players who never played in the same game."""
        if player_id == into:
            raise SetupError(msg("Choose two different players to merge"))
        together = self._database.rows(
            """SELECT game_id, deleted FROM seats own JOIN seats other USING (game_id)
               JOIN games ON id = game_id WHERE own.player_id = ? AND other.player_id = ?
               ORDER BY game_id DESC LIMIT 1""",
            (player_id, into),
        )
        if together:
            number, deleted = together[0]
            names = all_of(map(self.name, (player_id, into)))
            if deleted:
                reason = msg(
                    "{names} both played in deleted game {number}, so they cannot be merged",
                    names=names,
                    number=number,
                )
            else:
                reason = msg(
                    "{names} both played in game {number}, so they cannot be merged",
                    names=names,
                    number=number,
                )
            raise SetupError(reason)

    def merge(self, player_id: int, into: int) -> None:
        """Give one player's games to another, and forget the first."""
        with self._database.transaction() as connection:
            self.check_merge(player_id, into)
            self._transfer_badges(self.name(player_id), self.name(into))
            sql = "UPDATE shelves SET value = ? WHERE shelf = ? AND value = ?"
            for shelf in (_IMPORTED, UNSEATED):
                connection.execute(sql, (self._uid(into), shelf, self._uid(player_id)))
            moved = connection.execute(
                "UPDATE seats SET player_id = ?, name = ? WHERE player_id = ? RETURNING game_id",
                (into, self.name(into), player_id),
            ).fetchall()
            games = [game_id for (game_id,) in moved]
            recount(connection, games)
            sql = "UPDATE players SET last_game = max(last_game, ?) WHERE id = ?"
            connection.execute(sql, (max(games, default=0), into))
            connection.execute(_FORGET_IF_UNSEATED, (player_id,))

    def badges(self, name: str) -> list[str]:
        """Return the tags that are this player's badges."""
        tags, theirs = KeyValues(self._database, "tags"), name_key(badge_of(name))
        return [tag for tag, words in tags.all().items() if name_key(words) == theirs]

    def _transfer_badges(self, old: str, new: str) -> None:
        KeyValues(self._database, "tags").put(dict.fromkeys(self.badges(old), badge_of(new)))
