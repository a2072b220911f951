"""One phone in Chromium, whose requests are held up or lost. The scores are made up."""

import re

import pytest

from tests.phones.device import LOTUS

PAD = "game other\ntitle Made up\nscoring rounds\nplayer Ana\nplayer Ben\n"


def click(phone, *options):
    for option in options:
        phone.key(option).dispatch_event("click")


@pytest.fixture
def ana(device, join):
    device.start(PAD)
    return join("Ana", width=360, height=640)


def test_typing_is_local_and_survives_a_reload_with_its_pending_answers(device, ana):
    ana.page.route("**/tap", lambda route: route.abort())
    click(ana, "key 1", "key 2", "key 5", "next", "next", "key 7")
    ana.page.get_by_text("No answer from the device yet").wait_for(timeout=2000)
    assert "Saving: Ana · Round 1: 125" in ana.words
    ana.page.reload()
    assert ana.page.locator(".field").inner_text().split() == ["Ana", "·", "Round", "2", "7"]
    assert ana.page.locator(".pending").inner_text() == "125"
    ana.page.unroute("**/tap")
    ana.tap("next")
    assert device.game()["scores"] == [132, None] and "Still to finish: Ben" in ana.words


def test_a_question_about_one_cell_waits_through_a_reload_until_it_is_answered(device, ana):
    ana.page.get_by_role("button", name="Ana · Round 1").click()
    click(ana, "key 4")
    device.move("score 1 35 row 1", "theirs")
    ana.catch_up()
    click(ana, "key 1", "next")
    ana.page.get_by_role("button", name="Keep 35").wait_for()
    ana.page.reload()
    ana.page.get_by_role("button", name="Use 41").click()
    ana.page.get_by_text("41").first.wait_for()
    assert ana.scores[0] == "41" and "Keep 35" not in ana.words


def test_the_pad_stays_under_half_a_number_and_says_if_the_game_ends_without_it(device, ana):
    click(ana, "key 4")
    device.move("1 done", "turn")
    ana.page.wait_for_timeout(200)
    click(ana, "key 2", "next")
    assert ana.scores[0] == "42"
    click(ana, "key 9")
    device.move("finish", "end")
    ana.page.get_by_text("Not saved: Ana · Round 2: 9").wait_for()


def test_a_lost_answer_doubles_nothing_and_a_silent_stream_shows_on_waking(device, join):
    device.start(LOTUS)
    ana = join("Ana")
    ana.page.route("**/tap", lambda route: (route.fetch(), route.abort()), times=1)
    click(ana, "Pass", "Pass", "Lily", "Lily", "Done")
    ana.page.get_by_text("Ben · first action").wait_for()
    ana.catch_up()
    moves = device.ask("/history/1/record.txt")[1].decode()
    assert moves.count("1 pass") == moves.count("1 play lily single single") == 1
    ana.page.route("**/stream*", lambda route: None)
    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ana.page.get_by_text("No answer from the device yet").wait_for(timeout=2000)


def test_undo_takes_back_a_leaving_first_and_the_cursor_goes_on_after_redo(device, join):
    device.start(PAD + "player Cy\n")
    phone = join("anyone", width=360, height=640)
    phone.tap("key 4", "next")
    phone.page.locator('[data-do="undo"]').click()
    phone.page.locator('[data-do="redo"]').click()
    phone.tap("key 7", "next")
    assert device.game()["scores"] == [4, 7, None]
    phone.open("/menu")
    phone.follow("A player leaves")
    phone.tap("leave 3")
    assert "Cy" in phone.page.locator('[data-do="undo"]').inner_text()


def asked(phone):
    return phone.page.locator(".field h1").inner_text()


def edit(device, part, **fields):
    page = device.ask("/edit/1")[1].decode()
    game, seen = re.search(rf'"(\S+)">\n.*value="{part}">\n.*value="(\w+)"', page).groups()
    assert device.ask("/edit/1", {"game": game, "part": part, "seen": seen, **fields})[0] == 200


def test_a_second_next_writes_no_zero_and_the_cursor_follows_a_change_of_seats(device, join):
    device.start(PAD)
    phone = join("anyone")
    for key, then in (("key 4", "Ben · Round 1"), ("key 9", "Ana · Round 2")):
        click(phone, key, "next")
        phone.page.wait_for_timeout(420)
        click(phone, "next")
        assert asked(phone) == then
    assert phone.scores == ["4", "9"]
    phone.open("/menu")
    phone.page.get_by_label("Ben").check()
    phone.follow("Take these seats")
    assert asked(phone) == "Ben · Round 2"


