"""A game's place in history is its `listed` date, and then its number.

That is its own date, unless the device's clock dated it before a game that was already saved. Such
a clock is wrong, so the game is listed with the latest one until its date is corrected.
"""

from sqlite3 import Connection

from companion.storage.results import drop_checkpoints, recount


def on_top(connection: Connection, date: str, before_game: int = 2**63 - 1) -> str:
    sql = "SELECT listed FROM games WHERE deleted = 0 AND +id < ? ORDER BY listed DESC LIMIT 1"
    return max([date, *(listed for (listed,) in connection.execute(sql, (before_game,)))])


def set_date(connection: Connection, game_id: int, date: str) -> None:
    """Games that were only lifted to stay above this one come down with it."""
    lifted = connection.execute(
        """SELECT later.id, later.date FROM games own JOIN games later USING (listed)
           WHERE own.id = ? AND own.date = listed AND later.deleted IN (0, 1)
           AND later.id > own.id AND later.date < listed ORDER BY 1""",
        (game_id,),
    ).fetchall()
    moved = [game_id, *(later for later, _ in lifted)]
    drop_checkpoints(connection, moved)
    connection.execute("UPDATE games SET date = ?2, listed = ?2 WHERE id = ?1", (game_id, date))
    for later, its_date in lifted:
        sql = "UPDATE games SET listed = min(listed, ?) WHERE id = ?"
        connection.execute(sql, (on_top(connection, its_date, later), later))
    recount(connection, moved)
