"""The pictured rules, a page at a time."""

from companion.engine.rulesets import label_of
from companion.engine.teaching import pages_for
from companion.games import GAMES, new_timeline
from display import places
from display.games import style_of
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.views.page import MADE_UP, draw_example, outcome_of

_PICTURE = Rect(8, 60, 784, 212)
_OUTCOME = Rect(8, 274, 784, 42)
_WORDS = Rect(8, 318, 784, 88)


class Rules(Screen[places.Rules]):
    def on_open(self) -> None:
        self._pages, self._pager = pages_for(new_timeline(self.place.setup)), Pager(1)

    def build(self, scene: Scene) -> None:
        setup, style = self.place.setup, style_of(self.place.setup.game)
        (page,) = self._pager.shown(scene, self._pages)
        rules, outcome = label_of(GAMES[setup.game], setup.rules), outcome_of(page)
        scene.ground(style.palette)
        scene.title(page.title, MADE_UP if page.made_up else rules)
        tall = _PICTURE.top(_OUTCOME.bottom_edge - _PICTURE.y - 4)
        draw_example(scene, _PICTURE if outcome or page.pieces else tall, style, page)
        scene.text(_OUTCOME, outcome, 21, theme.GOLD, bold=True, align="centre", wrap=True)
        for (art, label), cell in zip(page.pieces, _OUTCOME.columns(4), strict=False):
            piece, words = cell.split(34, 0)
            scene.art(piece, art, tint=theme.GOLD)
            scene.text(words, label, 17, theme.GOLD, bold=True, wrap=True)
        scene.box(_WORDS)
        scene.text(_WORDS.inset(14, 4), page.words, 21, wrap=True)
        scene.back()
