"""Screens, and where an action can lead. An action returns its destination; None stays put."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from companion.messages import Phrase

if TYPE_CHECKING:
    from companion.tags import Scan
    from display.context import Context
    from display.scene import Scene


class Place(Struct, frozen=True):
    """Returned from an action, its screen opens on top. It is also the action that opens it."""

    def __call__(self) -> "Place":
        return self


class Screen:
    """Returned from an action, a screen opens on top of the present one."""

    takes_text = False  # a real keyboard types here instead of working the buttons
    enter_selects = False  # even so, Enter is Select after an arrow key
    place: Place | None = None  # set when it is opened

    def __init__(self, ctx: "Context") -> None:
        self.ctx = ctx

    def perform(self, action: "Action") -> "Destination":
        """Every action that an input asks of this screen is run through here."""
        return action()

    def build(self, scene: "Scene") -> None:
        raise NotImplementedError

    def typed(self, text: str) -> "Destination":
        """Text from a real keyboard; "\\b" is Backspace and "\\n" is Enter."""
        return None

    def scanned(self, scan: "Scan") -> "Action | None":
        """What a tag does here, if anything."""
        return None

    def touched(self, x: float, y: float) -> None:
        """Hears of every tap, before the key under it acts."""

    def pressed(self, control: str) -> bool:
        """Hears of every button press; True keeps it from doing anything else."""
        return False

    def remedy(self, error: Exception, refused: "Action") -> "tuple[Phrase, Action] | None":
        """A key to offer beside a refusal."""
        return None


class Back:
    """Closes the screen."""

    def __init__(self, count: int = 1, *then: Screen) -> None:
        self.count, self.then = count, then


class Instead(Struct, frozen=True):
    """Closes the screen and opens another."""

    place: Place


class BackTo(Struct, frozen=True):
    """Closes every screen above the nearest of this kind, and then perhaps opens another."""

    kind: type[Place]
    then: Place | None = None


class Goto:
    """Closes every screen and opens these, the last on top."""

    def __init__(self, *places: Place | Screen) -> None:
        self.places = places


Destination: TypeAlias = Place | Screen | Back | Instead | BackTo | Goto | None
Action: TypeAlias = Callable[[], Destination]
