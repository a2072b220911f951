"""The set-up checklist of Mandala Stones, worded for the switches in use."""

from companion.engine.setup import Setup
from companion.games.mandala.board.layout import layout_of
from companion.messages import Phrase, msg, msg_n


def checklist(setup: Setup) -> list[Phrase]:
    """Return the steps of setting up the table, in order."""
    layout = layout_of(setup.rules.switches.layout)
    artists = msg("Stand the four artists on their starting spaces, in random order.")
    if not layout.starts:
        artists = msg("Stand the four artists on any four of the spaces between the stacks.")
    return [
        msg_n(
            "Mix the stones and build {n} stack of four on the main board.",
            "Mix the stones and build {n} stacks of four on the main board.",
            len(layout.stacks),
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
