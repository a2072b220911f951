"""One phone in Chromium while someone else changes its page. The scores are made up."""

import time

import pytest

from tests.phones.device import LOTUS

PAD = "game other\ntitle Made up\nscoring rounds\nplayer Ana\nplayer Ben\n"
LOOK_AGAIN = "The game has moved on. Look again"


def touch(phone, box, at):
    """Click the middle of a box. The page takes it as made `at` that time, on any machine."""
    session = phone.context.new_cdp_session(phone.page)
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    click = {"button": "left", "clickCount": 1, "timestamp": at, **place}
    for kind in ("mousePressed", "mouseReleased"):
        session.send("Input.dispatchMouseEvent", {"type": kind, **click})


def test_a_tap_for_a_key_that_another_has_just_replaced_does_nothing(device, join):
    device.start(f"{LOTUS}computer 1 easy 7\n")
    ben, anyone = join("Ben"), join("Log for anyone")
    done = 'button[data-option^="Computer done"]'
    aimed_at = ben.page.locator(done).bounding_box()
    before = time.time()
    anyone.page.locator(done).dispatch_event("click")
    ben.page.get_by_text("Ben · first action").wait_for()
    came, revision = time.time(), device.game()["revision"]
    assert aimed_at
    pass_key = ben.key("Pass").bounding_box()
    assert aimed_at["y"] < pass_key["y"] + pass_key["height"] / 2
    touch(ben, pass_key, at=before + 0.8)
    ben.page.get_by_text(LOOK_AGAIN).wait_for()
    assert device.game()["revision"] == revision
    touch(ben, pass_key, at=came + 1.1)
    ben.page.get_by_text("Ben · second action").wait_for()


@pytest.fixture
def typing(device, join):
    device.start(PAD)
    ana = join("Ana", width=360, height=640)
    ana.key("key 8").dispatch_event("click")
    return ana


def test_a_key_that_has_stayed_takes_a_tap_at_once(device, typing):
    aimed_at, before = typing.key("next").bounding_box(), time.time()
    device.move("score 2 5 row 1", "theirs")
    typing.catch_up()
    touch(typing, aimed_at, at=before + 0.3)
    typing.page.get_by_text("Ana · Round 2").first.wait_for()
    assert typing.scores == ["8", "5"]


def test_a_late_next_leaves_the_offer_to_save_its_number(device, typing):
    aimed_at, before = typing.key("next").bounding_box(), time.time()
    device.move("score 2 5 row 1", "theirs")
    device.move("finish", "end")
    typing.page.get_by_text("Not saved: Ana · Round 1: 8").wait_for()
    touch(typing, aimed_at, at=before + 0.3)
    assert typing.page.evaluate("location.pathname") == "/"
    typing.page.get_by_role("button", name="Save", exact=True).click()
    typing.page.get_by_text("Ana wins").wait_for()


def test_a_phone_that_watches_is_offered_a_seat(device, join):
    device.start(PAD)
    phone = join("Just watch")
    phone.page.get_by_role("link", name="Take a seat").click()
    phone.page.get_by_label("Ben").check()
    phone.follow("Take these seats")
    phone.tap("key 4", "next")
    assert device.game()["scores"] == [None, 4]


def test_an_idle_cursor_goes_back_to_a_round_that_undo_has_emptied(device, join):
    device.start(PAD + "score 1 3 row 1\nscore 2 4 row 1\n")
    ana, anyone = join("Ana"), join("Log for anyone")
    anyone.tap("key 7", "next")
    ana.page.locator(".field h1", has_text="Ana · Round 3").wait_for()
    anyone.page.locator('[data-do="undo"]').dispatch_event("click")
    ana.page.locator(".field h1", has_text="Ana · Round 2").wait_for()


def test_a_refused_move_is_not_named_in_the_next_game(device, join):
    device.start(LOTUS)
    ana = join("Ana")
    ana.page.route("**/tap", lambda route: route.abort())
    ana.key("Pass").dispatch_event("click")
    device.move("set end now", "end")
    ana.page.unroute("**/tap")
    ana.page.get_by_text("Not saved: Pass").wait_for()
    device.start(PAD)
    ana.page.locator(".pad").wait_for()
    assert "Not saved" not in ana.words


def test_a_link_that_has_just_moved_in_the_menu_opens(device, join):
    device.start(LOTUS)
    ana = join("Ana", height=2000)
    with ana.page.expect_response("**/stream*"):
        ana.open("/menu")
    before = time.time()
    device.move("set end now", "end")
    ana.catch_up()
    with ana.page.expect_navigation(url="**/history"):
        touch(ana, ana.page.get_by_role("link", name="History").bounding_box(), at=before + 0.3)
