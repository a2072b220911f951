"""The final count and Stop logging, checked against the same games logged move by move."""

import pytest

from companion import record, sheet
from companion.engine import amendments
from companion.errors import RecordError
from companion.games import new_timeline
from companion.history import story
from tests.buttons import by_buttons
from tests.games import lines_of, random_game, reference, setup_of, then, typed
from tests.pad.counter import count, keys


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


def test_the_count_starts_from_what_was_logged(table):
    moves = "1 play iris single single; 1 play iris single; 1 reward token; 1 draw deck 3 wild 0"
    table.open(typed("three-powers", f"{moves}; 2 play lily double wild"))
    table.tap("Menu", "stop logging", "score", "next", *keys("+4"), *["next"] * 4, "finish")
    assert table.moves[6:8] == ["left lily 2 to 2", "score 1 3+4 row petals"]
    assert table.timeline.standing.scores == (12, 2)


@pytest.mark.parametrize(("second", "asked"), [(20, True), (21, False)])
def test_cards_are_counted_only_by_those_who_tie(table, second, asked):
    table.open(typed("three-powers", "count; left none", 3)).tap(*keys(f"20{second}19000"))
    assert ("Cards left" in table.text) == asked
    if asked:
        assert "cell 4 3" not in table.keys
        table.tap(*keys(45))
    assert table.tap("finish").timeline.standing.winners == (1,)


def test_a_next_tapped_from_habit_passes_over_nobody(table):
    table.open(typed("three-powers", "count; left none")).tap(*keys(23)).tap("next", refused=True)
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
    assert "score" not in table.keys


def test_amending_a_logged_move_leaves_the_counted_totals_alone():
    game = typed("three-powers", "1 play iris single single; 1 play iris wild; 1 reward token")
    game = then(game, "count; score 1 10 row tokens; score 1 7 row petals; finish")
    changed = amendments.replace_move(game, 2, lines_of(game, "1 reward growth"), {})
    assert (changed.conflict, changed.done.standing.scores) == (None, (17, 0))
    assert changed.done.by_source() == game.by_source()


@pytest.mark.parametrize(("rules", "kept"), [("three-powers", 0), ("24-stacks", 12)])
def test_a_joined_score_is_kept_unless_its_pieces_can_be_counted_and_the_menu_says_so(
    table, rules, kept
):
    table.open(typed(rules, "join; join score 1 12; join done")).tap("Menu")
    assert ("counted from 0" in table.text) == (not kept)
    assert table.tap("stop logging").timeline.standing.scores == (kept, 0)
