"""Amendments: worked examples, then seeded random ones through the real store."""

import random
from typing import get_args

import pytest

from companion import record
from companion.engine import amendments, undo_labels
from companion.engine.moves import IllegalMove
from companion.engine.timeline import Line
from companion.live.match import Match
from companion.messages import Message
from companion.storage import Store
from tests.games import RULE_SETS, lines_of, random_game, random_move, setup_of, typed


def moves(amendment):
    assert amendment.conflict is None
    return "; ".join(line.move.notate() for line in amendment.done.lines)


def test_a_changed_play_has_its_draw_counted_again():
    game = typed("three-powers", "1 play lily single; 1 pass; 1 draw deck 0 wild 1; 2 pass")
    changed = amendments.replace_move(game, 0, lines_of(game, "1 play lily single double"), {})
    assert moves(changed) == "1 play lily single double; 1 pass; 1 draw deck 1 wild 1; 2 pass"
    assert changed.refitted == 1


def test_removing_an_action_leaves_a_gap_and_inserting_fills_it():
    game = typed("24-stacks", "1 take red tower 1; 2 take blue tower 1; 1 take red tower 2")
    removed = amendments.remove_move(game, 1, {})
    assert moves(removed) == "1 take red tower 1; 2 missed; 1 take red tower 2"
    assert amendments.insert_move(removed.done, 1, game.lines[1:2], {}).done == game


def test_an_insertion_with_no_gap_moves_later_moves_to_their_players():
    game = typed(
        "four-powers", "1 play lily single; 1 play iris double; 2 pass; 2 missed; 1 exchange"
    )
    inserted = amendments.insert_move(game, 1, lines_of(game, "1 guardian lily"), {})
    assert (
        moves(inserted)
        == "1 play lily single; 1 guardian lily; 2 play iris double; 2 pass; 1 exchange"
    )
    assert inserted.reseated == 1


def test_moves_under_the_wrong_seats_are_reassigned_with_their_reward():
    game = typed(
        "four-powers",
        "1 pass; 1 play iris double single; 2 play iris wild; 1 reward points 5 pluck",
    )
    assert moves(amendments.reassign(game, 1, 1, {})) == (
        "1 pass; 1 missed; 2 play iris double single; 2 play iris wild; 2 reward points 5 pluck"
    )


def test_a_draw_follows_its_cards_when_moves_are_reassigned():
    game = typed(
        "three-powers", "1 exchange; 1 play lily single; 1 draw deck 0 wild 1; 2 play iris wild"
    )
    assert moves(amendments.reassign(game, 1, 1, {})) == (
        "1 exchange; 1 missed; 2 play lily single; 2 play iris wild; 2 draw deck 1 wild 1"
    )


@pytest.mark.parametrize(
    ("gap", "turn"), [(0, "1 missed; 1 play lily single"), (1, "1 play lily single; 1 missed")]
)
def test_a_gap_anywhere_in_a_turn_excuses_its_draw(gap, turn):
    game = typed("three-powers", "1 pass; 1 pass; 2 pass")
    lines = lines_of(game, turn)
    first = amendments.replace_move(game, gap, [lines[gap]], {}).done
    changed = amendments.replace_move(first, 1 - gap, [lines[1 - gap]], {})
    assert moves(changed) == f"{turn}; 1 missed draw; 2 pass"


@pytest.mark.parametrize(
    "earlier", ["1 play iris single; 1 missed; 1 missed draw", "1 pass; 1 missed"]
)
def test_a_gap_in_an_earlier_turn_excuses_no_draw(earlier):
    game = typed("three-powers", f"{earlier}; 2 pass; 2 pass; 1 pass")
    at = len(game.steps) - 3
    changed = amendments.replace_move(game, at, lines_of(game, "2 play lily single"), {})
    assert (changed.conflict.line, changed.conflict.undecided) == (game.lines[-1], True)


def test_closing_a_gap_moves_later_moves_back():
    game = typed("24-stacks", "1 missed; 2 take red tower 1; 1 take blue tower 2")
    assert moves(amendments.remove_move(game, 0, {})) == "1 take red tower 1; 2 take blue tower 2"


