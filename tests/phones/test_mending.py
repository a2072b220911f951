"""Mending earlier games and players from a phone. All names and scores are made up."""

import html
import re
from pathlib import Path

import pytest

from companion.record import parse
from display import places
from tests.phones.device import LOTUS
from tests.phones.panel import Phone, with_phones

EXAMPLES = Path(__file__).parents[2] / "examples"
PAD = "game other\ntitle Made up\nscoring rounds\nplayer Ana\nplayer {}\n"
PLAYED = "score 1 5 row 1\nscore 2 7 row 1\nfinish"


@pytest.fixture
def phone(table):
    """Dave's game 1 is finished, and Dvae's game 2 is on the table."""
    table.store.games.add(parse(PAD.format("Dave") + PLAYED))
    with with_phones(table) as phones:
        phones.start()
        phone = Phone(table)
        phone.start(PAD.format("Dvae"))
        yield phone


def page(phone, path):
    return html.unescape(phone.ask(path)[1].decode())


def uid(table, number):
    return table.store.games.details(number).uid


def mend(table, phone, shown, text):
    seen = re.search(r'value="scores">\n.*value="(\w+)"', page(phone, "/edit/1"))[1]
    form = {"game": uid(table, 1), "part": "scores", "seen": seen, "cells": ["cell 1 1"]}
    return phone.ask("/edit/1", form | {"shown": [shown], "texts": [text]})


def test_an_earlier_score_is_mended_while_the_table_plays_on(table, phone):
    assert mend(table, phone, "5", "5+4") == (200, {"go": "/history/1"})
    assert (table.ctx.table.open(1).timeline.standing.winners, table.match.id) == ((0,), 2)
    assert mend(table, phone, "5", "6")[0] == 409
    assert mend(table, phone, "5+4", "many")[1]["field"] == "texts"
    assert mend(table, phone, "5+4", "7")[1] == {"go": "/edit/1?part=winners"}
    assert mend(table, phone, "7", "")[0] == 200
    assert table.ctx.table.open(1).timeline.standing.written == (None, 7)


def test_a_game_makes_way_only_when_agreed_and_is_one_tap_away(table, phone):
    take_up = {"game": uid(table, 1)}
    status, refusal = phone.ask("/take-up", take_up)
    assert (status, table.match.id) == (409, 2)
    assert phone.ask("/take-up", take_up | refusal["keys"][1]["add"])[1] == {"go": "/menu"}
    assert all("Back to the interrupted game" in page(phone, path) for path in ("/", "/menu"))
    phone.ask("/resume", {"game": 2})
    assert table.match.id == 2 and "interrupted" not in page(phone, "/menu")


def test_an_abandoned_game_is_deleted_restored_and_played_on(table, phone):
    game = {"game": uid(table, 2)}
    phone.move("score 1 3 row 1", "m")
    assert phone.ask("/delete", game)[0] == 409
    phone.ask("/abandon", game)
    assert phone.ask("/delete", game)[1] == {"go": "/history/2"}
    assert "Dvae" in page(phone, "/history?deleted=1") and "Restore" in page(phone, "/history/2")
    phone.ask("/delete", game | {"deleted": "false"})
    assert "Play on" in page(phone, "/history/2")
    assert phone.ask("/take-up", game)[1] == {"go": "/"} and not table.match.abandoned


@pytest.mark.parametrize("path", ["/rename", "/players/rename"])
def test_a_misspelt_player_is_merged_once_that_is_agreed(table, phone, path):
    players = table.store.players
    form = {"game": uid(table, 2), "shown": ["Ana", "Dvae"], "names": ["Ana", "Dave"]}
    form |= {"everywhere": "true", "player": players.called("Dvae").uid, "name": "Dave"}
    _, refusal = phone.ask(path, form)
    assert "cannot be undone" in refusal["error"] and players.called("Dvae")
    assert phone.ask(path, form | refusal["keys"][0]["add"])[0] == 200
    assert (players.count(), table.timeline.names) == (2, ("Ana", "Dave"))
    assert "2 games · " in page(phone, "/player?name=Dave").replace("\xa0", " ")


