"""The form for a new game: what it shows, keeps and refuses. All names and titles are made up."""

import re
from urllib.parse import urlencode

import pytest

from companion.errors import SetupError
from companion.games import GAMES
from companion.names import has_words
from companion.pad.any_game.title import Title, with_category_changed, with_typed_categories

FOUR = ["Ana", "Ben", "Cy", "Di"]
GULLS = {"game": "other", "title": "Gulls", "names": FOUR}
LOWEST = {"scoring": "rounds", "lowest_wins": "true", "target": "100"}
LOTUS = {"game": "lotus", "rules": "three-powers", "names": FOUR}


@pytest.fixture
def start(table, phone):
    def start(form):
        leaving = table.match.uid if table.match else ""
        assert phone.ask("/new", {**form, "leaving": leaving}) == (200, {"go": "/"})
        return table.timeline.setup

    return start


def test_a_title_keeps_whatever_the_form_does_not_change(table, phone, start):
    start({**GULLS, **LOWEST, "mode": "teams", "teams": [1, 1, 2, 2]})
    setup = start({**GULLS, "target": "50"})
    title = setup.rules.switches
    assert (title.lowest_wins, title.target, setup.mode) == (True, 50, "teams")
    assert table.timeline.standing.teams == ((0, 1), (2, 3))
    shown = phone.ask("/title?name=GULLS")[1]["fields"]
    assert shown.items() >= {**LOWEST, "target": "50", "mode": "teams"}.items()
    assert shown["teams"][:4] == ["1", "1", "2", "2"]
    title = start({**GULLS, "lowest_wins": "false", "target": ""}).rules.switches
    assert (title.lowest_wins, title.target) == (False, None)


def test_lotus_opens_with_its_last_teams_and_colours_on_phone_and_panel(table, phone, start):
    colours = list(GAMES["lotus"].about.colours)[::-1]
    played = start({**LOTUS, "mode": "teams", "colours": colours})
    start({**GULLS, "names": FOUR[::-1]})
    page = phone.ask("/new/lotus")[1].decode()
    assert re.findall(r'name="names\[\]" value="(\w+)"', page) == FOUR
    assert re.findall(r'<option value="(\w+)" selected', page) == colours
    assert 'name="mode" value="teams" checked' in page
    assert re.findall(r">Team (\w)<", page) == list("ABAB")
    phone.ask("/leave", {"game": table.match.uid})
    table.wait(1)
    again = table.tap("Lotus", "Same players").ctx.seating.setup
    assert (again.mode, again.colours) == ("teams", played.colours[::-1])


@pytest.mark.parametrize(
    ("form", "field", "at", "words"),
    [
        ({**GULLS, "title": " "}, "title", 0, "A title cannot be empty"),
        ({**GULLS, "names": ["Ana", "", "ana"]}, "names", 2, "There is already a player"),
        ({**GULLS, "names": ["O'Neil", "O’Neil"]}, "names", 1, "There is already a player"),
        ({**GULLS, "names": ["Ana", ""], "mode": "teams"}, "names", 1, "Gulls (Teams) needs 2 to"),
        ({**GULLS, "names": ["", ""]}, "names", 0, "Gulls needs 1 to 12 players, not 0"),
        ({**GULLS, "mode": "teams", "teams": [2] * 4}, "teams", 3, "A team game needs"),
        ({**GULLS, **LOWEST, "target": "lots"}, "target", 0, "is not a score"),
        ({**GULLS, **LOWEST, "rounds": "1.5"}, "rounds", 0, "Choose a whole number"),
        ({**GULLS, "scoring": "categories"}, "categories", 0, "needs a category"),
        ({**LOTUS, "rules": ""}, "rules", 0, "Choose the box"),
        ({**LOTUS, "names": ["Ana"], "mode": "solo"}, "mode", 2, "Solo needs"),
        ({**LOTUS, "colours": ["red", "blue", "red", "green"]}, "colours", 2, "different colour"),
    ],
)
def test_a_refusal_names_its_field(table, phone, form, field, at, words):
    status, refusal = phone.ask("/new", form)
    assert (status, refusal["field"], refusal["at"]) == (422, field, at)
    assert words in refusal["error"] and not table.match


def test_a_field_of_another_way_to_score_blocks_nothing(start):
    rest = {"target": "lots", "rounds": "999", "categories": "x" * 99}
    assert start({**GULLS, "scoring": "total", **rest}).rules.switches == Title("Gulls")


