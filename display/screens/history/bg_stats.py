"""The QR code that adds a play to BG Stats."""

from companion.formats import day_and_time
from companion.history.bg_stats.link import link
from companion.messages import msg
from display import places
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect
from display.scene.items import QrCode
from display.scene.qr import qr_code
from display.screen import Screen

_CODE = Rect(theme.WIDTH - theme.HEIGHT, 0, theme.HEIGHT, theme.HEIGHT)
_AFTER_SECONDS = 0.1
_SIDE = Rect(8, 6, 304, 400)


class BgStatsScreen(Screen[places.BgStats]):
    def on_open(self) -> None:
        self._opened = self.ctx.now()

    def build(self, scene: Scene) -> None:
        game = self.ctx.store.history.summary(self.match.id)
        timeline = self.match.timeline
        scene.banner = _SIDE.top(110)
        scene.text(_SIDE.trim(left=6, top=8).top(40), "BG Stats", 28, bold=True)
        words = msg("Point your phone's camera at the code to add this play to the BG Stats app.")
        scene.text(_SIDE.trim(left=6, top=64, right=10).top(160), words, 20, theme.MUTED, wrap=True)
        correct = places.GameDate(self.match.id)
        date = BAR.left(_SIDE.w).at_y(_SIDE.bottom_edge - BAR.h)
        scene.key(msg("Correct the date"), date, correct, note=day_and_time(game.date))
        scene.box(_CODE, (255, 255, 255), radius=0)
        # The first code takes a Pi about a second, so the tap is answered before it is made.
        if self.ctx.now() - self._opened < _AFTER_SECONDS:
            scene.text(_CODE, msg("Making the code…"), 21, theme.INK, align="centre")
            scene.changes_in(_AFTER_SECONDS)
        else:
            address = link(game, timeline.about.bgg_id)
            scene.add(QrCode(_CODE, qr_code(address)))
        scene.back(likely=True)
