"""What every page of the pad has: a lane for each side on the left, and a panel on the right."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from companion.engine.setup import Setup
from companion.messages import Phrase, joined
from companion.pad.score_page import ROOMY
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.theme import SeatLook
from display.views.canvas import BAR
from display.views.style import GameStyle, draw_badge

if TYPE_CHECKING:
    from display.views.stage import Stage

_TALLEST_ON_A_PHONE = 64
PANEL_WIDTH = 266
ONWARD = BAR.right(PANEL_WIDTH)
EARLIER, LATER, OTHER_PAGE, WINNERS = BAR.trim(right=PANEL_WIDTH + 6).split(56, 56, 0, 0)
BACK = BAR.left(LATER.right_edge - BAR.x)


def blocks(area: Rect, count: int) -> Sequence[Rect]:
    """Cut the area into one block of lanes, or two side by side if there are many."""
    return area.columns(1 if count <= ROOMY else 2)


def lanes(area: Rect, count: int, tallest: float = 88) -> list[Rect]:
    """Return a lane for each side. They touch, so that six fit as keys: draw a little inside."""
    columns = blocks(area, count)
    down = ceil(count / len(columns))
    height = min(area.h, down * tallest)
    return [lane for block in columns for lane in block.top(height).rows(down, 0)][:count]


def upright(stage: "Stage", count: int, room: float) -> list[Rect]:
    """Add a lane for each side to a phone's stage, within this much of its height."""
    across = 1 if count <= ROOMY else 2
    down = ceil(count / across)
    blocks = stage.row(min(room, _TALLEST_ON_A_PHONE * down)).columns(across, 0)
    return [lane for block in blocks for lane in block.rows(down, 0)][:count]


def look_of(style: GameStyle, setup: Setup, seats: Sequence[int]) -> SeatLook:
    """Return the colour and mark of a side: one player's own, or a mark for a group."""
    look = style.seat(setup, seats[0])
    if not style.badges:
        return SeatLook(theme.TEXT, "icons/person")
    return SeatLook(look.colour, "icons/people") if len(seats) > 1 else look


def draw_side(
    scene: Scene,
    lane: Rect,
    look: SeatLook,
    name: str,
    figure: str,
    ink: theme.Colour,
    note: Phrase = "",
) -> None:
    """Draw a badge, a name and a large figure: in a line if there is room, else the name on top.

    A small `note` goes under the name, or after it.
    """
    noted = scene.say(joined(" · ", name, note))
    if lane.w < 260 and lane.h < 40:  # no room for a badge
        words = lane.inset(5, 0)
        if lane.w >= 200:
            words, figure_box = words.split(0, 64)
            scene.text(figure_box, figure, 21, ink, bold=True, align="right", elastic=True)
        scene.text(words, noted, 16, ink, bold=True, elastic=True)
        return
    if lane.w >= (320 if note and lane.h >= 46 else 260):
        side = min(lane.h - 8, 48)
        width = min(26 * len(figure) + 8 if figure else 1, lane.w * 0.42)
        badge, words, figure_box = lane.inset(8, 1).split(side, 0, width, gap=8)
        size = min(theme.SCORE_SIZE, lane.h * 0.85)
        if note and lane.h >= 46:
            words = words.middle(words.w, min(words.h, 52))
            scene.text(words.bottom(20), note, 16, ink, elastic=True)
            words, noted = words.trim(bottom=20), name
        scene.text(words, noted, 24, ink, bold=True, wrap=True, elastic=True)
    else:
        top = lane.middle(lane.w - 10, min(lane.h - 2, 70))
        below = top.trim(top=21)
        side, size = min(below.h - 4, 34), min(40, below.h)
        badge, figure_box = below.split(side, 0)
        if note and lane.w >= 220:
            beside, figure_box = figure_box.split(0, 84)
            scene.text(beside, note, 15, ink, elastic=True)
            noted = name
        scene.text(top.top(22), noted, 18, ink, bold=True, elastic=True)
    draw_badge(scene, badge.middle(side, side), look)
    scene.text(figure_box, figure, max(size, 15), ink, bold=True, align="right", elastic=True)
