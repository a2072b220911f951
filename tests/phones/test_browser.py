"""Phones in real Chromium, and the panel, against the real process."""

from itertools import takewhile

import pytest

from companion import record
from companion.live.move_editor import MoveEditor
from tests.driver import Table
from tests.games import reference
from tests.phones.device import LOTUS, ROOT
from tests.players import enter_game


def taps_on_the_panel(game, start, folder, monkeypatch):
    """Who is asked and what they choose, when the rest of the game is entered there."""
    taps, choose = [], MoveEditor.choose

    def noted(editor, choice, **rest):
        taps.append((editor.prompt.seats[0], choice.id))
        return choose(editor, choice, **rest)

    monkeypatch.setattr(MoveEditor, "choose", noted)
    with Table(folder) as table:
        enter_game(table.open(game.first(start)), game, start=start)
    return taps


@pytest.mark.parametrize("name", ["lotus-four-powers-04.txt", "mandala-24-stacks-01.txt"])
def test_phones_and_the_panel_finish_a_game_through_reloads_and_a_kill(
    device, join, tmp_path, monkeypatch, name
):
    game = reference(name)
    start = len(game.steps) - 9
    taps = taps_on_the_panel(game, start, tmp_path / "rehearsal", monkeypatch)
    device.start(record.write(record.Record(game.first(start))))
    phones, on_the_panel = [join(player) for player in game.setup.players], 0
    for at, (seat, option) in enumerate(taps):
        if at == 3:
            phones[seat].page.reload()
        if at == 6:
            device.kill()
            for phone in phones:
                phone.page.wait_for_selector("main.cut-off")
                assert "Cut off from the device" in phone.words
            device.boot()
        phones[seat].catch_up()
        # Only the panel may begin the next player's turn without ending this one.
        if at % 5 == 4 or phones[seat].key(option).get_attribute("aria-disabled"):
            assert device.press(option)["pressed"]
            on_the_panel += 1
        else:
            phones[seat].tap(option)
    assert 6 < len(taps) > 2 * on_the_panel
    scores = list(map(str, game.standing.scores))
    assert device.game()["finished"]
    assert [phone.scores for phone in phones] == [scores] * len(phones)
    assert set(scores) <= set(device.press()["words"])


def test_seats_clashing_taps_undo_and_losing_the_network(device, join):
    device.start()
    ana, ben, anyone = join("Ana"), join("Ben"), join("Log for anyone")
    assert "key=" not in ana.page.url
    assert [phone.key("Iris").count() for phone in (ana, ben, anyone)] == [1, 0, 1]
    held = []
    anyone.page.route("**/tap", lambda route: held.append(route))
    anyone.key("Pass").click()
    ana.page.get_by_role("button", name="Lily double").dblclick()
    ana.page.wait_for_selector('[data-do="undo"]:enabled')
    held[0].continue_()
    anyone.page.get_by_text("Not saved: Pass").wait_for()
    assert b"pass" not in device.ask("/history/1/record.txt")[1]

    ben.context.set_offline(True)
    ben.page.wait_for_selector("main.cut-off")
    ana.catch_up()
    ana.page.get_by_role("button", name="Undo").click()
    ana.page.wait_for_selector('[data-do="undo"]:disabled')
    ana.tap("Pass", "Pass")
    ben.context.set_offline(False)
    ben.tap("Iris")
    assert "Cut off" not in ben.words and "Iris 1/3" in ben.words


def test_objectives_stay_secret_until_all_are_in(device, join):
    text = (ROOT / "tests/records/mandala-24-stacks-02.txt").read_text()
    device.start("\n".join(line for line in text.splitlines() if " objective " not in line))
    first, both = join("Ana"), join("Just watch")
    both.open("/menu")
    for name in device.game()["players"][1:]:
        both.page.get_by_label(name).check()
    both.follow("Take these seats")
    before = first.scores
    both.tap("objective 17", "objective 19")
    for page in ("/", "/board", "/log"):
        first.open(page)
        assert not {"+17", "+19"} & set(first.words.split())
    first.open("/")
    assert first.scores == before == list(map(str, device.game()["scores"]))
    first.tap("objective 4")
    assert both.scores == [
        str(int(old) + new) for old, new in zip(before, (4, 17, 19), strict=True)
    ]


def test_another_game_is_set_up_scored_and_found_again_with_names_as_text(device, join):
    name, title = "<img src=x>", "</h1><script>alert(1)</script>"
    phone = join(width=320)
    phone.page.get_by_role("link", name="New game").click()
    phone.page.get_by_role("link", name="Other games").click()
    phone.page.get_by_label("Title", exact=True).fill(title)
    for seat in ("Seat 1", "Seat 2"):
        phone.page.get_by_label(seat, exact=True).fill(name)
    phone.page.get_by_role("button", name="Start").click()
    phone.page.get_by_text("There is already a player called").wait_for()
    phone.page.get_by_label("Seat 2").fill("Zoë")
    phone.follow("Start")
    phone.follow(name)
    phone.tap("key 1", "key 2", "key .", "key 5", "next")
    phone.tap("cell 1 2", "key 7", "next", "finish")
    assert (phone.scores, device.game()["title"]) == (["12.5", "7"], title)
    for page in ("/history", "/history/1", "/leaderboard", "/board"):
        phone.open(page)
        assert name in phone.words
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 320
    phone.open("/files")
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Spreadsheet").click()
    assert '"Zoë","",7,2' in download.value.path().read_text("utf-8")
    phone.page.get_by_label("Import").set_input_files(ROOT / "examples/lotus.txt")
    phone.page.locator("#uploads .primary").click()
    phone.page.get_by_text("1 game is imported").wait_for()
    device.start(LOTUS.replace("Ben", name))
    phone.open("/")
    assert phone.page.locator(".held bdi").all_text_contents() == [name]


def test_a_reward_is_in_reach_on_a_small_phone(device, join):
    lines = (ROOT / "tests/records/lotus-three-powers-03.txt").read_text().splitlines()
    device.start("\n".join(takewhile(lambda line: " reward " not in line, lines)))
    page = join("Log for anyone", width=320, height=568).page
    key, footer = (page.locator(each).first.bounding_box() for each in (".primary", "footer"))
    assert key["y"] + key["height"] <= footer["y"]
