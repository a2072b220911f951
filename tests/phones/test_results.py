"""History, the leaderboard, a player's page and score sheets, as they are sent to a phone."""

import re
from html import unescape

import pytest

from companion.record import parse, read_file
from tests.phones.device import ROOT
from tests.phones.results import TEAMS, on_pad, save


def html_of(phone, path):
    status, page = phone.ask(path)
    assert status == 200
    return page.decode()


def words(phone, path):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html_of(phone, path))).split())


def addresses(phone, path, start):
    found = map(unescape, re.findall(r'<a [^>]*href="(.*?)"', html_of(phone, path)))
    return [address for address in found if address.startswith(start)]


def back_key(phone, path):
    return addresses(phone, path, "")[0]


def listed(phone, query):
    games = addresses(phone, f"/history?{query}", "/history/")
    return [int(re.search("[0-9]+", address)[0]) for address in games]


def test_history_is_narrowed_by_title_player_and_search(table, phone):
    save(table.store, ["Chloé", "Ben"], [[1, 2]], title="Liar's Dice")
    save(table.store, ["Ana", "Ben"], [[1, 2]])
    save(table.store, ["Ana", "Chloé"], [[1, 2]])
    ben = table.store.players.called("Ben").id
    expected = {
        f"player={ben}": [2, 1],
        f"player={ben}&title=%3Dorchard": [2],
        "search=CHLOE": [3, 1],
        "search=chlo+orch": [3],
        "search=liar%E2%80%99s": [1],
        f"search=ana&player={ben}": [2],
        "search=%25": [],
        "title=gone&player=99&from=900": [3, 2, 1],  # what the choosers then say
    }
    assert {query: listed(phone, query) for query in expected} == expected
    assert "No games match" in words(phone, "/history?search=zebra")


def test_the_back_keys_retrace_the_way_with_its_filter_and_page(table, phone):
    with table.store.transaction():
        for score in range(31):
            save(table.store, ["Ana", "Ben"], [[score, 2]])
    (second_page,) = addresses(phone, "/history?title=%3Dorchard&search=ana", "/history?title")
    assert second_page == "/history?title=%3Dorchard&search=ana&from=30"
    (game,) = addresses(phone, second_page, "/history/")
    player = addresses(phone, game, "/player")[0]
    assert (back_key(phone, player), back_key(phone, game)) == (game, second_page)
    assert back_key(phone, "/history/1?back=javascript:history") == "/history"


def test_a_players_page_has_their_figures_for_each_title(table, phone):
    for scores in ([10, 4], [3, 9], [5, 5]):
        save(table.store, ["Ana & Co", "Ben"], [scores])
    save(table.store, ["Ana & Co", "Player 2"], [[7, 9]], "wins lowest", title="Golf")
    (page,) = set(addresses(phone, "/history/4", "/player"))  # a guest has none
    shown = words(phone, page)
    assert "4 games · 3 wins" in shown and "Games 4 Played to the end 4 Wins 3 Golf" in shown
    shown = words(phone, f"{page}&title=+%3Dorchard")
    assert "Ben 1 – 1 – 1" in shown
    assert "Plays 3 Wins · 67% 2 1 of them shared Best 10 Mean 6" in shown
    assert "Plays 1 Wins · 100% 1 Best 7" in words(phone, f"{page}&title=+%3Dgolf")
    assert listed(phone, addresses(phone, page, "/history?")[0].partition("?")[2]) == [4, 3, 2, 1]
    assert len(addresses(phone, "/leaderboard", "/player?name=Ben")) == 2  # his row and a record
    assert phone.ask("/player?name=Nobody")[0] == 404


def test_a_player_with_no_finished_game_has_a_page(table, phone):
    save(table.store, ["Ana", "Ben"], [[1, 2]], finish=False)
    assert "No finished games yet" in words(phone, "/player?name=ana")


@pytest.mark.parametrize(
    ("header", "in_list", "opened"),
    [
        ("ignored", "not counted", "left out of the statistics"),
        ("abandoned", "abandoned", "Abandoned in round 2"),
    ],
)
def test_a_game_that_does_not_count_says_so(table, phone, header, in_list, opened):
    save(table.store, ["Ana", "Ben"], [[1, 2]], header, finish=header == "ignored")
    assert in_list in words(phone, "/history") and opened in words(phone, "/history/1")


def test_the_leaderboard_says_what_its_numbers_are_and_shares_places(table, phone):
    save(table.store, ["Ana", "Ben"], [[1, 1]], "date 2020-01-01 20:00")
    save(table.store, ["Ana", "Ben"], [[1, 1]])
    tonight = words(phone, "/leaderboard?period=tonight")
    assert "Ranked by wins 1 Ana 1 game · provisional rating 1000 (+0) 1 Win 1 Ben" in tonight
    ever = words(phone, "/leaderboard?period=ever")
    assert "Ranked by rating 1 Ana 2 wins · 2 games 1000 Provisional 1 Ben" in ever


def test_a_score_sheet_has_the_winning_team_first(table, phone):
    table.store.games.add(parse(TEAMS))
    totals = "Team B 4900 Benedict 2400 Dominic 2500 Team A 3800 Annabelle 2000 Charlotte 1800"
    assert totals in words(phone, "/history/1")


def test_partners_who_share_a_score_have_one_column(table, phone):
    save(table.store, ["Ana", "Ben", "Cy", "Di"], [[10, 4], [3, 20]], "mode teams")
    sheet = "Team B 24 Ben Di Team A 13 Ana Cy Points Ana Cy Ben Di Round 1 10 4 Round 2 3 20"
    assert sheet in words(phone, "/history/1")


def test_the_points_of_many_seats_are_all_there_in_several_tables(table, phone):
    names = [f"Seat {n}" for n in range(7)]
    table.store.games.add(parse(on_pad(names, [range(1, 8), range(11, 18)])))
    shown = words(phone, "/history/1")
    assert "Seat 3 Round 1 1 2 3 4 Round 2 11 12 13 14 Seat 4" in shown
    assert "Seat 6 Round 1 5 6 7 Round 2 15 16 17" in shown
    assert "Seat 6 24 Seat 5 22" in shown.partition("The race")[2]


def test_the_pictures_of_a_review_are_drawn_at_a_small_phones_width(table, phone):
    table.store.games.add(read_file(ROOT / "examples/lotus.txt"))
    pictures = re.findall(r'<svg class="picture".*?</svg>', html_of(phone, "/history/1"))
    with_text = [picture for picture in pictures if "<text" in picture]
    assert len(with_text) == 5
    for picture in with_text:
        width = int(re.search(r'viewBox="0 0 ([0-9]+)', picture)[1])
        assert width <= 300 and min(map(float, re.findall('font-size="(.*?)"', picture))) >= 12


def test_the_panel_says_that_an_opened_game_is_not_counted(table):
    table.store.games.add(parse(on_pad(["Ana", "Ben"], [[1, 2]], "ignored")))
    assert "Orchard · No. 1 · not counted" in table.tap("History", "Game 1").text
