"""Works the real app as a player would: SDL events in, through the real loop and SQLite file."""

import os

from companion.device.jobs import Job
from display import flows
from display.screens.common.slow_work import Watch

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from companion.device.settings import Display, Settings
from companion.games.mandala.entry.spaces import CHECKED
from companion.languages import language
from companion.live.match import keep_habits
from companion.record import Record
from companion.storage import Store
from display.context import Context
from display.scene.geometry import Rect
from display.scene.items import Text
from display.shell import window
from display.shell.app import App
from display.shell.loop import Loop

_NEVER_IDLE = Settings(Display(dim_after=0, blank_after=0))


class _Keys(dict):
    """An option's id is in lower case, but may be written as its label reads: "Tower 2"."""

    def __missing__(self, name):
        if name == name.lower():
            raise KeyError(name)
        return self[name.lower()]

    def __contains__(self, name):
        return super().__contains__(name) or super().__contains__(name.lower())


class Table:
    """Time is simulated: it moves only in `wait`, and by a human pause before each input."""

    def __init__(
        self, folder, size=(800, 480), rotation=0, mouse=False, device=None, settings=None
    ):
        self.folder, self.size, self.rotation, self.mouse = folder, size, rotation, mouse
        self.device, self.settings = device, settings or _NEVER_IDLE
        self.time, self.taps, self.presses = 1000.0, 0, 0
        self._boot()

    def _boot(self):
        self.store = Store(self.folder, patience=0.01)
        self.ctx = Context(
            self.store, self.device, self.settings, lambda: self.time, (self.folder / "rules",)
        )
        self.ctx.rotation = self.rotation
        self.surface = window.open_window(self.size, fullscreen=False)
        pygame.event.clear()
        self.app = App(self.ctx)
        self.loop = Loop(self.app, self.surface)
        self.loop.draw()

    def restart(self):
        """As after a power cut: nothing gets a chance to save."""
        self.store.close()
        self._boot()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    def open(self, timeline):
        """Put a game on the table as if it had been played so far."""
        game_id = self.store.games.add(Record(timeline))
        numbers = timeline.printed_numbers
        self.store.box(timeline.setup.game).put(numbers)
        keep_habits(self.store, timeline.setup.game, CHECKED if numbers else {})
        self.app.act(lambda: flows.resume(self.ctx, game_id))
        self.loop.step()
        return self

    @property
    def match(self):
        return self.ctx.match

    @property
    def timeline(self):
        return self.ctx.match.timeline

    @property
    def moves(self):
        return [line.move.notate() for line in self.timeline.lines]

    @property
    def keys(self):
        return _Keys((str(key.name), key) for key in self.app.scene.keys)

    @property
    def text(self):
        return " | ".join(item.text for item in self.app.scene.items if isinstance(item, Text))

    @property
    def refusal(self):
        notice = self.ctx.notice
        return str(notice.text) if notice and notice.tone == "refusal" else None

    def scene_in(self, other):
        """The screen as it would be in another language, or in the one with this code."""
        spoken = self.ctx.language
        self.ctx.language = language(other) if isinstance(other, str) else other
        self.app.refresh()
        scene = self.app.scene
        self.ctx.language = spoken
        self.app.refresh()
        return scene

    def let_think(self):
        """Wait until a computer player has chosen its moves, and they have been looked at."""
        while self.timeline.computer_to_act and not self.match.plan:
            self.loop.step()
        self.loop.step()
        self.wait(1)
        return self

    def confirm(self):
        """Tap Done for the moves that a computer player chooses."""
        return self.let_think().tap(f"Computer done {len(self.timeline.steps)}")

    def wait(self, seconds):
        self.time += seconds
        self.loop.step()

    def post_tap(self, rect: Rect):
        x, y, w, h = self.loop.viewport.turned(*self.loop.viewport.upright(rect))
        x, y = x + w // 2, y + h // 2
        if self.mouse:
            event = pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1, touch=False)
        else:
            x, y = x / self.size[0], y / self.size[1]
            event = pygame.event.Event(pygame.FINGERDOWN, x=x, y=y, finger_id=0, touch_id=0)
        pygame.event.post(event)

    def tap(self, *names, pause=0.4, refused=False):
        for name in names:
            self.time += pause
            keys = self.keys
            assert name in keys, f"no key {name!r} among {list(keys)}; screen says {self.text}"
            self.post_tap(keys[name].rect)
            self.taps += 1
            self.loop.step()
            assert bool(self.refusal) == refused, f"after {name!r}: {self.refusal}"
        return self

    def press(self, *keys, mod=0):
        """Desktop keys, by pygame's names for them, such as "right" and "return"."""
        for name in keys:
            self.time += 0.4
            code = pygame.key.key_code(name)
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=code, mod=mod, scancode=0))
            self.presses += 1
            self.loop.step()
        return self

    def type(self, text):
        """On a real keyboard."""
        for char in text:
            pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=char))
        self.loop.step()
        return self


def jobs_of(screen):
    held = (value.job if isinstance(value, Watch) else value for value in vars(screen).values())
    return [value for value in held if isinstance(value, Job)]
