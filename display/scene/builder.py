"""One frame as plain data. The same scene serves drawing, hit testing and button focus."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Concatenate, Literal, ParamSpec

from msgspec import Struct

from companion.messages import ENGLISH, Language, Phrase, msg
from display.navigation import Action, Back
from display.scene import theme
from display.scene.geometry import BAR, TITLE, Rect
from display.scene.items import Align, Art, Box, Ground, Item, Text
from display.scene.theme import Colour, Palette

P = ParamSpec("P")
Style = Literal["plain", "primary", "chosen", "danger", "quiet"]
_STYLES: dict[Style, tuple[Colour, Colour, Colour]] = {  # ground, label, note
    "plain": (theme.KEY, theme.TEXT, theme.MUTED),
    "primary": (theme.TEXT, theme.INK, (58, 64, 76)),
    "chosen": (theme.GOLD, theme.INK, theme.INK),
    "danger": (theme.KEY, theme.ALERT, theme.MUTED),
    "quiet": (theme.PANEL, theme.TEXT, theme.MUTED),
}
_BACK = msg("Back")
_NOTE_LETTER = 7.4  # a generous average width
_NOWHERE = Rect(0, 0, 0, 0)
_DISABLED = (theme.IDLE_KEY, theme.FAINT, theme.FAINT)


def chosen_if(chosen: object) -> Style:
    return "chosen" if chosen else "plain"


class Key(Struct, frozen=True):
    """Something to tap. `name`, an id or a message, is unique in its scene and keeps its meaning.

    Buttons skip a key that is not `enabled`, but a tap still runs its action, which may explain.
    Keys of one `group` are one stop for the buttons; `control` names a button that presses it.
    """

    name: Phrase
    rect: Rect
    action: Action | None
    enabled: bool = True
    group: str = ""
    likely: bool = False
    control: str = ""


@lru_cache(maxsize=128)
def _face(
    rect: Rect,
    label: str,
    note: str,
    picture: str,
    tint: Colour | None,
    size: float,
    colours: tuple[Colour, ...],
) -> list[Item]:
    ground, ink, note_ink = colours
    items: list[Item] = [Box(rect, ground)]
    words = rect.inset(6, 2)
    align: Align = "centre"
    if picture:
        side = 28 if picture.startswith("icons/") else min(rect.h - 14, 64)
        if not label:
            place = rect.trim(top=4, bottom=22) if note else rect
            place = place.middle(side, side) if side == 28 else place.inset(7)
            words = Rect(words.x, rect.bottom_edge - 52, words.w, 48)
        elif rect.w < 1.6 * rect.h:  # too narrow to have them side by side
            words = words.bottom(44 if note else 28 if rect.h < 96 else 40)
            place = Rect(rect.x, rect.y + 7, rect.w, words.y - rect.y - 7)
            if side > 28:  # a picture grows with a large key
                side = max(side, min(place.w, place.h) - 24)
            place = place.middle(side, min(side, place.h))
        else:
            place = rect.trim(left=12).left(side).middle(side, side)
            words, align = words.trim(left=side + 15), "left"
        items.append(Art(place, picture, tint or ink))
    if note:
        lines = 2 if words.h >= 66 and len(note) * _NOTE_LETTER > words.w else 1
        above = 48 if len(label) * size * 0.55 > words.w else 28
        block = words.middle(words.w, min(words.h, above + 20 * lines))
        words, below = block.trim(bottom=20 * lines), block.bottom(20 * lines)
        items.append(Text(below, note, 15, note_ink, False, align, lines > 1, True, lines > 1))
    if label:
        items.append(Text(words, label, size, ink, True, align, wrap=True))
    return items


class Scene:
    def __init__(self, language: Language = ENGLISH) -> None:
        self.language, self.say = language, language.say
        self.items: list[Item] = [Ground(_NOWHERE, theme.NEUTRAL)]
        self.keys: list[Key] = []
        self.focus_id = ""  # when it changes, focus returns to the likeliest key
        self.open_group = ""  # and starts inside this group, if the likeliest key is in it
        self.banner = TITLE  # what a message may cover
        self.facing = 0  # degrees that it is turned clockwise, to the player's side
        self.stale_in: float | None = None  # seconds until time alone changes the picture

    def add(self, item: Item) -> None:
        self.items.append(item)

    def ground(self, palette: Palette) -> None:
        self.items[0] = Ground(_NOWHERE, palette)

    def box(
        self,
        rect: Rect,
        fill: Colour | None = theme.PANEL,
        outline: Colour | None = None,
        radius: float = 10,
    ) -> None:
        if fill:
            self.items.append(Box(rect, fill, None, radius))
        if outline:  # apart, so that only it is drawn again when it comes and goes
            self.items.append(Box(rect, None, outline, radius))

    def text(
        self,
        rect: Rect,
        text: Phrase,
        size: float = 18,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
        wrap: bool = False,
        elastic: bool = False,
        top: bool = False,
    ) -> None:
        if text:
            self.items.append(
                Text(rect, self.say(text), size, colour, bold, align, wrap, elastic, top)
            )

    def icon(self, rect: Rect, name: str, colour: Colour = theme.TEXT) -> None:
        self.items.append(Art(rect, f"icons/{name}", colour))

    def art(
        self,
        rect: Rect,
        name: str,
        *,
        tint: Colour = theme.TEXT,
        turn: float = 0,
        opacity: float = 1,
        size: float = 1,
        shift: tuple[float, float] = (0, 0),
    ) -> None:
        self.items.append(Art(rect, name, tint, turn, opacity, size, shift))

    def zone(
        self,
        name: Phrase,
        rect: Rect,
        action: Action | None,
        *,
        enabled: bool = True,
        group: str = "",
        likely: bool = False,
        control: str = "",
    ) -> None:
        """A key that the screen draws itself."""
        self.keys.append(Key(name, rect, action, enabled and bool(action), group, likely, control))

    def key(
        self,
        label: Phrase,
        rect: Rect,
        action: Action | None,
        *,
        note: Phrase = "",
        icon: str = "",
        picture: str = "",
        tint: Colour | None = None,
        fill: Colour | None = None,
        name: str = "",
        style: Style = "plain",
        size: float = 20,
        enabled: bool = True,
        group: str = "",
        likely: bool = False,
        control: str = "",
    ) -> None:
        """A key with a label and a smaller note.

        A `picture` (any art) goes beside the label, or fills a key that has none. An `icon` takes
        the label's place. `fill` is a bright colour for the whole key.
        """
        enabled = enabled and action is not None
        self.keys.append(Key(name or label, rect, action, enabled, group, likely, control))
        colours = (fill, theme.INK, theme.INK) if fill else _STYLES[style]
        if not enabled:
            colours, tint = _DISABLED, None
        words, picture = ("", f"icons/{icon}") if icon else (self.say(label), picture)
        self.items += _face(rect, words, self.say(note), picture, tint, size, colours)

    def title(self, text: Phrase, aside: Phrase = "") -> None:
        left, right = TITLE.inset(6, 8).split(0, 330 if aside else 1)
        self.text(left, text, 28, bold=True)
        self.text(right, aside, 17, theme.MUTED, align="right", elastic=True)

    def back(self, action: Action = Back, label: Phrase = _BACK, likely: bool = False) -> None:
        self.key(label, BAR.left(150), action, control="undo", likely=likely)

    def confirm(
        self, label: Phrase, action: Action | None, note: Phrase = "", likely: bool = True
    ) -> None:
        rect = BAR.right(220)
        self.key(label, rect, action, note=note, style="primary", control="done", likely=likely)

    def changes_in(self, seconds: float) -> None:
        self.stale_in = seconds if self.stale_in is None else min(self.stale_in, seconds)

    def clear(self, rect: Rect) -> None:
        """Take away whatever is under a rectangle, to put something else there."""
        self.items = [item for item in self.items if not item.rect.meets(rect)]
        self.keys = [key for key in self.keys if not key.rect.meets(rect)]

    def action_of(self, control: str) -> Action | None:
        return next((key.action for key in self.keys if key.control == control), None)

    def key_at(self, x: float, y: float) -> Key | None:
        """The key there; in the gap between keys, one that is within half a gap."""
        exact = next((key for key in self.keys if key.rect.holds(x, y)), None)
        return exact or next((key for key in self.keys if key.rect.inset(-4).holds(x, y)), None)


def remembered(
    draw: Callable[Concatenate[Scene, P], None],
) -> Callable[Concatenate[Scene, P], None]:
    """For a drawing with no keys that depends on its arguments alone, and seldom changes."""

    @lru_cache(maxsize=64)
    def items(language: Language, *args: Any, **options: Any) -> list[Item]:
        draw(sketch := Scene(language), *args, **options)
        return sketch.items[1:]

    return lambda scene, /, *args, **options: scene.items.extend(
        items(scene.language, *args, **options)
    )
