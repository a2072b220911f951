"""Giving the device a seat, and keeping it apart from people and their statistics."""

import json
import re
from datetime import datetime
from urllib.parse import unquote

import pytest

from companion import record
from companion.editing.editor import PlayEditor
from companion.editing.form import EditAction
from companion.errors import SetupError
from companion.history import importing, listing
from companion.history.bg_stats.link import link
from companion.history.career import careers_of, rivals_of
from companion.history.changes import GameChanges
from companion.history.leaderboard import Leaderboard
from companion.messages import ENGLISH
from companion.storage import Store
from companion.storage.history import Filter
from display import flows
from tests.lotus.results import save_result

LOTUS = {"game": "lotus", "rules": "three-powers"}


def alone(table, name="Ana"):
    return table.tap("Lotus", "Three powers", "Name 1").type(name).tap("OK")


def again(table):
    return table.tap("Menu", "Leave for later", "Lotus")


def roster(store):
    return sorted(player.name for player in store.players.all())


def records_of(store, name):
    player = store.players.called(name).id
    return {
        ENGLISH.say(career.label): {
            ENGLISH.say(label): (met.won, met.level, met.lost)
            for label, met, _ in rivals_of(store, player, career.figures)
        }
        for career in careers_of(store, player, store.history.titles())
    }


def test_one_person_plays_the_device_again_with_a_new_shuffle(table):
    alone(table).tap("Computer", "Strong")
    assert not table.keys["join"].enabled
    assert not table.keys["count"].enabled
    assert not table.tap("Way to play").keys["Solo against Winter"].enabled
    assert "For Robot, skip steps 1 and 2. Lay the whole deck" in table.tap("Back", "Start").text
    first = table.tap("Ready").timeline.setup
    assert (first.players, first.levels) == (("Ana", "Robot"), ("", "strong"))
    second = again(table).tap("Same players", "Start", "Ready").timeline.setup
    third = table.ctx.table.rematch(table.timeline).timeline.setup
    assert first.levels == second.levels == third.levels
    assert len({setup.computers[0].seed for setup in (first, second, third)}) == 3
    assert roster(table.store) == ["Ana"]


def test_a_level_goes_with_its_seat_and_a_person_is_always_left(table):
    alone(table, "robot").tap("Computer", "Strong", "Computer", "Easy", "Move up 3")
    seating = table.ctx.seating
    assert (seating.names, seating.levels) == (
        ["robot", "Robot 2", "Robot 3"],
        ["", "easy", "strong"],
    )
    table.tap("Remove 1")
    assert (seating.levels, table.keys["Remove 3"].enabled) == (["easy", "strong", ""], False)
    table.tap("Random first player")
    assert " ".join(level or "-" for level in seating.levels) in "easy strong - easy strong"
    table.tap(f"Name {seating.levels.index('easy') + 1}", "A person").type("Ben").tap("OK")
    assert sorted(seating.levels) == ["", "", "strong"]
    assert "Ben" in seating.names


def test_a_corrected_deck_is_kept_and_recorded_only_with_a_computer(table, phone):
    alone(table).tap("Computer", "Easy", "Start", "What a deck holds")
    assert "30 cards" in table.tap("singles 1 minus", "singles 2 minus", "doubles 5 plus").text
    table.tap("Back", "Ready").restart()
    written = record.write(record.Record(table.timeline))
    assert "switch singles 3 4 6 6 5\nswitch doubles 1 1 1 1 2\n" in written
    again(table).tap("Start", "Ready")
    assert "singles" not in record.write(record.Record(table.timeline))
    again(table).tap("Rules", "Four powers", "Computer", "Easy", "Start", "Ready")
    assert table.timeline.setup.rules.switches.singles == (3, 4, 6, 6, 5)


def test_a_phone_seats_the_device_and_offers_the_same_table_again(table, phone):
    form = {**LOTUS, "names": ["Ana", "", "Left over", "Ben"], "levels": ["", "easy", "strong", ""]}
    for wrong, cause in (
        ({"way": "count"}, "needs every move logged"),
        ({"mode": "solo", "rules": "four-powers"}, "cannot play solo"),
        ({"levels": ["easy"] * 4}, "A person must play"),
        ({"levels": ["", "hard"]}, "Unknown level"),
    ):
        assert cause in phone.ask("/new", {**form, **wrong})[1]["error"]
    assert phone.ask("/new", {**form, "mode": "teams"}) == (200, {"go": "/"})
    setup = table.timeline.setup
    assert setup.players == ("Ana", "Robot", "Robot 2", "Ben")
    assert len({computer.seed for computer in setup.computers}) == 2
    page = phone.ask("/new/lotus")[1].decode()
    assert re.findall(r'name="names\[\]" value="(\w*)"', page) == ["Ana", "", "", "Ben"]
    assert re.findall(r'"(easy|normal|strong)" selected', page) == ["easy", "strong"]
    assert re.findall(r'name="seats\[\]" value="(\d)"', phone.ask("/")[1].decode()) == ["0", "3"]


