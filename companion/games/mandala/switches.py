"""The switches of a Mandala Stones rule set, and how they read to a player."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from companion.engine.setup import Switch
from companion.games.mandala.board.layout import layout_of, one_line
from companion.messages import msg


class Switches(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules on which editions, or readings of the rulebook, differ."""

    layout: str  # a shipped layout's name, or a drawing
    ending: Literal["finish-round", "at-once"]
    empty_is_a_height: bool

    def __post_init__(self) -> None:
        force_setattr(self, "layout", one_line(self.layout))
        layout_of(self.layout)  # raises ValueError for a faulty drawing


SWITCHES = (
    Switch(
        "layout",
        msg("The main board"),
        (("25-stacks", msg("25 stacks")), ("24-stacks", msg("24 stacks"))),
    ),
    Switch(
        "ending",
        msg("When the end is triggered"),
        (("at-once", msg("Play stops at once")), ("finish-round", msg("Finish the round"))),
    ),
    Switch(
        "empty_is_a_height",
        msg("An empty space, for tower 1"),
        ((True, msg("Counts as a height")), (False, msg("Does not count"))),
    ),
)
