"""Each seat's colour and mark."""

from companion.engine.game import Setup
from companion.games import GAMES
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.theme import Colour

_USUAL = ("yellow", "red", "blue", "green")
# Where players have no colours, the colours' own marks belong to the pieces.
_PLAIN_MARKS = ("crescent", "drop", "four arms", "shield")


def seat_colour_name(setup: Setup, seat: int) -> str:
    return (setup.colours or _USUAL)[seat] if seat < len(setup.players) else "winter"


def seat_colour(setup: Setup, seat: int) -> Colour:
    return theme.COLOURS[seat_colour_name(setup, seat)]


def seat_mark(setup: Setup, seat: int) -> str:
    if not GAMES[setup.game].colours:
        return _PLAIN_MARKS[seat]
    return theme.MARKS[seat_colour_name(setup, seat)]


def draw_mark(scene: Scene, rect: Rect, setup: Setup, seat: int) -> None:
    scene.icon(rect, seat_mark(setup, seat), seat_colour(setup, seat))
