"""Saved games: each is a set-up and a log, with its result kept beside them for lists."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import msgspec
from msgspec import Struct

from companion import record
from companion.engine.game import Setup
from companion.engine.log import Entry, Taught
from companion.engine.scores import as_plain
from companion.engine.timeline import Timeline
from companion.errors import ChangedElsewhere, RecordError, StoreError
from companion.storage.database import Database
from companion.storage.players import Players, new_uid
from companion.storage.results import recount

Status = Literal["playing", "finished", "abandoned"]


class SavedGame(Struct, frozen=True):
    id: int
    uid: str
    setup: Setup
    date: str
    status: Status
    entries: tuple[Entry, ...]
    draft: tuple[str, ...]
    clock_ms: int


class Unfinished(Struct, frozen=True):
    id: int
    game: str
    round: int
    names: tuple[str, ...]
    scores: tuple[int, ...]


class Games:
    def __init__(self, database: Database, players: Players) -> None:
        self._database, self._players = database, players

    def add(self, new: record.Record) -> int:
        """Save a game with the moves it has so far. Leading printed numbers are its base."""
        timeline, setup, lines = new.timeline, new.timeline.setup, new.timeline.lines
        base = next((at for at, line in enumerate(lines) if line.move.kind != "fact"), len(lines))
        date = new.date or datetime.now().isoformat(" ", "seconds")
        header = record.write_setup(setup)
        with self._database.transaction() as connection:
            (game_id,) = connection.execute(
                """INSERT INTO games (uid, game, rules, mode, setup, date)
                   VALUES (?, ?, ?, ?, ?, ?) RETURNING id""",
                (new.uid or new_uid(), setup.game, setup.rules.id, setup.mode, header, date),
            ).fetchall()[0]
            for seat, name in enumerate(timeline.names):
                if seat < len(setup.players):
                    self._players.seat(name, game_id, seat)
                else:
                    sql = "INSERT INTO seats (game_id, seat, name) VALUES (?, ?, ?)"
                    connection.execute(sql, (game_id, seat, name))
            for team, seats in enumerate(timeline.standing.teams):
                sql = "UPDATE seats SET team = ? WHERE game_id = ? AND seat = ?"
                connection.executemany(sql, [(team, game_id, seat) for seat in seats])
            self.append(game_id, 0, Entry("base", 0, lines[:base]))
            self.append(game_id, 1, Entry("load", base, lines[base:]))
            self.summarise(game_id, timeline, new.abandoned)
        return int(game_id)

    def load(self, game_id: int) -> SavedGame:
        """Raises `RecordError` if what is saved no longer reads as a game."""
        rows = self._database.rows
        sql = "SELECT uid, setup, date, status, draft, clock_ms FROM games WHERE id = ?"
        found = rows(sql, (game_id,)) if 0 <= game_id < 2**63 else []
        if not found:
            raise StoreError(f"There is no saved game {game_id}")
        uid, header, date, status, draft, clock_ms = found[0]
        sql = "SELECT name FROM seats WHERE game_id = ? AND player_id IS NOT NULL ORDER BY seat"
        players = [f"player {name}" for (name,) in rows(sql, (game_id,))]
        setup = record.parse("\n".join([header, *players])).timeline.setup
        sql = "SELECT op, keep, lines, label, taught FROM entries WHERE game_id = ? ORDER BY seq"
        entries = tuple(
            Entry(op, keep, record.parse_lines(lines, setup), label, _read_taught(taught))
            for op, keep, lines, label, taught in rows(sql, (game_id,))
        )
        taps = tuple(draft.splitlines())
        return SavedGame(game_id, uid, setup, date, status, entries, taps, clock_ms)

    def append(self, game_id: int, seq: int, entry: Entry) -> None:
        taught = msgspec.json.encode(entry.taught).decode() if entry.taught else ""
        lines = record.write_lines(entry.lines)
        with self._database.transaction() as connection:
            added = connection.execute(
                "INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                (game_id, seq, entry.op, entry.keep, lines, entry.label, taught),
            )
            if not added.rowcount:
                raise ChangedElsewhere

    def summarise(self, game_id: int, timeline: Timeline, abandoned: bool) -> None:
        """Keep the result beside the log, so that lists and statistics replay nothing."""
        standing = timeline.standing
        status = "finished" if standing.finished else "abandoned" if abandoned else "playing"
        duration = sum(step.line.ms for step in timeline.steps)
        ranks = standing.ranks or (None,) * len(standing.scores)
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE games SET round = ?, duration_ms = ? WHERE id = ?",
                (standing.turns.round, duration, game_id),
            )
            sql = "UPDATE games SET status = :status WHERE id = :id AND status != :status"
            changed = connection.execute(sql, {"status": status, "id": game_id}).rowcount
            connection.executemany(
                """UPDATE seats SET score = :score, rank = :rank WHERE game_id = :id
                   AND seat = :seat AND (score != :score OR rank IS NOT :rank)""",
                [
                    {"score": as_plain(score), "rank": ranks[seat], "id": game_id, "seat": seat}
                    for seat, score in enumerate(standing.scores)
                ],
            )
            if changed or status != "playing":
                recount(connection, [game_id])

    def keep_draft(self, game_id: int, draft: Sequence[str], clock_ms: int) -> None:
        with self._database.transaction() as connection:
            sql = "UPDATE games SET draft = ?, clock_ms = ? WHERE id = ?"
            connection.execute(sql, ("\n".join(draft), clock_ms, game_id))

    def set_date(self, game_id: int, date: str) -> None:
        with self._database.transaction() as connection:
            sql = "UPDATE games SET date = ? WHERE id = ?"
            connection.execute(sql, (record.read_date(date), game_id))

    def set_deleted(self, game_id: int, deleted: bool) -> None:
        """A deleted game is only hidden, from lists and figures alike."""
        with self._database.transaction() as connection:
            connection.execute("UPDATE games SET deleted = ? WHERE id = ?", (deleted, game_id))
            recount(connection, [game_id])

    def with_uid(self, uid: str) -> int | None:
        found = self._database.rows("SELECT id FROM games WHERE uid = ?", (uid,))
        return int(found[0][0]) if found else None

    def unfinished(self) -> list[Unfinished]:
        """Newest first."""
        found: dict[tuple[int, str, int], list[tuple[str, int]]] = {}
        for game_id, game, round_, name, score in self._database.rows(
            """SELECT id, game, round, name, score FROM games JOIN seats ON game_id = id
               WHERE status = 'playing' AND NOT deleted ORDER BY id DESC, seat"""
        ):
            found.setdefault((game_id, game, round_), []).append((name, score))
        return [
            Unfinished(*game, tuple(name for name, _ in seats), tuple(score for _, score in seats))
            for game, seats in found.items()
        ]


def _read_taught(text: str) -> Taught:
    try:
        return msgspec.json.decode(text, type=Taught) if text else {}
    except msgspec.DecodeError as error:
        raise RecordError(f"An entry's printed numbers cannot be read: {error}") from None
