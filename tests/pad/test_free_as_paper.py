"""Running scores, players who come and go, and results as they are. The scores are made up."""

import random
from functools import reduce

import pytest

from companion import record, sheet
from companion.errors import RecordError
from companion.pad import keypad
from companion.pad.cells import Cell, Cells
from companion.pad.running_page import Amounts
from tests.buttons import by_buttons
from tests.phones.panel import Phone, with_phones

THREE = "player Ana\nplayer Ben\nplayer Cy\n"


def text_of(header, moves="", players=THREE):
    return f"game other\ntitle Made up\n{header}\n{players}\n{moves}".replace("; ", "\n")


def played(*parts):
    game = record.parse(text_of(*parts))
    assert record.parse(record.write(game)).timeline.lines == game.timeline.lines
    return game.timeline


@pytest.mark.parametrize(
    ("header", "moves", "scores", "places"),
    [
        ("scoring running", "add 2 +10; ADD 2 -2,5; add 1 7", (7, 7.5, 0), (None, None, None)),
        (
            "scoring running; category Roads",
            "add 1 4; score 2 5 row 1; finish",
            (4, 5, 0),
            (2, 1, 3),
        ),
        (
            "wins lowest",
            "score 1 9; score 2 7; score 3 1; withdraw 3; finish",
            (9, 7, 1),
            (2, 1, None),
        ),
        ("", "score 1 9; score 3 12; withdraw 3; finish winners 3", (9, None, 12), (1, 2, None)),
        (
            "",
            "withdraw 3; arrive 3 20; score 3 1; score 3 none; finish",
            (None, None, 20),
            (2, 2, 1),
        ),
        ("scoring winners", "finish order 3 1 2", (None,) * 3, (2, 3, 1)),
        ("scoring winners", "finish order 3 1=2", (None,) * 3, (2, 2, 1)),
        ("scoring winners", "finish order 2 = 3 1", (None,) * 3, (3, 1, 1)),
        ("scoring winners", "withdraw 1; finish order 1 3 2", (None,) * 3, (None, 2, 1)),
        ("mode teams; teams 1 2 1", "finish order 2 1=3", (None,) * 3, (2, 1, 2)),
        ("mode teams; teams 1 2 1", "score 1 5; withdraw 1; finish", (5, None, 5), (None, 2, 1)),
        ("", "score 1 80; score 2 80; finish tie 1", (80, 80, None), (1, 2, 3)),
        ("", "score 1 80; score 2 80; finish tie 1; score 2 83", (80, 83, None), (2, 1, 3)),
        ("", "score 1 80; score 2 80; finish winners 1; score 2 83", (80, 83, None), (1, 2, 3)),
    ],
)
def test_records(header, moves, scores, places):
    standing = played(header, moves).standing
    assert (standing.written, standing.places) == (scores, places)


@pytest.mark.parametrize(
    ("header", "moves", "why"),
    [
        ("", "add 1 5", "only to a running score"),
        ("scoring running", "score 1 5", "by adding points"),
        ("scoring running", "add 1 +", "such as +10"),
        ("scoring running", "add 4 1", "a seat from 1 to 3"),
        ("", "withdraw 1; withdraw 1", "Ana has already left"),
        ("", "withdraw 1; withdraw 2; withdraw 3", "Somebody must stay"),
        ("", "finish order 1 2", "no place for Cy"),
        ("", "finish order 1 2 3 1", "more than one place for Ana"),
        ("", "finish order 1 2 3=", "a seat"),
        ("scoring rounds; ending round", "", "Only a running score"),
    ],
)
def test_a_bad_record_says_why(header, moves, why):
    with pytest.raises(RecordError, match=why.replace("+", r"\+")):
        played(header, moves)


def test_cells_hold_what_a_dictionary_would_and_leave_older_ones_alone():
    rng, versions = random.Random(1), [(Cells(), {})]
    keys = [(str(row), seat) for row in range(40) for seat in range(3)]
    for _ in range(400):
        (cells, plain), (row, seat) = versions[-1], rng.choice(keys)
        cell = rng.choice([None, Cell("", rng.randrange(3))])
        versions.append((cells.with_cell(row, [seat], cell), {**plain, (row, seat): cell}))
    for cells, plain in versions[::20]:
        assert [cells.get(key) for key in keys] == [plain.get(key) for key in keys]


@pytest.mark.parametrize(
    ("in_cell", "keys", "text"),
    [
        ("14", "- 6", "14-6"),
        ("", "- 6", "-6"),
        ("14", "sign 6", "-6"),
        ("14", "6 sign", "-6"),
        ("", "6 sign sign", "6"),
        ("", "9 + 2 sign", "9-2"),
        ("", "9 - 2 sign", "9+2"),
    ],
)
def test_minus_takes_away_and_the_sign_key_makes_a_negative(in_cell, keys, text):
    typed = None
    for key in keys.split():
        typed = keypad.pressed(typed, in_cell, key)
    assert typed == text


def test_the_keys_learn_a_titles_amounts_and_keep_them_for_its_next_play(table):
    table.open(played("scoring running")).tap("side 2", "other", "key 2", "key 5", "next")
    assert table.tap("side 3", "add 25").timeline.standing.scores == (0, 25, 25)
    assert "wins" not in table.text and "+25 Cy | +25 Ben" in table.text
    table.restart()
    assert "add 25" in table.open(played("scoring running")).keys
    added = map(str, (7, 7, 7, 8, 8, 9, 9, 11, 11, 12, 12, 13, 13, 40, -20))
    usual = reduce(Amounts.after, added, Amounts())
    assert usual.in_order().gains == ("7", "8", "9", "11", "12", "13")
    assert usual.losses == ("-1", "-20", "-5")


