"""Previews, and taking the last import back. The names, titles and scores are made up."""

import shutil
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion import record
from companion.device import previews, transfer
from companion.editing.editor import PlayEditor
from companion.engine.tags import badge_of
from companion.errors import SetupError, StoreError
from companion.history import pictures, taking_back
from companion.history.running_count import RunningCount
from companion.live.match import Match
from companion.live.tabletop import Tabletop
from companion.record import Record
from companion.storage import Store, backups, exposure, imports, recovery_report
from companion.storage import store as store_module
from companion.storage.folder import SPARE, STORE, with_logs
from companion.storage.recovery import recover
from companion.storage.spare_copy import SpareCopy
from tests.games import reference, typed
from tests.history.backups import backup, large, play, saved, seat
from tests.history.other_formats import entry, page, player
from tests.safety.evening import FINISHED, rows_in, run_sql, scribble_on_table
from tests.safety.test_true_claims import failing, failing_add

WHOLE = Record(reference(FINISHED), "2020-02-02 20:20:20", "old")
BEGUN = replace(WHOLE, timeline=WHOLE.timeline.first(9))
PLAYS = backup(
    play(0, 1, seat(2, "12", True), seat(3, "7")),
    play(1, 1, seat(4, "lots"), seat(1, "3")),
    play(2, 1, seat(2, "5"), seat(3, "9", True)),
)


def written(folder, game):
    (folder / "game.txt").write_text(record.write(game), "utf-8")
    return folder / "game.txt"


def take_back(folder):
    """Take back the last import, which must do just what was said beforehand."""
    plan = taking_back.plan(folder)
    assert taking_back.take_back(folder, plan.of.uid, lambda _: None) == plan
    return [*map(str, plan.counts(done=True))]


def holdings(folder, file=STORE):
    """Every row, but for the counts of writes, the notes of what was erased and caches."""
    rows = rows_in(folder / file)
    rows["games"] = {row[:13] + row[14:] for row in rows["games"]}
    skipped = "revisions", "sqlite_sequence", "forgotten", "checkpoints"
    return {name: held for name, held in rows.items() if name not in skipped}


def copy_spare(folder):
    with closing(SpareCopy(folder)) as spare:
        spare.update(check=True)


def preview(store, *files, stop=None):
    job = SimpleNamespace(progress=None, stop=stop or threading.Event())
    return previews.preview(store.folder, store.folder / "trial", files, job)


def test_a_preview_says_what_the_import_then_does_and_changes_nothing(store, tmp_path):
    file, before = saved(tmp_path, PLAYS), rows_in(store.folder / STORE)
    found = preview(store, file)
    assert [str(part) for topic in found.facts for part in topic] == [
        *("Players: 3", "Ana, Ben, Cy", "Titles: 1", "Harbour"),
        *("Dates", "1 Jan 2019 – 2 Jan 2019"),
    ]
    assert [*map(str, found.sample[-1])] == ["2 Jan 2019 · Harbour", "Ben 9 (winner), Ana 5"]
    assert str(found.heading) == "3 plays were found"
    assert any("lots" in str(note) for _, note in found.outcome.notes)
    (stop := threading.Event()).set()
    with pytest.raises(previews.Stopped):
        preview(store, file, stop=stop)
    assert rows_in(store.folder / STORE) == before and not (store.folder / "trial").exists()
    assert transfer.import_files(store.folder, [file]) == found.outcome
    assert not preview(store, file).changes_anything


def test_taking_back_leaves_every_row_as_it_was_and_the_files_import_again(
    store, companion, tmp_path
):
    store.games.add(replace(WHOLE, uid="another", date="2019-01-09 20:00:00"))
    match = Match(store, store.games.add(BEGUN))
    match.keep_draft(("stone red",))
    match.set_deleted(True)
    before, tallies = holdings(store.folder), RunningCount(store, "").finished()
    later = written(tmp_path, replace(WHOLE, note="Rain", ignored=True))
    files = saved(tmp_path, large(60)), later
    for _ in range(2):
        out = companion("import", *files)[1]
        assert "60 added" in out and "restored" in out
        assert Match(store, 2).timeline == WHOLE.timeline
        companion("import", *files)  # which adds nothing, and so is not the last import
        counts = take_back(store.folder)
        assert counts[:2] == ["Games removed: 60", "Games put back as they were: 1"]
        assert holdings(store.folder) == before
        assert RunningCount(store, "").finished() == tallies
        copy_spare(store.folder)
        assert holdings(store.folder, SPARE) == before
    assert not (store.folder / "set-aside").exists()
    with pytest.raises(SetupError, match="no import"):
        taking_back.plan(store.folder)


