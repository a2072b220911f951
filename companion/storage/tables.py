"""The store's tables as SQLite describes them, so that a new one is copied like the rest."""

from collections.abc import Container, Sequence
from sqlite3 import Connection

from msgspec import Struct

IN_PLAY = "status = 'playing' AND NOT deleted"
_VALUES: dict[str, type | tuple[type, ...]] = {"TEXT": str, "INTEGER": (int, float)}


class Table(Struct, frozen=True):
    """One table's definition. The names in `columns` and `key` are quoted for SQL."""

    name: str
    columns: tuple[str, ...]
    types: tuple[str, ...]
    key: tuple[str, ...]
    game_column: str  # which game a row is part of; empty if the table is not divided by game

    def fits(self, row: Sequence[object]) -> bool:
        """Return whether a row has a value of the right type, or NULL, for each column."""
        return len(row) == len(self.types) and all(
            value is None or isinstance(value, _VALUES.get(kind, object))
            for value, kind in zip(row, self.types, strict=True)
        )


def tables_of(connection: Connection) -> list[Table]:
    """Describe every table but those that hold the others' counters."""
    names = connection.execute(
        """SELECT name FROM main.sqlite_master
           WHERE type = 'table' AND name NOT IN ('sqlite_sequence', 'revisions')"""
    ).fetchall()
    return [_described(connection, name) for (name,) in names]


def _described(connection: Connection, name: str) -> Table:
    # A column's row has its name at 1, its type at 2 and its place in the primary key at 5.
    # A reference's row has the table that it leads to at 2, and its own column at 3.
    columns = connection.execute(f'PRAGMA main.table_info("{name}")').fetchall()
    references = connection.execute(f'PRAGMA main.foreign_key_list("{name}")').fetchall()
    owner = next((row[3] for row in references if row[2] == "games"), "")
    return Table(
        name,
        tuple(f'"{row[1]}"' for row in columns),
        tuple(row[2] for row in columns),
        tuple(f'"{row[1]}"' for row in sorted(columns, key=lambda row: row[5]) if row[5]),
        "id" if name == "games" else owner,
    )


def copy_rows(connection: Connection, table: Table, games: str = "", delete: bool = True) -> None:
    """Make a table, or its rows of some games, equal to that of the database attached as `other`.

    Only rows that differ are written. `games` is a JSON list of ids.
    """
    chosen = f"{table.game_column} IN (SELECT value FROM json_each(:games))" if games else "1"
    same = " AND ".join(f"ours.{column} IS theirs.{column}" for column in table.columns)
    ours, theirs = f'main."{table.name}"', f'other."{table.name}"'
    if delete:
        connection.execute(
            f"""DELETE FROM {ours} AS ours WHERE {chosen}
                AND NOT EXISTS (SELECT 1 FROM {theirs} theirs WHERE {same})""",
            {"games": games},
        )
    # An entry never changes, so one that differs has been garbled, and ours is kept.
    connection.execute(
        f"""INSERT OR {"IGNORE" if table.name == "entries" else "REPLACE"} INTO {ours}
            SELECT * FROM {theirs} theirs WHERE {chosen}
            AND NOT EXISTS (SELECT 1 FROM {ours} ours WHERE {same})""",
        {"games": games},
    )


def exact_tables(tables: list[Table], changed: Container[str]) -> set[str]:
    """Return the tables from which a copy must also delete rows.

    That is all but `entries`, which only grows unless its counter says that a log was rewritten.
    """
    return {table.name for table in tables if table.name != "entries" or table.name in changed}


def copy_games(
    connection: Connection, tables: list[Table], ids: list[int], exact: Container[str]
) -> None:
    """Copy these games from `other`. Rows that it lacks are deleted only from `exact` tables."""
    for table in tables:
        if table.name == "games":
            # Column by column, since replacing the row would rewrite a page of every index.
            for column in table.columns:
                connection.execute(
                    f"""UPDATE main.games AS ours SET {column} = theirs.{column}
                        FROM json_each(?) chosen CROSS JOIN other.games theirs
                        WHERE ours.id = chosen.value AND theirs.id = chosen.value
                        AND ours.{column} IS NOT theirs.{column}""",
                    (str(ids),),
                )
        if table.game_column:
            copy_rows(connection, table, str(ids), table.name in exact)
