"""History, statistics and the QR code, through the real app."""

from urllib.parse import unquote

import pygame
import pytest
import zxingcpp

from companion import record
from companion.history import running_count
from companion.history.bg_stats.link import link
from companion.live.match import Match
from companion.storage.games import Games
from tests.buttons import by_buttons
from tests.gallery import LONG_NAMES
from tests.games import typed
from tests.history.results import ended, save, save_abandoned


def listed_games(table):
    return [int(name[5:]) for name in table.keys if name[5:].isdigit() and name[:4] == "Game"]


@pytest.mark.parametrize(
    "names",
    [LONG_NAMES, [f"{letter} {'Éłçñ' * 9}" for letter in "ÀÖÜŽ"]],
    ids=["as typed on screen", "as long as a record allows"],
)
def test_an_independent_reader_decodes_the_drawn_code(table, names):
    table.open(ended(dict(zip(names, (31, 42, 7, 19), strict=True)))).tap("More", "BG Stats").wait(
        1
    )
    pixels = memoryview(pygame.image.tobytes(table.surface, "RGB")[::3]).cast("B", (480, 800))
    (code,) = zxingcpp.read_barcodes(pixels)
    assert code.text == link(table.store.history.summary(1), 198525)
    assert all(f'"name":"{name}"' in unquote(code.text) for name in names)


def test_a_personal_best_is_announced_and_goes_with_an_amendment(table):
    save(table.store, {"Ana": 30, "Ben": 20})
    table.open(ended({"Ana": 29, "Ben": 21})).wait(0.2)
    assert "personal best (was 20)" in table.text
    table.tap("Log", "Move 2", "Remove", "Apply").wait(0.2)
    assert "Ana wins" in table.text
    assert "ersonal best" not in table.text


def test_lists_and_figures_replay_no_game(table, monkeypatch):
    for number in range(7):
        save(table.store, {"Ana": number, "Ben" if number < 5 else "Cy": 3})
    save(table.store, {"Ana": 9, "Cy": 3}, "25-stacks")
    monkeypatch.delattr(Games, "load")
    assert listed_games(table.tap("History")) == [8, 7, 6, 5, 4]
    assert listed_games(table.tap("Next page")) == [3, 2, 1]
    assert listed_games(table.tap("Player filter", "Player: Cy")) == [8, 7, 6]
    assert listed_games(table.tap("Game filter", "Mandala Stones")) == [8]
    assert listed_games(table.tap("Game filter", "Lotus")) == [7, 6]
    table.tap("Back", "Players", "Player: Ana", "Game filter", "Lotus")
    assert "Plays | 7 | Wins · 57% | 4 | 1 of them shared | Best | 6 | Mean | 3 " in table.text
    assert "Ben | 1 – 1 – 3 | Cy | 2 – 0 – 0" in table.text


def test_looking_at_an_old_game_leaves_the_one_in_play_as_it_was(table):
    save(table.store, {"Ana": 30, "Ben": 20})
    table.open(typed("four-powers", "1 play iris single")).tap("Lily", "Menu", "Leave for later")
    before = table.store.games.load(2)
    table.tap("History", "Game 1", "Story", "Back", "Log", "Move 1", "Later")
    assert "Ben's score adjusted by +20" in table.text
    table.wait(600)
    table.tap("Back", "Back", "Back", "Back", "Resume")
    assert table.store.games.load(2) == before
    assert (table.match.draft, table.match.clock.ms) == (before.draft, before.clock_ms)
    assert before.draft


def test_deleting_can_be_undone_at_once_or_later(table):
    save(table.store, {"Ana": 30, "Ben": 20})
    assert listed_games(table.tap("History", "Game 1", "More", "Delete")) == []
    assert listed_games(table.tap("Offer")) == [1]
    table.tap("Game 1", "More", "Delete").restart()
    table.tap("History", "Deleted", "Game 1", "Restore", "Back")
    assert (listed_games(table), listed_games(table.tap("Deleted"))) == ([], [1])


