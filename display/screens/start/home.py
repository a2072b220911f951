"""Home: resume a game, or start one."""

from functools import partial

from companion.engine.playable import AnyPlayable
from companion.formats import number
from companion.games import GAMES
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage.history import Summary
from display import flows, places
from display.games import style_of
from display.places import MenuEntry
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screen import Screen
from display.screens.common.menu import entry_key
from display.screens.start.device_keys import device_keys
from display.screens.start.which_box import new_game

_FEATURED = 2  # the first games have a card each
_BESIDE = (
    MenuEntry(msg("Try it"), places.TryIt(), picture="icons/play"),
    MenuEntry(msg("Other games"), places.Shelf(), picture="other/emblem"),
)
_PHONES = MenuEntry(msg("Phones"), places.Phones(), picture="phone")
_BELOW = (
    MenuEntry(msg("History"), places.History(), picture="icons/clock"),
    MenuEntry(msg("Leaderboard"), places.Leaderboard(), picture="icons/trophy"),
    MenuEntry(msg("Players"), places.Players(), picture="icons/people"),
    MenuEntry(msg("Settings"), places.Settings(), picture="icons/sliders"),
)


def _scores(game: Summary) -> Phrase:
    scores = (joined(": ", game.name_of(seat), number(seat.score)) for seat in game.seats)
    return joined(" · ", *scores)


class Home(Screen):
    def build(self, scene: Scene) -> None:
        waiting = self.ctx.store.history.unfinished()
        scene.text(TITLE.trim(left=6).left(320), "Tabletop Companion", 28, bold=True)
        cards = BODY.trim(bottom=76) if waiting else BODY
        cards, column = cards.split(0, 170)
        beside = (*_BESIDE, _PHONES) if self.ctx.phones else _BESIDE
        for entry, cell in zip(beside, column.rows(len(beside)), strict=True):
            entry_key(scene, entry, cell, 20)
        for card, game in zip(cards.columns(_FEATURED), GAMES.values(), strict=False):
            self._card(scene, card, game, likely=not waiting)
        if waiting:
            self._resume(scene, BODY.bottom(70), waiting)
        for entry, cell in zip(_BELOW, BAR.columns(len(_BELOW)), strict=True):
            entry_key(scene, entry, cell, 20)
        device_keys(scene, self.ctx)

    def _card(self, scene: Scene, card: Rect, game: AnyPlayable, likely: bool) -> None:
        style, picture = style_of(game.id), card.trim(left=12, top=12, right=12, bottom=76)
        scene.box(card, style.palette.edge, radius=14)
        scene.art(card, "glow", tint=style.palette.glow)
        scene.box(card, None, style.palette.glow, radius=14)
        style.emblem(scene, picture)
        scene.text(
            card.trim(left=8, right=8, bottom=34).bottom(38),
            game.title,
            30,
            bold=True,
            align="centre",
        )
        scene.text(
            card.trim(left=8, right=8, bottom=11).bottom(24),
            msg("New game"),
            18,
            theme.GOLD,
            align="centre",
        )
        scene.zone(game.title, card, partial(new_game, self.ctx, game), likely=likely)

    def _resume(self, scene: Scene, row: Rect, waiting: list[Summary]) -> None:
        latest = waiting[0]
        first, more = row.split(0, 170) if waiting[1:] else (row, row)
        scene.key(
            msg("Resume {game}, round {round}", game=latest.name, round=latest.round),
            first,
            partial(flows.resume, self.ctx, latest.id),
            note=_scores(latest),
            picture="icons/play",
            name="Resume",
            style="primary",
            size=22,
            likely=True,
            control="done",
        )
        if waiting[1:]:
            label = msg_n("{n} more to resume", "{n} more to resume", len(waiting) - 1)
            scene.key(label, more, partial(self._others, waiting), name="More to resume")

    def _others(self, waiting: list[Summary]) -> places.Choose:
        entries = [
            MenuEntry(
                msg("{game}, round {round}", game=game.name, round=game.round),
                partial(flows.resume, self.ctx, game.id),
                _scores(game),
                name=f"Game {game.id}",
            )
            for game in waiting
        ]
        return places.Choose(msg("Games to resume"), entries)
