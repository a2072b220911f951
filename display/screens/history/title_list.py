"""Choosing one of the titles that have been played."""

from companion.messages import msg, msg_n
from companion.names import has_words
from display import dialogs
from display.navigation import Back, Destination
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.history.title_pictures import draw_title

_CELLS = BODY.grid(3, 4)


class TitleList(Screen[dialogs.ChooseTitle]):
    def on_open(self) -> None:
        self._sought, self._pager = "", Pager(len(_CELLS))

    def build(self, scene: Scene) -> None:
        scene.title(msg("Which game?"), self._sought)
        options = self.place.options
        found = [each for each in options if has_words(scene.say(each.label), self._sought)]
        for option, cell in zip(self._pager.shown(scene, found), _CELLS, strict=False):
            label = scene.say(option.label)
            picture, words = cell.inset(10, 4).split(54, 0, gap=10)
            scene.box(cell, theme.KEY)
            draw_title(scene, picture, option.key, label)
            scene.text(words.trim(bottom=22), label, 19, bold=True, wrap=True, elastic=True)
            games = msg_n("{n} game", "{n} games", option.games)
            scene.text(words.trim(bottom=4).bottom(20), games, 16, theme.MUTED)
            scene.zone(option.label, cell, option.choose, likely=True)
        if not found:
            scene.text(BODY, msg("No games match"), 24, theme.MUTED, align="centre")
        if len(options) > len(_CELLS):
            ask = dialogs.AskText(msg("Search"), self._sought, self._seek)
            scene.key(msg("Search"), BAR.right(220), ask, picture="icons/search")
        scene.back()

    def _seek(self, text: str) -> Destination:
        self._sought, self._pager.page = text.strip(), 0
        return Back()
