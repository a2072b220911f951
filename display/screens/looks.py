"""What each game brings to the screens."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from companion.engine.timeline import Line, Timeline
from companion.live.match import Draft, Match
from display.context import Context
from display.navigation import Screen
from display.screens.common.menu import Entry
from display.screens.play.desk import Desk

if TYPE_CHECKING:
    from display.screens.play.frame import PlayScreen

FOLDERS: dict[str, str] = {}  # games still on the old screens


class Look(Struct, frozen=True):
    play: "Callable[[Context, Desk], PlayScreen[Any]]"
    corrections: Callable[[Context], Screen]
    draft_fits: Callable[[Any, Draft], bool]  # whether it can be finished on this table
    open_move: Callable[[Any, Draft], Line | None] | None = None  # a draft that only lacks Done
    menu: Callable[[Context, Match], list[Entry]] | None = None  # added to the game's menu
    my_box: Callable[..., Screen] | None = None  # given a match and a fact, for that game alone


def look(game: str) -> Look:
    """Imported on demand, so a resumed game loads only its own screens."""
    found: Look = import_module(f"display.games.{FOLDERS[game]}.look").LOOK
    return found


def on_demand(module: str, name: str) -> Callable[..., Screen]:
    """A screen whose code start-up need not wait for."""
    return lambda *args, **options: getattr(import_module(f"display.games.{module}"), name)(
        *args, **options
    )


def open_move(match: Match) -> list[Line]:
    """Cards that were tapped in are on the table, even if nobody has tapped Done."""
    read = look(match.timeline.setup.game).open_move
    line = read and read(match.timeline.state, match.draft)
    return [line] if line else []


def surviving_draft(match: Match, after: Timeline) -> Draft:
    """The half-entered move, if it can still be finished once the game has been put right."""
    same_turn = after.standing.turns.seat == match.timeline.standing.turns.seat
    fits = same_turn and look(after.setup.game).draft_fits(after.state, match.draft)
    return match.draft if fits else ()
