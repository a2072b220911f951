"""Each seat's colour and mark."""

from companion.engine.game import Setup
from companion.games import GAMES
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.theme import Colour, SeatLook


def seat_colour_name(setup: Setup, seat: int) -> str:
    return (
        (setup.colours or GAMES[setup.game].colours)[seat]
        if seat < len(setup.players)
        else "winter"
    )


def seat_look(setup: Setup, seat: int) -> SeatLook:
    if not GAMES[setup.game].colours:
        return theme.SEATS[seat]
    name = seat_colour_name(setup, seat)
    return SeatLook(theme.COLOURS[name], f"icons/{theme.MARKS[name]}")


def seat_colour(setup: Setup, seat: int) -> Colour:
    return seat_look(setup, seat).colour


def seat_mark(setup: Setup, seat: int) -> str:
    return f"../{seat_look(setup, seat).mark}"


def draw_mark(scene: Scene, rect: Rect, setup: Setup, seat: int) -> None:
    colour, mark = seat_look(setup, seat)
    scene.art(rect, mark, tint=colour)


def draw_badge(scene: Scene, rect: Rect, look: SeatLook) -> None:
    """The mark on a disc of its colour, which shows on any ground."""
    scene.art(rect, "seats/badge", tint=look.colour)
    scene.art(rect, look.mark, tint=theme.INK, size=0.58)
