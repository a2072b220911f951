"""Clocks that count down, on the panel and on phones. The plays are made up."""

import pytest

from companion.live import allowance
from companion.live.allowance import Allowance
from display.countdown import time_left
from tests.games import lines_of, typed
from tests.history.pads import NAMES, pad
from tests.phones.panel import Phone, with_phones


def allow(table, per, seconds):
    allowance.set_allowance(table.store, table.match, Allowance(per, seconds))
    table.wait(0)
    return table


def left(table):
    shown = time_left(table.match, allowance.allowance_of(table.store, table.match))
    return shown and (str(shown.whose), shown.time, str(shown.warning))


def log(table, move, after):
    table.wait(after)
    table.match.play(*lines_of(table.timeline, move))


def test_a_turn_counts_down_through_its_actions_warns_in_words_and_ends_nothing(table):
    table.open(typed("four-powers")).tap("Menu", "Clocks", "Time limit", "1 min", "Back", "Back")
    table.match.clock.set(0)
    table.tap("Exchange", pause=20)
    assert "Ana | 0:40" in table.text
    table.wait(28)
    assert "Time is short | 0:12" in table.text
    table.wait(19)
    assert "Time is up | +0:07" in table.text
    assert table.timeline.standing.due_seats == (0,)
    table.tap("Exchange", pause=1)
    assert "Ben | 1:00" in table.text
    table.tap("Undo", pause=5)
    assert "Time is up | +0:08" in table.text


def test_a_pause_and_a_restart_keep_the_time_that_is_left(table):
    allow(table.open(typed("four-powers")), "game", 300)
    table.tap("Countdown", "Pause", pause=30).wait(3600)
    table.restart()
    assert left(table) == ("The game", "4:00", "")
    assert table.app.scene.stale_in is None
    table.tap("Carry on").wait(1)
    assert left(table) == ("The game", "3:59", "")


def test_on_the_pad_a_player_pays_for_their_own_turns_whoever_scores_in_them(table):
    allow(table.open(pad(NAMES[:2], "scoring rounds")), "player", 300)
    assert left(table) is None
    log(table, "set turn 1", after=600)
    assert left(table) == ("Ana", "5:00", "")
    log(table, "score 2 7 row 1", after=10)
    log(table, "1 done", after=20)
    log(table, "2 done", after=45)
    assert left(table) == ("Ana", "4:30", "")
    table.restart()
    assert table.timeline.length_ms == 675_000


def test_the_countdown_ends_when_only_the_categories_are_left_to_count(table):
    allow(table.open(pad(NAMES[:2], "scoring running", "category Coins")), "game", 600)
    revision = table.match.table_revision  # by which a phone knows to ask again
    assert "Countdown" in table.keys and "Countdown" not in table.tap("end").keys
    assert table.match.table_revision != revision
    assert "Countdown" not in table.tap("key 4", "next").keys
    assert "Countdown" in table.tap("turns").keys


def test_a_rematch_keeps_the_allowance_and_another_title_has_none(table):
    allow(table.open(pad(NAMES)), "game", 600)
    log(table, "finish", after=70)
    assert left(table) is None
    table.wait(0)
    table.wait(2)
    table.tap("Rematch")
    assert left(table) == ("The game", "10:00", "")
    table.tap("Countdown", "Time limit", "No time limit", "Back")
    assert (left(table), table.app.scene.stale_in) == (None, None)
    allow(table, "game", 600).open(typed("four-powers"))
    assert left(table) is None


def test_a_phone_sets_it_once_and_its_page_stays_the_same_as_the_time_passes(table):
    table.open(typed("four-powers"))
    with with_phones(table) as phones:
        phones.start()
        phone = Phone(table)
        assert b"data-countdown" not in phone.ask("/")[1]
        wish = {"game": table.match.uid, "per": "turn", "seconds": "30", "id": "first"}
        assert phone.ask("/clocks", wish)[0] == 200
        table.match.clock.set(0)
        page = phone.ask("/")[1]
        assert b"data-countdown" in page
        assert b"data-countdown" in phone.ask("/board")[1]
        table.wait(26)
        assert phone.ask("/clocks", {**wish, "id": "second"})[0] == 200  # takes a new snapshot
        assert phone.ask("/")[1] == page
        told = phone.ask("/clocks/countdown")[1]
        assert (told["whose"], told["left"], told["warning"]) == ("Ana", 4000, "Time is short")
        assert b'value="30" aria-pressed="true"' in phone.ask("/clocks")[1]

        phone.ask("/clocks", {**wish, "per": "pause", "id": "third"})
        assert phone.ask("/clocks/countdown")[1]["runs"] == 0
        phone.ask("/clocks", {**wish, "per": "off", "id": "fourth"})
        assert phone.ask("/clocks", wish)[0] == 200
        for fault, status in ({"seconds": -5}, 422), ({"game": "x"}, 409), ({"per": "x"}, 400):
            assert phone.ask("/clocks", {**wish, **fault, "id": "bad"})[0] == status
        assert left(table) is None


@pytest.mark.parametrize(
    ("ms", "time", "warning"),
    [(6001, "0:07", ""), (1, "0:01", "Time is short"), (0, "0:00", "Time is up")],
)
def test_the_clock_reads_nought_only_when_the_time_is_up(ms, time, warning):
    shown = allowance.Countdown("Ana", ms, 6000, 1)
    assert (shown.time, str(shown.warning)) == (time, warning)
