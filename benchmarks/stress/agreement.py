"""A game is one game, whether it is shown, saved, listed, exported or backed up."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory

from companion import record, sheet
from companion.history import importing, listing
from companion.history.leaderboard import Leaderboard
from companion.live.match import Match
from companion.storage import Store, backups, results, swapping


@contextmanager
def nothing_logged() -> Iterator[list[logging.LogRecord]]:
    """Other threads only log what they did not expect."""
    handler = BufferingHandler(10**6)
    handler.addFilter(lambda said: said.levelno >= logging.ERROR)
    logging.getLogger().addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger().removeHandler(handler)
        assert not handler.buffer, handler.format(handler.buffer[0])


def facts(match: Match) -> tuple[object, ...]:
    timeline = match.timeline
    labels = match.undo_label, match.redo_label
    return match.id, timeline.setup, timeline.lines, timeline.standing, match.draft, labels


def is_listed_and_exported_as_played(store: Store, match: Match) -> None:
    text, result = record.write(match.record), sheet.as_json(match.timeline)
    listed = listing.as_json(store.history.summary(match.id))
    assert result.items() <= listed.items(), f"{result} is listed as {listed}:\n{text}"
    replayed = record.parse(text)
    assert replayed == match.record, f"It replays as another game:\n{text}"
    assert sheet.as_text(replayed.timeline) == sheet.as_text(match.timeline)
    rows = match.timeline.by_source().values()
    totals = [sum(row[seat] for row in rows) for seat in range(len(match.timeline.names))]
    assert totals == [*match.timeline.standing.scores], f"Its rows do not add up:\n{text}"


def _boards(store: Store) -> list[object]:
    titles = ["", *(title.key for title in store.history.titles())]
    return [Leaderboard(store, title, "ever", datetime.now()).board() for title in titles]


def _statistics(store: Store) -> list[object]:
    rows = store.database.rows
    meetings = set(rows("SELECT * FROM meetings WHERE won OR level OR lost"))
    return [set(rows("SELECT * FROM results")), meetings, _boards(store)]


def survives_backup_and_export(store: Store) -> int:
    """The restored copy is also counted afresh. Returns how many games there were."""
    games = store.history.all()
    matches = [Match(store, game.id) for game in games]
    with TemporaryDirectory() as scratch:
        backup, folder = Path(scratch, "backup.db"), Path(scratch, "restored")
        backups.write(store.folder, backup, leaves_card=False)
        folder.mkdir()
        swapping.restore(folder, backup)
        with Store(folder) as restored:
            assert restored.history.all() == games
            assert [facts(Match(restored, game.id)) for game in games] == [*map(facts, matches)]
            with restored.transaction():
                results.recount_all(restored.database.connection)
            assert _statistics(restored) == _statistics(store), "The statistics have drifted"
    with Store.blank() as elsewhere:
        for match in matches:
            is_listed_and_exported_as_played(store, match)
            number = importing.add(elsewhere, record.parse(record.write(match.record)))[0]
            assert Match(elsewhere, number).timeline.standing == match.timeline.standing
    return len(games)
