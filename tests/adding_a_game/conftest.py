from functools import cache

import pytest

from companion.games import GAMES
from tests.adding_a_game.pebbles import Pebbles


@pytest.fixture(autouse=True)
def pebbles(monkeypatch):
    """The one registration."""
    monkeypatch.setitem(GAMES.loaders, Pebbles.id, cache(Pebbles))
    return GAMES[Pebbles.id]
