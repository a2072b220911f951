"""How each game is drawn."""

from functools import cache
from importlib import import_module

from companion.games import GAMES
from display.views.pad.style import with_pad
from display.views.style import GameStyle


def style_of(game: str) -> GameStyle:
    """Return the style that a game names as its `drawing`, or else the plain one."""
    return _style_in(GAMES[game].drawing if game in GAMES else "")


@cache
def _style_in(module: str) -> GameStyle:
    return with_pad(import_module(module).STYLE if module else GameStyle())
