"""Asking for one score on the pad's keypad."""

from functools import partial

from companion.engine.scores import digits
from companion.messages import figures, msg
from companion.pad import keypad
from companion.pad.sums import evaluate
from display import dialogs
from display.navigation import Destination
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen
from display.views.pad.scores import keypad_keys


class AskScore(Screen[dialogs.AskScore]):
    takes_text = enter_selects = True

    def on_open(self) -> None:
        self._standing = digits(self.place.value)
        self._text: str | None = None

    @property
    def _shown(self) -> str:
        return self._standing if self._text is None else self._text

    def build(self, scene: Scene) -> None:
        scene.title(self.place.title)
        left, keys = BODY.split(0, 380, gap=16)
        scene.box(field := left.middle(left.w, 110), theme.PANEL, theme.GOLD)
        text = figures(self._shown[-16:]) or msg("Off")
        scene.text(field.inset(16, 4), text, 64, bold=True, align="right")
        for key, cell, face in keypad_keys(keys):
            press, group = partial(self._press, key), f"keys {cell.y}"
            scene.key(rect=cell, action=press, name=f"key {key}", group=group, **face)
        scene.back(label=msg("Cancel"))
        scene.confirm(msg("OK"), partial(self.typed, "\n"))

    def typed(self, text: str) -> Destination:
        if text == "\n":
            return self.place.accept(evaluate(self._shown))
        for option in keypad.options(whole=False):
            if text in option.types:
                self._press(option.id.removeprefix("key "))
        return None

    def _press(self, key: str) -> None:
        self._text = keypad.pressed(self._text, self._standing, key)
