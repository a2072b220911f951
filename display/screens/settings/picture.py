"""Turning the screen and setting its brightness. Both are kept in the store."""

from functools import partial

from companion.messages import Phrase, joined, msg
from display import places
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect
from display.screen import Screen
from display.screens.common.dials import stepper
from display.screens.common.posters import BLUE, emblem
from display.screens.settings.panel import TENTHS, turn


def _duration(seconds: float) -> Phrase:
    if seconds % 60:
        return msg("{seconds} s", seconds=f"{seconds:g}")
    return msg("{minutes} min", minutes=int(seconds // 60))


class PictureSettings(Screen[places.Picture]):
    """Keys that turn the picture and set its brightness."""

    def build(self, scene: Scene) -> None:
        scene.title(msg("Screen"))
        turning, light = BODY.rows(2)
        note = msg("Picture and touch")
        self._draw_turn_keys(scene, _section(scene, turning, "turn", msg("Turn it"), note))
        dim, blank = self.ctx.settings.display.dim_after, self.ctx.settings.display.blank_after
        idle = joined(
            ". ",
            msg("Dims after {time}", time=_duration(dim)) if dim else "",
            msg("Blanks after {time}, but never in a game", time=_duration(blank)) if blank else "",
        )
        self._draw_brightness(scene, _section(scene, light, "sun", msg("Brightness"), idle))
        scene.back()

    def _draw_turn_keys(self, scene: Scene, row: Rect) -> None:
        keys = (
            (msg("A quarter turn left"), -90, "undo"),
            (msg("Half a turn"), 180, "turn"),
            (msg("A quarter turn right"), 90, "redo"),
        )
        for (label, by, icon), cell in zip(keys, row.columns(3), strict=True):
            action = partial(turn, self.ctx, by)
            scene.key(label, cell, action, picture=f"icons/{icon}", likely=by == 180)

    def _draw_brightness(self, scene: Scene, row: Rect) -> None:
        tenths = round(self.ctx.brightness * 10)
        counter, bar = row.split(row.columns(3)[0].w, 0, gap=20)
        stepper(scene, counter, "Brightness", tenths, TENTHS, self._set, shown=f"{tenths}0%")
        for level, cell in zip(TENTHS, bar.columns(len(TENTHS)), strict=True):
            step = cell.bottom(12 + (cell.h - 12) * level / 10)
            scene.box(step, theme.GOLD if level <= tenths else theme.KEY, radius=6)

    def _set(self, tenths: int) -> None:
        self.ctx.store.preferences.put({"brightness": str(tenths / 10)})
        self.ctx.brightness = tenths / 10


def _section(scene: Scene, card: Rect, icon: str, heading: Phrase, note: Phrase) -> Rect:
    """Draw a card with an emblem, a heading and a note, and return the room for its keys."""
    scene.box(card)
    emblem(scene, card.at(18, 12, 42, 42), icon, BLUE)
    scene.text(card.at(72, 16, 190, 34), heading, 24, bold=True)
    beside = card.trim(left=270, top=10, right=18).top(46)
    scene.text(beside, note, 17, theme.MUTED, align="right", wrap=True)
    return card.trim(left=18, top=66, right=18, bottom=18)
