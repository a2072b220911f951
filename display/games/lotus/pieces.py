"""The pieces of Lotus: insects, cards, figures and flowers."""

from math import ceil, cos, sin, tau

from companion.engine.setup import Setup
from companion.games.lotus.state import COLOURS, FLOWERS, SIZES, Flower
from companion.games.lotus.tags import INSECTS
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.scene.theme import SeatLook

DIM = 0.3  # the opacity of a piece on a key that cannot be used now
_WINTER = (196, 176, 248), "lotus/winter"
_PETAL_SIZE, _PETAL_SHIFT = 120 / 220, (0, -50 / 220)  # how a petal's art sits within a flower's
_SYMBOL_DISTANCES = (), (0.28,), (0.2, 0.345)  # from the centre, for 0, 1 and 2 symbols


def _insect(setup: Setup, seat: int) -> tuple[theme.Colour, str]:
    """Return a seat's colour and the art of its symbol. The seat after the players is Winter's."""
    return INSECTS[(setup.colours or COLOURS)[seat]] if seat < len(setup.players) else _WINTER


def seat_look(setup: Setup, seat: int) -> SeatLook:
    colour, art = _insect(setup, seat)
    return SeatLook(colour, art.replace("/", "/mark-"))


def draw_symbol(scene: Scene, rect: Rect, setup: Setup, seat: int, opacity: float = 1) -> None:
    """Draw the insect that marks a seat's cards."""
    scene.art(rect, _insect(setup, seat)[1], opacity=opacity)


def draw_card(
    scene: Scene, rect: Rect, setup: Setup, seat: int, symbols: int, opacity: float = 1
) -> None:
    """Draw a seat's card with one symbol or two."""
    side = min(rect.w, rect.h)
    scene.art(rect, "lotus/card", opacity=opacity)
    pip = side * (0.44 if symbols > 1 else 0.56)
    for place in rect.middle(pip, pip * symbols).rows(symbols, 0):
        draw_symbol(scene, place, setup, seat, opacity)


def draw_figure(
    scene: Scene, rect: Rect, setup: Setup, seat: int, elder: bool = False, opacity: float = 1
) -> None:
    """Draw a seat's guardian, or its Elder."""
    colour, mark = seat_look(setup, seat)
    scene.art(rect, "lotus/figure", tint=colour, opacity=opacity)
    scene.art(rect, mark, tint=theme.INK, size=0.52, shift=(0, -0.09), opacity=opacity)
    if elder:
        scene.art(rect, "lotus/elder", tint=theme.INK, size=0.68, shift=(0, -0.62))
        scene.art(rect, "lotus/elder", size=0.54, shift=(0, -0.61))


def _symbol_place(square: Rect, angle: float, distance: float) -> Rect:
    """Place a symbol on a flower, at a `distance` from its centre that is a part of its width."""
    side = round(0.16 * square.w)
    x, y = square.centre
    x, y = x + sin(angle) * distance * square.w, y - cos(angle) * distance * square.w
    return Rect(round(x - side / 2), round(y - side / 2), side, side)


@remembered
def draw_flower(
    scene: Scene, rect: Rect, setup: Setup, at: int, flower: Flower, waiting: int = 0
) -> None:
    """Draw a flower with its symbols and figures. Cards that are `waiting` show faintly."""
    side = min(rect.w, rect.h)
    square = rect.middle(side, side)
    name, size, laid = FLOWERS[at], SIZES[at], len(flower.petals)
    scene.art(square, "lotus/glow" if laid == size else f"lotus/bed-{name}")
    for place in range(min(size, laid + waiting)):
        scene.art(
            square,
            f"lotus/petal-{name}",
            turn=360 * place / size,
            size=_PETAL_SIZE,
            shift=_PETAL_SHIFT,
            opacity=1 if place < laid else 0.4,
        )
    scene.art(square.middle(side * 0.12, side * 0.12), "lotus/heart")
    for place, petal in enumerate(flower.petals):
        for distance in _SYMBOL_DISTANCES[petal.symbols]:
            assert petal.owner is not None
            spot = _symbol_place(square, tau * place / size, distance)
            draw_symbol(scene, spot, setup, petal.owner)
    _draw_figures(scene, square, setup, flower)


def _draw_figures(scene: Scene, square: Rect, setup: Setup, flower: Flower) -> None:
    """Draw the figures along the flower's foot, from its corners inwards."""
    figures = [(seat, True) for seat in flower.elders] + [(s, False) for s in flower.guardians]
    side = square.w * 0.21
    on_left = ceil(len(figures) / 2)
    step = min(side * 0.82, (square.w / 2 - side) / max(1, on_left - 1))
    for at, (seat, elder) in enumerate(sorted(figures)):
        x = at * step if at < on_left else square.w - side - (len(figures) - 1 - at) * step
        draw_figure(scene, square.bottom(side).at(x, 0, side, side), setup, seat, elder)