def test_a_note_and_a_scoring_direction_that_were_filled_in_are_put_back(store, tmp_path):
    seats = seat(2, "5", True), seat(3, "9")
    transfer.import_files(store.folder, [saved(tmp_path, backup(play(0, 1, *seats)))])
    before = Match(store, 1).record
    more = {"comments": "Rain", "scoringSetting": 2}
    files = [saved(tmp_path, backup(play(0, 1, *seats, **more)))]
    for _ in range(2):
        assert transfer.import_files(store.folder, files).changed
        assert store.history.summary(1).lowest_wins and store.games.details(1).note == "Rain"
        assert take_back(store.folder) == ["Games put back as they were: 1"]
        assert Match(store, 1).record == before and not store.history.summary(1).lowest_wins


CHANGES = {
    "edited": lambda store: PlayEditor(store, Match(store, 1)).set_note("Ours"),
    "redated": lambda store: store.games.set_date(1, "2001-01-01"),
    "left out": lambda store: store.games.set_ignored(1, True),
    "on the table": lambda store: Tabletop(store, lambda: 0).resume(1),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_play_that_was_changed_since_stays_and_is_named(store, tmp_path, change):
    files = [saved(tmp_path, PLAYS)]
    transfer.import_files(store.folder, files)
    CHANGES[change](store)
    store.games.set_deleted(3, True)
    kept = Match(store, 1).record
    assert [str(name) for name, _ in taking_back.plan(store.folder).notes] == [
        *("Game 1", "Ana", "Ben")
    ]
    assert take_back(store.folder)[:2] == ["Games removed: 2", "Players removed: 1"]
    assert Match(store, 1).record == kept
    again = transfer.import_files(store.folder, files)
    assert (again.games, again.known, store.players.count()) == (2, 1, 3)


def test_a_badge_a_new_name_and_a_merge_outlast_the_import(store, tmp_path):
    files = [saved(tmp_path, PLAYS)]
    transfer.import_files(store.folder, files)
    players = store.players
    store.tags.put({"0A": badge_of("Ana")})
    players.rename(players.called("Ben").id, "Benno")
    players.merge(players.called("Cy").id, players.called("Ana").id)
    assert take_back(store.folder) == ["Games removed: 3", "Players who stay: 2"]
    transfer.import_files(store.folder, files)
    assert {player.name for player in players.all()} == {"Ana", "Benno"}


def test_a_game_that_was_lifted_above_an_imported_one_comes_down(store, tmp_path):
    transfer.import_files(store.folder, [written(tmp_path, replace(WHOLE, date="2962-01-01"))])
    tonight = Match.start(store, WHOLE.timeline.setup)
    assert store.games.details(tonight.id).listed
    take_back(store.folder)
    assert not store.games.details(tonight.id).listed
    assert store.players.last_group() == [*WHOLE.timeline.names]


def test_only_the_import_that_was_shown_is_taken_back(store, tmp_path):
    transfer.import_files(store.folder, [saved(tmp_path, PLAYS)])
    shown = taking_back.plan(store.folder)
    transfer.import_files(store.folder, [written(tmp_path, WHOLE)])
    with pytest.raises(SetupError, match="another import"):
        taking_back.take_back(store.folder, shown.of.uid, lambda _: None)
    assert take_back(store.folder)[0] == "Games removed: 1"
    assert (store.games.count(), imports.last(store)) == (3, None)


def test_a_kill_in_either_direction_leaves_the_rest_to_take_back(store, tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "_UNWATCHED_BATCH_SECONDS", 0)
    monkeypatch.setattr(taking_back, "_GAMES_AT_A_TIME", 1)
    before, kills = holdings(store.folder), []

    def kill(_):
        kills.append(shutil.copytree(store.folder, tmp_path / str(len(kills))))

    with Store(store.folder) as importer:
        transfer.import_into(importer, [saved(tmp_path, PLAYS)], "", kill)
    taking_back.take_back(store.folder, imports.last(store).uid, kill)
    left = []
    for folder in kills:
        left.append(len(holdings(folder)["games"]))
        if left[-1]:
            assert take_back(folder)[0] == f"Games removed: {left[-1]}"
        assert holdings(folder) == before
    assert left == [0, 0, 1, 2, 3, 2, 1]


@pytest.mark.parametrize("mishap", ["the store is behind", "the spare is behind", "no store"])
def test_recovery_neither_undoes_it_nor_counts_a_loss(tmp_path, mishap):
    folder, earlier = tmp_path / "data", tmp_path / "earlier"
    with Store(folder) as store:
        store.games.add(BEGUN)
    before = holdings(folder)
    transfer.import_files(folder, [saved(tmp_path, PLAYS), written(tmp_path, WHOLE)])
    exposure.save_note(folder, backups.write(folder, tmp_path / "backup.db").note)
    shutil.copytree(folder, earlier)
    take_back(folder)
    if mishap == "the spare is behind":
        scribble_on_table(folder / STORE, "results")
    else:
        copy_spare(folder)
        for path in with_logs(folder / STORE):
            path.unlink(missing_ok=True)
        if mishap == "the store is behind":
            shutil.copy(earlier / STORE, folder)
    recover(folder)
    with Store(folder) as store:
        report = str(recovery_report.untold(store))
        assert "1 game is back. Check" in report
        recovery_report.mark_told(store)
        assert holdings(folder) == before
        assert store.games.add(replace(WHOLE, uid="new")) == 5


def test_a_backup_is_set_aside_only_if_it_has_more_of_a_game_than_was_erased(store, tmp_path):
    transfer.import_files(store.folder, [saved(tmp_path, PLAYS)])
    backups.write(store.folder, tmp_path / "plain.db")
    with Store(shutil.copytree(store.folder, tmp_path / "elsewhere")) as other:
        CHANGES["edited"](other)
        backups.write(other.folder, tmp_path / "edited.db")
    take_back(store.folder)
    assert not backups.write(store.folder, tmp_path / "plain.db").aside
    assert backups.write(store.folder, tmp_path / "edited.db").aside


def test_a_play_that_stays_is_still_known_by_its_id_in_another_app(store, tmp_path):
    plays = backup(play(0, 1, seat(2, "3", True), bggId=77))
    transfer.import_files(store.folder, [saved(tmp_path, plays)])
    CHANGES["edited"](store)
    take_back(store.folder)
    got = transfer.import_files(store.folder, [saved(tmp_path, page(entry(77, player("Ana", 3))))])
    assert (got.games, got.known) == (0, 1)


def test_a_game_on_the_table_is_not_abandoned_again(store, tmp_path):
    store.games.add(replace(BEGUN, abandoned=True))
    longer = replace(WHOLE, timeline=WHOLE.timeline.first(12))
    transfer.import_files(store.folder, [written(tmp_path, longer)])
    Tabletop(store, lambda: 0).resume(1)
    assert take_back(store.folder) == ["Games that stay, as they were changed since: 1"]
    assert store.history.summary(1).status == "playing"


def test_an_erased_game_leaves_no_picture(store, tmp_path):
    store.games.add(WHOLE)
    transfer.import_files(store.folder, [saved(tmp_path, PLAYS)])
    shared = [pictures.save(store.folder, number, lambda path: path.touch()) for number in (1, 2)]
    take_back(store.folder)
    assert [path.exists() for path in shared] == [True, False]


def test_a_failure_after_the_games_have_gone_says_so(store, tmp_path):
    transfer.import_files(store.folder, [saved(tmp_path, PLAYS)])
    full = failing(0, StoreError("Not saved"), (imports.Journal, "close"))
    with full, pytest.raises(SetupError, match="Only some"):
        take_back(store.folder)
    assert take_back(store.folder) == ["Players removed: 3"]


def test_an_import_that_stops_counts_no_play_that_was_here_already(store, tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "_UNWATCHED_BATCH_SECONDS", 0)
    plays = [play(at, 1, seat(2, str(at))) for at in range(5)]
    transfer.import_files(store.folder, [saved(tmp_path, backup(*plays[:3]))])
    plays[0]["comments"] = "Rain"
    with failing_add(1):
        got = transfer.import_files(store.folder, [saved(tmp_path, backup(*plays))])
    assert got.failure and (got.games, got.changed, store.games.count()) == (1, 1, 4)


def test_a_preview_that_fills_the_disk_does_not_offer_a_part_as_the_whole(
    store, tmp_path, monkeypatch
):
    monkeypatch.setattr(store_module, "_UNWATCHED_BATCH_SECONDS", 0)
    with failing_add(1), pytest.raises(StoreError, match="disk is full"):
        preview(store, saved(tmp_path, PLAYS))


def go_back_to_an_older_store(folder, older):
    """Put in place a store that keeps no journal, as those of earlier versions do not."""
    copy_spare(folder)
    run_sql(older / STORE, "DELETE FROM imports; DELETE FROM imported")
    for path in with_logs(folder / STORE):
        path.unlink(missing_ok=True)
    shutil.copy(older / STORE, folder)
    recover(folder)


def test_the_same_plays_imported_again_in_an_older_version_are_kept(tmp_path):
    folder, older, files = tmp_path / "data", tmp_path / "older", [saved(tmp_path, PLAYS)]
    for each in (folder, older):
        transfer.import_files(each, files)
    take_back(folder)
    go_back_to_an_older_store(folder, older)
    copy_spare(folder)
    with Store(folder) as store, Store(folder, file=SPARE, read_only=True) as spare:
        assert store.games.count() == spare.games.count() == 3


def test_playing_on_in_an_older_version_keeps_what_an_import_filled_in(tmp_path):
    folder, older = tmp_path / "data", tmp_path / "older"
    with Store(folder) as store:
        store.games.add(BEGUN)
    with Store(shutil.copytree(folder, older)) as store:
        Match(store, 1).play(WHOLE.timeline.lines[9])
        store.games.set_ignored(1, True)
    noted = replace(BEGUN, note="Rain", place="Home")
    transfer.import_files(folder, [written(tmp_path, noted), saved(tmp_path, PLAYS)])
    go_back_to_an_older_store(folder, older)
    with Store(folder) as store:
        expected = replace(noted, timeline=WHOLE.timeline.first(10), ignored=True)
        assert Match(store, 1).record == expected


def test_a_game_that_recovery_renumbers_leaves_its_picture_to_no_other(tmp_path):
    folder, older = tmp_path / "data", tmp_path / "older"
    transfer.import_files(folder, [saved(tmp_path, PLAYS)])
    transfer.import_files(older, [written(tmp_path, WHOLE)])
    picture = pictures.save(folder, 1, lambda path: path.write_text("of the older store's game"))
    go_back_to_an_older_store(folder, older)
    with Store(folder) as store:
        assert store.games.with_uid(WHOLE.uid) == 4
    assert not picture.exists() and [*folder.glob(f"set-aside/*/pictures/{picture.name}")]


def test_recovery_gives_no_later_game_to_a_player_who_was_taken_back(tmp_path):
    folder = tmp_path / "data"
    transfer.import_files(folder, [saved(tmp_path, PLAYS)])
    copy_spare(folder)
    take_back(folder)
    with Store(folder) as store:
        store.games.add(Record(typed("24-stacks", players=("Ivo", "Evo"))))
    scribble_on_table(folder / STORE, "players")
    recover(folder)
    with Store(folder) as store:
        seated = [store.players.name(each.player_id) for each in store.history.summary(4).seats]
        assert seated == ["Ivo", "Evo"] and store.players.count() == 2
