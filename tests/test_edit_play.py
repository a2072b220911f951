"""Edit this play. All names, titles and notes are made up."""

import csv
import io
import re
import shutil
from contextlib import closing
from itertools import product
from time import monotonic

import pytest
from msgspec.structs import replace

from companion import record
from companion.editing.editor import PlayEditor, WouldLose
from companion.editing.form import fingerprint
from companion.errors import CompanionError, RecordError
from companion.history import importing, listing
from companion.live.match import Match
from companion.live.tabletop import Tabletop
from companion.pad.any_game.title import Title, with_next_team
from companion.remote import Remote
from companion.remote.phone import Viewer
from companion.remote.taps import Tap
from companion.remote.undoing import undo_offer
from companion.starting.renaming import Renaming
from companion.storage import Store, garbled_games, recovery, recovery_report
from companion.storage.spare_copy import SpareCopy
from tests.games import lines_of, typed
from tests.phones.panel import Phone, with_phones
from tests.safety.evening import scribble_on_table

HEADER = "game other\ntitle Kelp\nplayer Ana\nplayer Ben\nplayer Cy\n"
PLAYS = {
    "total": "score 1 5+2\nscore 2 9\ntime 4\nscore 3 -1.5",
    "rounds": "scoring rounds\nscore 1 3 row 1\nscore 2 9 row 1\nscore 3 -1.5 row 1\ntime 4\n"
    "score 1 9 row 2\nscore 1 4 row 2",
    "categories": "scoring categories\ncategory Fish\ncategory Boats\nscore 1 3 row 1\n"
    "score 1 4 row 2\nscore 2 9 row 2\nscore 3 -1.5 row 1\ntime 4",
    "running": "scoring running\ncategory Boats\nadd 1 +3\nadd 2 +5\nadd 1 +4\nadd 3 -1.5\n"
    "score 2 4 row 1\ntime 4",
}
SCORED = [
    Title(),
    Title(scoring="rounds"),
    Title(scoring="running"),
    Title(scoring="running", categories=("Fish",)),
    Title(scoring="categories", categories=("Boats", "Nets", "Fish")),
]


@pytest.fixture
def store():
    with Store.blank() as store:
        yield store


def editing(store, text=PLAYS["rounds"] + "\nfinish", header=HEADER):
    return PlayEditor(store, Match(store, store.games.add(record.parse(header + text))))


def reopened(store, editor):
    match = Match(store, editor.match.id)
    assert match.record == editor.match.record
    assert record.parse(record.write(match.record)) == match.record
    return PlayEditor(store, match)


def scores(editor):
    timeline = editor.match.timeline
    return dict(zip(timeline.names, timeline.standing.written, strict=True))


def saved(store, editor):
    """All that lists and statistics know of a play, but for the ids of its players."""
    game = store.history.summary(editor.match.id)
    sql = """SELECT name, title, mode, listed, score, rank, team FROM results
             JOIN players ON id = player_id ORDER BY 1"""
    return listing.as_json(game), game.details, game.lowest_wins, store.database.rows(sql)


EDITS = {
    "another player": lambda editor: editor.seat(0, "Dee"),
    "a swap": lambda editor: editor.seat(0, "ben"),
    "the order": lambda editor: editor.move_up(2),
    "a latecomer": lambda editor: editor.seat_latecomer("Eve", "20"),
    "a seat less": lambda editor: editor.remove_seat(1, agreed=True),
    "teams": lambda editor: editor.set_teams("teams", (1, 1, 2, 2)[: len(editor.teams)]),
    "title": lambda editor: editor.set_title("Weir", ()),
    "scoring": lambda editor: editor.set_scoring(Title(lowest_wins=True), agreed=True),
    "winners": lambda editor: editor.set_winners([]),
    "date": lambda editor: editor.set_date("2020-02-02 10:00"),
    "length": lambda editor: editor.set_length("95"),
    "place": lambda editor: editor.set_place("The  Pier"),
    "note": lambda editor: editor.set_note("\n#1  Wet\n"),
}


