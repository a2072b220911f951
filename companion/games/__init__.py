"""The list of games: the one place in this package where a game is named."""

from companion.engine.game import Setup
from companion.engine.playable import AnyPlayable
from companion.engine.timeline import Timeline
from companion.games.lotus.game import Lotus
from companion.games.mandala.game import MandalaStones
from companion.games.other.game import OtherGame

# The games whose rules the device knows, and the one that stands for all the rest.
OWN_GAMES: dict[str, AnyPlayable] = {game.id: game for game in (MandalaStones(), Lotus())}
OTHER = OtherGame()
GAMES: dict[str, AnyPlayable] = {**OWN_GAMES, OTHER.id: OTHER}


def new_timeline(setup: Setup) -> Timeline:
    return Timeline.new(GAMES[setup.game], setup)
