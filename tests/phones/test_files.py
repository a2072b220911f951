"""Downloads and uploads as the server and the panel see them. Names and games are made up."""

import json
import shutil
import threading
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.errors import StoreError
from companion.history import taking_back
from companion.storage import backups
from companion.storage.exposure import Exposure, exposure, read_note, save_note
from display.phones import limits
from display.screens.settings.file_work import restore_offer
from tests.phones.device import LOTUS, ROOT
from tests.phones.panel import Phone, settle, with_phones
from tests.safety.evening import scribble_on_table
from tests.safety.supervised import SupervisedTable

RECORD = (ROOT / "examples/lotus.txt").read_bytes()


@pytest.fixture
def backup(phone, table, tmp_path):
    """A backup of one finished game, with the panel on Home."""
    assert phone.ask("/files/import?name=lotus.txt", RECORD)[0] == 200
    backups.write(table.folder, tmp_path / "made.db")
    return tmp_path / "made.db"


def progress(phone, upload):
    return phone.ask(f"/files/progress?id={upload}", {})


def until(ask, wanted):
    """Ask again and again, and return the first answer that is `wanted`."""
    for _ in range(1000):
        if wanted(answer := ask()):
            return answer
        threading.Event().wait(0.005)
    pytest.fail(f"It stayed at {answer}")


