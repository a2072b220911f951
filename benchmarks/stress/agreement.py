"""A game is one game, whether it is shown, saved, listed, exported or backed up."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import combinations
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from companion import record, sheet
from companion.engine.timeline import Timeline
from companion.errors import SetupError
from companion.history import importing, listing
from companion.history.leaderboard import Leaderboard
from companion.live.match import Match
from companion.storage import Store, backups, results, spare_copy, swapping
from companion.storage.folder import STORE
from companion.storage.opener import BeingReplaced, StoreOpener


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


def result_of(timeline: Timeline) -> dict[str, object]:
    """What a replay, History and the table must all say. Only a replay has `next`."""
    return {key: value for key, value in sheet.as_json(timeline).items() if key != "next"}


def is_listed_and_exported_as_played(store: Store, match: Match) -> None:
    text, result = record.write(match.record), result_of(match.timeline)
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


@contextmanager
def _recovered(folder: Path) -> Iterator[Store]:
    """From its spare copy alone."""
    spare_copy.update_unless_running(folder)
    (folder / STORE).write_bytes(b"no longer a store" * 1000)
    with closing(StoreOpener(folder, lambda: 0.0)) as opener, patch("logging.Logger.handle"):
        with suppress(BeingReplaced):
            opener.open()
        opener.wait()
        yield opener.open()


def _counts_afresh_alike(store: Store) -> None:
    kept = _statistics(store)
    with store.transaction():
        results.recount_all(store.database.connection)
    assert _statistics(store) == kept, "The statistics have drifted"


def _rename_and_merge(store: Store) -> None:
    players = store.players.page(0, 8)
    for player in players[:1]:
        store.players.rename(player.id, "Renamed")
    for player, into in combinations(players, 2):
        with suppress(SetupError):  # they have played each other
            return store.players.merge(player.id, into.id)


def survives_backup_and_export(store: Store) -> int:
    """Through a backup, a restore and a recovery. Returns how many games there were."""
    games = store.history.all()
    matches = [Match(store, game.id) for game in games]
    with TemporaryDirectory() as scratch:
        backup, folder = Path(scratch, "backup.db"), Path(scratch, "restored")
        backups.write(store.folder, backup)
        folder.mkdir()
        swapping.restore(folder, backup)
        with _recovered(folder) as restored:
            assert restored.history.all() == games
            assert [facts(Match(restored, game.id)) for game in games] == [*map(facts, matches)]
            assert _statistics(restored) == _statistics(store)
            _counts_afresh_alike(restored)
            _rename_and_merge(restored)
            _counts_afresh_alike(restored)
    with Store.blank() as elsewhere:
        for match in matches:
            is_listed_and_exported_as_played(store, match)
            number = importing.add(elsewhere, record.parse(record.write(match.record)))[0]
            assert Match(elsewhere, number).timeline.standing == match.timeline.standing
    return len(games)
