"""One player's figures. Teams, solo and games with a computer player are each counted apart."""

from msgspec import Struct

from companion.storage.database import Database
from companion.storage.results import COMPUTER_GAMES, IS_COMPUTER, LEVEL, WITH_COMPUTER


class Figures(Struct, frozen=True):
    """A player's figures in one title and mode.

    `plays` are finished games. `wins` include the `shared` ones. Empty scores are left out.
    `abandoned` also counts the games from which the player withdrew.
    """

    title: str
    mode: str
    plays: int
    wins: int
    shared: int
    abandoned: int
    highest: float | None
    lowest: float | None
    mean: float | None


class Meeting(Struct, frozen=True):
    """Games finished ahead of, level with and behind a rival; or won, drawn and lost together."""

    name: str
    partners: int
    won: int
    level: int
    lost: int


class Result(Struct, frozen=True):
    """A player's score in one game, and whether they won it."""

    score: float
    won: int


class Statistics:
    """The queries for a player's figures, which replay no game."""

    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def figures(self, player_id: int) -> list[Figures]:
        """Return figures for each title and mode that a player has tried, the most played first."""
        rows = self._rows(
            """SELECT title, mode, count(rank), sum(rank IS 1), sum(shared), sum(rank IS NULL),
                   max(score), min(score), avg(score)
               FROM results WHERE player_id = ? GROUP BY title, mode ORDER BY 3 DESC""",
            (player_id,),
        )
        return [Figures(*row) for row in rows]

    def games_and_wins(self, player_id: int) -> tuple[int, int]:
        """Count the games that a player's history lists, and all their wins."""
        ((games, wins),) = self._rows(
            """SELECT count(DISTINCT game_id),
                   (SELECT count(*) FROM results WHERE player_id = ?1 AND rank = 1)
               FROM seats WHERE player_id = ?1
               AND game_id NOT IN (SELECT id FROM games WHERE deleted = 1)""",
            (player_id,),
        )
        return games, wins

    def plays_and_wins(self, player_id: int) -> tuple[int, int]:
        """Count a player's games without a computer player, and their wins in those."""
        sql = f"""SELECT count(rank), total(rank = 1) FROM results
                  WHERE player_id = ? AND NOT instr(mode, '{WITH_COMPUTER}')"""
        ((plays, wins),) = self._rows(sql, (player_id,))
        return plays, int(wins)

    def meetings(self, player_id: int, title: str, mode: str) -> list[Meeting]:
        """Return a player's results with each rival or partner, the most often met first."""
        rows = self._rows(
            """SELECT name, partners, won, level, lost FROM meetings JOIN players ON id = other_id
               WHERE player_id = ? AND title = ? AND mode = ? AND won + level + lost
               ORDER BY won + level + lost DESC, name_key, partners""",
            (player_id, title, mode),
        )
        return [Meeting(*row) for row in rows]

    def against_levels(self, player_id: int, title: str, mode: str) -> list[Meeting]:
        """Return a player's results with each level of the device, named by the level's id.

        Where several rivals in a game have one level, only the best of them counts.
        """
        if not mode.endswith(WITH_COMPUTER):
            return []
        rows = self._rows(
            f"""SELECT level, partners, sum(lead > 0), sum(lead = 0), sum(lead < 0) FROM (
                    SELECT {LEVEL} AS level, coalesce(own.team = other.team, 0) AS partners,
                        min(iif(own.team = other.team, iif(own.rank = 1, NOT own.shared, -1),
                            other.rank - own.rank)) AS lead
                    FROM results own CROSS JOIN seats other USING (game_id)
                    CROSS JOIN players ON players.id = other.player_id
                    WHERE own.player_id = ? AND title = ? AND mode = ? AND {IS_COMPUTER}
                    AND own.rank NOT NULL AND other.rank NOT NULL GROUP BY game_id, 1, 2)
                GROUP BY 2, 1""",
            (player_id, title, mode),
        )
        return [Meeting(*row) for row in rows]

    def computer_games(self, title: str, start: str, end: str) -> int:
        """Count the games with a computer player that were finished, of a title or of all."""
        sql = f"""SELECT count(*) FROM games WHERE id IN {COMPUTER_GAMES} AND status = 'finished'
                  AND deleted = 0 AND NOT ignored AND ? IN ('', title) AND date >= ? AND date < ?"""
        return int(self._rows(sql, (title, start, end))[0][0])

    def trend(self, player_id: int, title: str, mode: str, count: int) -> list[Result]:
        """Return a player's latest `count` results that have a score, oldest first."""
        rows = self._rows(
            """SELECT score, rank = 1 FROM results
               WHERE player_id = ? AND title = ? AND mode = ? AND score IS NOT NULL
               ORDER BY listed DESC, game_id DESC LIMIT ?""",
            (player_id, title, mode, count),
        )
        return [Result(*row) for row in reversed(rows)]
