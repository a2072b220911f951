"""A whole screen for something that has gone wrong. It needs nothing from the store."""

from companion.messages import msg
from display import places
from display.context import Context
from display.scene import Scene
from display.scene.geometry import BAR, BODY
from display.screen import Screen


class Trouble(Screen):
    def __init__(self, ctx: Context, trouble: places.Trouble) -> None:
        super().__init__(ctx)
        self._trouble = trouble

    def build(self, scene: Scene) -> None:
        scene.title(self._trouble.title)
        scene.box(BODY)
        scene.text(BODY.inset(28, 20), self._trouble.words, 24, wrap=True, elastic=True)
        scene.confirm(self._trouble.key, self._trouble.action)
        if self.ctx.device.can_power_off:
            scene.key(msg("Shut down"), BAR.left(180), places.ShutDown())
