"""A data folder after an evening's play, and ways to harm it."""

import io
import sqlite3
from contextlib import closing, redirect_stdout

from companion import record
from companion.cli.main import main
from companion.live.match import Match
from companion.storage import Store
from companion.storage.backup_worker import COPY_SECONDS, BackupWorker
from companion.storage.database import Database
from companion.storage.key_values import ON_THE_TABLE
from tests.games import reference

FINISHED, TONIGHT = "mandala-24-stacks-01.txt", "lotus-three-powers-01.txt"


class Table:
    """Plays reference games with a backup worker following, as the main loop does."""

    def __init__(self, folder):
        self.time = 0.0
        self.store = Store(folder, patience=0.02)
        self.worker = BackupWorker(self.store, self.time)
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

    def rest(self, seconds=COPY_SECONDS):
        self.time += seconds
        self.worker.follow(self.time)
        self.worker.wait()

    def close(self):
        """As a kill would, it leaves the last moves uncopied."""
        self.worker.close(copy=False)
        self.store.close()


def evening(folder):
    """A finished game that is backed up, and tonight's in play. Returns the table, still open."""
    table = Table(folder)
    table.store.tags.put({"61008EB2F9": "done"})
    table.start(FINISHED)
    table.rest()
    table.start(TONIGHT, 40)
    table.rest()
    return table


def saved_records(folder):
    with Store(folder) as store:
        ids = store.database.rows("SELECT id FROM games ORDER BY id")
        return [record.write(Match(store, game_id).record) for (game_id,) in ids]


def printed(*words):
    """What a command prints. It must succeed."""
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")) as output:
        assert main([str(word) for word in words]) == 0
        output.seek(0)
        return output.read()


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
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def rows_in(path):
    """Every table of a store or of a copy of it."""
    with closing(Database(path, read_only=True)) as database:
        names = database.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name: set(database.rows(f"SELECT * FROM {name}")) for (name,) in names}
