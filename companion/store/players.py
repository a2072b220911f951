"""The people who play. A name, whatever its letter case, is one player."""

import os

from companion.names import name_key
from companion.store.database import Database


def new_uid() -> str:
    return os.urandom(8).hex()


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def seat(self, name: str, game_id: int, seat: int) -> None:
        """Put a player in a game's seat, meeting them first if they are new."""
        with self._database.transaction() as connection:
            (player_id,) = connection.execute(
                """INSERT INTO players (uid, name, name_key, last_game) VALUES (?, ?, ?, ?)
                   ON CONFLICT (name_key) DO UPDATE
                   SET last_game = max(last_game, excluded.last_game) RETURNING id""",
                (new_uid(), name, name_key(name), game_id),
            ).fetchall()[0]
            connection.execute(
                """INSERT INTO seats (game_id, seat, player_id, name) VALUES (?, ?, ?, ?)
                   ON CONFLICT (game_id, seat)
                   DO UPDATE SET player_id = excluded.player_id, name = excluded.name""",
                (game_id, seat, player_id, name),
            )

    def recent(self, count: int) -> list[str]:
        sql = "SELECT name FROM players ORDER BY last_game DESC, id LIMIT ?"
        return [name for (name,) in self._database.rows(sql, (count,))]
