"""Pages of short topics to read."""

from display import places
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen
from display.screens.common.pager import Pager


class Reading(Screen[places.Reading]):
    """Topics to read, four to a page, each with a heading."""

    def on_open(self) -> None:
        self._pager = Pager(4)

    def build(self, scene: Scene) -> None:
        scene.title(self.place.title)
        shown = self._pager.shown(scene, self.place.topics)
        for (heading, words), cell in zip(shown, BODY.grid(2, 2), strict=False):
            scene.box(cell)
            page = cell.trim(left=14, top=8, right=14, bottom=6)
            scene.text(page.top(28), heading, 20, theme.GOLD, bold=True)
            scene.text(page.trim(top=32), words, 18, wrap=True, top=True)
        scene.back()
