"""One evening with a tie, a latecomer and a leaver, as its charts and counts tell it."""

from companion.history import story
from companion.record import Record
from display import places
from display.paint.text import fit
from display.scene.items import Text
from display.screens.history.charts import score_lines
from tests.games import typed
from tests.history.pads import pad
from tests.history.results import save, save_abandoned


def rounds_with_a_latecomer():
    moves = (
        "score 1 12 row 1; score 2 20 row 1; score 3 3 row 1; arrive 4 10; "
        "score 1 15 row 2; score 2 22 row 2; score 3 4 row 2; score 4 11 row 2; withdraw 3; "
        "score 1 10 row 3; score 2 25 row 3; score 4 8 row 3; finish"
    )
    return pad(("Ana", "Ben", "Dev", "Eve"), "scoring rounds; wins lowest", moves)


def test_a_line_of_the_race_runs_only_while_its_player_was_there():
    game = rounds_with_a_latecomer()
    told = story.tell(game)
    lines = {line.label: (line.values, str(line.note)) for line in score_lines(game, told)}
    assert lines["Eve"] == ({1: 10, 2: 21, 3: 29}, "")
    assert lines["Dev"] == ({0: 0, 1: 3, 2: 7}, "left")
    assert [(lead.round, lead.side) for lead in told.leads] == [(1, (0,)), (2, (3,))]


def test_a_running_score_has_no_line_for_a_latecomer_until_they_come():
    game = pad(("Ana", "Ben"), "scoring running", "add 1 +4; arrive 2 3; add 2 +2")
    assert story.tell(game).scores == ((0, None), (4, None), (4, 3), (4, 5))


def test_the_race_goes_to_whoever_won_the_tie_break(table):
    moves = "1 take red tower 1; adjust 2 9; count; score 1 50 row play; score 2 50 row play"
    table.open(typed("24-stacks", f"{moves}; finish")).tap("Story", "The race")
    assert "1 | change of lead | In front on the tie-break: Ana" in table.text


def test_the_race_names_everyone_who_shares_the_win(table):
    moves = "score 1 5 row 1; score 2 9 row 1; score 1 5 row 2; score 2 1 row 2; finish"
    table.open(pad(("Ana", "Ben"), "scoring rounds", moves)).tap("Story")
    assert "Level in front: Ana and Ben" in table.text


def test_a_bar_shows_long_figures_and_losses_whole(table):
    moves = "score 1 1900 row 1; score 2 -245 row 1; score 1 3200 row 2; score 2 12650 row 2"
    table.open(pad(("Ana", "Ben"), "scoring rounds", f"{moves}; finish"))
    texts = [item for item in table.app.scene.items if isinstance(item, Text)]
    whole = {each.text for each in texts if not fit(each, int(each.rect.w), 30, 1).cut}
    assert {"1900", "3200", "−245", "12650"} <= whole


def test_each_count_agrees_with_what_it_leads_to(table):
    save(table.store, {"Ana": 9, "Dev": 12})
    save(table.store, {"Ana": 9, "Ben": 12})
    save_abandoned(table.store, "Ana", "Dev")
    table.store.games.add(Record(rounds_with_a_latecomer()))
    table.app.show(places.Players())
    assert "Dev | 3 games · 1 win" in table.text
    text = table.tap("Player: Dev").text
    assert (
        "Games | 3 | Played to the end | 1 | and 2 cut short | Wins | 1" in text
        and "left · " in text
    )
    text = table.tap("Game filter").text
    assert "All games | 3 games" in text and "Lotus | 1 play · 1 cut short" in text
    assert "History | 3 games" in table.tap("Back", "Games").text
    assert "Lotus | 2 games" in table.tap("Game filter").text
    table.app.show(places.Leaderboard())
    assert "Lotus | 2 counted games" in table.tap("All time", "Game filter").text


def test_the_ratings_chart_gives_nobody_the_mark_of_a_seat(table):
    save(table.store, {"Dev": 9, "Eve": 12})
    table.app.show(places.Leaderboard())
    table.wait(1)
    text = table.tap("All time", "Ratings").text
    assert "E | 1021 so far | Eve | D | 979 so far | Dev" in text
