"""Keeps the two tables that statistics read in step with the games.

`results` has a row for each player of each game that is over and not deleted; an abandoned game's
rows have no score. `meetings` sums them for each pair of players. A move that leaves its game in
play touches neither. A mode is kept apart only if it changes who plays whom, as teams and solo do.
"""

from collections.abc import Sequence
from sqlite3 import Connection

_CHOSEN = "(SELECT value FROM json_each(:games))"
_RESULTS = f"""
    INSERT INTO results
    SELECT player_id, game,
        iif(team IS NOT NULL OR EXISTS (
            SELECT 1 FROM seats WHERE game_id = id AND player_id IS NULL), mode, ''),
        id, iif(rank IS NULL, NULL, score), rank, team,
        rank IS 1 AND EXISTS (
            SELECT 1 FROM seats other WHERE other.game_id = id AND other.rank = 1
            AND coalesce(other.team, other.seat) != coalesce(own.team, own.seat))
    FROM games JOIN seats own ON game_id = id
    WHERE id IN {_CHOSEN} AND status != 'playing' AND NOT +deleted AND player_id IS NOT NULL"""
# Rivals are compared by rank, so a tie-break counts. Partners share their team's outcome.
_MEETINGS = f"""
    INSERT INTO meetings
    SELECT player_id, game, mode, other_id, partners,
        :sign * sum(lead > 0), :sign * sum(lead = 0), :sign * sum(lead < 0)
    FROM (
        SELECT own.player_id, own.game, own.mode, other.player_id AS other_id,
            coalesce(own.team = other.team, 0) AS partners,
            iif(own.team = other.team, iif(own.rank = 1, NOT own.shared, -1),
                other.rank - own.rank) AS lead
        FROM results own JOIN results other USING (game_id)
        WHERE game_id IN {_CHOSEN} AND own.player_id != other.player_id AND own.rank IS NOT NULL)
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


def recount_all(connection: Connection) -> None:
    """Rebuild every derived table from the games, as a recovery must."""
    connection.execute("DELETE FROM meetings")
    connection.execute("DELETE FROM results")
    recount(connection, [game_id for (game_id,) in connection.execute("SELECT id FROM games")])
