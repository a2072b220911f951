"""What Lotus brings to the screens."""

from display.games.lotus import entry
from display.games.lotus.play import LotusPlay
from display.screens.looks import Look, on_demand

LOOK = Look(
    play=LotusPlay,
    corrections=on_demand("lotus.corrections", "LotusCorrections"),
    draft_fits=lambda state, draft: bool(entry.open_move(state, draft)),
    open_move=entry.open_move,
)