def begin_upload(phone, upload):
    """Send the first half of a record, and return the connection."""
    connection = phone.connect()
    headers = {"authorization": f"Bearer {phone.key}", "content-length": str(len(RECORD))}
    path = f"/files/import?name=slow.txt&id={upload}"
    connection.request("POST", path, RECORD[: len(RECORD) // 2], headers)
    until(lambda: progress(phone, upload), lambda answer: answer[1].get("progress"))
    return connection


def test_a_backup_counts_only_once_it_is_sent_whole_and_found_on_the_phone(table, phone, backup):
    assert phone.ask("/files/backup.db?id=a", {})[1]["name"].endswith(".db")
    assert phone.ask("/files/saved?id=a", {})[0] == 409
    phone.start()  # later than the backup that is ready
    assert phone.ask("/files/backup.db?id=a")[1].startswith(b"SQLite")
    assert (exposure(table.folder).games, exposure(table.folder).last_backup) == (2, "")
    assert phone.ask("/files/saved?id=a", {})[0] == 200
    assert exposure(table.folder).games == 1
    phone.ask("/files/backup.db?id=b")
    assert [phone.ask(f"/files/saved?id={each}", {})[0] for each in "ba"] == [200, 200]
    assert exposure(table.folder).games == 0


def test_a_backup_counts_though_the_last_had_games_that_were_taken_back(table, phone, backup):
    note = backups.write(table.folder, backup).note
    save_note(table.folder, replace(note, date="2001-01-01 10:00:00"))
    taking_back.take_back(table.folder, taking_back.plan(table.folder).of.uid, lambda _: None)
    phone.ask("/files/backup.db?id=a")
    assert phone.ask("/files/saved?id=a", {})[0] == 200
    assert read_note(table.folder).date >= note.date


def test_a_backup_whose_connection_drops_does_not_count(table, phone, backup):
    connection = phone.connect()
    connection.request("GET", f"/files/backup.db?id=a&key={phone.key}")
    assert connection.getresponse().read(6) == b"SQLite"
    connection.close()
    assert phone.ask("/files/backup.db?id=b")[0] == 200
    assert exposure(table.folder) == Exposure("", 1)
    (table.folder / "last-backup.json").mkdir()  # so that no note can be written
    assert phone.ask("/files/saved?id=b", {})[0] == 507


def test_two_backups_at_once_both_come(phone, backup):
    connections = [phone.connect(), phone.connect()]
    for each in connections:
        each.request("GET", f"/files/backup.db?key={phone.key}")
    for each in connections:
        assert each.getresponse().read().startswith(b"SQLite")
        each.close()


def test_a_full_disk_is_said_before_a_download_begins(phone, backup, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    no_room = 507, {"error": "The device has no room for this file"}
    assert phone.ask("/files/backup.db?id=a", {}) == no_room
    assert phone.ask("/files/import?id=b", RECORD) == no_room == progress(phone, "b")


def test_a_slow_upload_shows_its_progress_and_holds_up_no_download(phone):
    connection = begin_upload(phone, "a")
    half = {"doing": "Sending the file", "progress": pytest.approx(0.5, abs=0.01)}
    assert progress(phone, "a") == (200, half)
    assert phone.ask("/files/backup.db")[1].startswith(b"SQLite")
    assert phone.ask("/files/import?id=b", RECORD)[0] == 429
    connection.close()
    cut = until(lambda: progress(phone, "a"), lambda answer: answer[0] != 200)
    assert cut[1] == {"error": "It was cut off on its way"}
    done = 200, {"lines": ["slow.txt: 1 game is imported"]}
    for _ in range(2):  # the second time, as if the answer had been lost
        assert phone.ask("/files/import?name=slow.txt&id=a", RECORD) == done == progress(phone, "a")


def send_files(phone, upload, **files):
    listed = json.dumps([[name, len(content)] for name, content in files.items()])
    body = b"".join([listed.encode(), b"\n", *files.values()])
    return phone.ask(f"/files/preview?id={upload}", body)[1]


def answer(phone, upload, choice):
    return phone.ask(f"/files/answer?id={upload}&choice={choice}", {})[1]


def test_several_files_have_one_preview_and_one_total(table, phone):
    other = (ROOT / "examples/mandala-stones.txt").read_bytes()
    found = send_files(phone, "a", one=RECORD, two=other, three=b"Buy milk")
    assert found["heading"] == "2 plays were found" and "Titles: 2" in dict(found["topics"])
    assert found["lines"][0] == "New: 2 · Unreadable files: 1" and not table.store.games.count()
    total = answer(phone, "a", "import")
    assert (total["heading"], total["lines"]) == (
        "2 games are imported",
        ["1 file could not be read"],
    )
    assert answer(phone, "a", "import") == total == answer(phone, "a", "cancel")
    assert not any((table.folder / "waiting-imports").iterdir())
    assert "Games to remove: 2" in phone.ask("/files/last-import?id=b", {})[1]["lines"]
    assert answer(phone, "b", "take+back")["heading"] == "The import is taken back"
    assert phone.ask("/files/last-import", {})[1] == {"lines": ["There is no import to take back"]}


def test_a_waiting_preview_holds_up_nobody_and_does_not_wait_for_ever(table, phone, monkeypatch):
    waiting = table.folder / "waiting-imports"
    (waiting / "left by a kill").mkdir(parents=True)
    monkeypatch.setattr(limits, "WAITING_IMPORTS", 2)
    for upload in "abc":
        assert send_files(phone, upload, one=RECORD)["keys"]
    assert "waited too long" in answer(phone, "a", "import")["error"]
    assert len([*waiting.iterdir()]) == 2
    for upload in "bc":
        assert answer(phone, upload, "cancel") == {"lines": ["Nothing has changed"]}
    monkeypatch.setattr(limits, "WAITING_SECONDS", 0)
    send_files(phone, "d", one=RECORD)
    until(lambda: progress(phone, "d"), lambda answer: answer[0] == 410)
    for body in (b"?", b"[]\n", b'[["a", 9]]\nshort', b'[["a", -1], ["b", 1]]\n'):
        assert phone.ask("/files/preview", body)[0] == 400
    assert not any(waiting.iterdir()) and not table.store.games.count()


def test_a_new_key_stops_an_upload(table, phone):
    connection = begin_upload(phone, "a")
    table.ctx.phones.renew_key()
    connection.send(RECORD[len(RECORD) // 2 :])
    assert (connection.getresponse().status, table.store.history.all()) == (401, [])
    connection.close()


@pytest.mark.parametrize("way", [(), ("Phones",)])
def test_a_sent_backup_can_be_reached_until_it_is_cancelled(table, phone, backup, way):
    assert phone.ask("/files/restore?id=a", backup.read_bytes())[1]["waiting"]
    table.tap("History", "Back", *way)
    assert "Offer" not in table.keys and progress(phone, "a")[1]["waiting"]
    settle(table.tap("Sent backup")).tap("Cancel")
    cancelled = "The restore was cancelled on the device. Nothing has changed"
    assert progress(phone, "a")[1] == {"lines": [cancelled], "waiting": False}
    assert "Sent backup" not in table.keys and not table.ctx.to_restore
    assert not {"from-a-phone.db", "fetched.db"} & {path.name for path in table.folder.iterdir()}


def test_a_second_backup_takes_the_place_of_the_first(table, phone, backup):
    phone.ask("/files/restore?id=a", backup.read_bytes())
    settle(table.tap("Offer", pause=2))
    phone.ask("/files/restore?id=b", backup.read_bytes())
    assert "taken this one's place" in progress(phone, "a")[1]["lines"][0]
    table.tap("Restore", refused=True)
    assert not table.ctx.to_restore and progress(phone, "b")[1]["waiting"]


def test_the_phone_is_told_how_the_restore_went(backup, tmp_path):
    with SupervisedTable(tmp_path / "other") as table, with_phones(table) as phones:
        phones.start()
        (phone := Phone(table)).start()
        phone.ask("/files/backup.db?id=before")
        phone.ask("/files/restore?id=a", backup.read_bytes())
        settle(table.tap("Offer", pause=2)).tap("Restore").settle()
        news = progress(phone, "a")[1]
        assert news["lines"][0].startswith("1 game was restored") and not news["waiting"]
        assert "replaced since" in phone.ask("/files/saved?id=before", {})[1]["error"]


@pytest.mark.parametrize("part", ["entries", "seats"])
def test_a_backup_with_a_damaged_page_is_never_offered(table, phone, backup, part):
    scribble_on_table(backup, part)
    assert phone.ask("/files/restore", backup.read_bytes())[0] == 422
    assert not table.ctx.sent_backup
    with pytest.raises(StoreError, match="damaged"):  # from a stick
        restore_offer(table.ctx, backup, table.folder)


@pytest.mark.parametrize(("word", "byte"), [(b" iris", b"\0"), (b"switch", b"\xa5")])
def test_a_backup_with_a_garbled_game_says_so(table, phone, backup, word, byte):
    assert backups.count_garbled(backup) == 0
    garbled = backup.read_bytes().replace(word, byte * len(word))
    assert phone.ask("/files/restore", garbled)[0] == 200
    assert "1 of its games is damaged" in settle(table.tap("Offer", pause=2)).text


def test_only_the_link_page_holds_the_key(phone):
    phone.start(LOTUS)
    assert phone.link.encode() in phone.ask("/link")[1]
    assert phone.headers["cache-control"] == "no-store"
    status, page = phone.ask("/link", authorization=None)
    assert (status, phone.key.encode() in page) == (401, False)
    assert b"Open in another browser" in page
    assert not any(phone.key.encode() in phone.ask(path)[1] for path in ("/", "/menu", "/files"))
