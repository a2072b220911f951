"""What a view is given on a phone: a prompt to lay out, and a stage for its keys and pictures.

A unit is a pixel of the smallest phone. A larger one stretches the stage each way by itself, so
keys fill their places while pictures keep their shapes. The stage stands on the page's footer,
where a longer question cannot move it.
"""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from companion.engine.prompts import Option, Prompt
from companion.engine.timeline import Timeline
from companion.messages import Language, Phrase
from display.navigation import Back
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Item
from display.views.canvas import Canvas

FACE = Rect(0, 0, 48, 48)  # what a key's picture is drawn in
_ICON = 0.75  # how much of that an icon fills
Draw = Callable[[Scene, Rect], object]
Ground = Literal["", "panel", "lit", "idle", "heading", "words", "note"]


class StageKey(Struct, frozen=True):
    """An option as a key. The browser lays out its words."""

    option: Option
    rect: Rect
    label: Phrase
    note: Phrase
    face: list[Item]
    tone: str
    fill: theme.Colour | None
    elastic: bool


class StagePicture(Struct, frozen=True):
    """A drawing of `scene` within `frame`, shown in `rect`. Any keys of the scene lie on it."""

    scene: Scene
    frame: Rect
    rect: Rect


class Plate(Struct, frozen=True):
    """A ground for other things, some words, or both."""

    rect: Rect
    ground: Ground
    words: Phrase


class Stage:
    """A prompt, and what a view has put out for it. Places touch: the page leaves the gaps.

    An option that is not placed becomes a plain key above the stage or, if refused, is not shown.
    """

    KEY = 44  # the least size of a key, each way
    WIDTH = 7 * KEY
    HEIGHT = 344  # what fits under the tiles and a long question

    def __init__(self, prompt: Prompt, timeline: Timeline, language: Language) -> None:
        self.prompt, self.timeline, self._language = prompt, timeline, language
        self.hint, self.help = prompt.hint, prompt.help  # a view may reword these for a phone
        self.options = {option.id: option for option in prompt.options}
        self.keys: list[StageKey] = []
        self.pictures: list[StagePicture] = []
        self.plates: list[Plate] = []
        self.height = 0.0

    def row(self, height: float) -> Rect:
        """Add a row below those so far, and return its place."""
        self.height += height
        return Rect(0, self.height - height, self.WIDTH, height)

    def key(
        self,
        option_id: str,
        rect: Rect,
        *,
        label: Phrase | None = None,
        note: Phrase | None = None,
        face: str | Draw = "",
        tone: str = "",
        fill: theme.Colour | None = None,
        elastic: bool = False,
    ) -> Option | None:
        """Show an option as a key, if the prompt has it, with its own words unless given others.

        `face` names a piece of art, or draws one. `fill` is a bright colour for the whole key.
        Only an `elastic` label, such as a name, may be cut short.
        """
        if not (option := self.options.get(option_id)):
            return None
        scene, tone = Scene(self._language), tone or option.tone
        if callable(face):
            face(scene, FACE)
        elif face:
            bright = option.enabled and (fill or tone in ("primary", "chosen"))
            size = _ICON if face.startswith("icons/") else 1
            scene.art(FACE, face, tint=theme.INK if bright else theme.TEXT, size=size)
        label = option.label if label is None else label
        note = option.note if note is None else note
        self.keys.append(StageKey(option, rect, label, note, scene.items[1:], tone, fill, elastic))
        return option

    def picture(self, rect: Rect, zoom: float = 1) -> Canvas:
        """Return a canvas whose area is shown in `rect`, at `zoom` times its size."""
        scene, frame = Scene(self._language), Rect(0, 0, rect.w / zoom, rect.h / zoom)
        self.pictures.append(StagePicture(scene, frame, rect))
        return Canvas(scene, self.prompt, self.timeline, lambda _: Back, None, frame)

    def draw(self, rect: Rect, draw: Callable[..., object], *args: object, zoom: float = 1) -> None:
        """Show a picture without keys, which `draw(scene, rect, *args)` draws."""
        scene, frame = Scene(self._language), Rect(0, 0, rect.w / zoom, rect.h / zoom)
        draw(scene, frame, *args)
        self.pictures.append(StagePicture(scene, frame, rect))

    def plate(self, rect: Rect, ground: Ground = "", words: Phrase = "") -> None:
        """Put a ground or some words behind the pictures and keys."""
        self.plates.append(Plate(rect, ground, words))
