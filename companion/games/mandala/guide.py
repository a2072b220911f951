"""The set-up checklist and rules reference of Mandala Stones, worded for the switches in use."""

from companion.engine.game import Setup
from companion.engine.playable import Guide
from companion.games.mandala.board.layout import layout_of
from companion.games.mandala.board.state import TRACKING
from companion.games.mandala.switches import Switches


def checklist(setup: Setup) -> list[str]:
    rules: Switches = setup.rules.switches
    stones = {"24-stacks": "the 96 stones and build 24", "25-stacks": "the 100 stones and build 25"}
    artists = "on their starting spaces, in random order"
    if not layout_of(rules.layout).starts:
        artists = "on any four of the spaces between the stacks"
    return [
        f"Mix {stones.get(rules.layout, 'the stones and build')} stacks of four on the main board.",
        f"Stand the four artists, two star and two circle, {artists}.",
        "Give each player a board with five empty tower spaces, and two secret objective cards.",
        f"Lay out the empty mandala. Covering the space with {len(setup.players)} hands "
        "triggers the end.",
        f"{setup.players[0]} starts, and play follows the seats.",
    ]


def reference(setup: Setup) -> list[tuple[str, str]]:
    rules: Switches = setup.rules.switches
    empty = (
        "an empty space is a height too" if rules.empty_is_a_height else "not counting empty spaces"
    )
    ending = "Play stops at once" if rules.ending == "at-once" else "The round is then finished"
    take = "the colours from the bottom up"
    if setup.mode == TRACKING:
        take = "the artist and its new space, say what is on top"
    return [
        (
            "Take stones",
            "Move an artist to an empty space. From each stack beside it, take the top stone if it "
            "bears the artist's pattern and the stack touches no other artist. You "
            "must get at least one.",
        ),
        (
            "Build the tower",
            "Pick the first stone, which becomes the bottom; the others follow clockwise. Put the "
            "tower on an empty space of your board. A tower is never added to.",
        ),
        (
            "Or score a colour",
            "It must top at least two of your towers. Each of them scores, all measured before any "
            "stone is lifted. Their top stones then go to the mandala.",
        ),
        (
            "Or score tops",
            "Move the top stones of any of your towers to the mandala, for 1 point each.",
        ),
        (
            "What towers pay",
            f"Tower 1: a point for each different height on your board ({empty}). "
            "Towers 2 to 4: the "
            "number printed for their height. Tower 5: its number of colours, plus 1.",
        ),
        (
            "The mandala",
            "Stones fill it in order. Covering a +1 or +2 space pays you that much, in "
            "either kind of scoring.",
        ),
        (
            "The end",
            f"It comes when a stone covers the {len(setup.players)} hands, or a player "
            "can neither take nor "
            f"score. {ending}. Each player scores one objective. A tie goes to the earlier seat.",
        ),
        (
            "Logging",
            f"Tap {take}, then an empty tower. To score, tap a Score key, or tap "
            "towers to lift their tops. Tap a player's tile if turns were missed.",
        ),
    ]


GUIDE = Guide(
    box_question=(
        "Editions of Mandala Stones differ. Count the stacks of stones on your main board."
    ),
    boxes={
        "25-stacks": ("25 stacks", "Five rows of five"),
        "24-stacks": ("24 stacks", "The retail box, with nine artist spaces"),
    },
    modes={
        "": ("Scores only", "Follows the towers and the mandala"),
        TRACKING: ("Board tracking", "Also follows the artists, and checks each take"),
    },
    checklist=checklist,
    rules=reference,
)
