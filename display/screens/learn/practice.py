"""The guided game: only the key that is pointed at does anything."""

from functools import partial
from math import inf

from msgspec.structs import replace

from companion.engine.setup import Setup
from companion.messages import msg
from display.context import Context
from display.navigation import Back
from display.scene import Key, Scene
from display.screen import Screen
from display.screens.learn.rehearsal import Opener, Rehearsal, point_at

_NUDGE_SECONDS = 1.5


class Practice(Screen):
    def __init__(self, ctx: Context, setup: Setup, opener: Opener) -> None:
        super().__init__(ctx)
        self._game, self._nudged = Rehearsal(ctx, setup, opener), -inf

    def build(self, scene: Scene) -> None:
        wanted, strip = self._game.build(scene)
        words, (banner, leave) = self._game.words, strip.split(0, 52 if wanted else 150)
        if (left := self._nudged + _NUDGE_SECONDS - self.ctx.now()) > 0:
            words = msg("No harm done. Tap the key in the gold ring.")
            scene.changes_in(left)
        self._game.say(scene, banner, words)
        scene.banner = banner
        if not wanted:
            scene.keys = []
            scene.key(msg("Done"), leave, Back, style="primary", control="done")
            return
        scene.keys = [
            replace(key, action=partial(self._tap, key), group="", likely=True)
            if key is wanted
            else replace(key, action=self._nudge, enabled=False, likely=False)
            for key in scene.keys
        ]
        scene.key(msg("Cancel"), leave, Back, icon="cross", style="quiet")
        point_at(scene, wanted)

    def _tap(self, key: Key) -> None:
        self._game.tap(key)
        self._nudged = -inf

    def _nudge(self) -> None:
        self._nudged = self.ctx.now()
