"""Choosing one of the saved players."""

from collections.abc import Callable
from functools import partial

from companion.wording import counted
from display.context import Context
from display.navigation import Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screens.common.pager import Pager

_CELLS = BODY.grid(3, 4)


class PlayerList(Screen):
    def __init__(
        self,
        ctx: Context,
        title: str,
        choose: Callable[[int], Destination],
        but: int | None = None,
    ) -> None:
        super().__init__(ctx)
        self._title, self._choose, self._but = title, choose, but
        self._pager = Pager(len(_CELLS))

    def build(self, scene: Scene) -> None:
        store = self.ctx.store
        total = store.players.count()
        scene.title(self._title, counted(total, "player"))
        players = store.players.page(self._pager.keys(scene, total), len(_CELLS))
        for player, cell in zip(players, _CELLS, strict=False):
            action = None if player.id == self._but else partial(self._choose, player.id)
            plays, wins = store.statistics.plays_and_wins(player.id)
            tally = f"{counted(plays, 'play')} · {counted(wins, 'win')}"
            ink = theme.TEXT if action else theme.FAINT
            scene.box(cell, theme.KEY if action else theme.PANEL)
            scene.text(cell.part(16, 12, -12, 32), player.name, 24, ink, bold=True, elastic=True)
            scene.text(cell.part(16, 46, -12, 22), tally, 16, theme.MUTED)
            scene.zone(f"Player: {player.name}", cell, action, likely=True)
        if not players:
            scene.text(BODY, "Nobody has played yet", 22, theme.MUTED, align="centre")
        scene.back()
