"""A whole screen for something that has gone wrong. It needs nothing from the store."""

from companion.messages import msg
from display import dialogs, places
from display.scene import Scene
from display.scene.geometry import BAR, BODY
from display.screen import Screen


class Trouble(Screen[dialogs.Trouble]):
    """A report of what went wrong, with a key to go on and perhaps one to shut down."""

    def build(self, scene: Scene) -> None:
        scene.title(self.place.title)
        scene.box(BODY)
        scene.text(BODY.inset(28, 20), self.place.words, 24, wrap=True, elastic=True)
        scene.confirm(self.place.key, self.place.action)
        if self.ctx.device.can_power_off:
            scene.key(msg("Shut down"), BAR.left(180), places.ShutDown())
