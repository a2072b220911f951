"""Where one part of the product meets another: faults that `make stress` found, and their kin."""

import pytest

from companion.errors import SetupError
from companion.live import side_actions
from companion.record import Record
from companion.remote import LineAction, Remote
from companion.starting import form, house_rules
from display import places
from tests.driver import Table
from tests.games import lines_of, reference, then, typed
from tests.pad.counter import keys
from tests.safety.supervised import SupervisedTable


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        yield table


def rows(timeline):
    return {source.id: points for source, points in timeline.by_source().items()}


@pytest.mark.parametrize("line", ["count", "adjust 1 +3"])
def test_an_errand_on_the_panel_closes_when_a_phone_changes_the_game(table, line):
    table.open(typed("24-stacks")).tap("Menu", "Match the table", "towers 1")
    Remote(table.ctx.table).log(LineAction(line, table.match.table_revision, "a"))
    table.wait(0)
    assert (table.moves, "Menu" in table.keys) == ([line], True)


@pytest.mark.parametrize("name", ["mandala-24-stacks-07.txt", "lotus-four-powers-04.txt"])
def test_redoing_the_last_move_shows_the_score_sheet(table, name):
    whole = reference(name)
    table.open(whole.first(len(whole.steps) - 1)).match.play(whole.lines[-1])
    table.match.undo()
    table.wait(1)
    assert isinstance(table.tap("Redo").app.screen.place, places.ScoreSheet)


def test_a_score_sheet_follows_a_renaming_that_was_made_from_it(table):
    table.store.games.add(Record(typed("24-stacks", "count; score 1 9 row play; finish")))
    table.app.show(places.ScoreSheet(1))
    table.app.show(places.Leaderboard())
    table.store.players.rename(table.store.players.called("Ana").id, "Anneke")
    assert "Anneke" in table.tap("Back").text


def test_screens_of_one_saved_game_share_its_match_until_the_last_closes(table):
    table.store.games.add(Record(reference("mandala-24-stacks-07.txt")))
    table.tap("History", "Game 1", "Story", "Step through")
    assert len({screen.match for screen in table.app.stack[2:]}) == 1
    assert table.tap("Back", "Back").ctx.viewed_match is table.app.screen.match
    assert table.tap("Back").ctx.viewed_match is None


@pytest.mark.parametrize("way_out", [["Back"], ["Start", "Ready"]])
def test_a_seating_is_dropped_with_the_last_screen_that_uses_it(table, way_out):
    table.tap("Lotus")
    assert table.tap(next(iter(table.keys))).ctx.seating is table.app.screen.seating
    assert table.tap(*way_out).ctx.seating is None


def test_an_order_for_a_mode_that_the_game_lacks_is_refused(table):
    wanted = form.NewGameForm("other", ("Ana", "Ben"), mode="solo", title="Harbour Lights")
    with pytest.raises(SetupError):
        form.filled(table.store, wanted, (), "en")


def test_a_count_takes_no_digit_that_would_trap_the_players_in_its_cell(table):
    table.open(typed("24-stacks", "count")).tap(*keys("+402")).tap("key 3", refused=True)
    assert table.tap("next").timeline.standing.scores == (402, 0)


def test_a_plain_count_of_lotus_that_was_joined_starts_from_0():
    joined = typed("three-powers", "join; join score 1 17; join done; adjust 2 2; count")
    assert joined.standing.scores == (0, 0)
    counted = then(joined, "score 1 12 row petals; score 1 5 row tokens; finish")
    assert counted.standing.scores == (17, 0)
    assert {row: points for row, points in rows(counted).items() if any(points)} == {
        "petals": [12, 0],
        "tokens": [5, 0],
    }
    assert "before-joining" not in rows(counted)


def test_mandala_stones_that_was_joined_keeps_its_score_track():
    joined = typed("24-stacks", "join; join score 1 17; join done; count")
    assert joined.standing.scores == (17, 0)


@pytest.mark.parametrize("garbled", ['["pad",0,{"page":', '["pad",0,{"at":"a"}]', "[", "lily ?"])
def test_a_stored_draft_that_cannot_be_read_costs_only_itself(tmp_path, garbled):
    with SupervisedTable(tmp_path) as table:
        table.open(typed("24-stacks", "count"))
        side_actions.log_beside_the_turn(table.match, lines_of(table.timeline, "1 done"))
        table.match.keep_draft((garbled,))
        table.restart()
        table.wait(1)
        table.press("right").tap("score")
        assert table.moves == ["count", "1 done"]


def test_a_title_file_without_its_title_says_so(tmp_path):
    (file := tmp_path / "rummy.toml").write_text("target = 500")
    with pytest.raises(SetupError, match="needs a title"):
        house_rules.read_file(file)
