"""Scored stones flying from their towers to the mandala."""

from math import pi, sin

from companion.games.mandala import moves
from companion.games.mandala.pieces import stone_art
from companion.games.mandala.scoring import towers_scored
from companion.games.mandala.state import TOWERS, State
from display.games.mandala import layout, spiral
from display.games.mandala.towers import places_on
from display.scene.geometry import Rect
from display.views.canvas import FRAME_SECONDS, Canvas

_SECONDS = 0.5
_WIDTHS = (72, 58, 44, 32)  # a few sizes, so that their sprites are reused
_ARC = 46


def draw_growing_mandala(canvas: Canvas, area: Rect, state: State) -> None:
    scene, timeline, (age, steps) = canvas.scene, canvas.timeline, canvas.flourish(_SECONDS, True)
    scorings = moves.ScoreColour | moves.ScoreTops
    back = (n for n, step in enumerate(steps[::-1], 1) if isinstance(step.line.move, scorings))
    if not (ago := next(back, 0)):
        spiral.draw_mandala(scene, area, state)
        return
    move, player = steps[-ago].line.move, timeline.state_after(len(timeline.steps) - ago).player
    towers = towers_scored(player, move)
    spiral.draw_mandala(scene, area, state, len(towers))
    scene.changes_in(FRAME_SECONDS)
    flown, cards = sin(age / _SECONDS * pi / 2) ** 2, layout.TOWERS.columns(TOWERS)
    width = _WIDTHS[min(int(flown * len(_WIDTHS)), len(_WIDTHS) - 1)]
    landings = spiral.places(area, state)[len(state.mandala) - len(towers) :]
    for at, landing in zip(towers, landings, strict=False):
        tower = player.towers[at]
        (x, y), (to_x, to_y) = places_on(cards[at])[len(tower) - 1].centre, landing.centre
        x, y = x + (to_x - x) * flown, y + (to_y - y) * flown - _ARC * sin(flown * pi)
        place = Rect(round(x - width / 2), round(y - width / 2), width, width)
        scene.art(place, stone_art(tower[-1]))
