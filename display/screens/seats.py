"""Each seat's colour and mark."""

from companion.engine.game import Setup
from companion.games import GAMES
from display.games import style_of
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.theme import Colour, SeatLook
from display.screens.looks import FOLDERS


def seat_colour_name(setup: Setup, seat: int) -> str:
    return (
        (setup.colours or GAMES[setup.game].colours)[seat]
        if seat < len(setup.players)
        else "winter"
    )


def seat_look(setup: Setup, seat: int) -> SeatLook:
    if setup.game != "lotus" or "lotus" not in FOLDERS:
        return style_of(setup.game).seat(setup, seat)
    name = seat_colour_name(setup, seat)
    return SeatLook(theme.COLOURS[name], f"icons/{theme.MARKS[name]}")


def seat_colour(setup: Setup, seat: int) -> Colour:
    return seat_look(setup, seat).colour


def seat_mark(setup: Setup, seat: int) -> str:
    return f"../{seat_look(setup, seat).mark}"


def draw_mark(scene: Scene, rect: Rect, setup: Setup, seat: int) -> None:
    colour, mark = seat_look(setup, seat)
    scene.art(rect, mark, tint=colour)
