"""The main loop: take the inputs that are waiting, then draw if anything changed."""

from collections.abc import Callable
from math import inf

import pygame

from display.paint.painter import Painter
from display.paint.viewport import Viewport
from display.scene import Scene
from display.shell import window
from display.shell.app import App
from display.shell.dimmer import Dimmer
from display.shell.events import Events, Input
from display.shell.sleep import Sleeper, wake

# For a while after an input the loop only naps: a button may be held, or a reader still typing.
_NAP_SECONDS = 0.02
_LIVELY_SECONDS = 1.0
_POLL_SECONDS = 0.011  # where input cannot wake it
# Dimming, spare copies and the watchdog are looked at this often.
_SLEEP_SECONDS = 1.0
_DRIVERS_THAT_WAKE = ("x11", "wayland", "KMSDRM")
# After waking or turning the screen, a bouncing finger would land on a key it never saw.
_SETTLE_SECONDS = 0.3


class Loop:
    """The link between the app and the panel: inputs go in, and scenes are painted."""

    def __init__(self, app: App, surface: pygame.Surface) -> None:
        self.app = app
        self.running = True
        self._painter = Painter(surface, Viewport(surface.get_size(), app.rotation))
        self._drawn: Scene | None = None
        self._events, self._dimmer = Events(app), Dimmer(app.ctx)
        self._ignore_until = self._lively_until = -inf
        self._stale_at = inf
        self._console: window.Console | None = None

    @property
    def viewport(self) -> Viewport:
        return self._painter.viewport

    def run(self, step: Callable[[], None]) -> None:
        """Call `step`, which wraps `self.step`, until stopped. Draw the first frame before this."""
        self._console, sleeper = window.claim(), Sleeper()
        self.app.ctx.device.start()
        while self.running:
            self._serve(step, sleeper)
            if self.running and self._console:
                self._stand_aside(self._console, sleeper)

    def stop(self) -> None:
        """End `run`. A signal handler may call this."""
        self.running = False
        wake()

    def _serve(self, step: Callable[[], None], sleeper: Sleeper) -> None:
        """Step and sleep in turn, until stopped or until another console comes to the front."""
        now, was_lively = self.app.ctx.now, True
        # The display server's socket, or udev's, which tells of input devices being plugged in.
        woken_by_input = (
            sleeper.listen_to("socket:", str(window.IN_FRONT))
            and pygame.display.get_driver() in _DRIVERS_THAT_WAKE
        )
        while self.running and not (self._console and self._console.switched()):
            step()
            lively = now() < self._lively_until
            if was_lively and not lively:
                sleeper.listen_to("/dev/input/")
            was_lively = lively
            seconds = self._time_to_sleep(napping=lively)
            if sleeper.until(pygame.event.peek, seconds, inf if woken_by_input else _POLL_SECONDS):
                self._lively_until = now() + _LIVELY_SECONDS

    def _stand_aside(self, ours: window.Console, sleeper: Sleeper) -> None:
        """Give up the screen and the keyboard, and ignore input, until our console is back."""
        device, size = self.app.ctx.device, self._painter.surface.get_size()
        pygame.display.quit()
        self._dimmer.wake()
        self._dimmer.update()
        while self.running and not ours.in_front():
            for part, state in device.poll():  # which also feeds the watchdog
                if part in ("reader", "gpio"):
                    self.app.report(part, state)
            sleeper.sleep(_SLEEP_SECONDS)
        if self.running:
            window.open_window(size, fullscreen=True)
            self._dimmer.wake()
            self._reset_painter()

    def _time_to_sleep(self, napping: bool) -> float:
        longest = _NAP_SECONDS if napping else _SLEEP_SECONDS
        return longest if self._dimmer.blank else min(longest, self._stale_at - self.app.ctx.now())

    def step(self) -> None:
        """Take the inputs and phones' requests that are waiting, and draw the result.

        A computer player then thinks for a moment, so that nothing ever waits for it.
        """
        for given in self._events.take():
            self._take(given)
        for given in self.app.ctx.device.poll():
            self._take(given)
        phones = self.app.ctx.phones and self.app.ctx.phones.serving
        if phones and phones.handle_requests():
            self._dimmer.wake()
            self.app.refresh()
        try:
            self.draw()
        finally:
            if phones:
                phones.publish()
        if self.app.ctx.table.think():
            wake()

    def draw(self) -> None:
        """Paint whatever has changed since the last frame."""
        if self._dimmer.update() or self.app.rotation != self.viewport.rotation:
            self._reset_painter()
        if self._dimmer.blank and self._drawn:
            return
        scene = self.app.scene
        if scene is not self._drawn:
            self._drawn = scene
            self._stale_at = inf if scene.stale_in is None else self.app.ctx.now() + scene.stale_in
            if changed := self._painter.paint(() if self._dimmer.blank else scene.items):
                self._dimmer.shade(self._painter.surface, changed)
                pygame.display.update(changed)
        else:  # there is nothing to draw, so no player is waiting
            self.app.screen.on_idle()

    def redraw(self) -> None:
        """Paint the whole screen, changed or not."""
        self._reset_painter()
        self.draw()

    def _take(self, given: Input) -> None:
        """Handle one event. A player's input to a blank screen only wakes it."""
        match given:
            case ("reader" | "gpio" as part, state):
                self.app.report(part, state)
            case ("window", "exposed"):
                self._reset_painter()
            case ("window", "closed"):
                self.running = False
            case ("console", number):
                if self._console:
                    self._console.switch_to(int(number))
            case _:
                ctx, rotation = self.app.ctx, self.viewport.rotation
                self._lively_until = ctx.now() + _LIVELY_SECONDS
                self._dimmer.wake()
                if not self._dimmer.blank and ctx.now() >= self._ignore_until:
                    self._give_to_app(given)
                if self._dimmer.blank or self.app.rotation != rotation:
                    self._ignore_until = ctx.now() + _SETTLE_SECONDS

    def _give_to_app(self, given: Input) -> None:
        app = self.app
        match given:
            case ("tap", x, y):
                app.tap(*self.viewport.units(x, y))
            case ("button", control):
                app.press(control)
            case ("text", text):
                app.type(text)
            case ("tag", tag):
                app.scan(tag)

    def _reset_painter(self) -> None:
        surface = pygame.display.get_surface()
        assert surface
        self._painter = Painter(surface, Viewport(surface.get_size(), self.app.rotation))
        self._drawn = None
