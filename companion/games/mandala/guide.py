"""The set-up checklist and rules reference of Mandala Stones, worded for the switches in use."""

from companion.engine.game import Setup
from companion.engine.playable import Guide, Topic
from companion.games.mandala.board.layout import layout_of
from companion.games.mandala.board.state import TRACKING
from companion.games.mandala.switches import Switches
from companion.messages import Phrase, joined, msg, msg_n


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


def reference(setup: Setup) -> list[Topic]:
    rules: Switches = setup.rules.switches
    first = msg(
        "Tower 1: a point for each different height on your board, not counting empty spaces."
    )
    if rules.empty_is_a_height:
        first = msg(
            "Tower 1: a point for each different height on your board; "
            "an empty space is a height too."
        )
    others = msg(
        "Towers 2 to 4: the number printed for their height. "
        "Tower 5: its number of colours, plus 1."
    )
    trigger = msg(
        "It comes when a stone covers the {players} hands, or a player can neither take nor score.",
        players=len(setup.players),
    )
    ending = msg("Play stops at once.")
    if rules.ending != "at-once":
        ending = msg("The round is then finished.")
    last = msg("Each player scores one objective. A tie goes to the earlier seat.")
    return [
        (
            msg("Take stones"),
            msg(
                "Move an artist to an empty space. From each stack beside it, take the top stone "
                "if it bears the artist's pattern and the stack touches no other artist. "
                "You must get at least one."
            ),
        ),
        (
            msg("Build the tower"),
            msg(
                "Pick the first stone, which becomes the bottom; the others follow clockwise. Put "
                "the tower on an empty space of your board. A tower is never added to."
            ),
        ),
        (
            msg("Or score a colour"),
            msg(
                "It must top at least two of your towers. Each of them scores, all measured before "
                "any stone is lifted. Their top stones then go to the mandala."
            ),
        ),
        (
            msg("Or score tops"),
            msg("Move the top stones of any of your towers to the mandala, for 1 point each."),
        ),
        (msg("What towers pay"), joined(" ", first, others)),
        (
            msg("The mandala"),
            msg(
                "Stones fill it in order. Covering a +1 or +2 space pays you that much, in "
                "either kind of scoring."
            ),
        ),
        (msg("The end"), joined(" ", trigger, ending, last)),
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
        "": (msg("Scores only"), msg("Follows the towers and the mandala")),
        TRACKING: (msg("Board tracking"), msg("Also follows the artists, and checks each take")),
    },
    checklist=checklist,
    rules=reference,
)