def test_an_abandoned_game_can_be_played_on(table):
    save_abandoned(table.store, "Ana", "Ben")
    table.tap("History", "Game 1", "Play on", "Exchange").restart()
    assert table.moves[-1] == "1 exchange"
    assert table.store.history.summary(1).status == "playing"


def test_a_game_that_no_longer_replays_is_reported_and_can_be_deleted(table):
    save(table.store, {"Ana": 30, "Ben": 20})
    table.store.database.rows("UPDATE entries SET lines = '2 pass' WHERE op = 'load'")
    table.tap("History").tap("Game 1", refused=True)
    assert table.refusal.startswith("Game 1 no longer replays")
    assert listed_games(table.tap("Offer")) == []


def test_a_date_is_corrected_by_buttons_and_stays_a_real_day(table):
    table.store.games.set_date(save(table.store, {"Ana": 3, "Ben": 2}), "2024-01-31 00:58:12")
    by_buttons(table)(
        "History", "Game 1", "Edit", "Date", "Later month", "Later year", "Earlier hour"
    )
    by_buttons(table)("Earlier minute", "Save")
    assert Match(table.store, 1).date == "2025-02-28 23:55:00"
    assert "28 Feb 2025" in table.text


def test_players_are_merged_by_buttons_and_renamed(table):
    save(table.store, {"Ana": 30, "Ben": 20})
    save(table.store, {"Anna": 10, "Ben": 20})
    by_buttons(table)("Players", "Player: Anna", "Merge", "Player: Ben", refused=True)
    assert table.refusal == "Anna and Ben both played in game 2, so they cannot be merged"
    by_buttons(table)("Player: Ana", "Keep Ana")
    assert "Plays | 2" in table.text
    table.tap("Rename").type("ïs").tap("OK", "Games")
    assert table.text.count("Anaïs") == 3  # the filter and both games


def test_the_leaderboard_works_by_buttons_and_follows_a_game_that_is_left_out(table):
    save(table.store, {"Ana": 30, "Ben": 20})
    save(table.store, {"Ana": 10, "Ben": 40}, "25-stacks")
    by_buttons(table)("Leaderboard", "Game filter", "Mandala Stones", "Records")
    assert "Best score | 40 | Ben" in table.text
    table.tap("Table", "Player: Ben", "Games", "Game 2", "More", "Leave out of statistics")
    assert "ignored" in record.write(Match(table.store, 2).record)
    assert "tonight's winners will appear here" in table.tap("Back", "Back", "Back").text


def test_a_leaderboard_that_is_far_behind_adds_up_between_frames(table, monkeypatch):
    monkeypatch.setattr(running_count, "_GAMES_A_STEP", 1)
    for _ in range(20):
        save(table.store, {"Ana": 30, "Ben": 20})
    assert "Adding up" in table.tap("Leaderboard").text
    for _ in range(11):
        table.wait(0.01)
    assert "Ana | 20 | 20 | 20" in table.text


def test_screens_of_a_player_who_was_merged_away_make_way(table):
    save(table.store, {"Ana": 3, "Ben": 1})
    save(table.store, {"An": 3, "Ben": 1})
    table.tap("Players", "Player: An", "Games", "Game 2", "More", "Leaderboard", "Player: Ana")
    table.tap("Merge", "Player: An", "Keep Ana", "Back", "Back", "Back")
    assert listed_games(table) == [2, 1]
    assert "Other games" in table.tap("Back").keys


def test_a_search_of_the_titles_overlooks_accents_and_word_order(table):
    for title in ("Château Noir", *(f"Orchard {number}" for number in range(12))):
        table.store.games.add(record.parse(f"game other\ntitle {title}\nplayer Ana"))
    table.tap("History", "Game filter", "Search").type("noir chateau").tap("OK")
    assert "Château Noir" in table.keys
    assert "Orchard" not in table.text
