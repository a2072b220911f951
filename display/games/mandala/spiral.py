"""Drawing the mandala: its spiral of spaces, stones flying to it, and how near the end is."""

from math import ceil, cos, pi, sin, sqrt

from companion.games.mandala.moves import Scoring
from companion.games.mandala.pieces import stone_art
from companion.games.mandala.printed import hands_mark
from companion.games.mandala.scoring import towers_scored
from companion.games.mandala.state import TOWERS, State
from companion.messages import Phrase, msg, msg_n
from display.games.mandala import layout
from display.games.mandala.towers import places_on
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.views.canvas import FRAME_SECONDS, Canvas

_FEWEST, _GROWTH = 36, 12  # spaces drawn; they are added in batches, since every stone then moves
_FLIGHT_SECONDS = 0.5
_FLYING_WIDTHS = (72, 58, 44, 32)  # a few sizes, so that their sprites are reused
_ARC = 46  # how far the flight rises above a straight line


def nearness(state: State) -> Phrase:
    """Say how near the end of the game is."""
    turns, laid, players = state.turns, len(state.mandala), len(state.players)
    if turns.over:
        return msg("Play has stopped")
    if turns.left is not None:
        return msg_n("Last round: {n} turn left", "Last round: {n} turns left", turns.left)
    hands = state.printed.hands_space(players, after=laid)
    if hands is None:
        return msg_n(
            "{n} stone · watch for the {players} hands",
            "{n} stones · watch for the {players} hands",
            laid,
            players=players,
        )
    if state.switches.ending == "at-once":
        return msg_n("{n} stone until play stops", "{n} stones until play stops", hands - laid)
    return msg_n("{n} stone until the last round", "{n} stones until the last round", hands - laid)


def draw_nearness(scene: Scene, rect: Rect, state: State) -> None:
    """Write how near the end is, in bold once it has been triggered."""
    last = state.turns.last is not None
    ink = theme.TEXT if last else theme.MUTED
    scene.text(rect, nearness(state), 18, ink, bold=last, align="centre", wrap=True)


def places_along(area: Rect, count: int) -> list[Rect]:
    """Return this many squares along a spiral whose turns are one square apart."""
    radii = [sqrt(0.42 + at / pi) for at in range(count)]
    pitch = min(area.w, area.h) * 0.48 / (radii[-1] + 0.5)
    side, (x, y) = int(pitch * 0.98), area.centre
    squares = []
    for radius in radii:
        angle = 2 * pi * (radius - radii[0])
        left = round(x + pitch * radius * sin(angle) - side / 2)
        top = round(y - pitch * radius * cos(angle) - side / 2)
        squares.append(Rect(left, top, side, side))
    return squares


def _space_count(state: State) -> int:
    """Return how many spaces to draw: enough for the stones and the hands, and a few more."""
    laid, hands = len(state.mandala), state.printed.hands_space(len(state.players))
    wanted = max(_FEWEST, (hands or 0) + 4, laid + 2)
    return max(laid, min(ceil(wanted / _GROWTH) * _GROWTH, state.printed.length))


def draw_mandala(scene: Scene, area: Rect, state: State, in_flight: int = 0) -> None:
    """Draw the mandala, leaving out the last `in_flight` stones, which have yet to land."""
    stones = state.mandala[: len(state.mandala) - in_flight]
    marks = state.printed.marks(range(len(stones) + 1, _space_count(state) + 1))
    _draw_spaces(scene, area, stones, marks, hands_mark(len(state.players)))


@remembered
def _draw_spaces(
    scene: Scene, area: Rect, stones: tuple[str, ...], marks: tuple[str | None, ...], hands: str
) -> None:
    """Draw the stones, then the empty spaces by their `marks`. Only these `hands` are shown."""
    spots = places_along(area, len(stones) + len(marks))
    scene.art(area, "mandala/petals")
    for colour, spot in zip(stones, spots, strict=False):
        scene.art(spot, disc_art(colour))
    for ahead, (mark, spot) in enumerate(zip(marks, spots[len(stones) :], strict=True)):
        if mark == hands:
            scene.art(spot, "icons/disc")
            scene.art(spot, "icons/hand", tint=theme.INK, size=0.62)
        elif mark and mark.startswith("+"):
            scene.art(spot, f"mandala/space{mark}")
        elif ahead:
            scene.art(spot, "mandala/space" if mark else "mandala/space-unknown")
        else:
            scene.art(spot, "mandala/space-next")


def disc_art(colour: str) -> str:
    """Return a stone's picture from above."""
    return f"mandala/disc-{colour or 'unknown'}"


def draw_growing_mandala(canvas: Canvas, area: Rect, state: State) -> None:
    """Draw the mandala, with the stones that were just scored still flying towards it."""
    scene, timeline = canvas.scene, canvas.timeline
    age, steps = canvas.steps_to_animate(_FLIGHT_SECONDS, scoring=True)
    first = len(timeline.steps) - len(steps)
    moves = enumerate((step.line.move for step in steps), first)
    scorings = [(number, move) for number, move in moves if isinstance(move, Scoring)]
    if not scorings:
        draw_mandala(scene, area, state)
        return
    number, move = scorings[-1]
    player = timeline.state_after(number).player  # as they were before the move
    towers = towers_scored(player, move)
    draw_mandala(scene, area, state, in_flight=len(towers))
    scene.changes_in(FRAME_SECONDS)
    cards = layout.TOWERS.columns(TOWERS)
    flown = sin(age / _FLIGHT_SECONDS * pi / 2) ** 2  # from 0 to 1, slow at both ends
    width = _FLYING_WIDTHS[min(int(flown * len(_FLYING_WIDTHS)), len(_FLYING_WIDTHS) - 1)]
    landings = places_along(area, _space_count(state))[len(state.mandala) - len(towers) :]
    for at, landing in zip(towers, landings, strict=False):
        tower = player.towers[at]
        (x, y), (to_x, to_y) = places_on(cards[at])[len(tower) - 1].centre, landing.centre
        x, y = x + (to_x - x) * flown, y + (to_y - y) * flown - _ARC * sin(flown * pi)
        place = Rect(round(x - width / 2), round(y - width / 2), width, width)
        scene.art(place, stone_art(tower[-1]))
