"""Scored stones flying from their towers to the mandala."""

from companion.engine.moves import Move
from companion.games.mandala import moves
from companion.games.mandala.state import TOWERS, State
from display.games.mandala.stones import draw_stone
from display.scene import Scene
from display.scene.geometry import Rect
from display.screens.play.frame import FRAME_SECONDS

FLIGHT_SECONDS = 0.45
_WIDTHS = (78, 62, 46, 33)  # a few sizes, so that their sprites are reused


def draw_flight(
    scene: Scene, before: State, move: Move, age: float, board: Rect, track: Rect
) -> None:
    match move:
        case moves.ScoreColour():
            towers = before.player.topped_by(move.colour)
        case moves.ScoreTops():
            towers = move.towers
        case _:
            return
    scene.changes_in(FRAME_SECONDS)
    flown, cards = (age / FLIGHT_SECONDS) ** 2, board.columns(TOWERS)
    width = _WIDTHS[int(flown * len(_WIDTHS))]
    for at in towers:
        tower = before.player.towers[at]
        x, y = cards[at].centre[0], cards[at].bottom - 13 - 37 * len(tower)
        x, y = x + (track.x + 45 - x) * flown, y + (track.y + 16 - y) * flown
        draw_stone(scene, Rect(round(x), round(y), 0, 0).middle(width, 33), tower[-1])
