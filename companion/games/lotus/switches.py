"""The switches of a Lotus rule set, and how they read to a player."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.engine.game import Switch

FULL_DECK = 31
DeckSize = Annotated[int, Meta(ge=5, le=FULL_DECK)]


class Switches(Struct, frozen=True, forbid_unknown_fields=True):
    pluck: bool
    deck_sizes: tuple[DeckSize, DeckSize, DeckSize]
    wildflowers: Literal["display", "hand"]
    mixed_plays: bool
    petal_points: bool
    reward: Literal["points-and-power", "token-or-power"]
    control_tie: Literal["nobody", "each"]
    ending: Literal["finish-round", "one-more-turn"]
    unfinished_tie: Literal["nobody", "share"]
    win_tie: Literal["shared", "most-cards"]


SWITCHES = (
    Switch("pluck", "The Pluck power", ((True, "In the game"), (False, "Left out"))),
    Switch(
        "deck_sizes",
        "Deck with 2, 3, 4 players",
        (((31, 31, 31), "31, 31, 31 cards"), ((31, 26, 21), "31, 26, 21 cards")),
    ),
    Switch(
        "wildflowers",
        "Wildflowers and the draw",
        (("display", "Played from the display"), ("hand", "Drawn into the hand")),
    ),
    Switch(
        "mixed_plays",
        "Display and hand cards in one play",
        ((True, "May be mixed"), (False, "Never mixed")),
    ),
    Switch(
        "petal_points",
        "Petals of a completed flower",
        ((False, "Leave the game"), (True, "1 each to who finishes it")),
    ),
    Switch(
        "reward",
        "The controller's reward",
        (("points-and-power", "Tokens and a power"), ("token-or-power", "5 points or a power")),
    ),
    Switch(
        "control_tie",
        "A tie for control",
        (("nobody", "Nobody is rewarded"), ("each", "Each is rewarded")),
    ),
    Switch(
        "ending",
        "When a deck runs out",
        (("finish-round", "Finish the round"), ("one-more-turn", "One more turn each")),
    ),
    Switch(
        "unfinished_tie",
        "A tied flower at the end",
        (("nobody", "Nobody scores it"), ("share", "Its petals are shared")),
    ),
    Switch(
        "win_tie",
        "A tie for the win",
        (("shared", "The win is shared"), ("most-cards", "Most cards left wins")),
    ),
)