def test_every_edit_is_undone_and_redone_in_order_after_a_restart(store):
    editor = editing(store)
    states = [(editor.match.record, saved(store, editor))]
    for edit in EDITS.values():
        edit(editor)
        editor = reopened(store, editor)
        states.append((editor.match.record, saved(store, editor)))
        assert states[-1][1] != states[-2][1]
    for state in reversed(states[:-1]):
        editor.undo()
        editor = reopened(store, editor)
        assert (editor.match.record, saved(store, editor)) == state
    assert not editor.undo_label
    assert sorted(store.players.recent(9)) == ["Ana", "Ben", "Cy"]
    for state in states[1:]:
        editor.redo()
        editor = reopened(store, editor)
        assert (editor.match.record, saved(store, editor)) == state


@pytest.mark.parametrize(("old", "new"), list(product(PLAYS, SCORED)))
def test_another_way_of_scoring_changes_no_total(store, old, new):
    editor = editing(store, PLAYS[old])
    editor.set_scoring(new, agreed=True)
    assert scores(reopened(store, editor)) == {"Ana": 7, "Ben": 9, "Cy": -1.5}
    assert (editor.title.scoring, editor.match.length_ms) == (new.scoring, 4000)


def test_what_cannot_be_carried_is_said_first_and_the_result_stays(store):
    editor = editing(store)
    with pytest.raises(WouldLose, match="added up in Score"):
        editor.set_scoring(Title())
    with pytest.raises(WouldLose, match="will be dropped"):
        editor.set_scoring(Title(scoring="winners"))
    assert editor.title.scoring == "rounds"
    editor.set_scoring(Title(scoring="winners"), agreed=True)
    assert editor.match.timeline.standing.ranks == (2, 1, 3)


def test_categories_keep_their_scores_when_moved_or_renamed(store):
    editor = editing(store, PLAYS["categories"])
    editor.set_scoring(Title(scoring="categories", categories=("Boats", "Fish")))
    editor.set_scoring(Title(scoring="categories", categories=("Ships", "Fish")))
    sheet = {row.label: each[0] for row, each in editor.match.timeline.by_source().items()}
    assert sheet == {"Ships": 4, "Fish": 3}


def test_scores_follow_their_players_and_teams(store):
    editor = editing(store, "mode teams\nscore 1 10\nscore 2 4\nfinish winners 2")
    editor.move_up(1)
    assert scores(editor) == {"Ben": 4, "Ana": 10, "Cy": 10}
    editor.set_teams("teams", (1, 2, 1))
    assert scores(editor) == {"Ben": 4, "Ana": 10, "Cy": 4}
    assert editor.match.timeline.standing.winners == (0, 2)
    with pytest.raises(WouldLose, match="will be dropped"):
        editor.set_teams("together", ())
    editor.set_teams("", ())
    assert scores(editor) == {"Ben": 4, "Ana": 10, "Cy": 4}


def test_a_latecomer_keeps_the_round_and_an_order_of_finish(store):
    editor = editing(store, "scoring running\n" + "1 done\n2 done\n3 done\n" * 2)
    editor.seat_latecomer("Dee", "5+5")
    assert (editor.match.timeline.standing.turn.round, scores(editor)["Dee"]) == (3, 10)
    editor = editing(store, "scoring winners\nfinish order 3 1=2")
    editor.seat_latecomer("Dee")
    assert editor.match.timeline.standing.ranks == (2, 2, 1, 4)
    editor = editing(store, "scoring winners\nmode teams\nfinish order 2 1=3")
    editor.seat_latecomer("Dee")
    assert editor.match.timeline.standing.winners == (1, 3)


@pytest.mark.parametrize(
    "edit",
    [
        lambda editor: editor.seat(0, " "),
        lambda editor: editor.set_players({0: "ben"}),
        lambda editor: editor.seat_latecomer("ANA"),
        lambda editor: editor.seat_latecomer("Dee", "x"),
        lambda editor: editor.set_teams("teams", (1, 1, 1)),
        lambda editor: editor.set_scoring(Title(scoring="categories")),
        lambda editor: editor.set_length("1.5"),
        lambda editor: editor.set_note("\n" * 200),
    ],
)
def test_a_refused_edit_changes_nothing(store, edit):
    editor = editing(store)
    before = editor.match.record
    with pytest.raises(CompanionError):
        edit(editor)
    assert reopened(store, editor).match.record == before


