"""The seats along the top of the play screen: who they are, what they hold, and their scores."""

from collections.abc import Sequence
from math import ceil

from companion.engine.timeline import Timeline
from companion.formats import signed
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.stage import TILES
from display.views.style import GameStyle, draw_badge

_IN_A_ROW = 6
_ROOMY = 180


def tile_rects(seats: int) -> Sequence[Rect]:
    if seats <= _IN_A_ROW:
        return TILES.columns(seats)
    return Rect(TILES.x, TILES.y, TILES.w, 108).grid(ceil(seats / 2), 2, 4)[:seats]


def draw_tiles(
    scene: Scene,
    style: GameStyle,
    timeline: Timeline,
    active: Sequence[int],
    gains: Sequence[int] = (),
) -> None:
    scores = timeline.standing.scores
    for seat, tile in enumerate(tile_rects(len(scores))):
        look, lit = style.seat(timeline.setup, seat), seat in active
        ink, name = theme.INK if lit else theme.TEXT, timeline.names[seat]
        scene.box(tile, (look.colour if style.badges else theme.TEXT) if lit else theme.PANEL)
        score = scene.say(scores[seat])
        if tile.w < _ROOMY:
            scene.text(tile.part(6, 2, -6, 22), name, 18, ink, bold=True, elastic=True)
            draw_badge(scene, tile.part(6, -27, 22, 22), look)
            scene.text(tile.part(30, 22, -8, 0), score, 28, ink, bold=True, align="right")
            continue
        words = tile.part(10, 0, -8, 0)
        if style.badges and (tile.w > 220 or len(name) < 9):
            draw_badge(scene, tile.part(6, 13, 36, 36), look)
            words = tile.part(47, 0, -8, 0)
        width = min(words.w - 50, 4 + 26 * max(2, len(score)))
        # A long name takes the whole top line, and the score moves down to make room.
        long = len(name) * 10 > words.w - width
        figure = words.part(-width, 19 if long else 0, 0, 0)
        scene.text(figure, score, theme.SCORE_SIZE, ink, bold=True, align="right")
        label = words.part(0, 1, 0, 23) if long else words.part(0, 3, -width, 25)
        below = words.part(0, 27, -width, -4)
        gain = gains[seat] if gains else 0
        if not (long or gain or style.holdings):
            label = words.part(0, 0, -width, 0)
        scene.text(label, name, 18 if long else 21, ink, bold=True, elastic=True)
        if gain:
            pill = below.part(0, 1, min(below.w, 66), 0)
            scene.box(pill, theme.INK, theme.GOLD, 15)
            scene.text(pill, signed(gain), 21, theme.GOLD, bold=True, align="centre")
        elif style.holdings:
            style.holdings(scene, below, timeline, seat, ink)
