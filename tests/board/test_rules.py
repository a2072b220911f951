"""Board tracking, worked by hand on the 24-stack board.

     a b c d e f g
   1 . S . S . S .
   2 S o S * S o S      * a star artist
   3 . S . S . S .      O a circle artist
   4 S O S o S O S
   5 . S . S . S .
   6 S o S * S o S
   7 . S . S . S .
"""  # fmt: skip

import pytest

from companion import record
from companion.engine import amendments
from companion.engine.moves import IllegalMove
from companion.engine.timeline import Line
from companion.errors import CompanionError
from companion.games.mandala.board.rules import proved_stuck
from companion.games.mandala.board.state import Stack
from tests.games import lines_of, then, typed

START = "artists star d2 d6 circle b4 f4"
FIRST = "1 move star d2 to b2 take c2 red b1 blue other a2 tower 1"


def tracked(moves=""):
    return typed("24-stacks", f"{START};{moves}", mode="tracking")


def only(stacks):
    """A board that is empty but for these stacks."""
    game = tracked()
    return then(
        game, ";".join(f"set stack {at} {stacks.get(at, 0)}" for at in game.state.board.stacks)
    )


def test_a_take_moves_the_artist_lowers_stacks_and_remembers_the_other_pattern():
    state = tracked(FIRST).state
    assert state.players[0].towers[0] == ("red", "blue")
    assert state.board.artists == {"b2": "star", "d6": "star", "b4": "circle", "f4": "circle"}
    stacks = [state.board.stacks[at] for at in ("c2", "b1", "a2", "b3")]
    assert stacks == [Stack(3), Stack(3), Stack(4, "circle"), Stack(4)]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("take red tower 1", "must name its artist"),
        ("move star b4 to b2 take b1 red tower 1", "star artists are on d2 and d6, not b4"),
        ("move star d2 to d2 take d1 red tower 1", "must move to another space"),
        ("move star d2 to b4 take a4 red tower 1", "already an artist on b4"),
        ("move star d2 to c2 take b1 red tower 1", "c2 is not an artist space"),
        ("move star d2 to b2 take d1 red tower 1", "touches b1, c2, b3 and a2, not d1"),
        ("move star d2 to b2 take b3 red tower 1", "b3 is blocked by the artist on b4"),
        ("move star d6 to b2 take c2 red tower 1", "c2 is blocked by the artist on d2"),
        ("move star d2 to b2 take b1 red other a2 tower 1", "c2 is in reach too"),
        ("move star d2 to b2 take b1 red b1 red tower 1", "b1 is named twice"),
        ("move star d2 to b2 take b1 red a2 red c2 red tower 1", "first: b1, c2, a2"),
        ("move star d2 to b2 take tower 1", "Expected a stack such as c4, but found 'tower'"),
        ("move star d2 to b2 take b1 red", "Expected 'other', 'tower' or a stack"),
        ("move moon d2 to b2 take b1 red tower 1", "Expected 'star' or 'circle'"),
    ],
)
def test_a_bad_take_is_refused_with_its_reason(move, reason):
    with pytest.raises(CompanionError, match=reason):
        tracked(f"1 {move}")


@pytest.mark.parametrize(
    ("known", "reason"),
    [
        ("c2 4 circle", "c2 shows a circle, which a star artist cannot take"),
        ("a2 4 star", "a2 shows a star, and no stone may be skipped"),
        ("b1 0", "b1 is empty"),
    ],
)
def test_a_take_against_a_known_stack_offers_the_correction_that_allows_it(known, reason):
    game = tracked(f"set stack {known}")
    with pytest.raises(IllegalMove, match=reason) as refusal:
        then(game, FIRST)
    assert then(game.plus([Line(refusal.value.fix)]), FIRST).state.players[0].towers[0]


def test_known_and_empty_stacks_need_no_mention():
    game = tracked(
        "set stack a2 2 circle; set stack b1 0; 1 move star d2 to b2 take c2 red tower 1"
    )
    assert game.state.board.stacks["a2"] == Stack(2, "circle")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (FIRST, "Say where the artists start"),
        ("artists star b2 d6 circle b4 f4", "start on d2, b4, f4 and d6"),
        ("set artists star d2 d2 circle b4 f4", "a space of its own"),
        ("set artists star d1 d2 circle b4 f4", "d1 is not an artist space"),
        (f"{START};{START}", "already on the board"),
        ("set stack b2 3", "b2 is not a stack"),
        ("set stack b1 5", "a height from 0 to 4"),
        ("set stack b1 0 star", "no top stone"),
        ("tracking off; set stack b1 3", "not being tracked"),
    ],
)
def test_an_impossible_board_is_refused(moves, reason):
    with pytest.raises(CompanionError, match=reason):
        typed("24-stacks", moves, mode="tracking")


