"""Keeps the tables that statistics read in step with the games.

`results` has a row for each player of each game that is over, and neither deleted nor ignored; an
abandoned game's rows have no rank and no score, nor has a withdrawn seat's. `meetings` sums the
rest for each pair of players. A move that leaves its game in play touches neither.
"""

from collections.abc import Sequence
from sqlite3 import Connection

SAVED = "name_key >= ' '"  # SQL for a player who is no guest
# A seat that the device plays has a guest, whose key is a line feed, its level, a space and a uid.
COMPUTER_KEY = "\n{level} {uid}"
IS_COMPUTER = "name_key > char(10) AND name_key < char(11)"
LEVEL = f"iif({IS_COMPUTER}, substr(name_key, 2, instr(name_key, ' ') - 2), '')"
COMPUTER_GAMES = f"""(SELECT game_id FROM players CROSS JOIN seats ON player_id = players.id
    WHERE {IS_COMPUTER})"""
WITH_COMPUTER = "+computer"  # ends the mode under which such a game's results are filed
# SQL for a game's mode if it changes who plays whom, as teams and solo do.
COUNTED_MODE = """iif(EXISTS (SELECT 1 FROM seats WHERE game_id = games.id
    AND (team IS NOT NULL OR player_id IS NULL)), mode, '')"""
_FILED_MODE = f"""{COUNTED_MODE} || iif(EXISTS (
    SELECT 1 FROM seats CROSS JOIN players ON players.id = player_id
    WHERE game_id = games.id AND {IS_COMPUTER}), '{WITH_COMPUTER}', '')"""
STALE = -1  # in place of a checkpoint's count of games: it and all later ones are out of date

_CHOSEN = "(SELECT value FROM json_each(:games))"
_RESULTS = f"""
    INSERT INTO results
    SELECT player_id, title, {_FILED_MODE}, listed, game_id, iif(rank IS NULL, NULL, score),
        rank, team,
        rank IS 1 AND EXISTS (
            SELECT 1 FROM seats other WHERE other.game_id = games.id AND other.rank = 1
            AND coalesce(other.team, other.seat) != coalesce(own.team, own.seat))
    FROM games CROSS JOIN seats own ON game_id = games.id
    CROSS JOIN players ON players.id = player_id
    WHERE games.id IN {_CHOSEN} AND status != 'playing' AND NOT deleted + ignored AND {SAVED}"""
# Rivals are compared by rank, so a tie-break counts. Partners share their team's outcome.
_MEETINGS = f"""
    INSERT INTO meetings
    SELECT player_id, title, mode, other_id, partners,
        :sign * sum(lead > 0), :sign * sum(lead = 0), :sign * sum(lead < 0)
    FROM (
        SELECT own.player_id, own.title, own.mode, other.player_id AS other_id,
            coalesce(own.team = other.team, 0) AS partners,
            iif(own.team = other.team, iif(own.rank = 1, NOT own.shared, -1),
                other.rank - own.rank) AS lead
        FROM results own JOIN results other USING (game_id)
        WHERE game_id IN {_CHOSEN} AND own.player_id != other.player_id
        AND own.rank IS NOT NULL AND other.rank IS NOT NULL)
    GROUP BY 1, 2, 3, 4, 5
    ON CONFLICT DO UPDATE
    SET won = won + excluded.won, level = level + excluded.level, lost = lost + excluded.lost"""


def recount(connection: Connection, game_ids: Sequence[int]) -> None:
    """Take out what these games counted for, and count them as they are now."""
    chosen = {"games": str(list(game_ids))}
    connection.execute(_MEETINGS, {**chosen, "sign": -1})
    connection.execute(f"DELETE FROM results WHERE game_id IN {_CHOSEN}", chosen)
    connection.execute(_RESULTS, chosen)
    connection.execute(_MEETINGS, {**chosen, "sign": 1})
    drop_checkpoints(connection, game_ids)


def recount_all(connection: Connection) -> None:
    """Rebuild the statistics from every game, and delete the checkpoints."""
    for table in ("results", "meetings", "checkpoints"):
        connection.execute(f"DELETE FROM {table}")
    recount(connection, [game_id for (game_id,) in connection.execute("SELECT id FROM games")])


def drop_checkpoints(connection: Connection, game_ids: Sequence[int]) -> None:
    """Mark as stale every checkpoint that counted any of these games, or would have.

    Only the first is marked, so that amending an old game takes no longer than a new one. Readers
    make them again.
    """
    earliest = connection.execute(
        f"SELECT title, min(listed) FROM games WHERE id IN {_CHOSEN} GROUP BY title",
        {"games": str(list(game_ids))},
    ).fetchall()
    connection.executemany(
        f"""UPDATE checkpoints SET games = {STALE} WHERE rowid = (
                SELECT rowid FROM checkpoints WHERE title = ? AND (listed, game_id) >= (?, ?)
                ORDER BY listed, game_id LIMIT 1)""",
        [(each, listed, min(game_ids)) for title, listed in earliest for each in ("", title)],
    )
