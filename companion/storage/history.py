"""Lists of saved games, read from their summaries. The order is the store's, never the date's."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from companion.errors import StoreError
from companion.storage.database import Database
from companion.storage.games import Status


class Seat(Struct, frozen=True):
    """Winter's seat has no player."""

    name: str
    score: int
    rank: int | None
    team: int | None
    player_id: int | None
    player_uid: str | None


class Summary(Struct, frozen=True):
    id: int
    uid: str
    game: str
    rules: str
    mode: str
    date: str
    status: Status
    deleted: int
    round: int
    duration_ms: int
    seats: tuple[Seat, ...]

    @property
    def counted_mode(self) -> str:
        """The mode that statistics file it under."""
        apart = any(seat.team is not None or seat.player_id is None for seat in self.seats)
        return self.mode if apart else ""

    @property
    def team_scores(self) -> list[int]:
        teams = sorted({seat.team for seat in self.seats if seat.team is not None})
        return [sum(seat.score for seat in self.seats if seat.team == team) for team in teams]


class Filter(Struct, frozen=True):
    game: str = ""
    player_id: int | None = None
    deleted: bool = False


_OWN_COLUMNS = 10


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, chosen: Filter) -> int:
        sql, values = _matching(chosen)
        return int(self._database.rows(f"SELECT count(*) FROM ({sql})", values)[0][0])

    def page(self, chosen: Filter, start: int, count: int) -> list[Summary]:
        """Newest first."""
        sql, values = _matching(chosen)
        where = f"games.id IN ({sql} ORDER BY 1 DESC LIMIT ? OFFSET ?)"
        return self._summaries(where, [*values, count, start])[::-1]

    def all(self) -> list[Summary]:
        """Oldest first, without the deleted ones."""
        return self._summaries("NOT deleted", ())

    def summary(self, game_id: int) -> Summary:
        found = self._summaries("games.id = ?", (game_id,))
        if not found:
            raise StoreError(f"There is no saved game {game_id}")
        return found[0]

    def _summaries(self, where: str, values: Sequence[object]) -> list[Summary]:
        rows = self._database.rows(
            f"""SELECT games.id, games.uid, game, rules, mode, date, status, deleted, round,
                    duration_ms, seats.name, score, rank, team, player_id, players.uid
                FROM games JOIN seats ON game_id = games.id
                LEFT JOIN players ON players.id = player_id
                WHERE {where} ORDER BY games.id, seat""",
            values,
        )
        summaries = []
        for own, seats in groupby(rows, lambda row: row[:_OWN_COLUMNS]):
            fields: tuple[Any, ...] = (*own, tuple(Seat(*row[_OWN_COLUMNS:]) for row in seats))
            summaries.append(Summary(*fields))
        return summaries


def _matching(chosen: Filter) -> tuple[str, list[object]]:
    """A query for the ids of the games, which reads indexes alone."""
    sql = "SELECT id FROM games INDEXED BY games_listed WHERE deleted = ?"
    values: list[object] = [chosen.deleted]
    if chosen.player_id is not None:
        sql = """SELECT game_id FROM seats CROSS JOIN games INDEXED BY games_listed ON id = game_id
                 WHERE deleted = ? AND player_id = ?"""
        values.append(chosen.player_id)
    return (f"{sql} AND game = ?", [*values, chosen.game]) if chosen.game else (sql, values)
