"""The reference games, tapped through the real screens."""

import pytest

from companion.live.match import Match
from tests.driver import Table
from tests.games import EXPECTED, RULE_SETS, reference
from tests.players import enter_game, turns_in

MOST_TAPS = {"mandala": 2.7, "lotus": 4.2}


def result(timeline):
    standing = timeline.standing
    return {"scores": list(standing.scores), "winners": [seat + 1 for seat in standing.winners]}


@pytest.mark.parametrize("kind", MOST_TAPS)
def test_every_reference_game_within_the_tap_budget(table, kind):
    turns = 0
    for name in (name for name in EXPECTED if name.startswith(kind)):
        game = reference(name)
        known = next(at for at, line in enumerate(game.lines) if line.move.kind != "printed")
        enter_game(table.open(game.first(known)), game)
        assert result(table.timeline) == EXPECTED[name]
        turns += turns_in(game)
    assert table.taps / turns <= MOST_TAPS[kind]


@pytest.mark.parametrize("mouse", [False, True], ids=["finger", "mouse"])
@pytest.mark.parametrize("rules", [rules for _, rules in RULE_SETS])
def test_a_first_game_from_home_to_rematch(tmp_path, rules, mouse):
    name = next(name for name in EXPECTED if f"{rules}-0{2 + mouse}" in name)
    game = reference(name)
    with Table(tmp_path, (1280, 720) if mouse else (800, 480), mouse=mouse) as table:
        table.tap(game.title, rules.replace("-", " ").capitalize())
        table.tap(*["Add a player"] * (len(game.names) - 2))
        for seat, player in enumerate(game.names, 1):
            table.tap(f"Name {seat}").type(player).tap("OK")
        table.tap("Start", "Ready")
        enter_game(table, game)
        assert result(table.timeline) == EXPECTED[name]
        assert f"{game.names[EXPECTED[name]['winners'][0] - 1]} wins" in table.text
        first = table.match.id
        table.wait(2)
        table.tap("Rematch")
        assert table.timeline.setup.players == game.names
        assert table.timeline.standing.turn.number == 0
        assert result(Match(table.store, first).timeline) == EXPECTED[name]
