"""The switches of a Lotus rule set, and how they read to a player."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.engine.setup import Switch
from companion.messages import msg, msg_in

FLOWER_NAMES = msg("Iris"), msg("Primrose"), msg("Cherry"), msg("Lily"), msg_in("flower", "Lotus")
FULL_DECK = 31
DeckSize = Annotated[int, Meta(ge=5, le=FULL_DECK)]
Singles = Annotated[int, Meta(ge=1, le=12)]
Doubles = Annotated[int, Meta(ge=0, le=5)]
# A record may leave these out, and the device's hand follows from them, so they never change.
SINGLES, DOUBLES = (4, 5, 6, 6, 5), (1, 1, 1, 1, 1)


class Switches(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules on which editions of Lotus differ. `SWITCHES` says what each value means."""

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
    # The cards of each flower in a full deck, from Iris to Lotus.
    singles: tuple[Singles, Singles, Singles, Singles, Singles] = SINGLES
    doubles: tuple[Doubles, Doubles, Doubles, Doubles, Doubles] = DOUBLES

    def deck_size(self, players: int) -> int:
        """Return the size of each deck before the deal. A solo game uses the size for two."""
        return self.deck_sizes[max(players, 2) - 2]


SWITCHES = (
    Switch("pluck", msg("The Pluck power"), ((True, msg("In the game")), (False, msg("Left out")))),
    Switch(
        "deck_sizes",
        msg("Deck with 2, 3, 4 players"),
        (((31, 31, 31), msg("31, 31, 31 cards")), ((31, 26, 21), msg("31, 26, 21 cards"))),
    ),
    Switch(
        "wildflowers",
        msg("Wildflowers and the draw"),
        (("display", msg("Played from the display")), ("hand", msg("Drawn into the hand"))),
    ),
    Switch(
        "mixed_plays",
        msg("Display and hand cards in one play"),
        ((True, msg("May be mixed")), (False, msg("Never mixed"))),
    ),
    Switch(
        "petal_points",
        msg("Petals of a completed flower"),
        ((False, msg("Leave the game")), (True, msg("1 each to who finishes it"))),
    ),
    Switch(
        "reward",
        msg("The controller's reward"),
        (
            ("points-and-power", msg("Tokens and a power")),
            ("token-or-power", msg("5 points or a power")),
        ),
    ),
    Switch(
        "control_tie",
        msg("A tie for control"),
        (("nobody", msg("Nobody is rewarded")), ("each", msg("Each is rewarded"))),
    ),
    Switch(
        "ending",
        msg("When a deck runs out"),
        (("finish-round", msg("Finish the round")), ("one-more-turn", msg("One more turn each"))),
    ),
    Switch(
        "unfinished_tie",
        msg("A tied flower at the end"),
        (("nobody", msg("Nobody scores it")), ("share", msg("Its petals are shared"))),
    ),
    Switch(
        "win_tie",
        msg("A tie for the win"),
        (("shared", msg("The win is shared")), ("most-cards", msg("Most cards left wins"))),
    ),
    Switch("singles", msg("Singles"), ((SINGLES, ""),), True, FLOWER_NAMES, range(1, 13)),
    Switch("doubles", msg("Doubles"), ((DOUBLES, ""),), True, FLOWER_NAMES, range(6)),
)
