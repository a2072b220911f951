"""A data folder after an evening's play, and ways to harm it."""

import sqlite3
from contextlib import closing

from companion import record
from companion.live.match import Match
from companion.storage import Store
from companion.storage.key_values import ON_THE_TABLE
from companion.storage.safety.keeper import CALM_SECONDS, Keeper
from tests.games import reference

FINISHED, TONIGHT = "mandala-24-stacks-01.txt", "lotus-three-powers-01.txt"


class Table:
    """Plays reference games with a keeper following, as the main loop does."""

    def __init__(self, folder):
        self.time = 0.0
        self.store = Store(folder, patience=0.02)
        self.keeper = Keeper(self.store, lambda: self.time)
        self.match = None

    def start(self, name, moves=None):
        self.script = reference(name)
        self.match = Match.start(self.store, self.script.setup, lambda: 0)
        self.store.preferences.put({ON_THE_TABLE: str(self.match.id)})
        self.played = 0
        self.play(len(self.script.lines) if moves is None else moves)
        return self.match

    def play(self, moves=1):
        for line in self.script.lines[self.played : self.played + moves]:
            self.match.play(line)
            self.played += 1
            self.keeper.follow(self.match)
        self.keeper.wait()

    def rest(self, seconds=CALM_SECONDS):
        self.time += seconds
        self.keeper.follow(self.match)
        self.keeper.wait()


def evening(folder):
    """A finished game that is backed up, and tonight's in play. Returns the table, still open."""
    table = Table(folder)
    table.store.tags.put({"61008EB2F9": "done"})
    table.start(FINISHED)
    table.rest()
    table.start(TONIGHT, 40)
    return table


def saved_records(folder):
    with Store(folder) as store:
        ids = store.database.rows("SELECT id FROM games ORDER BY id")
        return [record.write(Match(store, game_id).record) for (game_id,) in ids]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def scribble_on_table(path, table):
    """Overwrites the first page of one table or index."""
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = connection.execute(sql, (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)
