"""Joining a game of Lotus that is under way."""

import pytest

from companion import record
from companion.games.lotus.state import CARDS
from tests.gallery._games import until
from tests.games import reference, typed
from tests.players import enter_game


def _count(table, pile, wanted):
    while change := wanted - table.app.screen.editor.prompt.subject.counts[pile]:
        near, far = ("plus", "more") if change > 0 else ("minus", "less")
        table.tap(f"{pile} {far if abs(change) > 3 else near}")


def copy_the_table(table, state):
    table.tap(
        *(f"{p} {seat}" for seat, who in enumerate(state.players, 1) for p in who.powers), "done"
    )
    for flower in state.garden:
        for petal in flower.petals:
            table.tap(f"{CARDS[petal.symbols]}s {petal.owner + 1}" if petal.symbols else "wilds")
        table.tap(*(f"guardians {seat + 1}" for seat in flower.guardians))
        table.restart()
        table.tap(*(f"Elder {seat + 1}" for seat in flower.elders), "done")
    for seat, player in enumerate(state.players, 1):
        _count(table, f"deck {seat}", player.deck)
        _count(table, f"hand {seat}", player.hand)
    _count(table, "wildflowers", state.wildflowers)
    table.tap("done")
    for player in state.players:
        table.tap(*(f"digit {digit}" for digit in str(player.score)), "done")
    table.tap(f"turn {state.turns.seat + 1} {state.actions}", "done")


def test_joining_a_solo_game_asks_how_many_winter_cards_were_played(table):
    table.open(typed("four-powers", "join", 1, "solo")).tap(*["done"] * 6)
    _count(table, "winter", 3)
    table.tap("done", "done", "done", "turn 1 2", "done").restart()
    assert "set winter 3" in table.moves
    assert "card 4 of 7" in table.tap("Winter card").text


@pytest.mark.parametrize(
    ("name", "when"),
    [
        ("lotus-three-powers-03.txt", lambda state: state.turns.now == 14),
        ("lotus-three-powers-03.txt", lambda state: state.turns.left == 2),
        ("lotus-four-powers-02.txt", lambda state: state.turns.now == 20),
    ],
    ids=["midway", "last round", "four powers"],
)
def test_a_joined_game_ends_as_the_whole_one_did(table, name, when):
    whole = reference(name)
    so_far = until(whole, lambda state: when(state) and not state.rewards)
    table.open(typed(whole.setup.rules.id, "join", whole.names))
    copy_the_table(table, so_far.state)
    assert table.timeline.state.garden == so_far.state.garden
    enter_game(table, whole, start=len(so_far.steps))
    standing = table.timeline.standing
    assert (standing.scores, standing.winners) == (whole.standing.scores, whole.standing.winners)
    assert record.parse(record.write(table.match.record)).timeline == table.timeline


def test_it_starts_at_new_game_and_undo_goes_back_a_step(table):
    table.tap("Lotus", "Three powers", "join", "growth 1", "done")
    assert "What is on the Iris?" in table.text
    assert "Who holds which power?" in table.tap("Undo").text
    assert table.moves == ["join"]
