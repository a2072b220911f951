"""Where an action can lead, as data. An action returns its destination; None stays put."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct


class Place(Struct, frozen=True):
    """Returned from an action, its screen opens on top. It is also the action that opens it."""

    def __call__(self) -> "Place":
        return self


class Back(Struct, frozen=True):
    """Closes the screen."""


class Instead(Struct, frozen=True):
    """Closes the screen and opens another."""

    place: Place


class BackTo(Struct, frozen=True):
    """Closes every screen above the nearest of this kind, and then perhaps opens another."""

    kind: type[Place]
    then: Place | None = None


class Goto(Struct, frozen=True):
    """Closes every screen and opens this."""

    place: Place


Destination: TypeAlias = Place | Back | Instead | BackTo | Goto | None
Action: TypeAlias = Callable[[], Destination]
