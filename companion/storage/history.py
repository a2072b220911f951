"""Lists of saved games and of their titles, read from their summaries."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from msgspec import Struct, json

from companion.details import Details
from companion.engine.scores import as_plain, exact, total
from companion.errors import StoreError
from companion.games import GAMES
from companion.messages import msg
from companion.names import has_words, with_level
from companion.storage.database import Database
from companion.storage.results import LEVEL, SAVED, WITH_COMPUTER
from companion.storage.saved_game import DETAIL_COLUMNS, Status, details_of
from companion.storage.tables import IN_PLAY


class Seat(Struct, frozen=True, gc=False):
    """One seat of a saved game. A rival that the game itself provides has no player."""

    name: str
    score: float | None
    rank: int | None
    team: int | None
    player_id: int | None
    player_uid: str | None
    level: str = ""  # if the device played it

    @property
    def exported_name(self) -> str:
        return with_level(self.name, self.level)


class Summary(Struct, frozen=True):
    """What a list shows of a saved game, which is read without replaying it.

    `title` is what it counts under: a built-in game's id, or the key of any other title.
    """

    id: int
    game: str
    rules: str
    mode: str
    status: Status
    deleted: int
    round: int
    duration_ms: int
    title: str
    title_name: str
    lowest_wins: int
    partners_share: int
    details: Details
    seats: tuple[Seat, ...]

    @property
    def date(self) -> str:
        return self.details.date

    @property
    def listed(self) -> str:
        """The date by which it is sorted in history."""
        return self.details.listed or self.date

    @property
    def name(self) -> str:
        """The name of its title, as people write it."""
        return self.title_name or _title_name(self.title, self.title)

    def name_of(self, seat: Seat) -> str:
        """Return a seat's name to show. That of a rival which the game provides is translated."""
        if seat.player_id is None and self.game in GAMES:
            mode = GAMES[self.game].about.modes.get(self.mode)
            return mode.rival if mode else seat.name
        return seat.name

    @property
    def title_id(self) -> str:
        """What tells a score pad's title from others of its name. Most titles have none."""
        by_name_alone = self.title == self.game or self.title.startswith("=")
        return "" if by_name_alone else self.title.removeprefix("#")

    @property
    def counted_mode(self) -> str:
        """The mode that statistics file it under."""
        apart = any(seat.team is not None or seat.player_id is None for seat in self.seats)
        with_computer = any(seat.level for seat in self.seats)
        return (self.mode if apart else "") + (WITH_COMPUTER if with_computer else "")

    @property
    def team_scores(self) -> list[float | None]:
        """Each team's score: the sum of its seats', or the one that they share."""
        teams = sorted({seat.team for seat in self.seats if seat.team is not None})
        scores = [[seat.score for seat in self.seats if seat.team == team] for team in teams]
        counted = 1 if self.partners_share else None
        return [
            as_plain(total(exact(score) for score in team[:counted] if score is not None))
            for team in scores
        ]


class PlayedTitle(Struct, frozen=True):
    """A title that has saved games. `label` is its name, numbered if another has the same."""

    key: str
    label: str
    games: int
    latest_game: int
    lowest_wins: bool


class Filter(Struct, frozen=True):
    """Which games to list: by default, all that are not deleted.

    Each word of `search` must be in a game's title, or in the name of one of its players.
    """

    title: str = ""
    player_id: int | None = None
    deleted: bool = False
    search: str = ""


_PLAIN_COLUMNS = Summary.__struct_fields__[:-2]  # all but its details and seats
_SEAT_COLUMNS = len(Seat.__struct_fields__)
_LATEST_PLAYS = 100
_GAMES_AT_A_TIME = 500
_APOSTROPHES = re.compile("['’]")  # phones and keyboards type different ones