def test_a_misfit_is_named_and_dropping_it_is_recorded():
    game = typed(
        "24-stacks", "1 take red tower 1; 2 missed; 1 take red tower 2; 2 take red tower 1"
    )
    changed = amendments.replace_move(game, 0, lines_of(game, "1 take red tower 2"), {})
    assert changed.conflict.line == game.lines[2]
    assert "tower 2 is not empty" in str(changed.conflict.reason)
    assert changed.drop().dropped == [game.lines[2].move]
    assert moves(changed.drop()).endswith("1 missed; 2 take red tower 1")


def test_rescoring_uses_the_corrected_number_from_where_it_was_first_needed():
    game = typed(
        "24-stacks",
        "set tower 1 1 red; set tower 1 2 red; printed tower 2 height 1 pays 2;"
        "printed mandala from 1 . +1; 1 score red",
    )
    assert amendments.rescore(game, {"tower 2 1": "6", "space 2": "."}).score_changes == (3, 0)


def random_amendment(game, rng):
    at = rng.randrange(len(game.steps))
    new = [Line(random_move(game.first(at), rng))]
    amendment = rng.choice(
        [
            lambda: amendments.replace_move(game, at, new, {}),
            lambda: amendments.insert_move(game, at, new, {}),
            lambda: amendments.remove_move(game, at, {}),
            lambda: amendments.reassign(game, at, rng.randrange(len(game.setup.players)), {}),
        ]
    )()
    while conflict := amendment.conflict:
        assert conflict.reason
        if conflict.undecided or (not amendment.done.standing.finished and rng.random() < 0.3):
            amendment = amendment.mend([Line(random_move(amendment.done, rng))])
        else:
            amendment = amendment.drop_all() if rng.random() < 0.2 else amendment.drop()
    return amendment


@pytest.mark.parametrize("rules", [rules for _, rules in RULE_SETS])
def test_any_accepted_amendment_equals_a_fresh_replay_and_undoes_across_restarts(rules, tmp_path):
    accepted = 0
    for seed in range(30):
        rng = random.Random(seed)
        game = random_game(setup_of(rules, rng.randint(2, 4)), seed, most=rng.choice([40, 999]))
        try:
            amended = random_amendment(game, rng).done
        except IllegalMove:
            continue
        accepted += 1
        with Store(tmp_path) as store:
            match = Match(store, store.games.add(record.Record(game)))
            match.amend(amended, undo_labels.stored("change", 3))
            assert record.parse(record.write(match.record)).timeline == match.timeline == amended
        with Store(tmp_path) as store:
            match = Match(store, match.id)
            assert (match.timeline, str(match.undo_label)) == (amended, "A change in round 3")
            match.undo()
            assert match.timeline == game
        with Store(tmp_path) as store:
            assert Match(store, match.id).timeline == game
    assert accepted > 20


@pytest.mark.parametrize("rules", [rules for _, rules in RULE_SETS])
def test_no_move_goes_missing_without_being_listed_as_dropped(rules):
    def real(lines):
        return sum(
            line.move.kind != "printed" and "missed" not in line.move.notate() for line in lines
        )

    for seed in range(25):
        rng = random.Random(seed)
        game = random_game(setup_of(rules, 3), seed, most=60)
        amendment, added = amendments.remove_move(game, at := rng.randrange(len(game.steps)), {}), 0
        while amendment.conflict:
            if amendment.conflict.undecided:
                amendment, added = (
                    amendment.mend([Line(random_move(amendment.done, rng))]),
                    added + 1,
                )
            else:
                amendment = amendment.drop()
        expected = real(game.lines) - real(game.lines[at : at + 1]) + added
        assert real(amendment.done.lines) + real(map(Line, amendment.dropped)) == expected


@pytest.mark.parametrize(
    "label", [*map(undo_labels.stored, get_args(undo_labels.Kind)), "Recovery"]
)
def test_undo_has_words_of_its_own_for_every_stored_label(label):
    assert isinstance(undo_labels.in_words(label), Message)
