"""Builds a data folder with very many finished games, quickly.

    python -m benchmarks.big_store DIR [GAMES]

The reference games are saved in the ordinary way, then their rows are copied. Every copy replays.
The first player sits in every game; the others take turns.
"""

import sys
from pathlib import Path

from msgspec.structs import replace

from companion import record
from companion.engine.timeline import Timeline
from companion.games import new_timeline
from companion.storage import Store
from companion.storage.results import recount

RECORDS = Path(__file__).parent.parent / "tests" / "records"
KEENEST = "Ana"
FRIENDS = ("Ben", "Chloé", "Dev", "Eli", "Fen", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lena")
_COPIES = (
    """INSERT INTO games (id, uid, game, rules, mode, setup, date, status, round, duration_ms)
       SELECT copy, 'copy-' || copy, game, rules, mode, setup,
           datetime('2010-01-01 19:00', (copy * 8) || ' hours'), status, round, duration_ms
       FROM copies JOIN games ON id = original""",
    """INSERT INTO seats (game_id, seat, player_id, name, score, rank, team)
       SELECT copy, seat, player_id, name, score, rank, team
       FROM copies CROSS JOIN seats ON game_id = original""",
    """INSERT INTO entries SELECT copy, seq, op, keep, lines, label, taught
       FROM copies CROSS JOIN entries ON game_id = original""",
)


def build(folder: Path, games: int = 15_000) -> None:
    """`folder` must hold no games yet."""
    records = (record.read_file(path).timeline for path in sorted(RECORDS.glob("*-*.txt")))
    finished = [timeline for timeline in records if timeline.standing.finished][:games]
    with Store(folder) as store, store.database.transaction() as connection:
        if store.players.count():
            raise SystemExit(f"{folder} already holds games")
        for number, timeline in enumerate(finished):
            store.games.add(record.Record(_reseated(timeline, number)))
        copies = range(len(finished) + 1, games + 1)
        connection.execute("CREATE TEMP TABLE copies (copy INTEGER PRIMARY KEY, original)")
        pairs = ((copy, copy % len(finished) + 1) for copy in copies)
        connection.executemany("INSERT INTO copies VALUES (?, ?)", pairs)
        for statement in _COPIES:
            connection.execute(statement)
        recount(connection, copies)


def _reseated(timeline: Timeline, number: int) -> Timeline:
    seats = len(timeline.setup.players)
    names = [FRIENDS[(number + seat) % len(FRIENDS)] for seat in range(seats)]
    names[number % seats] = KEENEST
    return new_timeline(replace(timeline.setup, players=tuple(names))).plus(timeline.lines)


if __name__ == "__main__":
    build(Path(sys.argv[1]), *map(int, sys.argv[2:3]))