def test_undo_follows_renamed_players_and_titles(store):
    editing(store)
    editing(store, "", "game other\ntitle Weir\nplayer Zoe\n")
    editor = editing(store)
    editor.set_players({0: "Dee", 1: "Eve"})
    editor.set_scoring(Title(), agreed=True)
    players = store.players
    players.rename(players.called("Ana").id, "Anna")
    players.merge(players.called("Ben").id, players.called("Zoe").id)
    players.rename(players.called("Cy").id, "Cyril")
    store.database.rows("UPDATE games SET setup = replace(setup, 'title Kelp', 'title Wrack')")
    editor = PlayEditor(store, Match(store, editor.match.id))
    editor.undo()
    editor.undo()
    assert reopened(store, editor).setup.players == ("Anna", "Zoe", "Cyril")
    assert (editor.title.name, editor.title.scoring) == ("Wrack", "rounds")


def test_in_lotus_the_moves_stay_with_the_seats(store):
    played = typed("four-powers", "adjust 1 3")
    editor = PlayEditor(store, Match(store, store.games.add(record.Record(played))))
    editor.move_up(1)
    assert scores(reopened(store, editor)) == {played.names[1]: 3, played.names[0]: 0}


def test_a_record_from_before_an_edit_is_known(store):
    editor = editing(store)
    exported = editor.match.record
    editor.seat_latecomer("Dee")
    assert importing.add(store, exported) == (editor.match.id, "older")


def test_notes_and_places_in_records_and_lists(store):
    lines = "place =The  Pier\nnote\nnote #1  Wet DAY\nnote\n"
    editor = editing(store, lines + "score 1 2\nwithdraw 3\nfinish")
    assert lines in record.write(editor.match.record)
    game = store.history.summary(editor.match.id)
    listed = listing.as_json(game)
    assert (listed["note"], listed["ranks"]) == ("\n#1  Wet DAY\n", [1, 2, None])
    head, row, *_ = csv.reader(io.StringIO(listing.as_csv([game]).decode("utf-8-sig")))
    assert head[-3:] == ["title_id", "note", "place"]
    assert row[-3:] == ["", "\n#1  Wet DAY\n", "'=The  Pier"]
    with pytest.raises(RecordError) as refused:
        record.parse(HEADER + "note a\n" * 201)
    assert refused.value.line == 206


@pytest.mark.parametrize("source", ["spare copy", "memory", "garbled log"])
def test_recovery_brings_back_an_edited_play(tmp_path, source):
    with Store(tmp_path) as store, closing(SpareCopy(tmp_path)) as spare:
        editor = editing(store)
        spare.update()
        for edit in EDITS.values():
            edit(editor)
        if source != "memory":
            spare.update()
        expected, in_memory = saved(store, editor), editor.match.copy
        if source == "garbled log":
            store.database.rows("UPDATE entries SET edit = '{' WHERE seq = 4")
            garbled_games.mend(store, 1, garbled_games.sound_copy(store, 1))
    if source != "garbled log":
        shutil.copy(__file__, tmp_path / "companion.db")
        recovery.recover(tmp_path, in_memory if source == "memory" else None)
    with Store(tmp_path) as store:
        assert saved(store, reopened(store, editor)) == expected


def test_a_play_opens_when_a_former_players_name_is_taken_by_another_seat(store):
    editor = editing(store)
    editor.set_scoring(Title(), agreed=True)
    editor.seat(0, "Dee")
    store.players.rename(store.players.called("Ben").id, "Ana")
    assert Match(store, editor.match.id).timeline.names == ("Dee", "Ana", "Cy")


