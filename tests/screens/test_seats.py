"""Mending who sits at the table: names, seats too many or too few, and what follows."""

import pytest

from companion import record
from companion.editing.editor import PlayEditor, WouldLose
from companion.errors import SetupError
from companion.live.match import Match
from companion.remote.phone import Viewer
from tests.games import typed

HEADER = "game other\ntitle Kelp\nplayer Ana\nplayer Ben\nplayer Cy\n"


def pad(text=""):
    return record.parse(HEADER + text.replace("; ", "\n"))


def saved_names(table):
    return sorted(player.name for player in table.store.players.all())


@pytest.mark.parametrize(
    "way", [("Seat 1", "Rename"), ("Menu", "Edit this play", "Seat 1", "Type a name")]
)
@pytest.mark.parametrize(
    ("answer", "earlier"), [("The same person", "Anas"), ("Someone else", "Ana")]
)
def test_a_retyped_name_asks_whether_it_is_the_same_person(table, way, answer, earlier):
    table.store.games.add(pad("score 1 3; finish"))
    table.open(typed("four-powers")).tap(*way).type("s\n").tap(answer)
    assert table.timeline.names[0] == "Anas"
    assert Match(table.store, 1).timeline.names[0] == earlier
    table.tap("Offer") if earlier == "Anas" else table.tap("Undo")
    assert (table.timeline.names[0], saved_names(table)) == ("Ana", ["Ana", "Ben", "Cy"])


def test_renaming_to_a_name_that_is_taken_offers_the_merge(table):
    table.store.games.add(pad("finish"))
    table.store.games.add(record.parse("game other\ntitle Kelp\nplayer An\nfinish"))
    table.tap("Players", "Player: An", "Rename").type("a\n").tap("Keep Ana")
    assert saved_names(table) == ["Ana", "Ben", "Cy"]
    assert Match(table.store, 2).timeline.names == ("Ana",)


@pytest.mark.parametrize(
    ("played", "loses", "left"),
    [
        ("score 1 3; score 3 5; withdraw 2; finish", False, "score 1 3; score 2 5; finish"),
        ("score 2 0; score 3 5; finish winners 2", True, "score 2 5; finish"),
        ("scoring running; set turn 2; add 2 +4; 2 done; 3 done", True, "2 done"),
        ("scoring winners; finish order 3 2 1", False, "finish order 2 1"),
        ("mode teams; teams 1 2 2; score 2 8; finish winners 2 3", False,
         "score 2 8; finish winners 2"),
    ],
)  # fmt: skip
def test_a_seat_is_removed_and_comes_back(table, played, loses, left):
    before = table.open(pad(played).timeline).timeline
    editor = PlayEditor(table.store, table.match)
    if loses:
        with pytest.raises(WouldLose, match="scores of Ben will be dropped"):
            editor.remove_seat(1)
    editor.remove_seat(1, agreed=loses)
    table.restart()
    assert (table.timeline.names, "; ".join(table.moves)) == (("Ana", "Cy"), left)
    assert saved_names(table) == ["Ana", "Cy"]
    after = table.tap("Undo").timeline
    assert (after.setup, after.lines) == (before.setup, before.lines)


def test_the_last_team_but_one_cannot_be_removed(table):
    table.open(pad("mode teams; teams 1 2 2").timeline)
    with pytest.raises(SetupError, match="at least two teams"):
        PlayEditor(table.store, table.match).remove_seat(0)


def test_phones_keep_their_players_when_a_seat_is_removed(table):
    match = table.open(pad().timeline).match
    phones = [Viewer(game=match.uid, seats=(at,), since=match.state.entries) for at in range(3)]
    table.tap("Menu", "Edit this play", "Seat 2", "Remove")
    assert [phone.seats_in(match, {}) for phone in phones] == [(0,), (), (1,)]
    assert not table.ctx.table.renamed
    table.tap("Undo")
    assert phones[2].seats_in(match, {}) == (2,)


@pytest.mark.parametrize(
    "way", [("Undo",), ("Menu", "Back to New game"), ("Menu", "Edit this play", "Players")]
)
def test_an_unplayed_game_goes_back_to_its_seating(table, way):
    table.open(typed("four-powers")).tap("Menu", "Back to New game", "Colour 1", "Add a player")
    setup = table.tap("count").timeline.setup
    assert table.tap(*way).ctx.seating.setup == setup
    assert (table.match, table.store.games.count()) == (None, 0)


def test_a_pad_goes_back_to_its_seating_only_until_it_has_a_score(table):
    setup = table.open(pad("mode teams; teams 1 2 2; scoring rounds").timeline).timeline.setup
    assert table.tap("Menu", "Back to New game", "Start").timeline.setup == setup
    assert "Back to New game" not in table.tap("key 4", "next", "Menu").keys


def test_a_latecomer_is_seated_from_the_menu_beside_the_totals(table):
    table.open(pad("scoring rounds; score 1 14 row 1; score 2 20 row 1").timeline)
    table.tap("Menu", "Seat a latecomer", "Type a name").type("Dee\n")
    assert "Ana | 14 | Ben | 20" in table.text
    assert table.tap("key 9", "OK").moves[-1] == "arrive 4 9"
    assert "Menu" in table.keys


def test_a_mend_that_changes_the_winner_says_so_on_the_score_sheet(table):
    table.open(pad("score 1 5; score 2 3; score 3 1; finish").timeline).tap("Correct")
    assert "Match the table" not in table.text
    table.tap("mend", "cell 1 2", "key 9", "next", pause=2)
    assert "New result: Ben wins" in table.text and "Rematch" in table.keys


def test_copying_the_mandala_has_a_way_out(table):
    table.open(typed("24-stacks", "set tower 1 1 red")).tap("tower 1", "done")
    assert "To skip this: Menu, Stop logging" in table.text
    assert table.tap("Menu", "stop logging").moves[-1].startswith("count")


def test_a_double_tap_on_a_name_seats_that_player(table):
    table.open(typed("24-stacks", "1 take red tower 1")).tap("Menu", "Leave for later")
    table.tap("Lotus", "Three powers", "Recent Ben").tap("Recent Ben", pause=0.3)
    assert "Ben" in table.ctx.seating.names
