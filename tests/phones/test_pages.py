"""The pages as they are sent: the same choices as the panel's, in every way to play."""

import io
import json
import random
import re
import zipfile
from html import unescape

import pytest

from companion.games import GAMES
from companion.languages import language
from companion.live import side_actions
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget
from companion.messages import msg_in
from companion.storage import Store
from tests.catalogues import TRANSLATED
from tests.games import seats_by_mode, typed
from tests.history.results import ended
from tests.phones.device import LOTUS, ROOT

WAYS = [
    {"game": game.id, "rules": game.rule_sets.first, "mode": mode, "way": way, "seats": seats[-1]}
    for game in GAMES.values()
    for mode, seats in seats_by_mode(game).items()
    for way in ("", *(way.id for way in game.ways_to_log if not mode))
]


def offered(page, do="choose"):
    return [unescape(found) for found in re.findall(f'"{do}" data-option="(.*?)"', page.decode())]


@pytest.mark.parametrize("way", WAYS, ids=lambda way: f"{way['game']} {way['mode']}{way['way']}")
def test_every_option_is_one_button(table, phone, way):
    names, rng = [f"Seat {n}" for n in range(way["seats"])], random.Random(1)
    colours = list(GAMES[way["game"]].about.colours)
    order = {**way, "names": names, "colours": colours, "title": "Made up", "scoring": "rounds"}
    assert phone.ask("/new", order) == (200, {"go": "/"})
    cookie = phone.cookie_for(role="anyone")
    for _ in range(12):
        if table.timeline.standing.finished:
            break
        options = MoveEditor(LiveTarget(table.match)).prompt.options
        page = phone.ask("/", cookie=cookie)[1]
        if b'class="pad"' in page:  # a phone has all the cells at once, and types by itself
            assert {o.id for o in options} <= {*offered(page, r"\w+"), "earlier", "later"}
            break
        assert sorted(offered(page)) == sorted(o.id for o in options if o.id != "another")
        chosen = rng.choice([o for o in options if o.enabled and o.id != "another" and not o.opens])
        if LiveTarget(table.match).entry.own_drafts:
            break
        assert not phone.tap(cookie, chosen.id)["refused"]
    for side_action in side_actions.on_offer(table.match):
        if side_action.entry:
            assert not phone.tap(cookie, side_action.id, "aside")["refused"]
            assert offered(phone.ask("/", cookie=cookie)[1])
    for page in ("/board", "/menu", "/log", "/rules", "/history/1", "/new", f"/new/{way['game']}"):
        assert phone.ask(page, cookie=cookie)[0] == 200


def test_a_seat_answers_only_when_asked_and_a_correction_is_its_phones_own(table, phone):
    phone.start()
    ana, ben = (phone.cookie_for(seats=[seat]) for seat in "01")
    assert offered(phone.ask("/", cookie=ben)[1]) == []
    assert phone.tap(ben, "Pass")["words"] == "It is not your turn"
    phone.tap(ben, "turn", "aside")
    mine, theirs = (offered(phone.ask("/", cookie=cookie)[1]) for cookie in (ben, ana))
    assert "Pass" in theirs and "Pass" not in mine
    assert not (
        phone.tap(ana, "score", "aside")["refused"] or phone.tap(ana, do="cancel")["refused"]
    )
    assert offered(phone.ask("/", cookie=ben)[1]) == mine
    assert not phone.tap(ana, "Pass")["refused"]
    page = phone.ask("/", cookie=ben)[1]
    assert offered(page) == [] and b"your correction was closed" in page


def test_a_refusal_offers_its_correction(table, phone):
    phone.start(
        "game mandala-stones\nrules 24-stacks\nplayer Ana\nplayer Ben\n"
        "1 take red tower 1\n2 take blue tower 1"
    )
    cookie = phone.cookie_for(role="anyone")
    phone.tap(cookie, "yellow")
    (offer,) = phone.tap(cookie, "tower 1")["offers"]
    assert offer["label"] == "Empty Ana's tower 1 first"
    assert not phone.tap(cookie, **offer["tap"] | {"id": "again"})["refused"]
    assert table.timeline.state.players[0].towers[0] == ("yellow",)


@pytest.mark.parametrize(
    ("accepted", "chosen", "code"),
    [
        ("", "", "en"),
        ("nl, en;q=0.5, pl-PL;q=0.8", "", "pl"),
        ("fr", "en", "en"),
        ("en", "de", "de"),
    ],
)
def test_a_phone_has_its_own_language_and_separator(phone, accepted, chosen, code):
    headers = {"accept_language": accepted, "cookie": phone.cookie_for(language=chosen)}
    assert f'<html lang="{code}">' in phone.ask("/", **headers)[1].decode()
    assert ('"id","date"' if code == "en" else '"id";"date"') in (
        phone.ask("/files/games.csv", **headers)[1].decode()
    )


def test_records_and_bg_stats_go_up_and_records_come_down(table, phone):
    def upload(name, content):
        return phone.ask(f"/files/import?name={name}", content)[1]["lines"]

    example = (ROOT / "examples/lotus.txt").read_bytes()
    assert upload("../../up.txt", example) == ["up.txt: 1 game is imported"]
    assert upload("bad.txt", LOTUS.encode() + b"1 dance")[1].startswith("bad.txt:5: ")
    made_up = {
        "players": [{"id": 1, "name": "Ana"}],
        "games": [{"id": 1, "name": "Harbour Lights"}],
        "plays": [{"gameRefId": 1, "playerScores": [{"playerRefId": 1, "score": "7"}]}],
    }
    assert upload("all.json", json.dumps(made_up).encode()) == ["all.json: 1 game is imported"]
    records = zipfile.ZipFile(io.BytesIO(phone.ask("/files/records.zip")[1]))
    assert records.namelist() == ["00001.txt", "00002.txt"]
    assert upload("again.txt", records.read("00001.txt")) == ["again.txt: 1 game was here already"]
    assert phone.ask("/files/import", b"x", content_length="20000001")[0] == 413
    assert not (table.folder / "phone-files").exists()


def test_a_move_that_cannot_be_saved_is_not_shown_and_its_id_can_be_used_again(table, phone):
    before = phone.start()
    with Store(table.folder) as other, other.transaction():
        assert phone.move("1 pass", "a1")[0] == 503
    assert (phone.game(), table.moves) == (before, [])
    assert (phone.move("1 pass", "a1")[0], table.moves) == (200, ["1 pass"])


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_score_key_says_its_whole_verb(table, phone, code):
    table.open(typed("24-stacks", "1 take red tower 1; 2 take red tower 1; 1 take red tower 5", 2))
    table.tap("blue", "tower 2")
    page = phone.ask("/", cookie=phone.cookie_for(role="anyone"), accept_language=code)[1].decode()
    assert "score red" in offered(page.encode())
    assert f">{language(code).say(msg_in('verb', 'Score'))}</b>" in page


def test_the_solo_rival_is_named_in_each_language_and_stored_in_english(table, phone):
    table.open(ended({"Ana": 3}, mode="solo"))
    shown = [table.scene_in("fr"), table.tap("Home", "History").scene_in("fr")]
    texts = [" ".join(getattr(item, "text", "") for item in scene.items) for scene in shown]
    texts += [
        phone.ask(path, accept_language="fr")[1].decode() for path in ("/history", "/history/1")
    ]
    assert [("Hiver" in text, "Winter" in text) for text in texts] == [(True, False)] * 4
    assert "Winter" in phone.ask("/files/games.csv", accept_language="fr")[1].decode()