def test_a_running_score_of_nothing_is_not_an_empty_cell(store):
    editor = editing(store, "scoring running\nwins lowest\nadd 1 +3\nadd 2 +5\nfinish")
    editor.set_scoring(Title(lowest_wins=True))
    assert reopened(store, editor).match.timeline.standing.winners == (2,)
    editor = editing(store, "wins lowest\nscore 1 3\nscore 2 5\nfinish")
    with pytest.raises(WouldLose, match="count as 0"):
        editor.set_scoring(Title(scoring="running", lowest_wins=True))


def test_just_winners_keeps_a_result_that_was_mended_after_the_end(store):
    editor = editing(store, PLAYS["total"] + "\nfinish\nscore 3 50")
    editor.set_scoring(Title(scoring="winners"), agreed=True)
    assert reopened(store, editor).match.timeline.standing.places == (3, 2, 1)


def test_a_starting_score_brings_no_partner_back(store):
    editor = editing(store, "withdraw 3\narrive 1 10", HEADER + "mode teams\n")
    editor.set_teams("", (), agreed=True)
    assert reopened(store, editor).match.timeline.state.withdrawn == (2,)


@pytest.mark.parametrize("how", ["tie", "winners"])
def test_a_latecomer_wins_with_their_team(store, how):
    editor = editing(store, f"score 1 5\nscore 2 5\nfinish {how} 2", HEADER + "mode teams\n")
    editor.seat_latecomer("Dee")
    assert reopened(store, editor).match.timeline.standing.winners == (1, 3)


def test_undo_and_redo_of_a_title_follow_its_renames(store):
    editing(store)
    editing(store, "", "game other\ntitle Weir\nplayer Zoe\n")
    editor = editing(store)
    editor.set_title("Weir", ())
    Renaming(Tabletop(store, monotonic), (), "=kelp").rename("Wrack")
    editor.undo()
    assert reopened(store, editor).title.name == "Wrack"
    Renaming(Tabletop(store, monotonic), (), "=weir").rename("Dam")
    editor.redo()
    assert reopened(store, editor).title.name == "Dam"
    anew = editing(store)  # the old name is a title again
    anew.set_title("Dam", ())
    anew.undo()
    assert reopened(store, anew).title.name == "Kelp"


@pytest.mark.parametrize("part", ["entries", "seats"])
def test_recovery_puts_no_name_against_anothers_score(tmp_path, part):
    with Store(tmp_path) as store, closing(SpareCopy(tmp_path)) as spare:
        editor = editing(store)
        spare.update()
        editor.move_up(1)
    scribble_on_table(tmp_path / "companion.db", part)
    recovery.recover(tmp_path)
    with Store(tmp_path) as store:
        assert scores(PlayEditor(store, Match(store, 1))) == scores(editor)
        assert recovery_report.untold(store)


def test_a_log_that_lacks_its_reordering_has_no_sound_part(store):
    editor = editing(store)
    editor.move_up(1)
    store.database.rows("DELETE FROM entries WHERE edit != ''")
    assert not garbled_games.sound_part(store, editor.match.id)


def test_a_record_does_not_continue_a_play_whose_seats_were_reordered(store):
    editor = editing(store, "")
    longer = replace(editor.match.record, timeline=record.parse(HEADER + "score 1 5").timeline)
    editor.move_up(1)
    with pytest.raises(RecordError, match="went differently"):
        importing.add(store, longer)


def test_a_phone_keeps_its_player_and_no_tap_lands_on_another(table):
    table.open(record.parse(HEADER + "scoring rounds").timeline).tap("key 7")
    match, remote = table.match, Remote(table.ctx.table)
    ben = Viewer("b", game=match.uid, seats=(1,), since=match.state.entries)
    write = Tap(match.cells_id, "one", "write", "cell 1 2", text="5", saw="")
    assert not remote.tap(ben, write).refused
    editor = PlayEditor(table.store, match)
    editor.set_note("Windy")
    assert "7" in match.draft[-1]
    editor.move_up(1)
    assert not match.draft
    assert remote.tap(ben, replace(write, id="two", option="cell 2 2")).refused
    view = remote.snapshot().view(ben)
    assert view.seats == (0,)
    undo = Tap(match.cells_id, "three", "undo", seen=undo_offer(view).id)
    assert not remote.tap(ben, undo).refused
    assert scores(editor) == {"Ben": None, "Ana": None, "Cy": None}


