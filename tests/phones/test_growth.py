"""The server's limits when requests come at once, and its leaderboards after a change."""

import threading

import pytest

from companion.history import listing, running_count
from companion.live.match import Match
from display.phones import calls, limits, reading
from tests.history.results import save
from tests.phones.device import LOTUS
from tests.phones.test_files import begin_upload, until


def test_only_so_many_of_the_pages_that_open_at_once_get_in(table, phone):
    phone.ask("/admitted")
    assert phone.streams_at_once(100) == limits.STREAMS
    until(lambda: table.ctx.phones.serving.watching, lambda watching: watching == 0)


def test_a_stalled_download_counts_against_the_limit_until_it_is_dropped(phone, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOADS", 1)
    monkeypatch.setattr(listing, "as_csv", lambda *_: bytes(30_000_000))  # more than sockets hold
    phone.start()
    stalled = phone.connect()
    stalled.request("GET", f"/files/games.csv?key={phone.key}")
    answer = stalled.getresponse()
    assert phone.ask("/history/1/record.txt")[0] == 429
    answer.close(), stalled.close()
    until(lambda: phone.ask("/history/1/record.txt")[0], lambda status: status == 200)
    assert [phone.ask("/history/1/record.txt")[0] for _ in range(3)] == [200] * 3


def test_an_upload_that_trickles_is_dropped(phone, monkeypatch):
    phone.ask("/admitted")
    connection = begin_upload(phone, "a")
    monkeypatch.setattr(limits, "SLOWEST_BYTES_A_SECOND", 10**9)
    monkeypatch.setattr(limits, "QUIET_SECONDS", 0.3)

    def trickle():
        connection.send(b"\n")
        return phone.ask("/files/progress?id=a", {})[0]

    assert until(trickle, lambda status: status != 200) == 408
    connection.close()


def test_a_request_that_began_before_a_new_key_does_nothing(table, phone):
    body, connection = b'{"record": "%s"}' % LOTUS.replace("\n", "\\n").encode(), phone.connect()
    headers = {"authorization": f"Bearer {phone.key}", "content-length": str(len(body))}
    phone.ask("/admitted")
    connection.request("POST", "/api/game", body[:5], headers)
    phone.ask("/admitted")
    table.ctx.phones.renew_key()
    connection.send(body[5:])
    assert (connection.getresponse().status, table.match) == (401, None)
    connection.close()


def test_long_games_are_opened_one_at_a_time(table, phone, monkeypatch):
    game, inside, most = save(table.store, {"Ana": 1, "Ben": 0}), [], []

    def opened(*given):
        inside.append(1)
        threading.Event().wait(0.02)
        most.append(len(inside))
        inside.pop()
        return Match(*given)

    monkeypatch.setattr(limits, "LARGE_JOB_BYTES", 1)
    monkeypatch.setattr(calls, "Match", opened)
    phone.ask("/admitted")
    connections = [phone.connect() for _ in range(4)]
    for each in connections:
        each.request("GET", f"/history/{game}?key={phone.key}")
    assert [each.getresponse().status for each in connections] == [200] * 4
    assert most == [1] * 4
    for each in connections:
        each.close()


@pytest.mark.parametrize("asked", [False, True])
def test_checkpoints_are_made_at_the_start_and_after_a_change(table, phone, monkeypatch, asked):
    monkeypatch.setattr(running_count, "_GAMES_A_STEP", 2)
    monkeypatch.setattr(reading, "_SETTLE_SECONDS", 60 if asked else 0)
    store = table.store
    with store.transaction():
        for _ in range(15):
            save(store, {"Ana": 1, "Ben": 0})

    def behind():
        table.loop.step()
        return running_count.titles_behind(store)

    for _ in range(2):
        assert running_count.titles_behind(store) == ["", "lotus"]
        if asked:
            assert phone.ask("/leaderboard")[0] == 200
            assert behind() == ["lotus"]
        else:
            until(behind, lambda titles: not titles)
        store.games.set_ignored(1, True)
