"""Starter sheets, the titles on Home, and setting up a running score. The players are made up."""

import re
import tomllib

from companion.pad.any_game.title import Title
from companion.starting.shelf import STARTERS, starter_sheets
from display import dialogs
from display.navigation import Back
from tests.shelf.plays import next_sheet, play, shelf, title_file


def test_each_starter_cites_a_source_and_holds_only_a_score_sheet():
    allowed = {"title", "scoring", "wins", "target", "ending", "rounds", "categories"}
    texts = [path.read_text("utf-8") for path in STARTERS.iterdir()]
    assert len(texts) == len({sheet.key for sheet in starter_sheets()}) == 30
    for text in texts:
        assert text.startswith("# Source: http") and tomllib.loads(text).keys() <= allowed


def test_every_starter_is_ten_taps_from_home_however_full_the_shelf(table):
    with table.store.transaction():
        for number in range(40):
            play(table, f"Made-up {number}")
    for sheet in starter_sheets():
        before = table.taps
        table.tap("Other games", "Starter sheets")
        while f"Title {sheet.name}" not in table.keys:
            table.tap("Next page")
        table.tap(f"Title {sheet.name}", "Same players", "Start")
        assert table.taps - before <= 9
        assert any(name.startswith(("key ", "add ")) for name in table.keys), sheet.name
        assert (table.timeline.setup.rules.switches, table.timeline.names) == (
            sheet,
            ("Ana", "Ben"),
        )
        table.ctx.table.abandon()  # with no moves it is deleted, so the sheet stays a starter
        table.wait(1)


def test_starters_follow_the_owners_titles_and_are_found_by_typing(table):
    play(table, "Zebras")
    names = [name for name in table.tap("Other games").keys if name.startswith("Title ")]
    assert names[0] == "Title Zebras" and "Title Azul" in names
    assert "Title Wingspan" in table.tap("Search").type("wing\n").keys
    table.tap("Back", "New title").type("HEARTS\n")
    hearts = Title("Hearts", scoring="rounds", lowest_wins=True, target=100)
    assert table.ctx.seating.rules.switches == hearts


def test_the_owners_own_sheet_wins(table):
    title_file(table, 'title = "hearts"\ntarget = 50')
    play(table, "SPADES")
    play(table, "Azul", id="imported", bgg=7)
    shelf(table).seating(Title("Pig", scoring="winners"), "", "en").confirm()
    assert next_sheet(table, "Hearts") == Title("hearts", scoring="rounds", target=50)
    assert next_sheet(table, "Spades") == Title("SPADES")
    assert next_sheet(table, "Azul") == Title("Azul", "imported", 7)
    assert next_sheet(table, "Pig") == Title("Pig", scoring="winners")
    assert [len(shelf(table).matching(name)) for name in ("hearts", "spades", "azul")] == [1, 1, 1]


def test_home_and_the_phone_offer_the_titles_played_last(table, phone):
    for name in ("Owls", "Gulls", "Terns", "Lotus", "Cats & Dogs", "Gulls"):
        play(table, name, lowest_wins=True)
    table.app.refresh()
    shown = [name.removeprefix("Title ") for name in table.keys if name.startswith("Title ")]
    assert shown == ["Gulls", "Cats & Dogs", "Terns"]
    table.tap("Title Terns", "Same players", "Start")
    assert table.timeline.setup.rules.switches == Title("Terns", lowest_wins=True)
    links = re.findall(r'href="(/new/other\?[^"]+)"', phone.ask("/new")[1].decode())
    assert 'name="title" value="Cats &amp; Dogs"' in phone.ask(links[2])[1].decode()


def test_a_phone_finds_and_starts_a_starter(table, phone):
    page = phone.ask("/shelf?search=splen")[1].decode()
    assert "/new/other?title=Splendor" in page and "Hearts" not in page
    found = phone.ask("/title?name=splendor")[1]
    assert (found["kind"], found["fields"]["finish_round"]) == ("starter", "true")
    assert phone.ask("/new", {"game": "other", "title": "splendor", "names": ["Ana"]})[0] == 200
    splendor = Title("Splendor", scoring="running", target=15, finish_round=True)
    assert table.timeline.setup.rules.switches == splendor


def test_a_running_score_is_set_up_alike_on_the_panel_and_a_phone(table, phone):
    wanted = Title("Gulls", scoring="running", target=50, finish_round=True, categories=("Nests",))
    answers = []
    table.app.show(dialogs.AskScoring(Title("Gulls"), lambda new: answers.append(new) or Back()))
    table.wait(1)
    table.tap("running", "Target score", "key 5", "key 0", "OK", "Ends after the round")
    table.tap("Add a category to count at the end").type("Nests\n").tap("OK")
    assert answers == [wanted]
    form = {"game": "other", "title": "Gulls", "names": ["Ana"], "scoring": "running"}
    form |= {"target": "50", "finish_round": "true", "categories": "Nests"}
    assert phone.ask("/new", {**form, "target": "many"})[1]["field"] == "target"
    assert phone.ask("/new", form)[0] == 200
    assert table.timeline.setup.rules.switches == wanted
