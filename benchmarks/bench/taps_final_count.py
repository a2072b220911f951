"""Taps from Home to the score sheet for three known players who log nothing."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.games import new_timeline
from companion.record import Record
from companion.starting import house_rules
from tests.driver import Table
from tests.games import EXPECTED, reference, setup_of
from tests.lotus.sensible import sensible_game
from tests.pad.counter import count


def three_player_games():
    games = {name: reference(name) for name in EXPECTED}
    return {name: game for name, game in games.items() if len(game.setup.players) == 3}


def taps(game):
    """They last played in another order, so each of the three is picked by name."""
    setup = game.setup
    with TemporaryDirectory() as folder, Table(Path(folder)) as table:
        earlier = new_timeline(replace(setup, players=setup.players[::-1]))
        table.store.games.add(Record(earlier, abandoned=True))
        house_rules.remember(game.game, table.store, setup.rules)
        table.tap(game.title, *(f"Recent {name}" for name in setup.players), "count")
        count(table, game)
        counted, logged = table.timeline.standing, game.standing
        assert (counted.scores, counted.winners) == (logged.scores, logged.winners)
        assert "Rematch" in table.keys
        return table.taps


def taps_final_count():
    """For each reference game of three, and some by sensible players: they count its last table."""
    games = three_player_games() | {
        f"sensible {rules} {seed}": sensible_game(setup_of(rules, 3), seed)
        for rules in ("four-powers", "three-powers")
        for seed in range(4)
    }
    return {name: taps(game) for name, game in games.items()}


def figures():
    counts = taps_final_count().values()
    yield (
        "taps_final_count",
        max(counts),
        f"the most of {len(counts)} games; the least {min(counts)}",
    )
