"""What is wrong with the settings file, in full."""

from textwrap import wrap

from companion.messages import msg
from companion.names import tidy
from display import places
from display.navigation import Back
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen
from display.screens.common.pager import Pager

_LETTERS = 62  # a path has no spaces to wrap at, so lines are broken by count
_LINES = 7


class SettingsFault(Screen[places.SettingsFault]):
    def on_open(self) -> None:
        self._pager = Pager(_LINES)

    def build(self, scene: Scene) -> None:
        scene.title(msg("The settings file has an error"))
        card = BODY.trim(bottom=84)
        scene.box(card, theme.PANEL, theme.ALERT)
        fault = tidy(scene.say(self.ctx.settings_fault))
        lines = self._pager.shown(scene, wrap(fault, _LETTERS, break_on_hyphens=False))
        block = card.middle(card.w - 44, 32 * len(lines))
        for line, row in zip(lines, block.rows(len(lines), 0), strict=True):
            scene.text(row, line, 22)
        words = msg(
            "Until it is mended and the program restarted, the default settings are in use, with "
            "no buzzer or LED. Your games are not affected."
        )
        scene.text(BODY.bottom(76).inset(6, 0), words, 19, theme.MUTED, wrap=True)
        scene.confirm(msg("Carry on"), Back)