def test_typed_and_waiting_scores_keep_their_cells_when_the_seats_change(device, ana):
    ana.page.route("**/tap", lambda route: route.abort())
    click(ana, "key 5", "next", "key 1")
    edit(device, "latecomer", name="Cy")
    edit(device, "players", up=1)
    ana.page.wait_for_selector(f'[data-revision="{device.game()["revision"]}"]')
    click(ana, "key 1", "next")
    ana.page.unroute("**/tap")
    assert ana.scores[:2] == ["–", "16"] and "Not saved" not in ana.words


def test_a_refused_score_gets_the_cursor_back_and_is_named_until_it_is_saved(ana):
    ana.page.route("**/tap", lambda route: route.fulfill(status=400, json={"error": "No"}), times=1)
    click(ana, "key 5", "next")
    ana.page.get_by_text("Not saved: Ana · Round 1: 5").wait_for()
    assert asked(ana) == "Ana · Round 1"
    click(ana, "key 6", "next")
    assert ana.scores[0] == "6" and "Not saved" not in ana.words


def test_scores_that_missed_their_game_are_taken_to_it(device, join):
    total = PAD.replace("rounds", "total")
    device.start(total)
    ana = join("Ana")
    ana.page.route("**/tap", lambda route: route.abort())
    click(ana, "key 8", "next")
    assert asked(ana) == "Your scores are waiting to be saved"
    device.move("score 2 3", "ben")
    device.move("finish", "end")
    device.start(total)
    ana.page.unroute("**/tap")
    ana.page.get_by_text("Not saved: Ana").wait_for()
    ana.follow("Correct that game")
    ana.follow("Save")
    assert "Ana wins" in ana.words and device.game()["scores"] == [None, None]


def test_editing_one_part_of_a_play_loses_nothing_typed_in_another(device, ana):
    ana.open("/edit/1?part=details")
    ana.page.get_by_label("Where").fill("The lake")
    ana.page.get_by_text("Title and scoring").click()
    with ana.page.expect_navigation():
        ana.page.locator("#notice").get_by_role("button", name="Save").click()
    assert device.game()["place"] == "The lake"


def test_a_finish_offers_to_save_typing_and_refreshes_the_leaderboard(device, join):
    device.start(PAD.replace("rounds", "total"))
    ana, other = join("Ana"), join()
    with other.page.expect_response("**/stream*"):
        other.open("/leaderboard")
    click(ana, "key 8")
    device.move("score 2 3", "ben")
    device.move("finish", "end")
    other.page.locator("a.ranked", has_text="Ben").first.wait_for()
    ana.page.get_by_text("Not saved: Ana").wait_for()
    ana.page.get_by_role("button", name="Save").click()
    ana.page.get_by_text("Ana wins").wait_for()
    assert device.game()["scores"] == [8, 3]


@pytest.mark.parametrize("path", ["/history", "/history/1", "/player?name=Ana"])
def test_an_open_page_follows_a_correction_to_a_game_that_has_left_the_table(device, join, path):
    device.start(PAD + "score 1 3 row 1\nscore 2 5 row 1\nfinish\n")
    device.start(LOTUS)
    reader, mender = join(), join("Log for anyone")
    with reader.page.expect_response("**/stream*"):
        reader.open(path)
    mender.open("/edit/1?part=scores")
    mender.page.get_by_label(re.compile("Ana.*Round 1")).fill("861")
    mender.follow("Save")
    reader.page.get_by_text("861").first.wait_for()


def test_running_points_that_miss_the_finish_are_named_and_saved(device, join):
    device.start(PAD.replace("rounds", "running") + "add 1 +5\n")
    ben = join("Ben")
    save = ben.page.get_by_role("button", name="Save")
    ben.tap("other", "key 1", "key 2")
    cookie = device.cookie_for(seats=[0])
    for option in ("end", "finish"):
        assert not device.tap(cookie, option)["refused"]
    ben.page.get_by_text("Not saved: Ben: +12").wait_for()
    save.click()
    ben.page.get_by_text("Ben wins").wait_for()

    device.start(PAD.replace("rounds", "running") + "add 1 +5\n")
    ben.catch_up()
    ben.page.route("**/tap", lambda route: route.abort())
    click(ben, "add 2", "side 1", "add 3")
    device.move("finish", "end")
    ben.page.unroute("**/tap")
    ben.page.get_by_text("Not saved: Ben: +2, Ana: +3").wait_for()
    ben.catch_up()
    assert "The game is over" in ben.words
    assert not device.tap(cookie, do="undo")["refused"]
    ben.catch_up()
    assert "The game is over" not in ben.words
    save.click()
    ben.catch_up()
    assert device.game()["scores"] == [8, 2]
