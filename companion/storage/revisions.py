"""Counts every write, by triggers, so that no writer can forget to.

A game's revision is in its own row, which each tap writes anyway. Every other table has a counter
in `revisions`; so has `games`, for all but the changes within a game in play.
"""

from sqlite3 import Connection

from companion.storage.tables import IN_PLAY, tables_of

# The sum of the tables' counters, and that of the revisions of the games in play.
# Of two states of one store, the later compares greater.
Progress = tuple[int, int]

_COUNT = "INSERT INTO revisions VALUES ('{}', 1) ON CONFLICT DO UPDATE SET revision = revision + 1"
_REVISE = "UPDATE games SET revision = revision + 1 WHERE id = {}"
_STAYS_IN_PLAY = (
    "old.status = 'playing' AND new.status = 'playing' AND NOT old.deleted + new.deleted"
)


def count_writes(connection: Connection) -> None:
    """Install the triggers on whatever tables there are, for as long as the connection lasts."""
    triggers = [
        ("UPDATE", "games", "new.revision = old.revision", _REVISE.format("new.id")),
        ("UPDATE", "games", f"NOT ({_STAYS_IN_PLAY})", _COUNT.format("games")),
        ("INSERT", "games", "1", _COUNT.format("games")),
        ("DELETE", "entries", "1", _COUNT.format("entries")),  # a garbled log was rewritten
    ]
    for table in tables_of(connection):
        for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
            if not table.game_column:
                triggers.append((event, table.name, "1", _COUNT.format(table.name)))
            elif table.name != "games":
                revise = _REVISE.format(f"{row}.{table.game_column}")
                triggers.append((event, table.name, "1", revise))
    for number, (event, name, condition, action) in enumerate(triggers):
        connection.execute(
            f"""CREATE TEMP TRIGGER count_{number} AFTER {event} ON main."{name}"
                WHEN {condition} BEGIN {action}; END"""
        )


def progress(connection: Connection, schema: str = "main") -> Progress:
    """Return how far a database's writes have got. It takes no longer in a large store."""
    ((tables, in_play),) = connection.execute(
        f"""SELECT (SELECT total(revision) FROM {schema}.revisions),
                   (SELECT total(revision) FROM {schema}.games WHERE {IN_PLAY})"""
    ).fetchall()
    return int(tables), int(in_play)


def counters(connection: Connection, schema: str = "main") -> dict[str, int]:
    """Return each table's count of writes, by the table's name."""
    return dict(connection.execute(f"SELECT name, revision FROM {schema}.revisions").fetchall())
