"""What SDL's events mean: fingers, the mouse, keys, and a card reader that types."""

from collections.abc import Iterator
from math import dist

import pygame

from display.shell.app import App

Input = tuple[str, str] | tuple[str, float, float]

_CONTROLS = {
    pygame.K_LEFT: "previous",
    pygame.K_UP: "previous",
    pygame.K_RIGHT: "next",
    pygame.K_DOWN: "next",
    pygame.K_TAB: "next",
    pygame.K_END: "done",
    pygame.K_ESCAPE: "undo",
}
# These type instead wherever there is text to enter.
_LETTER_CONTROLS = {
    pygame.K_RETURN: "select",
    pygame.K_KP_ENTER: "select",
    pygame.K_SPACE: "select",
    pygame.K_BACKSPACE: "undo",
    pygame.K_u: "undo",
    pygame.K_z: "undo",
    pygame.K_d: "done",
    pygame.K_y: "yellow",
    pygame.K_r: "red",
    pygame.K_p: "purple",
    pygame.K_b: "blue",
    **{pygame.K_1 + slot: f"slot{slot + 1}" for slot in range(5)},
}
_CONSOLE_KEYS = {getattr(pygame, f"K_F{number}"): number for number in "123456"}
_SHIFTED = {"undo": "redo", "next": "previous"}
_EDITING = {pygame.K_BACKSPACE: "\b", pygame.K_RETURN: "\n", pygame.K_KP_ENTER: "\n"}
# By position, since a reader types as a US keyboard whatever layout is set.
_READER_KEYS = {
    **{getattr(pygame, f"KSCAN_{char}"): char for char in "0123456789ABCDEF"},
    **{getattr(pygame, f"KSCAN_KP_{char}"): char for char in "0123456789"},
    pygame.KSCAN_RETURN: "\n",
    pygame.KSCAN_KP_ENTER: "\n",
}
_SHIFT_KEYS = (pygame.K_LSHIFT, pygame.K_RSHIFT)

_SHORTEST_ID = 8
_BURST_GAP_SECONDS = 0.15
_USUAL_STEP_SECONDS = 0.05
_ECHO_SECONDS = 0.6  # a desktop may send its click as late as the finger lifts
_ECHO_REACH = 0.03
# A resistive panel reports one drag as many touches, closer together than anyone can tap.
_STROKE_GAP_SECONDS = 0.065
_STROKE_REACH = 0.2
_DOWN = (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN)
_CONTACT = (*_DOWN, pygame.FINGERUP, pygame.MOUSEBUTTONUP)


class Events:
    """The translator of SDL's events into inputs.

    An input is ("tap", x, y), in fractions of the panel, or a pair such as ("button", "undo").
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._finger = self._contact = (float("-inf"), 0.0, 0.0)
        self._burst = 0  # how many keys in a row may be a reader's
        self._held: list[Input] = []  # what they typed, in case they are a person's
        self._last_key = self._last_step = self._stalled = 0.0

    def take(self) -> Iterator[Input]:
        """Yield the inputs that have come since the last call."""
        now = self._app.ctx.now()
        if self._burst:
            # Keys that waited in the queue during a slow frame were not typed slowly.
            self._stalled += max(0, now - self._last_step - _USUAL_STEP_SECONDS)
        since, self._last_step = self._last_step, now
        if now - self._stalled - self._last_key > _BURST_GAP_SECONDS:
            yield from self._end_burst()
        events = [(event, self._spot(event, now)) for event in pygame.event.get()]
        # Events carry no time, so those that waited through a slow frame are spread over it.
        gap = (now - since) / max(1, sum(spot is not None for _, spot in events))
        for event, spot in events:
            if spot is None:
                yield from self._meaning(event, now)
                continue
            at, since = since + gap / 2, since + gap
            then, *last = self._contact
            down = event.type in _DOWN
            self._contact = since if down else at, *spot
            if down and (at - then > _STROKE_GAP_SECONDS or dist(last, spot) > _STROKE_REACH):
                yield from self._end_burst()
                yield "tap", *spot

    def _meaning(self, event: pygame.event.Event, now: float) -> Iterator[Input]:
        """Yield the inputs for an event that is neither a touch nor a click."""
        if event.type == pygame.KEYDOWN:
            yield from self._key(event, now)
        elif event.type == pygame.TEXTINPUT and self._app.screen.takes_text:
            if self._burst:
                self._held.append(("text", event.text))
            else:
                yield "text", event.text
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            yield "window", "exposed"
        elif event.type == pygame.QUIT:
            yield "window", "closed"

    def _spot(self, event: pygame.event.Event, now: float) -> tuple[float, float] | None:
        """Return where a finger or the mouse's left button went down or up, if one did."""
        if event.type in (pygame.FINGERDOWN, pygame.FINGERUP):
            self._finger = now, event.x, event.y
            return event.x, event.y
        if event.type not in _CONTACT or event.button != pygame.BUTTON_LEFT:
            return None
        # A desktop may send a touch again as a click, and need not mark it as one.
        then, *finger = self._finger
        width, height = pygame.display.get_window_size()
        spot = event.pos[0] / width, event.pos[1] / height
        echo = now - then < _ECHO_SECONDS and dist(finger, spot) < _ECHO_REACH
        return None if echo or getattr(event, "touch", False) else spot

    def _key(self, event: pygame.event.Event, now: float) -> Iterator[Input]:
        """Yield the inputs for a key press, unless it is part of an ID that a reader is typing."""
        device = self._app.ctx.device
        if event.key in _CONSOLE_KEYS and event.mod & pygame.KMOD_ALT:
            yield "console", _CONSOLE_KEYS[event.key]
        char = _READER_KEYS.get(getattr(event, "scancode", 0))
        if event.key in _SHIFT_KEYS:
            return
        if char and device.reader_kind == "keyboard":
            self._last_key = now - self._stalled
            if char != "\n":
                device.type_key(char, self._last_key)
                self._burst += 1
                return
            if not self._app.screen.takes_text:
                self._end_burst()
                return
        ends_an_id = self._burst >= _SHORTEST_ID
        yield from self._end_burst()
        if ends_an_id:
            return
        typing = self._app.screen.takes_text
        control = _CONTROLS.get(event.key) or (None if typing else _LETTER_CONTROLS.get(event.key))
        if typing and event.key in _EDITING:
            yield "text", _EDITING[event.key]
        elif control:
            shifted = getattr(event, "mod", 0) & pygame.KMOD_SHIFT
            yield "button", _SHIFTED.get(control, control) if shifted else control

    def _end_burst(self) -> list[Input]:
        """End a run of keys, by Enter, Tab or silence. Return its text if too short for an ID."""
        burst, held = self._burst, self._held
        self._burst, self._held = 0, []
        if burst:
            self._app.ctx.device.type_key("\n", self._last_key)
        return held if burst < _SHORTEST_ID else []
