"""How the panel moves from screen to screen.

The panel shows the top of a stack of screens. Each key on a screen has an `Action`: a function
that does its work and returns a `Destination`, which the shell then follows.

    return None                       # stay here
    return places.Log(match.id)       # open the log on top of this screen
    return Back()                     # close this screen
    return Instead(places.Shelf())    # close it, and open another
    return BackTo(places.NewGame)     # close screens until New game is on top
    return Goto(places.Home())        # close them all, and open Home

No screen imports another. It names a `Place` or a `Dialog`, and the table in `display.routes` says
which screen shows that. To add a screen, declare its place in `display.places`, subclass
`Screen[places.ItsPlace]` under `display.screens`, and add one line to the table.
"""

from collections.abc import Callable
from typing import Self, TypeAlias

from msgspec import Struct


class Place(Struct, frozen=True):
    """The address of a screen. It holds only plain values, such as a game's number.

    Calling a place returns it, so it also serves as the action of a key that opens it.
    """

    def __call__(self) -> Self:
        return self


class Dialog(Struct, frozen=True):
    """A question, which holds the function that takes its answer. It is opened like a place."""

    def __call__(self) -> Self:
        return self


class Back(Struct, frozen=True):
    """Close the screen."""


class Instead(Struct, frozen=True):
    """Close the screen and open another."""

    place: Place | Dialog


class BackTo(Struct, frozen=True):
    """Close every screen above the nearest of this kind, and then perhaps open another."""

    kind: type[Place]
    then: Place | Dialog | None = None


class Goto(Struct, frozen=True):
    """Close every screen and open this one."""

    place: Place | Dialog


Destination: TypeAlias = Place | Dialog | Back | Instead | BackTo | Goto | None
Action: TypeAlias = Callable[[], Destination]
