"""What Lotus brings to the screens."""

from display.games.lotus import entry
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
    draft_fits=lambda state, draft: bool(entry.open_move(state, draft)),
    open_move=entry.open_move,
)
