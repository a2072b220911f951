"""Sticks, buttons, the clock and About, from the screens down to stand-ins for the system."""

import errno
import os
import shutil
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion import __version__, record
from companion.device import transfer
from companion.device.wall_clock import is_plainly_wrong
from companion.history import taking_back
from companion.record import Record
from companion.storage import backups
from companion.storage.exposure import exposure
from display import places
from tests.drivers.fakes import wait_until
from tests.games import RECORDS, reference, typed
from tests.history.backups import backup, play, saved, seat
from tests.panel.owner import finish, owned
from tests.safety.supervised import SupervisedTable

GAMES = ("mandala-24-stacks-07.txt", "lotus-four-powers-04.txt")
SAFE = "It is safe to pull the stick out"


@pytest.fixture
def table(tmp_path):
    with SupervisedTable(tmp_path / "data") as table, owned(table):
        for name in GAMES:
            table.store.games.add(Record(reference(name)))
        table.socket.plug()
        yield table


def use_stick(table, *keys):
    finish(table.tap("Settings", "Backups and files"))
    for key in keys:
        finish(table.tap(key))
    return table


def on_stick(table):
    return sorted(table.socket.top.iterdir())


def test_the_screen_follows_the_stick_and_never_offers_the_system_disk(table):
    table.socket.pull()
    assert "Plug in a USB stick" in use_stick(table).text
    assert not table.keys["Back up"].enabled
    table.socket.plug("ntfs")
    assert "This stick cannot be used" in finish(finish(table)).text
    table.socket.plug("exfat")
    assert f"GAMES | {SAFE}" in finish(finish(table)).text


def test_a_stick_that_a_crash_left_mounted_is_unmounted_before_it_is_called_safe(table):
    (table.socket.root / "state").write_text("mount")
    assert SAFE in use_stick(table).text and not table.socket.mounted


def test_a_backup_is_previewed_and_restored(table):
    assert "2 games are backed up" in use_stick(table, "Back up").text
    assert SAFE in table.text and not table.socket.mounted
    (first,) = on_stick(table)
    table.store.games.add(Record(typed("24-stacks")))
    finish(finish(table.tap("Done")).tap("Back up")).tap("Done")
    assert sorted(backups.describe(file).games for file in on_stick(table)) == [2, 3]
    assert "2 games · " in finish(finish(finish(table).tap("Restore")).tap(first.name)).text
    table.socket.pull()
    shutil.rmtree(table.socket.top)
    assert len(table.tap("Restore").settle().settle().store.history.all()) == 2


def test_an_export_comes_back_as_the_same_games(table):
    use_stick(table, "Export")
    (folder,) = on_stick(table)
    assert (folder / "games.csv").read_text("utf-8-sig").startswith('"id","date"')
    scores = [
        record.read_file(file).timeline.standing.scores for file in sorted(folder.glob("*.txt"))
    ]
    assert scores == [reference(name).standing.scores for name in GAMES]
    finish(finish(finish(table.tap("Done")).tap("Import")).tap(folder.name))
    assert "2 games were here already" in table.text


def test_import_takes_what_it_can_read_and_names_what_it_cannot(table):
    top = table.socket.top
    shutil.copy(RECORDS / "lotus-three-powers-01.txt", top / "GAME.TXT")
    (top / "ours.toml").write_text('based_on = "three-powers"')
    (top / "notes.txt").write_text("Buy milk")
    (top / os.fsdecode(b"a\xe9.txt")).write_text("Buy bread")
    (top / "._GAME.TXT").write_bytes(b"\0\5\26\7")
    text = use_stick(table, "Import", ".").text
    assert "Rule sets: 1 · Unreadable files: 2" in text
    assert len(table.store.history.all()) == 2 and not (table.folder / "rules/ours.toml").exists()
    text = finish(table.tap("Import")).text
    for said in ("1 game is imported", "1 rule set is added", "2 files could not"):
        assert said in text
    assert "notes.txt | This file has no plays" in table.tap("Details").text
    assert len(table.store.history.all()) == 3
    assert (table.folder / "rules/ours.toml").exists()


def test_a_bg_stats_backup_is_imported_and_a_remark_is_no_fault(table):
    plays = play(0, 1, seat(1, "12")), play(1, 1, seat(1, "lots"))
    file = saved(table.socket.top, backup(*plays))
    text = use_stick(table, "Import", Path(file).name, "Import").text
    assert "2 games are imported" in text and "could not" not in text
    assert "lots" in table.tap("Details").text


