"""The switches of a Mandala Stones rule set, and how they read to a player."""

from typing import Literal

from msgspec import Struct

from companion.games.protocol import Switch


class Switches(Struct, frozen=True, forbid_unknown_fields=True):
    layout: Literal["24-stacks", "25-stacks"]
    ending: Literal["finish-round", "at-once"]
    empty_is_a_height: bool


SWITCHES = (
    Switch("layout", "The main board", (("25-stacks", "25 stacks"), ("24-stacks", "24 stacks"))),
    Switch(
        "ending",
        "When the end is triggered",
        (("at-once", "Play stops at once"), ("finish-round", "Finish the round")),
    ),
    Switch(
        "empty_is_a_height",
        "An empty space, for tower 1",
        ((True, "Counts as a height"), (False, "Does not count")),
    ),
)