def test_a_latecomer_spoils_nothing_that_is_half_entered(table):
    table.open(record.parse(HEADER + "scoring rounds").timeline).tap("key 7")
    match, remote = table.match, Remote(table.ctx.table)
    write = Tap(match.cells_id, "one", "write", "cell 1 2", text="5", saw="")
    PlayEditor(table.store, match).seat_latecomer("Di")
    assert not remote.tap(Viewer("b"), write).refused
    table.wait(1)
    assert table.tap("next").timeline.standing.written[:2] == (7, 5)


def test_an_edit_on_the_panel_is_undone_in_order_with_the_moves(table):
    table.open(record.parse(HEADER + PLAYS["rounds"]).timeline)
    table.tap("Menu", "Edit this play", "Seat 2", "Move up", "Back", "Back")
    table.match.play(*lines_of(table.timeline, "score 1 6 row 2"))
    table.restart()
    assert table.tap("Undo").timeline.names == ("Ben", "Ana", "Cy")
    assert table.tap("Undo").timeline.names == ("Ana", "Ben", "Cy")
    assert table.tap("Undo").timeline.standing.written == (12, 9, -1.5)


def test_a_phone_edits_a_saved_play_once(table):
    editor = editing(table.store)
    with with_phones(table) as phones:
        phones.start()
        phone = Phone(table)

        def form(part, **fields):
            seen = fingerprint(PlayEditor(table.store, Match(table.store, 1)), part)
            return {"game": editor.match.uid, "part": part, "seen": seen, "id": part, **fields}

        late, details = form("latecomer", name="Dee", score="3"), form("details", note="<b>Wet")
        for each in (late, late, details):
            assert phone.ask("/edit/1", each) == (200, {"go": "/edit/1"})
        assert phone.ask("/edit/1", {**details, "id": "stale", "note": "Dry"})[0] == 409
        scoring = form("scoring", title="Weir", scoring="winners")
        status, answer = phone.ask("/edit/1", scoring)
        assert (status, table.store.history.summary(1).name) == (409, "Kelp")
        assert phone.ask("/edit/1", scoring | answer["keys"][0]["add"])[0] == 200
        status, answer = phone.ask("/edit/1", form("players", names=["Ana", "", "Cy"]))
        assert (status, answer["field"], answer["at"]) == (422, "names", 1)
        page = phone.ask("/edit/1")[1].decode()
        assert re.findall(r'name="names\[\]" value="(\w+)"', page) == ["Ana", "Ben", "Cy", "Dee"]
        assert "&lt;b&gt;Wet" in phone.ask("/history/1")[1].decode()
        remove = form("players", remove="0")
        status, answer = phone.ask("/edit/1", remove)
        assert (status, Match(table.store, 1).timeline.names) == (200, ("Ben", "Cy", "Dee"))


def test_a_latecomer_does_not_reopen_a_round_that_a_returning_player_missed(store):
    played = "scoring rounds\nwithdraw 2\nscore 1 3 row 1\nscore 3 4 row 1\narrive 2"
    editor = editing(store, played)
    editor.seat_latecomer("Dee", "30")
    timeline = editor.match.timeline
    assert timeline.state.sheet().next_empty() == (1, 0)
    assert [str(row.label) for row in timeline.by_source()] == ["Starting score", "Round 1"]


def test_a_category_is_not_removed_in_silence(store):
    with pytest.raises(WouldLose, match="for Boats will be added to Points in play"):
        editing(
            store,
            PLAYS["running"].replace("Boats", "Nets\ncategory Boats").replace("row 1", "row 2"),
        ).set_scoring(Title(scoring="running", categories=("Nets",)))


def test_tapping_a_seat_changes_no_other_seats_team():
    assert with_next_team((1, 2, 1, 2), 1) == (1, 3, 1, 2)
    assert with_next_team((1, 3, 1, 2), 1) == (1, 1, 1, 2)
    assert with_next_team((1, 1, 1, 2), 3) == (1, 1, 1, 2)