def test_an_amount_that_comes_once_takes_no_round_key_and_no_used_one():
    for used in (("2", "3", "4"), Amounts().gains):
        once = reduce(Amounts.after, (*used, "17"), Amounts())
        assert once.gains == Amounts().gains
        assert "17" in once.after("17").gains


def test_a_learnt_amount_moves_no_other_key_until_the_next_play(table):
    def places():
        return {name: key.rect for name, key in table.keys.items() if name.startswith("add ")}

    table.open(played("scoring running"))
    before = places()
    table.tap("other", "key 4", "key 5", "next")
    before["add 45"] = before.pop("add 4")
    assert places() == before
    table.open(played("scoring running"))
    assert places()["add 45"] == before["add 10"]


@pytest.mark.parametrize(("ending", "turns"), [("at-once", 0), ("round", 2)])
def test_a_target_triggers_the_end_and_categories_follow_by_buttons(table, ending, turns):
    header = f"scoring running; target 10; ending {ending}; category Roads"
    press = by_buttons(table.open(played(header)))
    press("end turn", "add 10")
    for _ in range(turns):
        assert "end the game" not in table.text and table.timeline.standing.turn.final.seat == 2
        press("end turn")
    assert "The target is reached: end the game" in table.text
    press("end", "key 1", "key 2", "next", "key 0", "next", "key 0", "next", "finish")
    assert table.timeline.standing.places == (1, 2, 3)


def test_a_player_who_leaves_is_asked_for_no_more_and_can_come_back(table):
    table.open(played("scoring rounds; wins lowest", "score 1 9 row 1; score 2 8 row 1"))
    table.tap("key 1", "next", "Menu", "leaving", "leave 3", "key 5", "next", "key 5", "next")
    assert "Ana · Round 3" in table.text and "Left the game" in table.text
    assert table.tap("winners", "finish").timeline.standing.places == (2, 1, None)
    assert [seat.rank for seat in table.store.history.summary(table.match.id).seats] == [2, 1, None]
    table.tap("Undo", pause=2).tap("Menu", "leaving", "return 3").tap("next", "next", pause=1)
    assert "Cy · Round 3" in table.text


def test_turns_pass_over_a_player_who_has_left_and_show_scores_and_teams(table):
    table.open(played("mode teams; scoring rounds", "score 1 17 row 1; withdraw 2; 1 done"))
    assert "Cy's turn" in table.text and "17" in table.text and "Team A" in table.text


def test_a_tie_asks_and_a_mended_score_asks_again(table):
    table.open(played("", "score 1 80; score 2 80; score 3 7")).tap("finish")
    assert "Ana and Ben have the same score" in table.text
    assert "the players chose the winner" in table.tap("wins 1").text
    table.tap("Correct", "mend", "cell 1 2", "key 8", "key 3", "next", pause=2)
    assert "Who won?" in table.text and table.tap("finish").timeline.standing.winners == (1,)
    assert not table.timeline.standing.tie_break


def test_a_winner_who_was_named_against_the_scores_is_asked_about_and_marked(table):
    table.open(played("", "score 1 80; score 2 80; finish winners 1"))
    table.tap("Correct", "mend", "cell 1 2", "key 8", "key 3", "next", pause=2)
    assert "Who won?" in table.text
    assert "whatever the scores" in table.tap("Cancel", "Back").text


def test_an_order_with_a_tie_is_given_by_taps(table):
    table.open(played("scoring winners")).tap("order")
    table.tap("finish", refused=True).tap("place 1", "place 3", "place 1", "place 1", "ties")
    assert table.tap("finish").moves == ["finish order 3 1=2"]


@pytest.mark.parametrize(("key", "words"), [("winner 1", "is won"), ("nobody", "is lost")])
def test_a_game_played_together_is_won_or_lost(table, key, words):
    table.open(played("mode together; scoring winners"))
    assert "Won or lost?" in table.text and f"The game {words}" in table.tap(key, "finish").text
    assert "The game" not in sheet.as_text(table.timeline)  # which programs may read


def test_an_empty_cell_is_pointed_out_and_is_not_a_zero(table):
    table.open(played("scoring rounds", "score 1 0 row 1; score 2 4 row 1")).tap("winners")
    assert "Cy · Round 1 is still empty" in table.text
    assert list(table.timeline.as_written().values()) == [[0, 4, None]]


def test_phones_add_to_a_running_score_at_once_and_undo_their_own(table):
    with with_phones(table) as phones:
        phones.start()
        (phone := Phone(table)).start(text_of("scoring running; category Roads"))
        ben, anyone = phone.cookie_for(seats=[1]), phone.cookie_for(role="anyone")
        bens, anyones = (phone.ask("/", cookie=each)[1].decode() for each in (ben, anyone))
        table.tap("end turn")
        taps = (ben, "add 5", bens), (anyone, "add 3", anyones), (ben, "add 5", bens)
        assert not any(phone.tap(who, key, page=page)["refused"] for who, key, page in taps)
        assert phone.tap(ben, "end turn", page=anyones.replace("running 1", "running 3"))["refused"]
        assert table.timeline.standing.scores == (3, 10, 0)
        for key in ("side 3", "other", "key 4", "key 0", "next"):
            phone.tap(anyone, key)
        phone.tap(ben, do="undo"), phone.tap(ben, do="undo")
        assert table.timeline.standing.scores == (3, 0, 40) and "add 40" in table.keys
        phone.tap(anyone, "end")
        assert "Ana · Roads" in table.text and b'class="pad"' in phone.ask("/", cookie=ben)[1]
