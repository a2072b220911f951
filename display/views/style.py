"""How one game is drawn. Every part has a plain default, so a game needs none of it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.theme import Palette, SeatLook
from display.views.canvas import Canvas

if TYPE_CHECKING:
    from companion.engine.teaching import Page
    from display.views.stage import Stage


class View(Struct, frozen=True):
    """The ways to draw the prompts that have one type of subject."""

    lay_out: Callable[[Canvas], None]
    picture: Callable[[Scene, Rect, Any], object] | None = None  # the subject alone, for phones
    tiles: bool = True  # whether the seats' tiles stand above it
    # Lays the prompt out on a phone. If it adds no row, the phone shows `picture` and plain keys.
    upright: Callable[["Stage"], None] | None = None


class GameStyle(Struct, frozen=True):
    """A game's colours and drawings. `views` are chosen by the type of a prompt's subject."""

    palette: Palette = theme.NEUTRAL
    views: Mapping[type, View] = {}
    emblem: Callable[[Scene, Rect], None] = lambda scene, rect: scene.icon(rect, "die")
    seat: Callable[[Setup, int], SeatLook] = lambda setup, seat: theme.seat_look(seat)
    # The table after a timeline's last move, with no keys, in a rectangle of any size.
    table: Callable[[Scene, Rect, Timeline], None] | None = None
    # The picture on a page of the rules, if `table` will not do.
    example: Callable[[Scene, Rect, "Page"], None] | None = None
    # What a seat holds, under its name on its tile. The last argument is the ink.
    holdings: Callable[[Scene, Rect, Timeline, int, theme.Colour], None] | None = None
    confetti: tuple[str, ...] = ()  # art that falls for the winner; their own mark if none
    rare_views: str = ""  # a module with more `VIEWS`, which is loaded only when one is needed
    badges: bool = True  # off where the seats' colours would be taken for the pieces'


def draw_badge(scene: Scene, rect: Rect, look: SeatLook) -> None:
    """Draw a seat's mark on a disc of its colour, so that it shows on any background."""
    scene.art(rect, "seats/badge", tint=look.colour)
    scene.art(rect, look.mark, tint=theme.INK, size=0.58)
