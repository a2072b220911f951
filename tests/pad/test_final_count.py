"""The final count and Stop logging, checked against the same games logged move by move."""

import pytest

from companion import record, sheet
from companion.engine import amendments
from companion.errors import RecordError
from companion.games import new_timeline
from companion.history import story
from tests.buttons import by_buttons
from tests.games import lines_of, random_game, reference, setup_of, then, typed
from tests.pad.counter import answers, count
from tests.phones.showing import Game


@pytest.mark.parametrize(
    "setup",
    [
        setup_of("three-powers", 4, "teams"),
        setup_of("three-powers", 2, pluck=True),
        setup_of("four-powers", 1, "solo"),
        setup_of("24-stacks", 3, "tracking"),
    ],
    ids=lambda setup: f"{setup.rules.id}-{setup.mode}",
)
def test_stop_logging_and_counting_gives_the_result_of_logging_it_all(table, setup):
    game = random_game(setup, seed=3)
    table.open(game.first(len(game.steps) // 2)).tap("Menu", "stop logging")
    assert table.timeline.standing.scores == game.first(len(game.steps) // 2).standing.scores
    count(table, game)
    counted = table.timeline
    assert sheet.as_json(counted) == sheet.as_json(game)
    assert record.parse(record.write(table.match.record)).timeline == counted
    assert story.tell(counted).scores[-1] == game.standing.scores
    assert table.store.history.summary(table.match.id).title == setup.game
    table.tap("Story")


LOGGED = "1 play iris single single; 1 play iris single; 1 reward token; 1 draw deck 3 wild 0"
OLD_GARDEN = f"{LOGGED}; 2 play lily double wild"


@pytest.mark.parametrize("stop", ["count later", "count"])
def test_after_stop_logging_nothing_old_is_taken_for_the_present(table, stop):
    table.open(typed("three-powers", f"{OLD_GARDEN}; {stop}"))
    assert "No flower scores" in table.text
    assert "Lily: how many petals?" in table.tap("control lily 1").text
    table.tap("pieces 3", "next").tap("next", refused=True)
    table.tap(*answers(7, 0, 1, 0), "finish")
    assert table.moves[6] == "left lily 3 to 1"
    assert table.timeline.standing.scores == (15, 0)


def test_only_a_record_with_a_plain_count_scores_the_garden_as_it_was_logged():
    assert typed("three-powers", f"{OLD_GARDEN}; count; finish").standing.scores == (8, 2)
    assert typed("three-powers", f"{OLD_GARDEN}; count later; finish").standing.scores == (8, 0)


def test_next_leads_to_a_flower_that_is_half_answered(table):
    table.open(typed("three-powers", "count")).tap("control iris 1", "control lily 2")
    assert "Iris: how many petals?" in table.tap("pieces 4", "next").text
    table.tap("pieces 2", "prize cherry", "pieces 3")
    assert "Cherry: who controls it?" in table.text and "Nobody controls it" in table.text
    assert table.tap("nobody", "next").moves[-1] == "left iris 2 to 1 lily 4 to 2"


def test_a_count_opens_on_its_first_question_and_turns_are_one_tap_away(table):
    table.open(typed("three-powers", "count")).tap("turns", "turn 2", "end turn")
    assert "Ana's turn" in table.text
    assert "Undo | No flower scores" in table.tap("score", "next").text
    table.restart()
    assert str(table.match.undo_label) == "No flower scores"


def test_a_count_cannot_finish_before_the_flowers_are_answered(table):
    game = Game(table.store, typed("three-powers", f"{OLD_GARDEN}; count"))
    for cell, text in {"2 1": "3", "2 2": "0", "3 1": "1", "3 2": "0"}.items():
        game.tap(f"cell {cell}", "write", text=text)
    game.tap("cell 2 1", "look")
    game.choose("finish")
    assert game.view.prompt.option("control lily 1") and not game.match.timeline.standing.finished


@pytest.mark.parametrize(
    ("rules", "lines", "words"),
    [
        ("four-powers", "count; left none", ["How many points? Add up"]),
        ("three-powers", "count; left none", ["How many cards from completed flowers?"]),
        (
            "three-powers",
            "1 missed; count later; left none; score 1 3 row petals; score 2 0 row petals",
            ["Count the tokens, not their points", "also those already logged"],
        ),
        (
            "24-stacks",
            "adjust 1 23; count later; score 2 0 row play; score 2 0 row objective",
            ["How many points, without the objective?", "including the 23 logged"],
        ),
    ],
)
def test_a_question_says_what_to_count_on_the_panel_and_on_a_phone(table, rules, lines, words):
    game = typed(rules, lines)
    for shown in (table.open(game).text, Game(table.store, game).html("en")):
        assert all(each in shown for each in words)
        assert ("logged" in shown.replace("not logged", "")) == ("later" in lines)


def test_no_digit_moves_on_by_itself(table):
    table.open(typed("three-powers", "count; left none", pluck=True))
    table.tap(*answers(100, 0, 20, 0, 12, 0), "finish")
    assert table.timeline.standing.scores == (212, 0)


def test_an_objective_is_at_most_20_but_an_old_record_may_say_more(table):
    game = typed("24-stacks", "count; score 1 0 row play; score 2 0 row play")
    table.open(game).tap("key 2").tap("key 5", refused=True)
    assert Game(table.store, game).tap("cell 2 1", "write", text="25").refused
    assert then(game, "score 1 25 row objective").standing.scores == (25, 0)


@pytest.mark.parametrize(("second", "asked"), [(20, True), (21, False)])
def test_cards_are_counted_only_by_those_who_tie(table, second, asked):
    table.open(typed("three-powers", "count; left none", 3)).tap(*answers(20, second, 19, 0, 0, 0))
    assert ("Cards left" in table.text) == asked
    if asked:
        assert "cell 4 3" not in table.keys
        table.tap(*answers(4, 5))
    assert table.tap("finish").timeline.standing.winners == (1,)


def test_a_next_tapped_from_habit_passes_over_nobody(table):
    table.open(typed("three-powers", "count; left none")).tap(*answers(23)).tap(
        "next", refused=True
    )
    assert table.moves[2:] == ["score 1 23 row petals"]


@pytest.mark.parametrize(
    ("rules", "lines", "scores", "winners"),
    [
        ("three-powers", "left lily 5 to 1 2 iris 2 to 2", (2, 4), (1,)),
        ("four-powers", "left lily 5 to 1 2", (0, 0), (0, 1)),
        (
            "25-stacks",
            "score 1 60 row play; score 2 55 row play; score 2 5 row objective",
            (60, 60),
            (0,),
        ),
    ],
)
def test_ties_go_by_the_rule_set(rules, lines, scores, winners):
    standing = typed(rules, f"count; {lines}; finish").standing
    assert (standing.scores, standing.winners) == (scores, winners)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("finish", "starts with a line 'count'"),
        ("count; 1 pass", "Logging has stopped"),
        ("count; count", "Logging has stopped"),
        ("count; left iris 3 to 1", "from 1 to 2"),
        ("count; score 1 2.5 row tokens", "whole number"),
        ("count; score 1 2 row objective", "'petals', 'tokens' or 'cards'"),
        ("count; finish winners 1", "the count names the winners"),
    ],
)
def test_a_fault_in_a_count_is_named(lines, cause):
    header = record.write(record.Record(typed("three-powers")))
    with pytest.raises(RecordError, match=cause):
        record.parse(header + lines.replace("; ", "\n"))


def test_a_count_by_buttons_alone_and_a_rematch_is_counted_too(table):
    game = reference("lotus-three-powers-03.txt")
    count(table.open(then(new_timeline(game.setup), "count")), game, by_buttons(table))
    assert table.timeline.standing.scores == game.standing.scores
    table.wait(2)
    assert table.tap("Rematch").moves == ["count"]


def test_undo_goes_back_to_logging(table):
    table.open(typed("four-powers", "1 pass")).tap("Menu", "stop logging", "Undo")
    assert table.moves == ["1 pass"]
    assert "Pass" in table.keys


def test_amending_a_logged_move_leaves_the_counted_totals_alone():
    game = typed("three-powers", "1 play iris single single; 1 play iris wild; 1 reward token")
    game = then(game, "count; score 1 10 row tokens; score 1 7 row petals; finish")
    changed = amendments.replace_move(game, 2, lines_of(game, "1 reward growth"), {})
    assert (changed.conflict, changed.done.standing.scores) == (None, (17, 0))
    assert changed.done.by_source() == game.by_source()


@pytest.mark.parametrize(
    ("rules", "typing"), [("three-powers", (9, 0, 2)), ("24-stacks", (19, 0, 0))]
)
def test_a_joined_score_stands_until_the_count_replaces_it(table, rules, typing):
    table.open(typed(rules, "join; join score 1 12; join done; adjust 1 2"))
    assert table.tap("Menu", "stop logging").timeline.standing.scores == (14, 0)
    table.tap(*["next"] * (rules == "three-powers"), *answers(*typing, 0), "finish")
    assert table.timeline.standing.scores == (19, 0)
    assert all(row[0] >= 0 for row in table.timeline.by_source().values())


TIED = (
    "count; left none; score 1 30 row petals; score 2 38 row petals; score 3 38 row petals; "
    "score 1 0 row tokens; score 2 0 row tokens; score 3 0 row tokens; "
    "score 2 6 row cards; score 3 4 row cards; finish"
)


def test_a_score_that_is_mended_into_a_tie_asks_for_the_cards(table):
    table.open(typed("three-powers", TIED, 3)).tap("Correct", "mend", "cell 2 1", *answers(38))
    assert "Ana · Cards left" in table.text
    assert str(table.timeline.standing.tie_break) == "Tied on points. Still to count: Ana"
    standing = table.tap(*answers(9)).timeline.standing
    assert standing.winners == (0,) and "most cards" in str(standing.tie_break)


def test_a_phone_is_asked_for_the_cards_of_a_new_tie_too(table):
    game = Game(table.store, typed("three-powers", TIED, 3))
    game.tap("mend", "aside")
    game.tap("cell 2 1", "write", text="38")
    assert 'data-at="cell 4 1"' in game.html("en")
    game.tap("cell 4 1", "write", text="9")
    assert game.match.timeline.standing.winners == (0,) and not game.view.aside


def test_logged_points_stand_and_then_the_sheet_has_what_was_typed(table):
    logged = "printed mandala from 1 . . .; 1 take red blue tower 1; 2 take red tower 1; 1 tops 1"
    game = typed("25-stacks", f"{logged}; adjust 2 8; count later")
    assert table.open(game).timeline.state.sheet().totals == (1, 8)
    warning = "Ben: 5 counted, but 8 already logged"
    assert "counted, but" not in table.tap(*answers(41)).text
    assert warning in table.tap(*answers(5)).text
    rows = table.tap(*answers(9, 7)).timeline.as_written()
    assert {row.id: each for row, each in rows.items() if any(each)} == {
        "play": [41, 5],
        "objective": [9, 7],
    }
    assert warning in Game(table.store, table.timeline).html("en")


@pytest.mark.parametrize("rules", ["three-powers", "24-stacks"])
def test_the_first_question_says_to_play_first(table, rules):
    game = typed(rules, "count")
    assert "New game: play first" in table.open(game).text
    assert "New game: play first" in Game(table.store, game).html("en")
    begun = then(game, "left none" if rules == "three-powers" else "score 1 3 row play")
    assert "New game" not in Game(table.store, begun).html("en")
