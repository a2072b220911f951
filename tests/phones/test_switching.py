"""Starting, leaving and switching games from a phone. All names and titles are made up."""

import re

import pytest

from companion.errors import StoreError
from companion.record import Record
from companion.starting.switching import TableAction
from companion.storage import Store
from tests.history.results import ended
from tests.phones.panel import Phone, with_phones

GONE = (409, {"error": "That game is no longer on the table"})
TO_TABLE = (200, {"go": "/"})
CHESS = {"game": "other", "title": "Chess", "names": ["Cy", "Di"]}


def held(phone, cookie):
    page = phone.ask("/menu", cookie=cookie)[1].decode()
    return re.findall(r'name="seats\[\]" value="(\d+)" checked', page)


def test_two_players_who_tap_rematch_start_one_game(table, phone):
    table.open(ended({"Ana": 3, "Ben": 1}))
    played = table.match
    assert 'data-post="/rematch"' in phone.ask("/")[1].decode()
    for action_id in ("ana", "ben", "ana"):
        assert phone.ask("/rematch", {"game": played.uid, "id": action_id}) == TO_TABLE
    assert (table.store.games.count(), table.timeline.setup) == (2, played.timeline.setup)
    assert phone.ask("/rematch", {"game": table.match.uid})[0] == 409


def test_a_stale_page_changes_no_other_game(table, phone):
    phone.start()
    stale = table.match.uid
    assert phone.ask("/new", {**CHESS, "leaving": stale}) == TO_TABLE
    for path in ("/abandon", "/leave", "/rematch", "/rename"):
        assert phone.ask(path, {"game": stale, "shown": ["Ana"], "names": ["Eve"]}) == GONE
    assert table.timeline.setup.players == ("Cy", "Di")
    assert len(table.store.history.unfinished()) == 2


def test_a_game_that_has_just_ended_is_not_abandoned(table, phone):
    table.open(ended({"Ana": 3, "Ben": 1}))
    assert phone.ask("/abandon", {"game": table.match.uid}) == (409, {"error": "The game is over"})


@pytest.mark.parametrize("moves", [[], ["1 pass"]])
def test_abandoning_has_a_way_back_which_a_late_repeat_does_not_undo(table, phone, moves):
    phone.start()
    for move in moves:
        phone.move(move, move)
    abandon = {"game": table.match.uid, "id": "a"}
    answer = phone.ask("/abandon", abandon)
    assert phone.ask("/abandon", {**abandon, "id": "another phone"}) == answer
    page = phone.ask(answer[1]["go"])[1].decode()
    assert ("Game abandoned" in page, "stays in History" in page) == (True, bool(moves))
    assert phone.ask("/abandon/undo", {**abandon, "id": "b"}) == TO_TABLE
    assert phone.ask("/abandon", abandon) == answer
    assert (table.match.abandoned, table.moves) == (False, moves)
    assert "Game abandoned" not in phone.ask(answer[1]["go"])[1].decode()


def test_the_panel_says_that_a_phone_abandoned_the_game_and_can_undo_it(table, phone):
    phone.start()
    phone.ask("/abandon", {"game": table.match.uid})
    table.wait(0.5)
    assert "Game abandoned" in table.text
    assert table.tap("Offer").match.id == 1


def test_leaving_and_switching_keep_both_games(table, phone):
    phone.start()
    phone.move("1 pass", "m")
    for action_id in "ab":
        leave = {"game": table.store.games.details(1).uid, "id": action_id}
        assert phone.ask("/leave", leave) == (200, {"go": "/new"})
    assert phone.ask("/new", CHESS) == TO_TABLE
    status, refusal = phone.ask("/resume", {"game": 1})
    assert (status, refusal["error"]) == (409, "Chess is on the table, with Cy and Di")
    assert phone.ask("/resume", {"game": 1, **refusal["keys"][1]["add"]}) == TO_TABLE
    assert phone.ask("/resume", {"game": 1}) == TO_TABLE
    assert (table.moves, len(table.store.history.unfinished())) == (["1 pass"], 2)
    assert phone.ask("/resume", {"game": 9})[0] == 409
    assert (
        phone.ask("/api/game", {"record": "game lotus\nrules three-powers\nplayer A\nplayer B"})[0]
        == 409
    )


def test_a_start_that_is_sent_again_after_a_restart_is_done_once(table):
    for _ in range(2):
        with with_phones(table) as phones:
            phones.start()
            assert Phone(table).ask("/new", {**CHESS, "id": "a"}) == TO_TABLE
        table.restart()
    assert table.store.games.count() == 1


def test_an_action_that_cannot_be_saved_can_be_sent_again(table):
    table.ctx.table.resume(table.store.games.add(Record(ended({"Ana": 3, "Ben": 1}))))
    uid = table.match.uid
    with Store(table.folder) as other, other.transaction(), pytest.raises(StoreError):
        TableAction(table.ctx.table, "a").rematch(uid)
    TableAction(table.ctx.table, "a").rematch(uid)
    assert table.match.id == 2


def test_renaming_changes_only_the_names_that_were_typed_over(table, phone):
    phone.start()
    page = {"game": table.match.uid, "shown": ["Ana", "Ben"]}
    assert phone.ask("/rename", {**page, "names": ["Anna", "Ben"]}) == TO_TABLE
    assert phone.ask("/rename", {**page, "names": ["Ana", "Benno"]}) == TO_TABLE
    status, refusal = phone.ask("/rename", {**page, "names": ["Eve", "eve"]})
    assert (status, refusal["field"], refusal["at"]) == (422, "names", 0)
    assert table.timeline.setup.players == ("Anna", "Benno")
    assert 'value="Benno"' in phone.ask("/rename")[1].decode()
    assert "the change of players" in phone.ask("/", cookie=phone.cookie_for(seats=[1]))[1].decode()
    assert table.tap("Undo").timeline.setup.players == ("Anna", "Ben")


def test_a_phone_keeps_its_seat_through_renames_and_rematches(table, phone):
    table.open(ended({"Ana": 3, "Ben": 1}))
    cookie = phone.cookie_for(seats=[1])
    for name in ("Benno", "Bruno"):
        table.ctx.table.rematch(table.timeline)
        table.match.rename(1, name)
        table.wait(0.1)
        assert held(phone, cookie) == ["1"]
    phone.ask("/new", {**CHESS, "names": ["Bruno", "Cy"], "leaving": table.match.uid})
    assert held(phone, cookie) == ["0"]


def test_the_rules_of_either_box_can_be_read_before_a_game(phone):
    assert 'href="/rules/lotus"' in phone.ask("/rules")[1].decode()
    for game in ("lotus", "mandala-stones"):
        links = re.findall(
            r'href="(/rules/\S+\?rules=.*?)"', phone.ask(f"/rules/{game}")[1].decode()
        )
        rules = {phone.ask(link)[1].partition(b"</nav>")[2] for link in links}
        assert len(rules) == 2 and all(b"<section" in each for each in rules)
    assert phone.ask("/rules/other")[0] == 404
