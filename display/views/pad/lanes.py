"""What every page of the pad has: a lane for each side on the left, and a panel on the right."""

from collections.abc import Sequence
from math import ceil

from companion.engine.setup import Setup
from companion.pad.score_page import ROOMY
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.theme import SeatLook
from display.views.canvas import BAR
from display.views.style import GameStyle, draw_badge

PANEL_WIDTH = 266
ONWARD = BAR.right(PANEL_WIDTH)
EARLIER, LATER, OTHER_PAGE, WINNERS = BAR.trim(right=PANEL_WIDTH + 6).split(56, 56, 0, 0)
BACK = BAR.left(LATER.right_edge - BAR.x)


def blocks(area: Rect, count: int) -> Sequence[Rect]:
    return area.columns(1 if count <= ROOMY else 2)


def lanes(area: Rect, count: int, tallest: float = 88) -> list[Rect]:
    """They touch, so that six fit as keys: draw them a little inside."""
    down = ceil(count / len(blocks(area, count)))
    return [
        lane
        for block in blocks(area, count)
        for lane in block.top(min(block.h, down * tallest)).rows(down, 0)
    ][:count]


def upright(area: Rect, count: int, head: float = 0) -> Rect:
    """As much of the top of a phone's area as the lanes need."""
    return area.top(head + 50 * ceil(count / len(blocks(area, count))))


def look_of(style: GameStyle, setup: Setup, seats: Sequence[int]) -> SeatLook:
    look = style.seat(setup, seats[0])
    if not style.badges:
        return SeatLook(theme.TEXT, "icons/person")
    return SeatLook(look.colour, "icons/people") if seats[1:] else look


def draw_side(
    scene: Scene, lane: Rect, look: SeatLook, name: str, figure: str, ink: theme.Colour
) -> None:
    """A badge, a name and a large figure: in a line if there is room, else the name on top."""
    if lane.w < 260 and lane.h < 40:
        words = lane.inset(5, 0)
        if lane.w >= 200:
            words, last = words.split(0, 64)
            scene.text(last, figure, 21, ink, bold=True, align="right", elastic=True)
        scene.text(words, name, 16, ink, bold=True, elastic=True)
        return
    if lane.w >= 260:
        side, wanted = min(lane.h - 8, 48), 26 * len(figure) + 8 if figure else 1
        width = min(wanted, lane.w * 0.42)
        badge, words, last = lane.inset(8, 1).split(side, 0, width, gap=8)
        size = min(theme.SCORE_SIZE, lane.h * 0.85)
        scene.text(words, name, 24, ink, bold=True, wrap=True, elastic=True)
    else:
        top = lane.middle(lane.w - 10, min(lane.h - 2, 70))
        below = top.trim(top=21)
        side, size = min(below.h - 4, 34), min(40, below.h)
        badge, last = below.split(side, 0)
        scene.text(top.top(22), name, 18, ink, bold=True, elastic=True)
    draw_badge(scene, badge.middle(side, side), look)
    scene.text(last, figure, max(size, 15), ink, bold=True, align="right", elastic=True)
