"""Finding, retiring and removing players. Every name and result is made up."""

from datetime import date

import pytest

from companion.engine.tags import badge_of
from companion.errors import SetupError
from companion.history.days import Days
from tests.history.test_leaderboard import add
from tests.history.test_leaderboard import table as figures
from tests.phones.test_results import addresses, words


def seat(store, *names, **how):
    return add(store, dict.fromkeys(names, 1), **how)


def found(store, typed):
    return [player.name for player in store.players.found(typed)]


def stray(store, name="Anna"):
    """Save a player whose only game is deleted, and return their id and the game's."""
    game_id = seat(store, name, "Ben")
    store.games.set_deleted(game_id, True)
    return store.players.called(name).id, game_id


def crowd(store):
    """Save 72 players, of whom Álvaro played longest ago."""
    with store.transaction():
        seat(store, "Álvaro", "Ben")
        for group in range(7):
            seat(store, *(f"Kim {group}{n}" for n in range(10)))


def test_part_of_a_name_finds_players_whatever_the_case_and_accents_the_likeliest_first(store):
    seat(store, "Natalia", "Jo Alder", "Álvaro", "Al", "Łukasz", "Søren O’Neil", "Player 7")
    assert found(store, "AL") == ["Al", "Álvaro", "Jo Alder", "Natalia"]
    assert found(store, "luk") + found(store, "o'n sor") == ["Łukasz", "Søren O’Neil"]
    assert found(store, " ") == found(store, "play") == found(store, "%") == []


def test_a_retired_player_is_not_offered_but_keeps_everything_and_is_found(store):
    seat(store, "Ana", "Ben", "Cy")
    players, before = store.players, figures(store)
    ana = players.called("Ana").id
    players.set_state(ana, "retired")
    assert players.recent(9) == players.last_group() == ["Ben", "Cy"]
    assert [player.name for player in players.all()] == ["Ben", "Cy", "Ana"]
    assert (found(store, "an"), figures(store)) == (["Ana"], before)
    players.set_state(ana, "active")
    assert players.recent(9) == ["Ana", "Ben", "Cy"]


def test_only_a_player_with_no_games_is_removed_and_undoing_it_returns_their_badges(store):
    anna, _ = stray(store)
    seat(store, "Ben", "Cy")
    players = store.players
    store.tags.put({"01": badge_of("Anna"), "02": badge_of("Anna")})
    with pytest.raises(SetupError, match="Ben has games"):
        players.set_state(players.called("Ben").id, "removed")
    players.set_state(anna, "removed")
    assert (players.count(), found(store, "ann"), players.called("Anna")) == (2, [], None)
    assert store.tags.all() == {}
    store.tags.put({"02": badge_of("Cy")})
    players.set_state(anna, "active")
    assert store.tags.all() == {"01": badge_of("Anna"), "02": badge_of("Cy")}
    assert found(store, "ann") == ["Anna"]


def test_a_removed_player_returns_with_a_game_and_does_not_hold_on_to_their_name(store):
    anna, game_id = stray(store, "anna")
    players = store.players
    players.note_imported("their id", "anna")
    players.set_state(anna, "removed")
    store.games.set_deleted(game_id, False)
    assert "anna" in figures(store) and "anna" in players.recent(9)
    store.games.set_deleted(game_id, True)
    again = seat(store, "Anna", "Ben")
    assert (found(store, "ann"), players.imported()) == (["Anna"], {"their id": "Anna"})
    store.games.set_deleted(again, True)
    players.set_state(anna, "removed")
    players.rename(players.called("Ben").id, "Anna")
    assert [each.name for each in store.history.summary(again).seats] == ["Anna (2)", "Anna"]


def test_the_panel_suggests_a_player_who_is_too_long_ago_to_be_offered(table):
    crowd(table.store)
    table.tap("Players", "Search").type("al")
    table.tap("Found Álvaro", "Player: Álvaro", "Retire", "Offer", "Retire").wait(11)
    assert "Bring back" in table.keys
    table.tap("Back", "Back", "Mandala Stones", "25 stacks", "Name 1").type("Al")
    table.tap("Found Álvaro", "Search").type("kim")
    table.tap("More", "Found Kim 63")
    assert table.ctx.seating.names == ["Álvaro", "Kim 63"]


def test_the_panel_removes_a_player_and_undoes_it(table):
    stray(table.store)
    table.tap("Players", "Player: Anna", "Remove")
    assert "Player: Anna" not in table.keys
    table.tap("Offer")
    assert "Player: Anna" in table.keys


def test_the_panel_steps_through_months_and_chooses_days(table):
    last_month = Days.month_of(date.today()).earlier().first
    seat(table.store, "Ana", "Ben", date=f"{last_month.replace(day=5)} 20:00:00")
    seat(table.store, "Cy", "Dev", date=f"{last_month.replace(day=20)} 20:00:00")
    table.tap("Leaderboard", "Month")
    assert "No games were finished" in table.text
    table.tap("Earlier")
    assert "Player: Ana" in table.keys and "Player: Cy" in table.keys
    table.tap("Choose days", "Day 19", "Day 5")
    assert "Player: Ana" in table.keys and "Player: Cy" not in table.keys


def test_a_phone_finds_lists_retires_and_removes_players(table, phone):
    crowd(table.store)
    anna = table.store.players.with_id(stray(table.store, "<b>Anna")[0])
    assert phone.ask("/players/found?search=AL")[1] == {"names": ["Álvaro"]}
    assert "1 player Álvaro 1 game · 1 win" in words(phone, "/players?search=alv")
    assert "Álvaro" in words(phone, addresses(phone, "/players", "/players?from")[0])
    assert "Remove" in words(phone, "/player?name=%3Cb%3EAnna")
    assert "Remove" not in words(phone, "/player?name=Ben")

    def post(action_id, state, was="active", uid=anna.uid):
        body = {"id": action_id, "player": uid, "state": state, "was": was}
        return phone.ask("/players/state", body)

    assert "Undo <b>Anna is removed" in words(phone, post("a", "removed")[1]["go"])
    post("b", "active", "removed")
    assert post("a", "removed")[0] == 200
    assert table.store.players.with_id(anna.id).state == "active"
    ben = table.store.players.called("Ben").uid
    refused = post("c", "removed", uid=ben), post("d", "lost"), post("e", "retired", uid="nobody")
    assert [status for status, _ in refused] == [422, 400, 409]
    post("f", "retired", uid=ben)
    assert "Bring back" in words(phone, "/player?name=Ben")


def test_a_phone_shows_a_month_or_chosen_days(table, phone):
    seat(table.store, "Ana", "Ben", date="2025-03-05 20:00:00")
    april = "/leaderboard?period=days&first=2025-04-01&last=2025-04-30"
    assert "No games were finished" in words(phone, april)
    march = words(phone, addresses(phone, april, "/leaderboard?period=days")[0])
    assert "Mar 2025" in march and "Ranked by wins 1 Ana" in march
    assert "1 Ana" in words(phone, "/leaderboard?period=days&first=2025-03-09&last=2025-03-05")
    assert str(Days.month_of(date.today()).label) in words(phone, "/leaderboard?period=month")
    for bad in ("", "&first=2025-02-30&last=2025-03-01", "&first=0001-01-01&last=9999-12-31"):
        assert phone.ask(f"/leaderboard?period=days{bad}")[0] == 400
