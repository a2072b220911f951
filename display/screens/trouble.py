"""A whole screen for something that has gone wrong. It needs nothing from the store."""

from companion.messages import Phrase, msg
from display import places
from display.context import Context
from display.navigation import Action, Screen
from display.scene import Scene
from display.scene.geometry import BAR, BODY


class Trouble(Screen):
    def __init__(
        self, ctx: Context, title: Phrase, words: Phrase, key: Phrase, action: Action
    ) -> None:
        super().__init__(ctx)
        self.title, self.words, self._key, self._action = title, words, key, action

    def build(self, scene: Scene) -> None:
        scene.title(self.title)
        scene.box(BODY)
        scene.text(BODY.inset(28, 20), self.words, 24, wrap=True, elastic=True)
        scene.confirm(self._key, self._action)
        if self.ctx.device.can_power_off:
            scene.key(msg("Shut down"), BAR.part(0, 0, 180, 0), places.ShutDown())
