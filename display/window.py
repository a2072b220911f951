"""The SDL window: opening it where it can be seen, and reading fingers, mouse and keys."""

import os
from collections.abc import Iterator

import pygame

from companion.errors import CompanionError
from display.navigation import Screen

Input = tuple[str, str] | tuple[str, float, float]

_CONTROLS = {
    pygame.K_LEFT: "previous",
    pygame.K_UP: "previous",
    pygame.K_RIGHT: "next",
    pygame.K_DOWN: "next",
    pygame.K_TAB: "next",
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
_SHIFTED = {"undo": "redo", "next": "previous"}
_EDITING = {pygame.K_BACKSPACE: "\b", pygame.K_RETURN: "\n", pygame.K_KP_ENTER: "\n"}
# By position, since a reader types as a US keyboard whatever layout is set.
_READER_KEYS = {
    **{getattr(pygame, f"KSCAN_{char}"): char for char in "0123456789ABCDEF"},
    **{getattr(pygame, f"KSCAN_KP_{char}"): char for char in "0123456789"},
    pygame.KSCAN_RETURN: "\n",
    pygame.KSCAN_KP_ENTER: "\n",
}


class NoDisplay(CompanionError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"There is no display to draw on ({cause}). 'make demo', 'companion replay' and "
            "'companion screenshot' need none; on a Pi, try 'companion doctor'"
        )


def open_window(size: tuple[int, int], fullscreen: bool) -> pygame.Surface:
    asked = os.environ.get("SDL_VIDEODRIVER", "").lower()
    os.environ.setdefault("SDL_TOUCH_MOUSE_EVENTS", "0")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver().lower()
        if driver == "offscreen" or (driver == "dummy" and asked != "dummy"):
            raise NoDisplay("SDL found only its invisible driver")
        pygame.display.set_caption("Tabletop Companion")
        if fullscreen or driver == "kmsdrm":
            surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            pygame.mouse.set_visible(driver != "kmsdrm")
        else:
            surface = pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise NoDisplay(error) from None
    pygame.event.set_blocked([pygame.MOUSEMOTION, pygame.FINGERMOTION])
    return surface


def rotation_for(panel: tuple[int, int], *wishes: int | str | None) -> int:
    """The first wish that is an angle; with none, whatever makes the panel a landscape."""
    angles = (int(wish) for wish in map(str, wishes) if wish in ("0", "90", "180", "270"))
    return next(angles, 90 if panel[1] > panel[0] else 0)


def inputs(event: pygame.event.Event, screen: Screen, keyboard_reader: bool) -> Iterator[Input]:
    """What an event means: ("tap", x, y) in fractions of the panel, or a kind and a word."""
    if event.type == pygame.FINGERDOWN:
        yield "tap", event.x, event.y
    elif event.type == pygame.MOUSEBUTTONDOWN:
        # A desktop may send a touch again as a click.
        if event.button == pygame.BUTTON_LEFT and not getattr(event, "touch", False):
            width, height = pygame.display.get_window_size()
            yield "tap", event.pos[0] / width, event.pos[1] / height
    elif event.type == pygame.TEXTINPUT and screen.takes_text:
        yield "text", event.text
    elif event.type == pygame.KEYDOWN:
        yield from _key_inputs(event, screen.takes_text, keyboard_reader)
    elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
        yield "window", "exposed"
    elif event.type == pygame.QUIT:
        yield "window", "closed"


def _key_inputs(event: pygame.event.Event, typing: bool, keyboard_reader: bool) -> Iterator[Input]:
    scancode = getattr(event, "scancode", 0)
    if typing and event.key in _EDITING:
        yield "text", _EDITING[event.key]
    elif keyboard_reader and not typing and scancode in _READER_KEYS:
        yield "reader key", _READER_KEYS[scancode]
    elif control := _CONTROLS.get(event.key) or (not typing and _LETTER_CONTROLS.get(event.key)):
        shifted = getattr(event, "mod", 0) & pygame.KMOD_SHIFT
        yield "button", _SHIFTED.get(control, control) if shifted else control
