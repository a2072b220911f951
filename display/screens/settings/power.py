"""Shutting the device down."""

from companion.messages import joined, msg
from display import places
from display.context import Notice
from display.scene import Scene
from display.screen import Screen
from display.screens.common.posters import CARD, PINK, poster


class ShutDown(Screen[places.ShutDown]):
    _begun = False

    def build(self, scene: Scene) -> None:
        # Said beforehand too, since the screen goes dark as soon as the shutdown begins.
        unplug = msg("Unplug it once the Pi's green light has stopped.")
        if self._begun:
            poster(scene, CARD, "power", PINK, msg("Shutting down"), unplug)
            scene.back(likely=True)
            return
        saved = msg("Every move is saved.")
        if self.ctx.game_in_play:
            saved = msg("Every move is saved. The game carries on from here next time.")
        poster(scene, CARD, "power", PINK, msg("Shut down?"), joined("\n", saved, unplug))
        scene.back(label=msg("Cancel"), likely=True)
        scene.confirm(msg("Shut down"), self._shut_down, likely=False)

    def _shut_down(self) -> None:
        self.ctx.table.keep_clock()
        if fault := self.ctx.device.power_off():
            self.ctx.tell(Notice(msg("Could not shut down: {cause}", cause=fault), "refusal", 6))
        else:
            self._begun = True