def test_edits_leave_the_devices_seat_and_its_namesake_alone(table, phone):
    save_result(table.store, {"Robot": 1, "Di": 2})
    game = save_result(table.store, {"Ana": 3, "Robot": 2, "Ben": 1}, {1: "easy"})
    table.app.act(lambda: flows.resume(table.ctx, game))
    editor, names = PlayEditor(table.store, table.match), table.timeline.setup.players
    renaming = EditAction(table.ctx.table, "")
    for refused in (
        lambda: editor.move_up(1),
        lambda: editor.move_up(2),
        lambda: editor.seat(1, "Di"),
        lambda: editor.seat(0, "Robot"),
        lambda: renaming.rename(table.match.uid, names, ["Ana", "Cy", "Ben"], everywhere=True),
    ):
        with pytest.raises(SetupError, match="The device plays seat 2"):
            refused()
    editor.seat(0, "Ben")
    assert records_of(table.store, "Ben")["Lotus · Computer"]["Computer: Easy"] == (1, 0, 0)
    assert records_of(table.store, "Robot") == {"Lotus": {"Di": (0, 0, 1)}}
    assert b"name=Robot" not in phone.ask(f"/history/{game}")[1]
    assert phone.ask("/history")[1].count(b"name=Robot") == 1
    assert b"Computer: Easy" in phone.ask("/player?name=Ben")[1]
    assert phone.ask("/rematch", {"game": table.match.uid, "id": "one"})[0] == 200
    assert phone.ask("/rematch", {"game": table.store.games.details(game).uid})[0] == 200
    assert table.match.id == game + 1


def test_a_game_that_comes_back_from_bg_stats_still_counts_apart(table, tmp_path):
    game = table.store.history.summary(save_result(table.store, {"Ana": 9, "R": 5}, {1: "easy"}))
    sent = json.loads(unquote(link(game, 0).partition("data=")[2]))
    seats = list(enumerate(sent["players"], 1))
    assert seats[1][1]["sourcePlayerId"] == "r (computer: easy)"  # the same in every game
    scores = [{**seat, "playerRefId": at} for at, seat in seats]
    backup = {
        "games": [{"id": 1, "name": "Lotus"}],
        "players": [{"id": at, "name": seat["name"]} for at, seat in seats],
        "plays": [{"gameRefId": 1, "playDate": sent["playDate"], "playerScores": scores}],
    }
    file = tmp_path / "backup.json"
    file.write_text(json.dumps(backup))
    with Store(tmp_path / "other") as other:
        for store in (table.store, other):
            importing.add_parsed(store, importing.read_file(file), lambda *_: None)
            assert roster(store) == ["Ana"]
            assert records_of(store, "Ana") == {"Lotus · Computer": {"Computer: Easy": (1, 0, 0)}}


def play_an_evening(store):
    save_result(store, {"Ana": 10, "Ben": 20})
    save_result(store, {"Ana": 90, "Robot": 5}, {1: "easy"})
    save_result(store, {"Ana": 30, "R": 40, "S": 9, "T": 30}, {1: "strong", 2: "strong", 3: "easy"})
    save_result(store, {"Ana": 9, "Ben": 1, "R": 9, "S": 1}, {2: "normal", 3: "easy"}, "teams")


EVENING = {
    "Lotus": {"Ben": (0, 0, 1)},
    "Lotus · Computer": {"Computer: Easy": (1, 1, 0), "Computer: Strong": (0, 0, 1)},
    "Lotus · Teams · Computer": {
        "Computer: Easy": (1, 0, 0),
        "with Computer: Normal": (1, 0, 0),
        "Ben": (1, 0, 0),
    },
}


def assert_counted_apart(store):
    assert roster(store) == ["Ana", "Ben"]
    assert records_of(store, "Ana") == EVENING
    assert store.statistics.plays_and_wins(store.players.called("Ana").id) == (1, 0)
    games, wins = store.statistics.games_and_wins(store.players.called("Ana").id)
    assert (games, wins) == (store.history.count(Filter()), 2)
    for title in ("", "lotus"):
        board = Leaderboard(store, title, "ever", datetime.now()).board()
        assert (board.games, [row.skill.games for row in board.rows]) == (1, [1, 1])
        assert {feat.holders for feat in board.feats if feat.id != "plays"} == {("Ben",)}
    assert GameChanges(store, 2).by_seat() == {}


def test_such_games_count_apart_here_and_wherever_they_are_imported(table, tmp_path):
    play_an_evening(table.store)
    assert_counted_apart(table.store)
    assert table.tap("History").text.count("Lotus · Computer") == 2
    assert "Teams · Computer" in table.text
    assert (
        "Computer: Strong"
        in table.tap("Back", "Players", "Player: Ana", "Game filter", "Lotus · Computer").text
    )
    games = table.store.history.all()
    assert listing.as_json(games[1])["computers"] == [None, "easy"]
    file = tmp_path / "history.csv"
    file.write_bytes(listing.as_csv(games))
    with Store(tmp_path / "other") as other:
        for store in (table.store, other, other):
            importing.add_parsed(store, importing.read_file(file), lambda *_: None)
            assert_counted_apart(store)
        assert listing.as_csv(other.history.all()).count(b"(computer: easy)") == 3
