"""A game's result as a picture, saved in the data folder."""

from functools import partial

from companion import sheet
from companion.formats import day
from companion.history import pictures
from companion.live.match import Match
from companion.messages import joined, msg
from display import places
from display.games import style_of
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect
from display.scene.items import Item
from display.screen import Screen
from display.screens.play.result import FALL_SECONDS, draw_standings, draw_winner

_PICTURE_SIZE = (1200, 720)


class ShareScreen(Screen[places.Share]):
    """Opening it saves the picture."""

    def on_open(self) -> None:
        ctx, match = self.ctx, self.match
        items = _result_picture(Scene(ctx.language), match)
        write = partial(ctx.save_picture, items, _PICTURE_SIZE)
        self._name = pictures.save(ctx.store.folder, match.id, write).name

    def build(self, scene: Scene) -> None:
        _draw_result(scene, self.match)
        tick, words = BAR.trim(left=166).split(36, 0, gap=10)
        scene.icon(tick, "tick", theme.GOOD)
        saved = msg(
            "Saved as {file}. Export it to a stick, or fetch it with a phone.", file=self._name
        )
        scene.text(words, saved, 19, wrap=True)
        scene.back(likely=True)


def _result_picture(scene: Scene, match: Match) -> list[Item]:
    timeline = match.timeline
    _draw_result(scene, match)
    title, maker = BAR.inset(12, 4).split(0, 190)
    about = joined(" · ", timeline.title, day(match.date))
    scene.text(title, about, 28, bold=True, elastic=True)
    scene.text(maker, "Tabletop Companion", 16, theme.MUTED, align="right")
    return scene.items


def _draw_result(scene: Scene, match: Match) -> None:
    timeline, style = match.timeline, style_of(match.timeline.setup.game)
    scene.ground(style.palette)
    draw_winner(scene, Rect(8, 12, 304, 280), style, timeline, FALL_SECONDS)
    verdict = sheet.verdict(timeline)
    scene.text(
        Rect(8, 300, 304, 100), verdict, 44, bold=True, align="centre", wrap=True, elastic=True
    )
    draw_standings(scene, Rect(320, 12, 468, 390), style, timeline, {})
