"""The questions by which a store is compared with its backups and record files."""

from collections.abc import Mapping

from msgspec import Struct

from companion.storage.database import Database

_GAMES = """SELECT id, (SELECT count(*) FROM entries WHERE game_id = id),
                   status = 'playing' AND NOT deleted FROM games WHERE uid = ?"""
# Each is one row, so that the thread which asks hardly holds the interpreter.
_FINGERPRINT = (
    "SELECT group_concat(uid || status || deleted || date) FROM games",
    "SELECT count(*) FROM entries JOIN games ON game_id = id WHERE status != 'playing'",
    "SELECT group_concat(name) FROM seats",
    "SELECT group_concat(shelf || key || value) FROM shelves WHERE shelf != 'preferences'",
)


class Held(Struct, frozen=True):
    id: int
    revision: int
    in_play: bool


def held(database: Database, uid: str) -> Held | None:
    rows = database.rows(_GAMES, (uid,))
    return Held(rows[0][0], rows[0][1], bool(rows[0][2])) if rows else None


def uid_of(database: Database, game_id: int) -> str | None:
    rows = database.rows("SELECT uid FROM games WHERE id = ? AND NOT deleted", (game_id,))
    return rows[0][0] if rows else None


def recent_games(database: Database, count: int) -> dict[int, str]:
    """The uids of the newest games, by id."""
    sql = "SELECT id, uid FROM games WHERE NOT deleted ORDER BY id DESC LIMIT ?"
    return dict(database.rows(sql, (count,)))


def games_in_play(database: Database) -> dict[int, str]:
    return dict(database.rows("SELECT id, uid FROM games WHERE status = 'playing' AND NOT deleted"))


def fingerprint(database: Database) -> list[object]:
    """Differs once there is something new to back up. Moves of games in play do not count."""
    return [value for sql in _FINGERPRINT if (value := database.rows(sql)[0][0])]


def shelved(database: Database) -> Mapping[str, Mapping[str, str]]:
    shelves: dict[str, dict[str, str]] = {}
    if database.rows("PRAGMA integrity_check(shelves)") == [("ok",)]:
        for shelf, key, value in database.rows("SELECT shelf, key, value FROM shelves"):
            shelves.setdefault(shelf, {})[key] = value
    return shelves
