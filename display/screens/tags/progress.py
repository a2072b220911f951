"""How much of a Lotus deck is tagged. The copies of any one face are not known, only these sums."""

from collections.abc import Mapping

from companion.games.lotus.state import WILDFLOWERS
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.tags import Meaning, PetalCard

_DECK = {"single": 26, "double": 5}


def deck_of(colour: str) -> Mapping[str, int]:
    return {"wild": WILDFLOWERS} if colour == "wild" else _DECK


def tagged(counts: Mapping[Meaning, int], colour: str, card: str = "") -> int:
    return sum(
        count
        for face, count in counts.items()
        if isinstance(face, PetalCard) and face.colour == colour and card in ("", face.card)
    )


def draw_deck_progress(
    scene: Scene, area: Rect, colour: str, counts: Mapping[Meaning, int]
) -> None:
    deck = deck_of(colour)
    for (card, size), cell in zip(deck.items(), area.columns(len(deck), 20), strict=True):
        count, cell = tagged(counts, colour, card), cell.middle(cell.w, 44)
        kind = "wildflowers" if card == "wild" else f"{colour} {card}s"
        ink = theme.ALERT if count > size else theme.TEXT
        scene.text(cell.part(0, 0, 0, 26), f"{count} of {size} {kind}", 18, ink)
        bar = cell.part(0, 32, 0, 10)
        scene.box(bar, theme.KEY, radius=5)
        if count:
            filled = max(bar.h, bar.w * min(1, count / size))
            scene.box(bar.part(0, 0, filled, 0), theme.COLOURS[colour], radius=5)
