"""The list of games: the one place in this package where a game is named."""

from companion.engine.game import Setup
from companion.engine.playable import AnyPlayable
from companion.engine.timeline import Timeline
from companion.games.lotus.game import Lotus
from companion.games.mandala.game import MandalaStones

GAMES: dict[str, AnyPlayable] = {game.id: game for game in (MandalaStones(), Lotus())}


def new_timeline(setup: Setup) -> Timeline:
    return Timeline.new(GAMES[setup.game], setup)
