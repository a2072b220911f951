"""What Lotus brings to the screens."""

from display.games.lotus import entry, help
from display.games.lotus.play import LotusPlay
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Bloom, PetalLook
from display.screens.looks import Look, on_demand


def _emblem(scene: Scene, rect: Rect) -> None:
    colours = ("red", "yellow", "green", "blue", "wild", "yellow", "purple")
    scene.add(Bloom(rect, tuple(PetalLook(theme.COLOURS[colour]) for colour in colours)))


LOOK = Look(
    play=LotusPlay,
    corrections=on_demand("lotus.corrections", "LotusCorrections"),
    emblem=_emblem,
    box_question=(
        "Editions of Lotus differ in their rules. Count the kinds of power token in yours."
    ),
    boxes={
        "four-powers": ("Four powers", "One of them is Pluck"),
        "three-powers": ("Three powers", "The 2016 box, with no Pluck"),
    },
    modes={
        "": ("Everyone for themselves", "2 to 4 players"),
        "teams": ("Teams", "Seats 1 and 3 against 2 and 4"),
        "solo": ("Solo against Winter", "You read Winter's cards; the device keeps score"),
    },
    checklist=help.checklist,
    rules=help.reference,
    draft_fits=lambda state, draft: bool(entry.open_move(state, draft)),
    open_move=entry.open_move,
)
