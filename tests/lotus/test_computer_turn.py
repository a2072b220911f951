"""A seat that the device plays, through the whole app: showing, confirming and mending its turn."""

import random
import subprocess
import sys

import pytest

from companion import record
from companion.history import importing
from companion.live import allowance, preferences, sides
from companion.live.allowance import Allowance
from companion.remote import Remote
from companion.remote.phone import Viewer
from companion.remote.taps import Tap
from companion.storage import Store
from tests.games import random_move, typed, with_computers
from tests.lotus.computer_turns import TURNS, plan, show
from tests.panel.bench import enrol, fit, scan
from tests.phones.device import LOTUS, Device

PASSED = "1 pass; 1 pass"


def game(moves=PASSED, seats=(1,), players=2, rules="four-powers", level="easy", **switches):
    return with_computers(typed(rules, moves, players, **switches), *seats, level=level)


def planned(table):
    return [move.notate() for move in table.let_think().match.plan]


def to_move(table):
    return table.timeline.standing.due_seats


@pytest.mark.parametrize("rules", ["three-powers", "four-powers"])
def test_undo_takes_back_its_whole_turn_and_the_same_turn_waits(table, rules):
    table.open(game("", (0,), rules=rules))
    before, chosen = table.timeline.state, planned(table)
    assert table.confirm().moves == chosen and to_move(table) == (1,)
    assert planned(table.tap("Undo")) == chosen
    assert (table.moves, table.timeline.state) == ([], before)
    assert table.tap("Redo").moves == chosen


def test_the_person_before_it_can_still_mend_their_draw_and_a_flower(table):
    table.open(game("", rules="three-powers")).tap("Lily", "Iris", "Done").let_think()
    assert table.tap("Undo", "Draw 1 wild").moves[-1] == "1 draw deck 1 wild 1"
    table.let_think().tap("Mend Lily", "singles 1", "done").let_think()
    assert len(table.timeline.state.garden[3].petals) == 2
    assert to_move(table.confirm()) == (0,)


def test_a_restart_keeps_its_choice_and_the_points_that_were_set(table):
    table.open(game("set petals iris 2 double 2 single; 1 play iris wild"))
    chosen = planned(table)
    table.tap("Computer points iris +1", "Computer points iris +1").restart()
    assert planned(table) == chosen and "7 points" in table.text
    assert table.confirm().moves[-1].startswith("2 reward points 7") and to_move(table) == (0,)
    assert "7 points" in table.tap("Undo").let_think().text


def test_each_flowers_tokens_have_their_own_points_which_tags_can_set(table):
    scan(fit(show(table, "five-steps")), "lotus minus")
    table.tap("Computer points cherry +1").confirm()
    rewards = [line.split()[3] for line in table.moves if "reward" in line]
    assert rewards == ["4", "5", "6"]


def _button(table):
    table.device.events.append(("button", "done"))


def _key(table):
    table.time -= 0.4
    table.press("d")


def _tag(table):
    table.device.events.append(("tag", enrol(table, "control done")))


def _finger(table):
    table.post_tap(next(key.rect for key in table.keys.values() if key.control == "done"))


@pytest.mark.parametrize("give", [_button, _key, _tag, _finger])
@pytest.mark.parametrize("apart", [0.05, 0.3, 0.7])
def test_a_double_done_ends_one_turn_however_quickly_it_thinks(table, give, apart):
    fit(table.open(game("1 pass", (1, 2), 3))).tap("Lily").wait(1)
    for seat in (1, 2, 0):
        give(table)
        table.loop.step()
        while table.ctx.table.think():
            pass
        table.loop.step()
        if seat:
            table.time += apart
            give(table)
            table.loop.step()
        assert to_move(table) == (seat,)
        table.wait(1)


def test_select_confirms_its_turn(table):
    table.open(game()).press("right").let_think().press("return")
    assert to_move(table) == (0,)


def test_two_phones_and_a_late_tap_confirm_one_turn(table):
    table.open(game(seats=(1, 2), players=3))
    remote, uid = Remote(table.ctx.table), table.match.uid
    ana, anyone = Viewer("a", game=uid, seats=(0,)), Viewer("b", role="anyone", game=uid)

    def done_on_the_page(viewer, tap_id):
        view = remote.snapshot().view(viewer)
        assert view.asked
        return viewer, Tap(uid, tap_id, "choose", view.prompt.options[-1].id, view.question_id)

    table.match.planned = None
    while_it_thought = done_on_the_page(ana, "0")
    table.let_think()
    taps = [done_on_the_page(*each) for each in ((ana, "1"), (anyone, "2"), (ana, "3"))]
    refused = []
    for tap in (while_it_thought, *taps):
        refused.append(remote.tap(*tap).refused)
        table.let_think()
    assert refused == [True, False, False, False] and to_move(table) == (2,)


def test_a_card_that_is_not_there_is_named_and_never_chosen_again(table):
    table.open(game()).let_think()
    before = table.timeline.state
    assert table.tap("Computer missing", "Computer back").timeline.state == before
    table.tap("Computer missing")
    lacking = next(name for name in table.keys if name.endswith(" 0"))
    _, _, flower, kind, _ = lacking.split()
    assert table.tap(lacking).moves[-1] == f"set pile 2 {flower} {kind} 0"
    assert not [line for line in planned(table) if f"play {flower}" in line and kind in line]
    assert table.tap("Undo").timeline.state == before


def test_it_carries_on_with_no_cards_left(table):
    table.open(game()).let_think()
    while "Computer missing" in table.keys:
        table.tap("Computer missing").tap(next(name for name in table.keys if name.endswith(" 0")))
        table.let_think()
    assert table.confirm().timeline.standing.turn.final


