"""Each seat's colour and mark."""

from companion.engine.game import Setup
from display.games import style_of
from display.scene import Scene
from display.scene.geometry import Rect
from display.scene.theme import Colour, SeatLook


def seat_look(setup: Setup, seat: int) -> SeatLook:
    return style_of(setup.game).seat(setup, seat)


def seat_colour(setup: Setup, seat: int) -> Colour:
    return seat_look(setup, seat).colour


def seat_mark(setup: Setup, seat: int) -> str:
    return f"../{seat_look(setup, seat).mark}"


def draw_mark(scene: Scene, rect: Rect, setup: Setup, seat: int) -> None:
    colour, mark = seat_look(setup, seat)
    scene.art(rect, mark, tint=colour)
