"""What Mandala Stones brings to the screens."""

from companion.games.mandala.board.state import TRACKING
from display.context import Context
from display.games.mandala import entry, menu
from display.games.mandala.play import MandalaPlay
from display.screens.looks import Look, on_demand
from display.screens.play.desk import Desk


def _play(ctx: Context, desk: Desk) -> MandalaPlay:
    if desk.timeline.setup.mode != TRACKING:
        return MandalaPlay(ctx, desk)
    from display.games.mandala.board.play import TrackedPlay  # loaded only when it is wanted

    return TrackedPlay(ctx, desk)


LOOK = Look(
    play=_play,
    corrections=on_demand("mandala.corrections", "MandalaCorrections"),
    draft_fits=entry.fits,
    menu=menu.entries,
    my_box=menu.my_box,
)