def test_its_cards_may_be_scanned_but_only_done_logs_them(table):
    before = fit(show(table, "cards")).moves
    scan(table, "petal red lily double", "petal red lily single")
    scan(table, "petal red iris single", "petal yellow iris single", refused=True)
    scan(table, "petal wild iris wild", "lotus pass", "lotus guardian lily", refused=True)
    assert table.moves == before
    scan(table, "control done")
    assert table.moves[len(before) :][:2] == TURNS["cards"][2].split("; ")


def test_a_tie_in_a_persons_turn_rewards_both_and_a_scanned_card_waits(table):
    fit(table.open(game("set petals iris 2 single wild", rules="three-powers"))).tap("Iris")
    assert [line[:8] for line in planned(table)] == ["2 reward"]
    scan(table, "petal yellow lily single")
    assert "Waiting for the reward" in table.text
    table.confirm().tap("Token", "Done")
    assert "1 play lily single" in table.moves[-2] and to_move(table) == (1,)


def test_a_persons_reward_in_its_turn_is_theirs_to_choose(table):
    show(table, "lost").confirm()
    assert to_move(table) == (0,)
    table.tap("Take growth")
    assert to_move(table.confirm()) == (2,)


def test_a_draw_that_is_all_it_has_left_can_be_confirmed(table):
    table.open(game("1 play lily single; 1 pass", (0,), rules="three-powers"))
    assert "It draws its cards" in table.let_think().text
    assert to_move(table.confirm()) == (1,)


def test_it_chooses_again_after_an_amendment_and_a_gap(table):
    table.open(game(f"1 play lily single; 1 pass; 2 pass; 2 pass; {PASSED}")).let_think()
    plan(table.match, "2 guardian lily; 2 pass")
    table.tap("Log", "Move 1", "Change", "Lotus", "Done", "Apply")
    assert table.moves[0] == "1 play lotus single" and planned(table)[0] != "2 guardian lily"
    cards = table.let_think().timeline.state.players[1].cards
    table.tap("Seat 1", "It is my turn")
    assert table.timeline.unlogged_actions == 2 and table.timeline.state.players[1].cards == cards
    assert to_move(table.tap("Pass", "Pass").confirm()) == (0,)


def test_nothing_hurries_it_or_turns_to_face_it(table):
    table.open(game("", (0, 2), 4))
    table.store.preferences.put({preferences.REMINDER: "1"})
    preferences.set_advice(table.store, True)
    allowance.set_allowance(table.store, table.match, Allowance("turn", 10))
    sides.put(table.store, table.match, [0, 180, 90, 0])
    table.let_think().wait(200)
    assert not any(words in table.text for words in ("your move", "Time is up", "you would"))
    assert table.app.scene.facing == 180
    table.confirm().wait(200)
    assert "Time is up" in table.text
    assert table.tap("Pass", "Pass").let_think().app.scene.facing == 180
    assert table.confirm().app.scene.facing == 0


def test_it_thinks_a_moment_at_a_time_whatever_the_panel_shows(table):
    table.open(game(level="strong")).tap("Menu")
    assert not table.match.plan and "Settings" in table.keys
    assert planned(table) and not table.ctx.table.think()


@pytest.mark.parametrize(("rules", "mode"), [("three-powers", "teams"), ("four-powers", "")])
def test_a_whole_game_ends_and_travels(table, tmp_path, rules, mode):
    rng = random.Random(1)
    table.open(with_computers(typed(rules, "", 4, mode), 1, 2, 3, level="easy"))
    while not table.timeline.standing.finished:
        if table.timeline.computer_to_act:
            table.confirm()
        else:
            table.match.play(random_move(table.timeline, rng))
    assert type(table.app.screen.place).__name__ != "Play" and not table.ctx.table.think()
    with Store(tmp_path / "other") as other:
        number, _ = importing.add(other, record.parse(record.write(table.match.record)))
        assert other.games.load(number).replayed()[1].state == table.timeline.state


def test_an_idle_device_thinks_for_a_game_that_a_program_plays(tmp_path):
    with Device(tmp_path / "data") as device:
        device.start(f"{LOTUS}computer 2 strong 4711\n1 pass")
        stream = device.stream(cookie=(cookie := device.cookie_for(role="anyone")))
        assert device.move("1 pass", "a")[0] == 200
        revision = device.game()["revision"]
        while "Do this for Ben" not in str(stream.next_page()):
            pass
        assert device.game()["revision"] == revision
        assert device.move("2 guardian lily", "b")[0] == 422
        assert device.move("2 pass", "c")[0] == 200
        while "Computer done 3" not in str(stream.next_page()):
            pass
        page, other = device.ask("/", cookie=cookie)[1].decode(), device.cookie_for(role="anyone")
        assert not device.tap(cookie, "Computer done 3")["refused"]
        saved = device.game()["revision"]
        assert not device.tap(other, "Computer done 3", page=page)["refused"]
        assert device.tap(other, "Computer done 99", page=page)["refused"]
        assert device.game()["revision"] == saved
        assert device.move("1 pass", "d")[0] == 200
        stream.hang_up()
        assert device.log.read_text() == ""


def test_a_game_of_people_loads_none_of_it(tmp_path):
    script = f"""
import pathlib, sys
from tests.driver import Table
from tests.games import typed
Table(pathlib.Path({str(tmp_path)!r})).open(typed("four-powers")).tap("Pass", "Pass")
print([name for name in sys.modules if "lotus" in name and "computer" in name])"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines()[-1] == "[]"
