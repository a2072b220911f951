"""Choosing one of the saved players."""

from functools import partial

from companion.messages import joined, msg, msg_n
from display import dialogs, places
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.common.posters import draw_empty
from display.screens.history.title_pictures import draw_initials

_CELLS = BODY.grid(3, 4)


class PlayerList(Screen[places.Players | dialogs.ChoosePlayer]):
    def on_open(self) -> None:
        self._pager = Pager(len(_CELLS))

    def build(self, scene: Scene) -> None:
        store, asked = self.ctx.store, self.place
        if isinstance(asked, places.Players):
            asked = dialogs.ChoosePlayer(msg("Players"), places.PlayerPage)
        total = store.players.count()
        scene.title(asked.title, msg_n("{n} player", "{n} players", total))
        players = store.players.page(self._pager.keys(scene, total), len(_CELLS))
        for player, cell in zip(players, _CELLS, strict=False):
            action = None if player.id == asked.but else partial(asked.choose, player.id)
            plays, wins = store.statistics.plays_and_wins(player.id)
            tally = msg_n("{n} play", "{n} plays", plays), msg_n("{n} win", "{n} wins", wins)
            picture, words = cell.inset(10, 8).split(50, 0, gap=10)
            scene.box(cell, theme.KEY if action else theme.PANEL)
            draw_initials(scene, picture.middle(50, 50), player.name, player.name, radius=25)
            ink = theme.TEXT if action else theme.FAINT
            scene.text(words.trim(top=4).top(32), player.name, 24, ink, bold=True, elastic=True)
            scene.text(
                words.trim(top=38).top(22), joined(" · ", *tally), 16, theme.MUTED, elastic=True
            )
            scene.zone(f"Player: {player.name}", cell, action, likely=True)
        if not players:
            welcome = msg("Everyone who plays will appear here, with their scores and rivals")
            draw_empty(scene, BODY, "people", welcome)
        scene.back()
