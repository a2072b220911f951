import pytest

from companion.games import GAMES, REGISTRY


@pytest.fixture(autouse=True)
def registered(monkeypatch, only_built_in_games):
    """One line of the registry for each made-up game, and nothing else."""
    monkeypatch.setitem(REGISTRY, "pebbles", "tests.adding_a_game.pebbles")
    monkeypatch.setitem(REGISTRY, "ferry", "tests.adding_a_game.ferry")


@pytest.fixture
def pebbles():
    return GAMES["pebbles"]