def test_an_import_is_shown_first_and_taken_back_after_a_restart(table):
    file = saved(table.socket.top, backup(play(0, 1, seat(4, "12", True))))
    assert "Take back the last import" not in use_stick(table).keys
    finish(finish(table.tap("Import")).tap(file.name))
    assert "1 Jan 2019 · Harbour | Cy 12 (winner)" in table.text and SAFE not in table.text
    finish(finish(table.tap("Cancel")).tap("Import"))
    finish(table.tap(file.name))
    saved(table.socket.top, backup(play(0, 1, seat(4, "120"))))
    assert "files have changed" in finish(table.tap("Import")).text
    assert table.store.games.count() == 2
    for key in ("Done", "Import", file.name, "Import"):
        finish(table.tap(key))
    table.socket.pull()
    table.restart()
    assert "Games to remove: 1" in use_stick(table, "Take back the last import").text
    assert table.store.games.count() == 3
    assert "The import is taken back" in finish(table.tap("Take it back")).text
    assert "Games removed: 1" in table.text
    assert "Take back the last import" not in table.tap("Done").keys
    assert (table.store.games.count(), table.store.players.called("Cy")) == (2, None)


def test_every_file_on_a_stick_is_asked_about_or_explained(table):
    top = table.socket.top
    (top / "RUMMY.CSV").write_text("Date,Ana,Ben\n03/04/2021,12,7")
    (top / "scores.XLS").write_bytes(b"\xd0\xcf\x11\xe0")
    (top / "sheet.png").write_bytes(b"\x89PNG")
    backups.write(table.folder, top / "games.db")
    assert "Save its table as CSV" in use_stick(table, "Import", "scores.XLS").text
    finish(table.tap("Done", "Import"))
    assert "This is a picture" in finish(table.tap("Other files", "sheet.png")).text
    assert "Use Restore" in finish(table.tap("Done", "games.db")).text
    assert "2 games · " in finish(table.tap("Restore")).text
    finish(finish(table.tap("Cancel", "Import")).tap("RUMMY.CSV"))
    assert "Which date is 03/04/2021?" in table.text and "Month first | 4 Mar" in table.text
    finish(finish(table.tap("mdy")).tap("Import"))
    assert table.store.games.details(3).date.startswith("2021-03-04")


def test_the_panel_leaves_a_game_that_is_taken_back_elsewhere(table):
    transfer.import_files(table.folder, [RECORDS / "lotus-three-powers-01.txt"])
    table.app.show(places.ScoreSheet(3))
    assert "More" in table.keys
    taking_back.take_back(table.folder, taking_back.plan(table.folder).of.uid, lambda _: None)
    table.app.refresh()
    assert "Settings" in table.keys


def test_a_file_that_is_no_backup_changes_nothing(table):
    (table.socket.top / "Thumbs.db").write_text("pictures")
    assert "is not a Tabletop Companion backup" in use_stick(table, "Restore", "Thumbs.db").text
    assert "Restore" not in table.keys


@pytest.mark.parametrize("task", ["Back up", "Export", "Labels to print"])
@pytest.mark.parametrize("mishap", ["full", "read-only", "pulled out"])
def test_a_mishap_is_named_and_leaves_nothing_half_written(table, monkeypatch, task, mishap):
    def fail(*_):
        if mishap == "pulled out":
            table.socket.pull()
        raise OSError(errno.ENOSPC if mishap == "full" else errno.EIO, "It failed")

    use_stick(table).settle()
    with monkeypatch.context() as patch:
        if mishap == "read-only":
            patch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=os.ST_RDONLY))
        patch.setattr(os, "sync" if task == "Export" else "fsync", fail)
        finish(table.tap(task))
    assert f"The stick {'was' if mishap == 'pulled out' else 'is'} {mishap}" in table.text
    assert (on_stick(table), table.socket.mounted) == ([], False)
    assert exposure(table.folder).games == 2


@pytest.mark.parametrize("task", ["Back up", "Import"])
def test_a_stick_that_is_pulled_out_at_the_last_moment(table, monkeypatch, task):
    def then_pull(*values):
        done = work(*values)
        table.socket.pull()
        return done

    name = "back_up" if task == "Back up" else "import_files"
    work = getattr(transfer, name)
    monkeypatch.setattr(transfer, name, then_pull)
    shutil.copy(RECORDS / "lotus-three-powers-01.txt", table.socket.top / "game.txt")
    text = use_stick(table, task, *["game.txt", "Import"] * (task == "Import")).text
    assert ("may not have reached" if task == "Back up" else "1 game is imported") in text
    assert SAFE not in text and not exposure(table.folder).last_backup


