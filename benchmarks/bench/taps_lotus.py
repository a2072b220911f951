"""What logging Lotus costs, counted through the real screens. Each game must come out right."""

from tests.games import EXPECTED, reference, setup_of
from tests.lotus.scanning import Scanner
from tests.lotus.sensible import sensible_game
from tests.panel.bench import fit
from tests.players import enter_game, turns_in

LIMITS = {"taps_lotus": 4.2, "taps_sensible": 4.4, "touches_tagged": 1.3, "touches_action_tags": 0}


def reference_games():
    return [reference(name) for name in EXPECTED if name.startswith("lotus")]


def sensible_games(seeds=4):
    return [
        sensible_game(setup_of(rules, players), seed)
        for seed in range(seeds)
        for rules in ("four-powers", "three-powers")
        for players in (2, 3, 4)
    ]


def _moves(game):
    """Sorted, as tied rewards are taken in any order. An exchange's size is not asked."""
    return sorted(line.move.notate().partition("exchange")[0] for line in game.lines)


def _touches(table, games, enter):
    before = table.taps
    for game in games:
        table.store.tags.put(dict.fromkeys(table.store.tags.all()))
        table.open(game.first(0))
        enter(game)
        assert _moves(table.timeline) == _moves(game)
        assert table.timeline.standing == game.standing
        assert "Rematch" in table.keys, "the score sheet is showing"
    return table.taps - before


def taps(table, games):
    """A turn, by touch alone."""
    return _touches(table, games, lambda game: enter_game(table, game)) / sum(map(turns_in, games))


def touches_tagged(table, games):
    """A turn, with every card tagged."""
    count = _touches(fit(table), games, lambda game: Scanner(table, action_tags=False).play(game))
    return count / sum(map(turns_in, games))


def touches_action_tags(table, games):
    """In all, from the first move to the score sheet."""
    return _touches(fit(table), games, lambda game: Scanner(table, action_tags=True).play(game))


def figures(table):
    """As `make bench` prints them."""
    games, sensible = reference_games(), sensible_games()
    yield "taps_lotus", taps(table, games), "over the reference games"
    yield "taps_sensible", taps(table, sensible), f"over {len(sensible)} games of simulated players"
    yield "touches_tagged", touches_tagged(table, games), "over the reference games"
    yield "touches_action_tags", touches_action_tags(table, games), "in all the reference games"
