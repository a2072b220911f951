"""The guided game playing itself, over and over, until a touch or a button."""

from companion.engine.setup import Setup
from companion.messages import msg
from display.context import Context
from display.navigation import Back
from display.scene import Scene, theme
from display.screen import Screen
from display.screens.learn.rehearsal import Opener, Rehearsal, point_at

_READING_SECONDS = 3.2
_TAP_SECONDS = 1.1
_RESULT_SECONDS = 9


class Demo(Screen):
    def __init__(self, ctx: Context, setup: Setup, opener: Opener) -> None:
        super().__init__(ctx)
        self._setup, self._opener, self._stopped = setup, opener, False
        self._game, self._due = Rehearsal(ctx, setup, opener), ctx.now() + _READING_SECONDS

    def outdated(self) -> bool:
        return self._stopped

    def touched(self, x: float, y: float) -> None:
        self._stopped = True

    def pressed(self, control: str) -> bool:
        self._stopped = True
        return True

    def build(self, scene: Scene) -> None:
        if self.ctx.now() >= self._due:
            self._due = self.ctx.now() + self._play_on()
        key, strip = self._game.build(scene)
        scene.banner, stop = strip.split(0, 150)
        self._game.say(scene, scene.banner, self._game.words)
        scene.keys = []
        scene.text(stop, msg("Demo: touch to stop"), 17, theme.MUTED, align="centre", wrap=True)
        scene.zone("Stop", stop, Back)
        if key:
            point_at(scene, key)
        scene.changes_in(self._due - self.ctx.now())

    def _play_on(self) -> float:
        """Returns how long to show what follows."""
        words, (key, _) = self._game.words, self._game.build(Scene())
        if not key:
            self._game.ctx.store.close()
            self._game = Rehearsal(self.ctx, self._setup, self._opener)
            return _READING_SECONDS
        self._game.tap(key)
        if self._game.over:
            return _RESULT_SECONDS
        return _TAP_SECONDS if self._game.words == words else _READING_SECONDS
