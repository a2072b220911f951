"""The menu for everything that is not a game."""

from functools import partial

from companion.games import GAMES
from display.screens.common.menu import Entry, Menu
from display.screens.looks import look


class SettingsMenu(Menu):
    title = "Settings"

    def entries(self) -> list[Entry]:
        return [
            Entry("My box", partial(my_box, self.ctx), f"The numbers printed in {game.title}")
            for game in GAMES.values()
            if (my_box := look(game.id).my_box)
        ]