def test_stuck_is_refused_when_a_top_is_known_to_match():
    with pytest.raises(IllegalMove, match="star artist on d2 can move to b2 and take from c2"):
        then(only({"c2": "1 star"}), "1 stuck")


def test_stuck_is_refused_when_either_pattern_would_give_a_take():
    with pytest.raises(IllegalMove, match="both patterns can reach stack b1"):
        then(only({"b1": 1}), "1 stuck")


def test_an_unknown_top_leaves_it_to_the_player_whose_word_then_proves_the_next_one_stuck():
    game = only({"c2": 1})  # the star artist on d2 blocks it for all the others
    assert not proved_stuck(game.state)
    game = then(game, "1 stuck")
    assert game.state.board.stacks["c2"] == Stack(1, "circle")
    assert proved_stuck(game.state)


def test_a_player_with_a_stone_is_never_stuck():
    assert proved_stuck(only({}).state)
    assert not proved_stuck(then(only({}), "set tower 1 1 red").state)


def test_switching_off_keeps_everything_else_and_takes_plain_takes():
    before = tracked(FIRST)
    after = then(before, "tracking off")
    assert after.state.board is None
    assert (after.state.players, after.standing) == (before.state.players, before.standing)
    assert then(after, "2 take red tower 2").state.players[1].towers[1] == ("red",)


def test_after_a_missed_turn_takes_are_on_trust_until_the_artists_are_set():
    game = tracked(f"{FIRST}; 2 missed")
    assert game.state.board.stacks["a2"] == Stack(4)
    onto_another = "1 move circle f6 to d6 take d7 red tower 2"
    assert sorted(then(game, onto_another).state.board.artists.values()) == [
        *["circle"] * 2,
        *["star"] * 2,
    ]
    with pytest.raises(IllegalMove, match="circle artists are on b4 and f4"):
        then(game, f"set artists star b2 d6 circle b4 f4; {onto_another}")


def test_after_a_missed_turn_stuck_is_neither_proved_nor_refused():
    assert not proved_stuck(then(only({}), "1 missed").state)
    assert tracked("1 missed; 2 stuck").state.turns.over


def test_every_form_round_trips():
    text = f"{FIRST};set artists star b2 f6 circle d4 f4;set stack a2 3 star;set stack b1 0"
    game = tracked(f"{text};tracking off")
    assert [line.move.notate() for line in game.lines] == [START, *text.split(";"), "tracking off"]
    assert record.parse(record.write(record.Record(game)).upper()).timeline.lines == game.lines


LATER = "2 move circle f4 to f6 take g6 red other f5 f7 tower 1"


def replaced(game, line):
    return amendments.replace_move(game, 1, lines_of(game, line), {})


def test_a_past_colour_is_replaced_and_later_takes_stand():
    right = FIRST.replace("red", "yellow")
    amended = replaced(tracked(f"{FIRST};{LATER}"), right)
    assert amended.conflict is None
    assert amended.done == tracked(f"{right};{LATER}")


def test_later_takes_follow_an_artist_to_its_amended_space():
    game = tracked(f"{FIRST};{LATER};1 move star b2 to d2 take d3 red other d1 e2 c2 tower 2")
    amended = replaced(game, "1 move star d2 to d4 take d3 red tower 1")
    assert (amended.conflict, amended.refitted) == (None, 1)
    assert amended.done.lines[-1].move.start == "d4"


def test_a_later_take_that_the_amended_board_forbids_is_named():
    game = tracked(f"{FIRST};{LATER}")
    amended = replaced(game, "1 move star d6 to f6 take g6 red other f7 e6 tower 1")
    assert str(amended.conflict.reason) == "There is already an artist on f6"


def test_removing_a_take_leaves_the_later_ones_and_asks_for_the_artists():
    game = tracked(f"{FIRST};{LATER};1 move star b2 to d2 take c2 red other d1 e2 d3 tower 2")
    amended = amendments.remove_move(game, 1, {})
    assert amended.conflict is None
    assert amended.done.lines[2:] == game.lines[2:]
    assert amended.done.state.board.unsure
    assert amendments.insert_move(amended.done, 1, lines_of(game, FIRST), {}).done == game
