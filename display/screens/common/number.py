"""Asking for one number, starting from the present one."""

from functools import partial

from companion.formats import signed
from companion.messages import msg
from display import places
from display.context import Context
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen


class NumberScreen(Screen):
    def __init__(self, ctx: Context, place: places.AskNumber) -> None:
        super().__init__(ctx)
        self._asked, self._value = place, place.value

    def build(self, scene: Scene) -> None:
        asked = self._asked
        scene.title(asked.title)
        scene.text(BODY.part(6, 0, -6, 70), asked.lead, 20, theme.MUTED, wrap=True)
        cells = BODY.middle(740, 120).split(0, 0, 220, 0, 0, gap=10)
        for by, cell in zip((-5, -1, 0, 1, 5), cells, strict=True):
            new = min(max(self._value + by, asked.allowed[0]), asked.allowed[-1])
            if by:
                action = partial(self._set, new) if new != self._value else None
                scene.key(signed(by), cell, action, size=26, likely=by == 1)
        shown = signed(self._value) if asked.allowed[0] < 0 else str(self._value)
        scene.text(cells[2], shown, 84, theme.GOLD, bold=True, align="centre")
        scene.back(label=msg("Cancel"))
        changed = self._value != asked.value
        scene.confirm(
            msg("Save"), partial(asked.accept, self._value) if changed else None, likely=False
        )

    def _set(self, value: int) -> None:
        self._value = value
