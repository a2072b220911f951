"""Other games through the real screens: the shelf, the pad, and what follows from them."""

import json
import random
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from companion import record
from companion.device import transfer
from companion.editing.editor import PlayEditor
from companion.editing.form import EditAction, EditForm, fingerprint
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.errors import SetupError
from companion.games import new_timeline
from companion.history.bg_stats import link
from companion.history.results_only import finished_play
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget
from companion.pad.any_game.title import Title
from companion.starting import house_rules
from companion.starting.shelf import Shelf
from companion.storage import Store
from companion.tags.book import TagBook
from display.games import style_of
from display.scene import theme
from tests.buttons import by_buttons
from tests.games import other_setup, setup_of, then, typed
from tests.pad.counter import answers, keys

EXAMPLE = Path(__file__).parents[2] / "examples" / "harbour-lights.toml"


def other(moves="", players=2, mode="", **title):
    return then(new_timeline(other_setup(players, mode, **title)), moves)


def write(table, *sums):
    for text in sums:
        table.tap(*keys(text)).tap("next", pause=0.4 if text else 1)
    return table


def test_a_new_title_is_played_to_its_target_and_its_second_play_takes_four_taps(table):
    table.tap("Other games", "New title").type("Tricks and Trumps: The Long Night\n")
    table.tap("rounds", "Lowest wins", "Target score", *keys(30), "OK", "OK", "Add a player")
    for seat, name in enumerate(("Ana", "Ben"), 1):
        table.tap(f"Name {seat}").type(f"{name}\n")
    write(table.tap("Start"), "12+7-3", "-4", "0.1+0.2", "", "20", "5")
    assert "Ben wins" in table.text
    table.tap("finish")
    assert [str(score) for score in table.timeline.standing.scores] == ["36.3", "1"]
    first, table.taps = table.timeline.setup, -1
    table.tap("Home", "Other games", f"Title {first.rules.switches.name}", "Same players", "Start")
    assert (table.timeline.setup, table.taps) == (first, 4)


def test_any_cell_is_mended_while_a_sum_is_half_typed_and_a_restart_loses_nothing(table):
    write(table.open(other(scoring="rounds")), *range(1, 12)).tap(*keys("4+"))
    table.restart()
    table.tap("key 1", "earlier", "cell 2 2", *keys("+10"), "next")
    assert table.moves[-2:] == ["score 2 4+1 row 6", "score 2 4+10 row 2"]
    assert "Ana · Round 7" in table.text
    assert table.tap("Undo").timeline.standing.scores == (36, 35)


def test_a_number_of_rounds_ends_the_game_and_one_more_can_still_be_played(table):
    write(table.open(other(scoring="rounds", rounds=3)), 1, 1, 2, 2, 3, 3)
    assert "Ana and Ben share the win" in table.text
    write(table.tap("later"), 0, 1).tap("finish")
    assert table.timeline.standing.winners == (1,)


def test_the_players_overrule_a_tie_and_mend_the_finished_game(table):
    write(table.open(other(players=3)), 7, 7, "")
    table.tap("winners", "wins 2")
    standing = table.timeline.standing
    assert (standing.written, standing.winners) == ((7, 7, None), (1,))
    table.tap("Correct", "mend", "cell 1 3", "key 9", "next")
    table.tap("winner 3", "winner 1", "finish")
    assert table.moves[-2:] == ["score 3 9", "finish winners 1"]


def test_a_group_loses_together(table):
    table.open(other("", 3, "together", scoring="winners")).tap("nobody", "finish")
    assert (table.timeline.standing.finished, table.timeline.standing.winners) == (True, ())


def test_a_real_keyboard_types_sums_and_enter_selects_after_an_arrow(table):
    table.open(other(scoring="rounds")).type("12+7-4").press("backspace").type("3").press("return")
    table.type("1,5").press("right", "return", "right")
    assert table.moves == ["score 1 12+7-3 row 1", "score 2 1.5 row 1"]
    table.type("1.2").type(".")
    assert "is not a score" in table.refusal


def test_a_game_by_buttons_alone(table):
    table.open(other(scoring="categories", categories=("Ships", "Coins")))
    by_buttons(table)("turns", "end turn", "score", *answers("-3", 0, 8, 0))
    by_buttons(table)("finish")
    assert table.timeline.standing.scores == (5, 0)