def test_a_full_card_is_not_blamed_on_the_stick(table, monkeypatch):
    backups.write(table.folder, table.socket.top / "games.db")
    use_stick(table, "Restore").settle()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    assert "data folder" in finish(table.tap("games.db")).text and "is full" in table.text


def test_a_stick_that_linux_locks_in_mid_write_is_said_to_have_errors(table, monkeypatch):
    def fail(*_):
        monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=os.ST_RDONLY))
        raise OSError(errno.EROFS, "It failed")

    use_stick(table).settle()
    monkeypatch.setattr(os, "fsync", fail)
    assert "The stick has errors" in finish(table.tap("Back up")).text


def test_home_mentions_many_games_with_no_backup_until_there_is_one(table):
    assert "Back up" not in table.keys
    for _ in range(8):
        table.store.games.add(Record(reference(GAMES[0])))
    assert "10 games have no backup" in table.tap("Settings", "Back").text
    finish(finish(table.tap("Back up")).tap("Back up"))
    assert "Back up" not in table.tap("Done", "Back").keys


def test_a_desktop_uses_a_folder(tmp_path):
    with SupervisedTable(tmp_path / "data") as table, owned(table, tmp_path / "desk"):
        finish(table.tap("Settings", "Hardware", "Cards and tags", "Labels to print"))
        finish(table.tap("Labels to print"))
    (sheet,) = (tmp_path / "desk").iterdir()
    assert "</svg><figcaption>Undo tag" in sheet.read_text()


def test_about_and_its_fault_report(table):
    table.device.setup.rewire("reader", {"kind": "pn532", "port": "/no/such/reader"})
    wait_until(lambda: table.wait(0) or table.ctx.hardware.get("reader"))
    text = finish(table.tap("Settings", "About")).text
    for said in (
        __version__,
        "Last backup | Never",
        "/no/such/reader does not exist",
        "2 games in",
    ):
        assert said in text
    assert "/dev/serial/by-id" in table.tap("Card reader").text
    finish(finish(table.tap("Back", "Save a fault report")).tap("Save a fault report"))
    report = on_stick(table)[0].read_text()
    assert "FAULT reader" in report and "No card reader (still trying)" in report
    assert transfer.files_on(table.socket.top, transfer.IMPORTS) == []


def test_an_empty_history_leads_to_importing_one(table):
    for game in table.store.history.all():
        table.store.games.set_deleted(game.id, True)
    assert "Import" in finish(table.tap("History", "Import your history")).keys


def test_a_button_is_learnt_on_screen(table):
    table.tap("Settings", "Hardware", "Buttons", "Key 1")
    assert "Press the button for Key 1" in table.text
    wait_until(lambda: 17 in getattr(table.device._pins, "_inputs", ()))
    table.pin(17).drive_low()
    assert "GPIO 17" in finish(table).text
    assert "GPIO 17" not in table.tap("Use the settings file").text


def test_the_time_and_the_zone_are_set(table):
    year = datetime.now().year + 1
    table.tap("Settings", "Date and time", "Time zone", "Europe", "Europe/Berlin")
    finish(finish(table).tap("Done", "Later year", "Set the clock"))
    told = (table.socket.root / "clock").read_text()
    assert "set-timezone Europe/Berlin" in told and f"set-time {year}-" in told


@pytest.mark.parametrize(
    ("now", "last_game", "wrong"),
    [
        ("1970-01-01", "", True),
        ("2106-02-07", "", True),
        ("2027-03-01", "2027-03-09 20:00:00", True),
        ("2027-03-01", "2027-03-01 09:00:00", False),
        ("2027-03-01", "", False),
    ],
)
def test_a_plainly_wrong_clock(now, last_game, wrong):
    assert is_plainly_wrong(datetime.fromisoformat(now), last_game) == wrong


def test_new_game_mentions_a_wrong_clock_and_starts_anyway(table):
    table.store.games.set_date(2, "2070-01-01 20:00:00")
    table.tap("Lotus", "Three powers")
    assert "Is it really" in table.text
    assert table.tap("Date", "Back", "Start", "Ready").match
