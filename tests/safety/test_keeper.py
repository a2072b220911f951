import threading

import pytest

from companion import record
from companion.errors import RecordError
from companion.live.match import Match
from companion.record import Record
from companion.storage import Store, backups
from companion.storage import folder as layout
from companion.storage.safety import spares
from companion.storage.safety.keeper import RETRY_SECONDS
from tests.games import reference
from tests.safety.evening import FINISHED, TONIGHT, Table, run_sql


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "new")
    yield table
    table.store.close()


def spare_file(table):
    return table.store.folder / "records" / f"{table.match.uid}.txt"


def test_the_record_file_is_replaced_once_a_round(table):
    match, copied = table.start(TONIGHT, 0), []
    for _ in range(40):
        table.play()
        spare = record.read_file(spare_file(table)).timeline
        assert spare.standing.turns.round == match.timeline.standing.turns.round
        copied.append(len(spare.steps))
    assert len(set(copied)) == match.timeline.standing.turns.round > 2


def test_a_move_in_mid_round_is_copied_at_the_next_lull(table):
    match = table.start(TONIGHT, 2)
    assert record.read_file(spare_file(table)) != match.record
    table.rest()
    assert record.read_file(spare_file(table)) == match.record


def test_leaving_a_game_copies_all_of_it(table):
    match = table.start(TONIGHT, 2)
    table.keeper.finish()
    table.keeper.wait()
    assert record.read_file(spare_file(table)) == match.record


def test_each_finished_game_is_backed_up_and_a_few_backups_are_kept(table):
    folder, script = table.store.folder, reference(FINISHED)
    table.rest()
    assert not layout.backups(folder)
    for _ in range(5):
        game_id = table.store.games.add(Record(script.first(len(script.steps) - 1)))
        table.match = Match(table.store, game_id)
        table.match.play(script.lines[-1])
        table.rest(0)
        table.rest()
    assert [path.name for path in layout.backups(folder)] == ["5.db", "4.db", "3.db"]
    with Store(folder, file="backups/5.db", read_only=True) as newest:
        assert Match(newest, 5).record == table.match.record
    assert len(layout.record_files(folder)) == 2  # those that the oldest backup lacks


def test_a_start_backs_up_only_what_is_new(folder):
    for tag, expected in [("0A", 2), ("0A", 2), ("0B", 3)]:
        table = Table(folder)
        table.store.tags.put({tag: "undo"})
        table.rest()
        table.store.close()
        assert len(layout.backups(folder)) == expected


def test_play_does_not_wait_for_a_backup(table, monkeypatch):
    release, threads = threading.Event(), []

    def stalled(store):
        threads.append(threading.current_thread())
        assert release.wait(10)

    monkeypatch.setattr(backups, "take", stalled)
    match = table.start(TONIGHT, 1)
    table.time = 100
    for line in table.script.lines[1:20]:
        table.keeper.follow(match)
        match.play(line)
    assert len(record.read_file(spare_file(table)).timeline.steps) == 1
    release.set()
    table.keeper.wait()
    assert len(threads) == 1 and threads != [threading.current_thread()]
    assert len(record.read_file(spare_file(table)).timeline.steps) > 1


def test_a_failed_backup_is_reported_once_and_tried_again(table):
    in_the_way = table.store.folder / "backups"
    in_the_way.touch()
    table.start(TONIGHT, 1)
    table.rest()
    table.rest(RETRY_SECONDS)
    assert list(table.keeper.news) == ["No backup was made: file exists"]
    in_the_way.unlink()
    table.rest(RETRY_SECONDS)
    assert len(layout.backups(table.store.folder)) == 1


@pytest.mark.parametrize("lines", ["'2 pass'", "'1 plya iris'", "CAST(x'31ff' AS TEXT)"])
def test_a_game_that_no_longer_replays_is_kept_and_reported(table, lines):
    store, opening = table.store, reference(TONIGHT).first(9)
    store.games.add(Record(opening))
    store.games.add(Record(opening))
    run_sql(store.database.path, f"UPDATE entries SET lines = {lines} WHERE game_id = 1 AND seq")
    table.rest()
    (told,) = table.keeper.news
    assert told.startswith("Game 1 is kept, but does not replay")
    assert not table.keeper.found_damage
    with pytest.raises(RecordError):
        Match(store, 1)
    assert [game.id for game in store.games.unfinished()] == [2, 1]
    assert [spare.record.timeline for spare in spares.read_all(store.folder)] == [opening]
