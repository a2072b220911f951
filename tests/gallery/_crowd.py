"""A made-up game for one to twelve, which only gets as far as New game."""

from companion.engine.game import NoSwitches, RuleSet, Standing
from companion.engine.playable import Guide, Playable, WayToLog
from display import places


class Crowd(Playable):
    id, title = "crowd", "Crowd"
    guide = Guide(modes={"": ("Alone", ""), "teams": ("Three teams", "")})
    ways_to_log = (
        WayToLog("count", "Final count", "Play first, and count at the end", (), "icons/sum"),
        WayToLog("join", "Join a game", "Copy the table, then log as usual", (), "icons/join"),
    )
    read = apply = sources = gap = entry = None

    def __init__(self):
        self.modes = {"": range(1, 13), "teams": range(3, 13)}

    def start(self, setup):
        return setup

    def standing(self, state):
        seats = range(len(state.players))
        teams = tuple(tuple(seats[team::3]) for team in range(3)) if state.mode else ()
        return Standing(None, (), "action", teams=teams)


NEW_CROWD = places.NewGame(Crowd(), RuleSet("standard", NoSwitches()))
