"""Two programs at work on one store."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from companion.errors import ChangedElsewhere
from companion.history import importing
from companion.live.match import Match
from companion.record import Record
from companion.storage import Store
from companion.storage.lock import Lock
from tests.games import lines_of, reference, typed
from tests.safety.evening import FINISHED

WRITES = {
    "move": lambda match: match.play(*lines_of(match.timeline, "adjust 1 3")),
    "undo": lambda match: match.undo(),
    "draft": lambda match: match.keep_draft(("stone red",)),
    "pause": lambda match: match.pause(),
    "abandon": lambda match: match.abandon(),
    "rename": lambda match: match.rename(0, "Zoë"),
}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        store.games.add(Record(reference(FINISHED).first(30)))
        yield store


@pytest.mark.parametrize("write", WRITES)
def test_every_write_raises_the_revision_for_good(store, write):
    match = Match(store, 1)
    before = match.revision
    WRITES[write](match)
    with Store(store.folder) as again:
        assert Match(again, 1).revision == match.revision > before


@pytest.mark.parametrize("write", WRITES)
def test_no_write_lands_on_a_game_that_an_import_has_finished(store, write):
    stale, game = Match(store, 1), reference(FINISHED)
    with Store.for_command(store.folder) as other:
        assert importing.add(other, replace(stale.record, timeline=game)) == (1, "continued")
    with pytest.raises(ChangedElsewhere):
        WRITES[write](stale)
    summary = store.history.summary(1)
    assert summary.status == "finished" and Match(store, 1).timeline == game
    assert tuple(seat.score for seat in summary.seats) == game.standing.scores


def test_a_name_or_date_changed_elsewhere_is_taken_up(store):
    match = Match(store, 1)
    store.players.rename(1, "Zoë")
    store.games.set_date(1, "2020-02-02")
    store.games.set_ignored(1, True)
    WRITES["move"](match)
    assert match.record == Match(store, 1).record and match.timeline.names[0] == "Zoë"


def test_a_preference_that_was_not_saved_is_not_remembered(store):
    store.preferences.put({"advice": "on"})
    assert store.preferences.get("advice") == "on"
    with pytest.raises(ChangedElsewhere), store.transaction():
        store.preferences.put({"advice": None})
        assert store.preferences.get("advice") == ""
        raise ChangedElsewhere
    assert store.preferences.get("advice") == "on"


def test_a_pause_lasts_through_a_restart_until_a_move(store):
    Match(store, 1).pause()
    match = Match(store, 1)
    assert match.paused
    WRITES["move"](match)
    assert not match.paused and not Match(store, 1).paused


def test_a_long_import_lets_go_of_the_lock_between_batches(store, monkeypatch):
    panel, taps = Store(store.folder, patience=0), []
    monkeypatch.setattr("companion.storage.store._BATCH_SECONDS", 0)
    monkeypatch.setattr("time.sleep", lambda _: taps.append(WRITES["move"](Match(panel, 1))))
    with closing(Lock(store.folder)):
        added = store.in_batches([Record(typed("24-stacks"))] * 3, store.games.add)
    panel.close()
    assert (added, len(taps)) == ([2, 3, 4], 2)


def test_a_store_syncs_its_log_at_every_commit(store):
    """A kill cannot show this: only a power cut loses what was written and not synced."""
    full = 2
    assert store.database.rows("PRAGMA journal_mode") == [("wal",)]
    assert store.database.rows("PRAGMA synchronous") == [(full,)]


def test_the_summary_of_a_game_in_play_has_its_latest_scores(store):
    match = Match.start(store, typed("24-stacks").setup)

    def listed():
        return [seat.score for seat in store.history.summary(match.id).seats]

    match.play(*lines_of(match.timeline, "adjust 1 3"))
    assert listed() == [3, 0]
    match.play(*lines_of(match.timeline, "adjust 2 5"))
    assert listed() == [3, 5]
    match.undo()
    assert listed() == [3, 0]
    match.redo()
    assert listed() == [3, 5]


def test_a_write_that_fails_leaves_the_state_and_the_clock_as_they_were(store):
    match, heard = Match(store, 1), []
    match.on_saved = lambda: heard.append(match.state)
    match.clock.set(5000)
    before = match.state
    with pytest.raises(ChangedElsewhere), match.one_write():
        match.undo()
        match.set_ignored(True)
        assert match.timeline != before.timeline
        raise ChangedElsewhere
    assert (match.state, match.clock.ms, heard) == (before, 5000, [])
    assert Match(store, 1).state == before
