"""The games that leaderboards count, in date order, and what they added up to along the way.

A title of "" stands for all titles. `results.drop_checkpoints` keeps the checkpoints true.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import Any

from msgspec import Struct

from companion.storage.database import Database
from companion.storage.results import COMPUTER_GAMES, COUNTED_MODE, SAVED, STALE

Position = tuple[str, int]  # a game's listed date and its number
START: Position = ("", 0)
END: Position = ("~", 0)
_COUNTED = f"deleted = 0 AND status = 'finished' AND NOT ignored AND id NOT IN {COMPUTER_GAMES}"
# Saved tallies begin with the name of the rating model that made them. Any others are never read,
# since an old backup or a store that cannot be written may still hold some.
MODEL = b"bradley-terry 1:"
_OF_THIS_MODEL = f"substr(tallies, 1, {len(MODEL)}) = x'{MODEL.hex()}'"


class Placing(Struct, frozen=True):
    """How one seat did in a game. A guest has no `player`."""

    seat: int
    player: int | None
    score: float | None
    rank: int
    team: int | None


class Play(Struct, frozen=True):
    """A finished game, as the leaderboards count it: without the seats that withdrew."""

    position: Position
    date: str
    mode: str
    lowest_wins: bool
    placings: tuple[Placing, ...]


class Checkpoint(Struct, frozen=True):
    """A title's tallies after so many games, by a count that began at `stamp`."""

    title: str
    at: Position
    games: int
    tallies: bytes
    stamp: int


class Checkpoints:
    """The queries for counted games, and for the tallies that were saved part-way through them."""

    def __init__(self, database: Database) -> None:
        self._database, self._rows = database, database.rows
        # Whoever opened the store only to read may put a way to reach the writer here.
        self.save: Callable[[Checkpoint], None] = partial(_save, database)

    def stamp(self) -> int:
        """Return a number that changes whenever any game that is over does."""
        return _stamp(self._database)

    def last_play(self, title: str, since: str, until: str) -> Position | None:
        """Return the position of the last game dated from `since` and before `until`."""
        found = self._rows(
            f"""SELECT listed, id FROM games WHERE {_counted_games(title)} AND listed >= ?2
                AND date >= ?2 AND date < ?3 ORDER BY listed DESC, id DESC LIMIT 1""",
            (title, since, until),
        )
        return found[0] if found else None

    def before_play(self, title: str, since: str, until: str) -> Position:
        """Return the position just before the first game dated from `since` and before `until`."""
        found = self._rows(
            f"""SELECT listed, id - 1 FROM games WHERE {_counted_games(title)} AND listed >= ?2
                AND date >= ?2 AND date < ?3 ORDER BY listed, id LIMIT 1""",
            (title, since, until),
        )
        return found[0] if found else START

    def count(self, title: str, after: Position, last: Position) -> int:
        """Count the games after `after`, as far as `last` and including it."""
        sql = f"""SELECT count(*) FROM games WHERE {_counted_games(title)}
                  AND (listed, id) > (?2, ?3) AND (listed, id) <= (?4, ?5)"""
        return int(self._rows(sql, (title, *after, *last))[0][0])

    def count_by_title(self, since: str, until: str) -> dict[str, int]:
        """Count each title's games that are dated from `since` and before `until`."""
        sql = f"""SELECT title, count(*) FROM games WHERE {_COUNTED}
                  AND date >= ? AND date < ? GROUP BY title"""
        return dict(self._rows(sql, (since, until)))

    def plays(self, title: str, after: Position, last: Position, most: int) -> list[Play]:
        """Return up to `most` games after `after`, as far as `last` and including it.

        A rival that the game itself provides is left out.
        """
        rows = self._rows(
            f"""SELECT listed, game, date, mode, lowest_wins,
                    seat, iif({SAVED}, player_id, NULL), score, rank, team
                FROM (SELECT listed, id AS game, date, {COUNTED_MODE} AS mode, lowest_wins
                      FROM games WHERE {_counted_games(title)}
                      AND (listed, id) > (?2, ?3) AND (listed, id) <= (?4, ?5)
                      ORDER BY listed, id LIMIT ?6)
                CROSS JOIN seats ON game_id = game CROSS JOIN players ON players.id = player_id
                ORDER BY listed, game, seat""",
            (title, *after, *last, most),
        )
        return [
            Play((listed, game), date, mode, lowest > 0, _placings(row[5:] for row in seats))
            for (listed, game, date, mode, lowest), seats in groupby(rows, lambda row: row[:5])
        ]

    def latest(self, title: str, last: Position) -> tuple[Position, bytes] | None:
        """Return the position and tallies of the latest valid checkpoint up to `last`."""
        found = self._rows(
            f"""SELECT listed, game_id, tallies FROM checkpoints
                WHERE title = ? AND (listed, game_id) <= (?, ?) AND (listed, game_id) < (?, ?)
                AND {_OF_THIS_MODEL} ORDER BY listed DESC, game_id DESC LIMIT 1""",
            (title, *last, *_first_stale(self._database, title)),
        )
        return (found[0][:2], found[0][2][len(MODEL) :]) if found else None

    def first_with(self, title: str, games: int) -> bytes | None:
        """Return the tallies of the earliest checkpoint that has counted at least `games`."""
        found = self._rows(
            f"""SELECT tallies FROM checkpoints WHERE title = ? AND games >= ?
                AND {_OF_THIS_MODEL} ORDER BY games LIMIT 1""",
            (title, games),
        )
        return found[0][0][len(MODEL) :] if found else None


def _stamp(database: Database) -> int:
    return int(database.rows("SELECT total(revision) FROM revisions WHERE name = 'games'")[0][0])


def _save(database: Database, new: Checkpoint) -> None:
    """Save a checkpoint and delete the stale ones, unless a game has changed since its stamp."""
    with database.transaction() as connection:
        if new.stamp == _stamp(database):
            sql = "DELETE FROM checkpoints WHERE title = ? AND (listed, game_id) >= (?, ?)"
            connection.execute(sql, (new.title, *_first_stale(database, new.title)))
            sql = "INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)"
            connection.execute(sql, (new.title, *new.at, new.games, MODEL + new.tallies))


def _first_stale(database: Database, title: str) -> Position:
    sql = "SELECT listed, game_id FROM checkpoints WHERE title = ? AND games = ?"
    return min([END, *database.rows(sql, (title, STALE))])


def _placings(seats: Iterable[tuple[Any, ...]]) -> tuple[Placing, ...]:
    """Return the placings of a finished game's seats, leaving out any that has no rank."""
    return tuple(
        Placing(seat, player, score, rank, team)
        for seat, player, score, rank, team in seats
        if rank is not None
    )


def _counted_games(title: str) -> str:
    """Return the SQL condition for a title's games that count. The title is parameter 1."""
    return f"{_COUNTED} AND title = ?1" if title else _COUNTED
