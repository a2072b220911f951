"""Turning the screen and setting its brightness. Both are kept in the store."""

from functools import partial

from display.context import Context
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect
from display.screens.common.stepper import stepper

_TENTHS = range(1, 11)


def turn(ctx: Context, by: int) -> None:
    rotation = (ctx.rotation + by) % 360
    ctx.store.preferences.put({"rotation": str(rotation)})
    ctx.rotation = rotation


def saved_brightness(ctx: Context) -> float:
    levels = {str(tenths / 10): tenths / 10 for tenths in _TENTHS}
    return levels.get(ctx.store.preferences.get("brightness"), ctx.settings.display.brightness)


def _after(seconds: float) -> str:
    return f"after {seconds / 60:g} min" if seconds % 60 == 0 else f"after {seconds:g} s"


class PictureSettings(Screen):
    def build(self, scene: Scene) -> None:
        scene.title("Screen")
        turning, light = BODY.rows(2)
        self._turning(scene, _section(scene, turning, "turn", "Turn it", "Picture and touch"))
        display = self.ctx.settings.display
        idle = [f"Dims {_after(display.dim_after)}"] if display.dim_after else []
        if display.blank_after:
            idle.append(f"Blanks {_after(display.blank_after)}, but never in a game")
        self._light(scene, _section(scene, light, "enlightenment", "Brightness", ". ".join(idle)))
        scene.back()

    def _turning(self, scene: Scene, row: Rect) -> None:
        keys = (("A quarter turn left", -90), ("Half a turn", 180), ("A quarter turn right", 90))
        for (label, by), cell in zip(keys, row.columns(3), strict=True):
            half = by == 180
            action = partial(turn, self.ctx, by)
            scene.key(label, cell, action, style="primary" if half else "plain", likely=half)

    def _light(self, scene: Scene, row: Rect) -> None:
        tenths = round(self.ctx.brightness * 10)
        counter, bar = row.split(row.columns(3)[0].w, 0, gap=20)
        stepper(scene, counter, "Brightness", tenths, _TENTHS, self._set, shown=f"{tenths}0%")
        for level, cell in zip(_TENTHS, bar.columns(len(_TENTHS)), strict=True):
            step = cell.part(0, -(12 + (cell.h - 12) * level / 10), 0, 0)
            scene.box(step, theme.GOLD if level <= tenths else theme.KEY, radius=6)

    def _set(self, tenths: int) -> None:
        self.ctx.store.preferences.put({"brightness": str(tenths / 10)})
        self.ctx.brightness = tenths / 10


def _section(scene: Scene, card: Rect, icon: str, heading: str, note: str) -> Rect:
    """Returns the room for its keys."""
    scene.box(card)
    scene.icon(card.part(18, 18, 30, 30), icon, theme.GOLD)
    scene.text(card.part(60, 16, 160, 34), heading, 24, bold=True)
    scene.text(card.part(230, 16, -18, 34), note, 17, theme.MUTED, align="right")
    return card.part(18, 66, -18, -18)
