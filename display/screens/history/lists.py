"""The lists from which a saved player or a played title is chosen."""

from collections.abc import Sequence
from functools import partial

from companion.messages import Phrase, joined, msg, msg_n
from companion.names import has_words
from companion.storage.players import SavedPlayer
from display import dialogs, places
from display.navigation import Back, Destination
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.common.posters import draw_empty
from display.screens.history.titles import draw_initials, draw_title

_CELLS = BODY.grid(3, 4)


class PlayerList(Screen[places.Players | dialogs.ChoosePlayer]):
    """Pages of saved players. A tap opens a player's page, or answers the dialog.

    The dialog offers a retired player only when they are searched for.
    """

    def on_open(self) -> None:
        self._query, self._pager = "", Pager(len(_CELLS))

    def build(self, scene: Scene) -> None:
        store, asked = self.ctx.store, self.place
        if isinstance(asked, places.Players):
            asked = dialogs.ChoosePlayer(msg("Players"), places.PlayerPage)
        total, players = self._page(scene)
        counted = msg_n("{n} player", "{n} players", total)
        scene.title(asked.title, joined(" · ", self._query, counted))
        for player, cell in zip(players, _CELLS, strict=False):
            action = None if player.id == asked.but else partial(asked.choose, player.id)
            games, wins = store.statistics.games_and_wins(player.id)
            tally: tuple[Phrase, Phrase]
            tally = msg_n("{n} game", "{n} games", games), msg_n("{n} win", "{n} wins", wins)
            if player.state == "retired":
                tally = msg("Retired"), tally[0]
            picture, words = cell.inset(10, 8).split(50, 0, gap=10)
            scene.box(cell, theme.KEY if action else theme.PANEL)
            draw_initials(scene, picture.middle(50, 50), player.name, player.name, radius=25)
            ink = theme.TEXT if action else theme.FAINT
            scene.text(words.trim(top=4).top(32), player.name, 24, ink, bold=True, elastic=True)
            below = words.trim(top=38).top(22)
            scene.text(below, joined(" · ", *tally), 16, theme.MUTED, elastic=True)
            scene.zone(f"Player: {player.name}", cell, action, likely=True)
        if self._query and not players:
            scene.text(BODY, msg("No players match"), 24, theme.MUTED, align="centre")
        elif not players:
            welcome = msg("Everyone who plays will appear here, with their scores and rivals")
            draw_empty(scene, BODY, "people", welcome)
        if self._query or len(players) < store.players.count():
            ask = dialogs.AskName(msg("Part of a name"), self._query, self._search)
            scene.key(msg("Search"), BAR.right(220), ask, picture="icons/search")
        scene.back()

    def _page(self, scene: Scene) -> tuple[int, Sequence[SavedPlayer]]:
        """Add the page keys, and return the number of players and those on this page."""
        players, retired = self.ctx.store.players, isinstance(self.place, places.Players)
        if self._query:
            found = players.found(self._query)
            return len(found), self._pager.shown(scene, found)
        total = players.count(retired)
        return total, players.page(self._pager.keys(scene, total), len(_CELLS), retired)

    def _search(self, text: str) -> Destination:
        self._query, self._pager.page = text.strip(), 0
        return Back()


class TitleList(Screen[dialogs.ChooseTitle]):
    """Pages of titles to choose from, with a search if they fill more than one."""

    def on_open(self) -> None:
        self._query, self._pager = "", Pager(len(_CELLS))

    def build(self, scene: Scene) -> None:
        scene.title(msg("Which game?"), self._query)
        options = self.place.options
        found = [each for each in options if has_words(scene.say(each.label), self._query)]
        for option, cell in zip(self._pager.shown(scene, found), _CELLS, strict=False):
            label = scene.say(option.label)
            picture, words = cell.inset(10, 4).split(54, 0, gap=10)
            scene.box(cell, theme.KEY)
            draw_title(scene, picture, option.key, label)
            scene.text(words.trim(bottom=22), label, 19, bold=True, wrap=True, elastic=True)
            scene.text(words.trim(bottom=4).bottom(20), option.games, 16, theme.MUTED, elastic=True)
            scene.zone(option.label, cell, option.choose, likely=True)
        if not found:
            scene.text(BODY, msg("No games match"), 24, theme.MUTED, align="centre")
        if len(options) > len(_CELLS):
            ask = dialogs.AskText(msg("Search"), self._query, self._search)
            scene.key(msg("Search"), BAR.right(220), ask, picture="icons/search")
        scene.back()

    def _search(self, text: str) -> Destination:
        self._query, self._pager.page = text.strip(), 0
        return Back()
