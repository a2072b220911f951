"""Screens, and where an action can lead. An action returns its destination; None stays put."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from display.context import Context
    from display.scene import Scene
    from display.tags import Scan


class Screen:
    """Returned from an action, a screen opens on top of the present one."""

    takes_text = False  # a real keyboard types here instead of working the buttons
    stops_clock = False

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

    def remedy(self, error: Exception, refused: "Action") -> "tuple[str, Action] | None":
        """A key to offer beside a refusal."""
        return None


class Back:
    """Closes `count` screens, then opens those given."""

    def __init__(self, count: int = 1, *then: Screen) -> None:
        self.count, self.then = count, then


class Goto:
    """Closes every screen and opens these, the last on top."""

    def __init__(self, *screens: Screen) -> None:
        self.screens = screens


Destination: TypeAlias = Screen | Back | Goto | None
Action: TypeAlias = Callable[[], Destination]
