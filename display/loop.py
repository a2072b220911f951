"""The main loop: take the inputs that are waiting, then draw if anything changed."""

import time
from collections.abc import Callable

import pygame

from display import window
from display.app import App
from display.paint.painter import Painter
from display.scene import Scene
from display.viewport import Viewport

# pygame's own event.wait wakes a thousand times a second.
_NAP_SECONDS = 0.02


class Loop:
    def __init__(self, app: App, surface: pygame.Surface) -> None:
        self.app = app
        self.running = True
        self._painter = Painter(surface, Viewport(surface.get_size(), app.ctx.rotation))
        self._drawn: Scene | None = None

    @property
    def viewport(self) -> Viewport:
        return self._painter.viewport

    def run(self, step: Callable[[], None]) -> None:
        """Call it once the first frame is drawn. `step` is this loop's own, with guards."""
        self.app.ctx.device.start()
        while self.running:
            step()
            time.sleep(_NAP_SECONDS)

    def step(self) -> None:
        app, device = self.app, self.app.ctx.device
        for event in pygame.event.get():
            for given in window.inputs(event, app.screen, device.reader_kind == "keyboard"):
                self._take(given)
        for given in device.poll():
            self._take(given)
        self.draw()

    def draw(self) -> None:
        if self.app.ctx.rotation != self.viewport.rotation:
            self._start_afresh()
        scene = self.app.scene
        if scene is not self._drawn:
            self._drawn = scene
            if changed := self._painter.paint(scene.items):
                pygame.display.update(changed)

    def redraw(self) -> None:
        self._start_afresh()
        self.draw()

    def _take(self, given: window.Input) -> None:
        app = self.app
        match given:
            case ("tap", x, y):
                app.tap(*self.viewport.units(x, y))
            case ("button", control):
                app.press(control)
            case ("text", text):
                app.type(text)
            case ("reader key", char):
                app.ctx.device.type_key(char, app.ctx.now())
            case ("reader" | "gpio" as part, state):
                app.report(part, state)
            case ("window", "exposed"):
                self._start_afresh()
            case ("window", "closed"):
                self.running = False

    def _start_afresh(self) -> None:
        surface = pygame.display.get_surface()
        assert surface
        self._painter = Painter(surface, Viewport(surface.get_size(), self.app.ctx.rotation))
        self._drawn = None
