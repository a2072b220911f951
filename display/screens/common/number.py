"""Asking for one number, starting from the present one."""

from collections.abc import Callable
from functools import partial

from companion.formats import signed
from companion.messages import Phrase, msg
from display.context import Context
from display.navigation import Destination
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen


class NumberScreen(Screen):
    def __init__(
        self,
        ctx: Context,
        title: Phrase,
        value: int,
        allowed: range,
        accept: Callable[[int], Destination],
        lead: Phrase = "",
    ) -> None:
        super().__init__(ctx)
        self._title, self._lead, self._allowed, self._accept = title, lead, allowed, accept
        self._first = self._value = value

    def build(self, scene: Scene) -> None:
        scene.title(self._title)
        scene.text(BODY.part(6, 0, -6, 70), self._lead, 20, theme.MUTED, wrap=True)
        cells = BODY.middle(740, 120).split(0, 0, 220, 0, 0, gap=10)
        for by, cell in zip((-5, -1, 0, 1, 5), cells, strict=True):
            new = min(max(self._value + by, self._allowed[0]), self._allowed[-1])
            if by:
                action = partial(self._set, new) if new != self._value else None
                scene.key(signed(by), cell, action, size=26, likely=by == 1)
        shown = signed(self._value) if self._allowed[0] < 0 else str(self._value)
        scene.text(cells[2], shown, 84, theme.GOLD, bold=True, align="centre")
        scene.back(label=msg("Cancel"))
        changed = self._value != self._first
        scene.confirm(
            msg("Save"), partial(self._accept, self._value) if changed else None, likely=False
        )

    def _set(self, value: int) -> None:
        self._value = value