@pytest.mark.parametrize(
    ("typed", "categories"),
    [
        ("Birds, Eggs,Food; Cards,\n", ("Birds", "Eggs", "Food", "Cards")),
        ("Birds, large\nEggs", ("Birds, large", "Eggs")),
        ("Birds, Eggs,\nFood", ("Birds", "Eggs", "Food")),
        ("Over 1,000,Sets (red, blue)", ("Over 1,000", "Sets (red, blue)")),
        ("Gold, silver", ("Gold, silver",)),
        ("King’s men", ("King's men",)),
    ],
)
def test_categories_are_typed_on_lines_or_with_commas(typed, categories):
    title = Title(categories=("Gold, silver", "King's men"))
    assert with_typed_categories(title, typed).categories == categories


@pytest.mark.parametrize(("saved", "typed"), ["'’", "’'"])
def test_either_apostrophe_finds_what_was_saved(table, phone, start, saved, typed):
    title, name = f"Liar{saved}s Dice", f"O{saved}Neil"
    start({**GULLS, "title": title, "names": [name]})
    retyped = title.replace(saved, typed)
    setup = start({**GULLS, "title": retyped, "names": [f"o{typed}neil"]})
    assert (setup.rules.switches.name, setup.players) == (title, (name,))
    assert phone.ask(f"/title?{urlencode({'name': retyped})}")[1]["kind"] == "known"
    assert has_words(title, retyped)
    start(GULLS)
    table.match.rename(0, f"O{typed}Neil")
    assert table.timeline.setup.players[0] == name
    with pytest.raises(SetupError):
        with_category_changed(Title(categories=(title,)), 1, retyped)


def test_a_form_keeps_what_is_typed_through_a_slow_link_a_clash_and_a_lost_answer(device, join):
    device.ask("/new", {**GULLS, **LOWEST, "mode": "teams", "teams": [1, 1, 2, 2]})
    device.move("finish", "f")
    device.ask("/new", {**GULLS, "title": "Chess", "names": ["Ana", "Cy", "Ben", "Di"]})
    device.move("finish", "g")
    phone, held = join(width=320), []
    page = phone.page
    phone.open("/new/other")
    page.route("**/title?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/title?*"):
        page.get_by_label("Title", exact=True).fill("gulls")
    page.keyboard.press("Enter")
    assert page.locator(":focus").get_attribute("aria-label") == "Seat 1"
    page.get_by_label("Rounds", exact=True).check()
    page.get_by_label("Target score").fill("lots")
    held[0].continue_()
    page.get_by_text("As last time").wait_for()
    assert page.get_by_label("Lowest wins").is_checked()
    assert page.get_by_label("Team of player 2").input_value() == "1"
    assert page.get_by_label("Seat 2").input_value() == "Ben"

    page.get_by_role("button", name="Start").click()
    assert page.locator("[aria-invalid]").input_value() == "lots"
    page.get_by_label("Target score").fill("50")
    page.reload()
    page.get_by_text("As last time").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    device.start()
    page.get_by_role("button", name="Start").click()
    page.get_by_text("Lotus is on the table, with Ana and Ben").wait_for()
    page.route("**/new", lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_navigation():
        page.get_by_role("button", name="play mine").click()
        assert page.locator(".sending .sent").count() == 1
    record = device.ask("/history/4/record.txt")[1].decode().splitlines()
    assert {"title Gulls", "wins lowest", "target 50", "teams 1 1 2 2"} <= set(record)
    assert device.ask("/history/5")[0] == 404


def test_a_player_who_is_renamed_while_new_game_is_open_stays_one_player(table, phone, start):
    start({**LOTUS, "names": ["Ana", "Cleoo"]})
    phone.ask("/leave", {"game": table.match.uid})
    table.wait(1)
    table.tap("Lotus", "Same players")
    offered = re.findall(r'name="offered\[\]" value="(.*?)"', phone.ask("/new/lotus")[1].decode())
    players = table.store.players
    players.rename(players.called("Cleoo").id, "Cleo")
    assert table.ctx.seating.confirm().players == ("Ana", "Cleo")
    stale = {**LOTUS, "names": ["Ana", "Cleoo"], "offered": offered}
    assert start(stale).players == ("Ana", "Cleo")
    assert players.count() == 2

    start({**LOTUS, "names": ["Ana", "Cleopatra"]})
    players.merge(players.called("Cleo").id, players.called("Cleopatra").id)
    refusal = phone.ask("/new", {**stale, "leaving": table.match.uid})[1]
    assert "Cleoo has just been merged" in refusal["error"]
    assert start({**LOTUS, "names": ["Ana", "Cleoo"]}).players == ("Ana", "Cleoo")  # typed afresh