def test_turns_pass_by_touch_button_and_badge_and_keep_the_clocks(table):
    table.store.tags.put({"AA000001": "badge Ana", "AA000002": "badge Ben"})
    assert TagBook(table.store).identify("AA000001").badge == "Ana"
    table.open(other(players=3)).tap("turns", "turn 2").wait(60)
    table.app.press("done")
    table.wait(30)
    table.app.scan("AA000001")
    table.wait(5)
    table.app.scan("AA000001")
    assert table.moves == ["set turn 2", "2 done", "3 done", "1 done"]
    assert [line.ms // 1000 for line in table.timeline.lines] == [0, 60, 30, 5]
    assert "Ben's turn" in table.text


def test_a_game_with_just_winners_can_keep_turns(table):
    assert "Whose turn?" in table.open(other(scoring="winners")).text
    assert "Play on" in table.tap("back", "end turn", "score").text


def test_a_team_keeps_the_colour_in_which_it_was_chosen():
    setup = other("", 4, "teams", teams=(1, 1, 2, 2)).setup
    looks = [style_of(setup.game).seat(setup, seat) for seat in range(4)]
    assert [look.colour for look in looks] == [theme.SEATS[team].colour for team in (0, 0, 1, 1)]
    assert len({look.mark for look in looks}) == 4


def test_a_starting_score_is_shown_and_can_be_mended(table):
    table.open(other("score 1 5 row 1; score 2 6 row 1; arrive 3 20", 3, scoring="rounds"))
    assert "Started with 20" in table.text
    table.tap("Menu", "Edit this play", "Seat 3", "Starting score", *keys("25"), "OK").restart()
    assert table.timeline.standing.scores == (5, 6, 25)
    editor = PlayEditor(table.store, table.match)
    form = EditForm(table.match.uid, "starts", fingerprint(editor, "starts"), starts=("7",))
    EditAction(table.ctx.table, "").edit(form, ())
    assert table.moves[-1] == "arrive 3 7"
    table.wait(1)
    assert table.tap("Undo", "Undo").timeline.standing.scores == (5, 6, 20)


def test_a_long_game_with_no_turns_keeps_its_length(table):
    table.open(other(scoring="winners")).wait(2 * 60 * 60)
    table.tap("winner 2", "finish")
    assert table.store.history.summary(table.match.id).duration_ms // 60_000 == 120


def test_a_past_score_is_amended_from_the_log(table):
    table.open(other("score 1 5 row 1; score 2 6 row 1; score 1 2 row 2", scoring="rounds"))
    table.tap("Log", "Move 1", "Change", "key 9", "next", "Apply")
    assert table.moves == ["score 1 9 row 1", "score 2 6 row 1", "score 1 2 row 2"]


def test_a_game_left_for_later_is_offered_by_its_title(table):
    table.open(other("score 1 5.5")).tap("Menu", "Leave for later")
    assert "Resume Harbour Lights" in table.text
    assert table.tap("Resume").moves == ["score 1 5.5"]


def test_the_bg_stats_code_has_the_title_and_the_scores(table):
    table.open(other("score 1 -1.5", bgg=7, lowest_wins=True)).tap("winners", "finish")
    address = link.link(
        table.store.history.summary(table.match.id),
        table.timeline.about.bgg_id,
    )
    play = json.loads(unquote(address.partition("data=")[2]))
    game = play["game"]
    assert (game["name"], game["bggId"], game["highestWins"]) == ("Harbour Lights", 7, False)
    assert [(seat.get("score"), seat["winner"]) for seat in play["players"]] == [
        (-1.5, True),
        (None, False),
    ]


@pytest.mark.usefixtures("only_built_in_games")
def test_the_shelf_is_recent_first_with_search_and_titles_from_files(table):
    (table.folder / "rules").mkdir(exist_ok=True)
    shutil.copy(EXAMPLE, table.folder / "rules")
    for name in ("Café Rouge", "Lotus", "Zig"):
        table.store.games.add(finished_play(Title(name), ["Ana"], ["1"], [0]))

    def titles():
        return [name[6:] for name in table.keys if name.startswith("Title ")]

    table.tap("Other games")
    assert titles()[:4] == ["Zig", "Café Rouge", "Harbour Lights", "6 nimmt!"]
    table.tap("Search").type("ROU cafe\n")
    assert titles() == ["Café Rouge"]
    table.tap("Back", "New title").type("harbour lights\n").tap("Start")
    assert table.timeline.setup.rules.switches.categories[0] == "Ships"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('title = ""', "cannot be empty"),
        ('title = "X"\ntarget = "lots"', "Bad value for 'target'"),
        ('title = "X"\nrounds = true', "a word or a number"),
        ('title = "X"\ncategories = ["A", "a"]', "already a category"),
        ('title = "X"\nscoring = "total"\nrounds = 3', "Only scoring by rounds"),
        ('title = "X"\nwin = "lowest"', "Unknown key 'win'"),
    ],
)
def test_a_fault_in_a_title_file_is_named(text, cause, tmp_path):
    (tmp_path / "x.toml").write_text(text)
    with pytest.raises(SetupError, match=f"x.toml: .*{cause}"):
        house_rules.read_file(tmp_path / "x.toml")


