"""The list of games."""

from companion.games.lotus.game import Lotus
from companion.games.mandala.game import MandalaStones
from companion.games.protocol import AnyGame

GAMES: dict[str, AnyGame] = {game.id: game for game in (MandalaStones(), Lotus())}
