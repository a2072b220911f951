"""The boxes of Mandala Stones, and its set-up checklist for the switches in use."""

from companion.engine.game import Setup
from companion.engine.playable import Guide
from companion.games.mandala.board.layout import layout_of
from companion.games.mandala.board.state import TRACKING
from companion.messages import Phrase, msg, msg_n


def checklist(setup: Setup) -> list[Phrase]:
    layout = layout_of(setup.rules.switches.layout)
    artists = msg("Stand the four artists on their starting spaces, in random order.")
    if not layout.starts:
        artists = msg("Stand the four artists on any four of the spaces between the stacks.")
    stacks = len(layout.stacks)
    return [
        msg_n(
            "Mix the stones and build {n} stack of four on the main board.",
            "Mix the stones and build {n} stacks of four on the main board.",
            stacks,
        ),
        artists,
        msg(
            "Give each player a board with five empty tower spaces, and two secret objective cards."
        ),
        msg(
            "Lay out the empty mandala. Covering the space with {players} hands triggers the end.",
            players=len(setup.players),
        ),
        msg("{name} starts, and play follows the seats.", name=setup.players[0]),
    ]


GUIDE = Guide(
    box_question=msg(
        "Editions of Mandala Stones differ. Count the stacks of stones on your main board."
    ),
    boxes={
        "25-stacks": (msg("25 stacks"), msg("Five rows of five")),
        "24-stacks": (msg("24 stacks"), msg("The retail box, with nine artist spaces")),
    },
    modes={
        "": (msg("No board tracking"), msg("Follows the towers and the mandala")),
        TRACKING: (msg("Board tracking"), msg("Also follows the artists, and checks each take")),
    },
    checklist=checklist,
)
