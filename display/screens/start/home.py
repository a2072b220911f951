"""Home: resume a game, or start one."""

from functools import partial

from companion.games import GAMES
from companion.storage.games import Unfinished
from display import flows, places
from display.games import style_of
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screens.common.menu import Choice, Entry
from display.screens.settings.home_keys import device_keys
from display.screens.start.first_time import new_game


def _players(game: Unfinished) -> str:
    return " · ".join(
        f"{name}: {score}" for name, score in zip(game.names, game.scores, strict=True)
    )


class Home(Screen):
    def build(self, scene: Scene) -> None:
        ctx, waiting = self.ctx, self.ctx.store.games.unfinished()
        scene.title("Tabletop Companion")
        games = BODY.part(0, 0, 0, -76) if waiting else BODY
        for game, card in zip(GAMES.values(), games.columns(len(GAMES)), strict=True):
            scene.box(card)
            style_of(game.id).emblem(scene, card.part(16, 14, -16, -80))
            scene.text(card.part(0, -74, 0, 38), game.title, 30, bold=True, align="centre")
            scene.text(card.part(0, -36, 0, 24), "New game", 18, theme.GOLD, align="centre")
            scene.zone(game.title, card, partial(new_game, ctx, game))
        if waiting:
            latest, row = waiting[0], BODY.part(0, -70, 0, 0)
            first, more = row.split(0, 170) if waiting[1:] else (row, row)
            scene.key(
                f"Resume {GAMES[latest.game].title}, round {latest.round}",
                first,
                partial(flows.resume, ctx, latest.id),
                note=_players(latest),
                name="Resume",
                style="primary",
                size=22,
                likely=True,
                control="done",
            )
            if waiting[1:]:
                note = f"{len(waiting) - 1} more waiting"
                scene.key("Other games", more, partial(self._others, waiting), note=note)
        history, players, settings = BAR.columns(3)
        scene.key("History", history, places.History())
        scene.key("Players", players, places.Players())
        scene.key("Settings", settings, places.Settings())
        device_keys(scene, ctx)

    def _others(self, waiting: list[Unfinished]) -> Screen:
        entries = [
            Entry(
                f"{GAMES[game.game].title}, round {game.round}",
                partial(flows.resume, self.ctx, game.id),
                _players(game),
                name=f"Game {game.id}",
            )
            for game in waiting
        ]
        return Choice(self.ctx, "Games to resume", entries)
