"""Shutting the device down."""

from contextlib import suppress

from companion.errors import CompanionError, StoreError
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect


class ShutDown(Screen):
    _begun = False

    def build(self, scene: Scene) -> None:
        heading, words = "Shut down?", "Every move is saved."
        if self._begun:
            heading = "Shutting down"
            words = "Unplug it once the Pi's green light has stopped."
        elif self.ctx.game_in_play:
            words += " The game carries on from here next time."
        scene.box(Rect(BODY.x, 8, BODY.w, BODY.bottom - 8))
        scene.icon(BODY.part(0, 18, 0, 110), "power", theme.GOLD)
        scene.text(BODY.part(0, 148, 0, 52), heading, 40, bold=True, align="centre")
        scene.text(BODY.part(20, 210, -20, 32), words, 20, theme.MUTED, align="centre")
        scene.back(label="Back" if self._begun else "Cancel", likely=True)
        if not self._begun:
            scene.confirm("Shut down", self._shut_down, likely=False)

    def _shut_down(self) -> None:
        if match := self.ctx.match:
            with suppress(StoreError):  # only the running clock is at stake
                match.keep_draft(match.draft)
        if fault := self.ctx.device.power_off():
            raise CompanionError(f"Could not shut down: {fault}")
        self._begun = True
