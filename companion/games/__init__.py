"""The list of games: the one place in this package where a game is named."""

from companion.engine.game import Setup
from companion.engine.playable import AnyPlayable
from companion.engine.timeline import Timeline
from companion.games.lotus import count as lotus_count
from companion.games.lotus.game import Lotus
from companion.games.mandala import count as mandala_count
from companion.games.mandala.game import MandalaStones
from companion.names import name_key
from companion.pad.any_game.game import OtherGame
from companion.pad.any_game.title import Title
from companion.pad.final_count import WithFinalCount

# The games whose rules the device knows, and the one that stands for all the rest.
OWN_GAMES: dict[str, AnyPlayable] = {
    MandalaStones.id: WithFinalCount(MandalaStones(), mandala_count.count_of),
    Lotus.id: WithFinalCount(Lotus(), lotus_count.count_of),
}
OTHER = OtherGame()
GAMES: dict[str, AnyPlayable] = {**OWN_GAMES, OTHER.id: OTHER}


def new_timeline(setup: Setup) -> Timeline:
    return Timeline.new(GAMES[setup.game], setup)


def own_game_of(title: Title) -> str:
    """The id of the built-in game that it is, if any: by its id or BGG number, or else its name."""
    for game in OWN_GAMES.values():
        named = not (title.bgg or title.id) and name_key(title.name) == name_key(game.title)
        if named or title.bgg == game.bgg_id or title.id == game.id:
            return game.id
    return ""


def counts_as(setup: Setup) -> str:
    """What the statistics group a play by: a built-in game's id, or a title's key."""
    if setup.game != OTHER.id:
        return setup.game
    title: Title = setup.rules.switches
    return own_game_of(title) or title.key
