"""Which screen SDL draws on without a desktop. Left alone, it takes whichever it meets first."""

from collections.abc import MutableMapping
from pathlib import Path

from drivers import board

_CARD, _PLACE = "SDL_KMSDRM_DEVICE_INDEX", "PYGAME_DISPLAY"


def choose(environment: MutableMapping[str, str], root: Path) -> None:
    """Point SDL at the best screen, unless the owner has already named one in the environment.

    A DSI panel comes before HDMI, since that is where the touches come from. A Pi 5 has a card
    for each, with numbers that change between boots; a Pi 4 has both on one.
    """
    connected = board.connected_screens(root)
    if environment.get("SDL_VIDEODRIVER") != "kmsdrm" or {_CARD, _PLACE} & set(environment):
        return
    if best := min(connected, key=lambda screen: not screen.name.startswith("DSI"), default=None):
        environment[_CARD] = str(best.card)
        environment[_PLACE] = str([s for s in connected if s.card == best.card].index(best))