@pytest.mark.parametrize(
    "setup",
    [
        other_setup(2, scoring="rounds", target=20),
        other_setup(7, "teams", teams=(1, 2, 3), scoring="categories", categories=tuple("abcd")),
        other_setup(1),
        other_setup(3, scoring="winners"),
        setup_of("three-powers", 4, "teams"),
        setup_of("four-powers", 1, "solo"),
        setup_of("24-stacks", 2, "tracking"),
    ],
    ids=lambda setup: f"{setup.game}-{len(setup.players)}",
)
def test_random_taps_are_taken_or_refused_and_every_prompt_has_words(setup, tmp_path):
    rng = random.Random(1)
    with Store(tmp_path) as store, store.transaction():
        match = Match.start(store, setup)
        for way in match.timeline.game.ways_to_log[:1]:
            match.play(*way.moves)
        editor, opening = MoveEditor(LiveTarget(match)), len(match.timeline.steps)
        for _ in range(250):
            over = match.timeline.standing.finished
            if over or (rng.random() < 0.05 and len(match.timeline.steps) > opening):
                editor.undo()
                continue
            prompt = editor.prompt
            assert prompt.help
            assert all(str(option.label) for option in prompt.options)
            weights = [6 if option.control else 1 for option in prompt.options]
            try:
                editor.choose(Choice(rng.choices(prompt.options, weights)[0].id))
            except IllegalMove:
                assert editor.prompt == prompt
        timeline = match.timeline
        assert record.parse(record.write(match.record)).timeline == timeline
        rows, seats = timeline.by_source().values(), range(len(timeline.names))
        assert tuple(sum(row[seat] for row in rows) for seat in seats) == timeline.standing.scores


def test_drawing_a_first_player_keeps_uneven_teams_together(table):
    table.tap("Other games", "New title").type("Hunt\n").tap("OK", *["Add a player"] * 3)
    table.tap("Way to play", "Teams", "Teams", "Seat 3", "OK")
    seating = table.app.screen.seating
    random.seed(1)
    for _ in range(4):
        table.tap("Random first player")
        standing = new_timeline(seating.setup).standing
        teams = sorted(sorted(seating.names[seat][-1] for seat in team) for team in standing.teams)
        assert teams == [["1"], ["2", "3", "4"]]


@pytest.mark.usefixtures("only_built_in_games")
def test_a_title_comes_from_a_stick_and_a_play_survives_export_and_import(tmp_path):
    play = record.Record(other("score 1 0.5; finish winners 2", 4, "teams"), uid="a1")
    (file := tmp_path / "play.txt").write_text(record.write(play))
    (folder := tmp_path / "data").mkdir()
    job = SimpleNamespace(stop=threading.Event())
    assert not transfer.import_files(folder, [EXAMPLE, file], job).unread
    with Store(folder) as store:
        assert Match(store, 1).timeline == play.timeline
        (shelved,) = Shelf(store, [folder / "rules"]).titles
    assert (shelved.plays, shelved.title.scoring) == (1, "categories")


def test_help_sends_nobody_to_a_tile_that_the_pad_lacks(table):
    assert "tile" not in table.open(other("score 1 3")).tap("Help").text
    assert "tile" in table.open(typed("four-powers")).tap("Help").text