def test_a_player_is_renamed_but_not_merged_with_a_rival(table, phone):
    form = {"player": table.store.players.called("Dvae").uid}
    assert "cannot be merged" in phone.ask("/players/rename", form | {"name": "Ana"})[1]["error"]
    onward = phone.ask("/players/rename", form | {"name": " Davy "})[1]["go"]
    assert phone.ask(onward)[0] == 200 and table.timeline.names == ("Ana", "Davy")


def test_the_leaderboard_opens_on_tonight_if_a_game_was_finished(table, phone):
    assert "Ranked by wins" in page(phone, "/leaderboard")
    assert "Ranked by rating" in page(phone, "/leaderboard?period=ever")


def add_points(table, phone, number, *points):
    seen = re.search(r'value="points">\n.*value="(\w+)"', page(phone, f"/edit/{number}"))[1]
    form = {"game": uid(table, number), "part": "points", "seen": seen, "points": points}
    return phone.ask(f"/edit/{number}", form)


@pytest.mark.parametrize(
    "record",
    [
        (EXAMPLES / "lotus.txt").read_text(),
        (EXAMPLES / "mandala-stones.txt").read_text(),
        PAD.format("Ben").replace("rounds", "running") + "add 1 +2\nfinish",
    ],
    ids=["lotus", "mandala", "running"],
)
def test_points_are_added_to_an_earlier_game_while_the_table_plays_on(table, phone, record):
    number = table.store.games.add(parse(record))
    ana, ben, *rest = table.ctx.table.open(number).timeline.standing.scores
    assert add_points(table, phone, number, "1", "many")[1]["at"] == 1
    assert add_points(table, phone, number, "-1", "4+5") == (200, {"go": f"/history/{number}"})
    assert table.ctx.table.open(number).timeline.standing.scores == (ana - 1, ben + 9, *rest)
    assert table.match.id == 2


def test_two_people_add_points_at_once_and_a_repeat_adds_nothing(table, phone):
    running = PAD.format("Ben").replace("rounds", "running")
    number = table.store.games.add(parse(running + "add 1 +9\nfinish"))
    seen = re.search(r'value="points">\n.*value="(\w+)"', page(phone, f"/edit/{number}"))[1]
    form = {"game": uid(table, number), "part": "points", "seen": seen}
    ana, ben = {"id": "a", "points": ["1", ""]}, {"id": "b", "points": ["", "2"]}
    for sent in (ana, ben, ben, ana):
        assert phone.ask(f"/edit/{number}", form | sent)[0] == 200
    assert table.ctx.table.open(number).timeline.standing.scores == (10, 2)


def test_a_finished_game_is_corrected_without_a_seat(table, phone):
    assert "Tap a move" not in page(phone, "/log")
    for number, line in enumerate(PLAYED.split("\n")):
        phone.move(line, f"m{number}")
    assert "Tap a move" in page(phone, "/log")


def test_a_second_finish_is_no_fault(table, phone):
    cookie = phone.cookie_for(seats=[0])
    assert "Seat a latecomer" in phone.ask("/menu", cookie=cookie)[1].decode()
    phone.move("score 1 5 row 1", "a")
    phone.move("score 2 7 row 1", "b")
    before = phone.ask("/", cookie=cookie)[1].decode()
    phone.move("finish", "c")
    answer = phone.tap(cookie, "finish", page=before, seen="pad scores")
    assert (answer["refused"], answer["words"]) == (False, "")


def test_the_leaderboard_says_what_it_leaves_out(table, phone):
    table.store.games.add(parse(LOTUS + "computer 2 easy 1\n"))
    table.store.database.connection.execute("UPDATE games SET status = 'finished' WHERE id = 3")
    note = "1 game with the computer is not counted"
    words = " ".join(page(phone, "/leaderboard").split())
    assert note in words and "1</span> <small>Win</small>" in words
    assert table.store.statistics.computer_games("mandala-stones", "", "~") == 0
    table.app.show(places.Leaderboard())
    assert note in table.text