class History:
    """The queries for lists of saved games."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, chosen: Filter) -> int:
        sql, values = self._matching(chosen)
        return int(self._database.rows(f"SELECT count(*) FROM ({sql})", values)[0][0])

    def count_by_title(self, chosen: Filter) -> dict[str, int]:
        sql, values = self._matching(chosen)
        by_title = f"SELECT title, count(*) FROM games WHERE id IN ({sql}) GROUP BY title"
        return dict(self._database.rows(by_title, values))

    def page(self, chosen: Filter, start: int, count: int) -> list[Summary]:
        """Return `count` of the chosen games from `start` on, newest first."""
        sql, values = self._matching(chosen)
        where = f"games.id IN ({sql} ORDER BY listed DESC, id DESC LIMIT ? OFFSET ?)"
        games = self._summaries(where, [*values, count, start])
        return sorted(games, key=lambda game: (game.listed, game.id), reverse=True)

    def all(self) -> list[Summary]:
        """Return every game that is not deleted, in order of number."""
        ids = [each for (each,) in self._database.rows("SELECT id FROM games ORDER BY id")]
        games = []
        for at in range(0, len(ids), _GAMES_AT_A_TIME):  # rows take far more room than summaries
            some = ids[at : at + _GAMES_AT_A_TIME]
            games += self._summaries(
                "NOT deleted AND games.id BETWEEN ? AND ?", (some[0], some[-1])
            )
        return games

    def log_bytes(self, game_id: int) -> int:
        """Return the size of a game's moves, by which the cost of opening it can be told."""
        sql = "SELECT total(length(lines)) FROM entries WHERE game_id = ?"
        return int(self._database.rows(sql, (game_id,))[0][0])

    def unfinished(self) -> list[Summary]:
        """Return the games that can be resumed, newest first."""
        return self._summaries(IN_PLAY, ())[::-1]

    def summary(self, game_id: int) -> Summary:
        found = self._summaries("games.id = ?", (game_id,))
        if not found:
            raise StoreError(msg("There is no saved game {number}", number=game_id))
        return found[0]

    def titles(self) -> list[PlayedTitle]:
        """Return the titles that have games, the latest played first."""
        rows = self._database.rows(
            """SELECT played.title, title_name, count, id, listed, coalesce(
                   (SELECT lowest_wins FROM games scored WHERE deleted = 0 AND title = played.title
                    AND EXISTS (SELECT 1 FROM seats WHERE game_id = scored.id AND score NOT NULL)
                    ORDER BY listed DESC, id DESC LIMIT 1), 0)
               FROM (SELECT title, count(*) AS count FROM games INDEXED BY games_titled
                     WHERE deleted = 0 GROUP BY title) played
               JOIN games ON id = (
                   SELECT id FROM games WHERE deleted = 0 AND title = played.title
                   ORDER BY listed DESC, id DESC LIMIT 1)
               ORDER BY 1 DESC"""
        )
        titles, names = [], Counter[str]()
        for key, saved_name, games, latest, listed, lowest_wins in rows:
            name = _title_name(key, saved_name)
            names[name] += 1
            label = name if names[name] == 1 else f"{name} ({names[name]})"
            titles.append((listed, latest, PlayedTitle(key, label, games, latest, lowest_wins > 0)))
        return [title for *_, title in sorted(titles, reverse=True)]

    def latest_titles(self, most: int) -> dict[str, str]:
        """Return the keys of the score pad's titles by name, the latest played first.

        Only the latest plays are read, so it takes no longer in a large store.
        """
        sql = """SELECT title_name, title FROM games WHERE deleted = 0
                 ORDER BY listed DESC, id DESC LIMIT ?"""
        found: dict[str, str] = {}
        for name, key in self._database.rows(sql, (_LATEST_PLAYS,)):
            if key.startswith(("=", "#")) and len(found) < most:
                found.setdefault(name, key)
        return found

    def _matching(self, chosen: Filter) -> tuple[str, list[object]]:
        """Return a query for the chosen games' ids, and its values. It reads indexes alone."""
        sql = "SELECT id FROM games WHERE deleted = ?"
        values: list[object] = [chosen.deleted]
        if chosen.title:
            sql += " AND title = ?"
            values.append(chosen.title)
        if chosen.player_id is not None:
            sql += " AND EXISTS (SELECT 1 FROM seats WHERE player_id = ? AND game_id = id)"
            values.append(chosen.player_id)
        for titles, players in self._found(chosen.search):
            sql += """ AND (title IN (SELECT value FROM json_each(?)) OR id IN (
                SELECT game_id FROM seats WHERE player_id IN (SELECT value FROM json_each(?))))"""
            values += [json.encode(titles).decode(), str(players)]
        return sql, values

    def _found(self, search: str) -> Iterator[tuple[list[str], list[int]]]:
        """Yield, for each word sought, the keys of the titles and ids of the players that have it.

        SQLite ignores neither accents nor the case of most letters, so they are compared here.
        """
        words = set(_APOSTROPHES.sub(" ", search).split())
        if not words:
            return
        titles = self.titles()
        players = self._database.rows(f"SELECT id, name FROM players WHERE {SAVED}")
        for word in words:
            yield (
                [title.key for title in titles if has_words(title.label, word)],
                [player_id for player_id, name in players if has_words(name, word)],
            )

    def _summaries(self, where: str, values: Sequence[object]) -> list[Summary]:
        """Return the games that meet an SQL condition, in order of number."""
        columns = ", ".join(f"games.{field}" for field in _PLAIN_COLUMNS)
        rows = self._database.rows(
            f"""SELECT {columns}, {DETAIL_COLUMNS},
                    seats.name, score, rank, team, player_id, players.uid, {LEVEL}
                FROM games CROSS JOIN seats ON game_id = games.id
                LEFT JOIN players ON players.id = player_id
                WHERE {where} ORDER BY games.id, seat""",
            values,
        )
        summaries = []
        for game, its_rows in groupby(rows, lambda row: row[:-_SEAT_COLUMNS]):
            plain = dict(zip(_PLAIN_COLUMNS, _shared(game[: len(_PLAIN_COLUMNS)]), strict=True))
            seats = tuple(Seat(*_shared(row[-_SEAT_COLUMNS:])) for row in its_rows)
            summaries.append(Summary(**plain, details=details_of(game[len(plain) :]), seats=seats))
        return summaries


def _shared(values: Sequence[Any]) -> list[Any]:
    """Return the values with one copy of each text, since names and titles recur in every game."""
    return [_one_copy(value) if isinstance(value, str) else value for value in values]


@lru_cache(maxsize=1024)
def _one_copy(text: str) -> str:
    return text


def _title_name(key: str, otherwise: str) -> str:
    return GAMES[key].about.title if key in GAMES else otherwise
