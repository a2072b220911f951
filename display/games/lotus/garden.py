"""Drawing a flower's card: its petals, and who has how much of it."""

from companion.engine.game import Setup
from companion.games.lotus.state import SIZES, Flower, Petal, flower_name
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.scene.items import Bloom, PetalLook
from display.scene.theme import Colour
from display.screens.play.frame import TABLE
from display.screens.seats import seat_colour, seat_mark

CARDS = TABLE.columns(len(SIZES))
_BARE = PetalLook(outline=theme.LINE)


def petal_look(setup: Setup, petal: Petal, outline: Colour | None = None) -> PetalLook:
    if petal.owner is None:
        return PetalLook(theme.COLOURS["wild"], outline and theme.GOLD)
    colour, mark = seat_colour(setup, petal.owner), seat_mark(setup, petal.owner)
    return PetalLook(colour, outline, mark, petal.symbols)


@remembered
def draw_flower(
    scene: Scene,
    card: Rect,
    setup: Setup,
    at: int,
    flower: Flower,
    *,
    fresh: int = 0,
    lit: bool = False,
    foot: str = "",
) -> None:
    """The last `fresh` petals are outlined. `foot` takes the place of the control counts."""
    size, laid = SIZES[at], len(flower.petals)
    scene.box(card, theme.PANEL, theme.GOLD if lit else None)
    scene.text(card.part(11, 7, -44, 26), flower_name(at), 20, bold=True)
    scene.text(card.part(-44, 7, 34, 26), f"{laid}/{size}", 18, theme.MUTED, align="right")
    looks = [
        petal_look(setup, petal, theme.TEXT if index >= laid - fresh else None)
        for index, petal in enumerate(flower.petals)
    ]
    scene.add(Bloom(card.part(6, 34, -6, -42), (*looks, *[_BARE] * (size - laid))))
    if foot:
        place = card.part(5, -43, -5, 40)
        scene.text(place, foot, 18, theme.GOLD, bold=True, align="centre", wrap=True, elastic=True)
    else:
        _control(scene, card.part(5, -44, -5, 40), setup, flower)


def _control(scene: Scene, area: Rect, setup: Setup, flower: Flower) -> None:
    """Each seat's count, strongest first, with its figures above it."""
    strengths = {seat: count for seat in range(4) if (count := flower.strength(seat))}
    best, width = max(strengths.values(), default=0), min(46, area.w / max(1, len(strengths)))
    cells = area.middle(width * len(strengths), area.h).columns(len(strengths) or 1, 0)
    for seat, cell in zip(sorted(strengths, key=lambda s: -strengths[s]), cells, strict=False):
        colour, count = seat_colour(setup, seat), strengths[seat]
        line = cell.part(0, 17, 0, 24).middle(min(cell.w, 40 if count > 9 else 32), 24)
        scene.icon(line.part(0, 5, 14, 14), seat_mark(setup, seat), colour)
        ink = theme.TEXT if count == best else theme.FAINT
        scene.text(line.part(16, 0, 0, 0), str(count), 21, ink, bold=count == best)
        figures = ["shield"] * min(3, flower.guardians.count(seat)) + ["crown"] * (
            seat in flower.elders
        )
        side = min(18, cell.w / max(1, len(figures)))
        row = cell.part(0, 0, 0, 18).middle(side * len(figures), 18)
        for figure, place in zip(figures, row.columns(len(figures) or 1, 0), strict=False):
            scene.icon(place, figure, colour)
