"""The set-up checklist and rules reference of Lotus, worded for the switches in use."""

from companion.engine.game import Setup
from companion.engine.playable import Guide
from companion.games.lotus.switches import FULL_DECK, Switches


def checklist(setup: Setup) -> list[str]:
    rules: Switches = setup.rules.switches
    deck = rules.deck_sizes[max(2, len(setup.players)) - 2]
    cut = f" Put {FULL_DECK - deck} cards of each deck back in the box, leaving {deck}."
    who, whose = ("Take", "your") if setup.mode == "solo" else ("Each player takes", "their")
    steps = [
        f"{who} the two guardians and the deck of {whose} colour."
        + (cut if deck < FULL_DECK else ""),
        "Shuffle your deck and draw a hand of 4.",
        "Shuffle the 20 wildflowers and turn 4 face up.",
        f"Lay out the scoring tokens, the Elder Guardians and the {3 + rules.pluck} "
        "kinds of power token. Keep the middle of the table clear for the garden.",
    ]
    if setup.mode == "solo":
        return [
            *steps,
            "Set up the 7 Winter Lotus cards as your rule book says. The device does not know "
            "their text: you read each one and log what it did.",
        ]
    teams = " Partners sit opposite: seats 1 and 3 play 2 and 4." if setup.mode == "teams" else ""
    return [*steps, f"{setup.players[0]} starts, and play follows the seats.{teams}"]


def reference(setup: Setup) -> list[tuple[str, str]]:
    rules: Switches = setup.rules.switches
    if rules.wildflowers == "hand":
        wild = "When you draw, take any mix of deck cards and face-up wildflowers."
    else:
        mixed = "even with" if rules.mixed_plays else "but never with"
        wild = f"Play them straight from the display, {mixed} hand cards in the same play."
    petals = "Whoever lays the last petal scores 1 a petal. " if rules.petal_points else ""
    reward = {
        "token-or-power": "a 5-point token or a new power",
        "points-and-power": "its scoring tokens and a new power",
    }[rules.reward]
    tie = "In a tie, each is rewarded." if rules.control_tie == "each" else "In a tie, nobody is."
    ending = {
        "one-more-turn": "everyone has one more turn, that player last and with no draw",
        "finish-round": "the round is finished",
    }[rules.ending]
    shared = (
        "tied players share, rounded down"
        if rules.unfinished_tie == "share"
        else "a tie pays nothing"
    )
    win = "A tie goes to most cards left." if rules.win_tie == "most-cards" else "A tie is shared."
    topics = [
        (
            "A turn",
            "Take two actions, the same or different, then fill your hand. Play 1 or 2 "
            "cards on one "
            "flower, exchange 1 or 2 cards with your deck, or move a guardian to a started flower.",
        ),
        (
            "Control",
            "Count your symbols on a flower's petals, 1 for each of your guardians there and 2 for "
            "your Elder. The highest count controls it; a count of 0 controls nothing.",
        ),
        (
            "A completed flower",
            f"{petals}Its controller is rewarded with {reward}. {tie} The guardians go home.",
        ),
        (
            "Wildflowers",
            f"They bear no symbol. {wild} The display is refilled to 4 after each turn.",
        ),
        (
            "Powers",
            "Elder Guardian: a third figure that counts 2. Enlightenment: a hand of 5. Infinite "
            "Growth: any number of cards in a play."
            + (" Pluck: an action takes any one petal, for 1 point." if rules.pluck else ""),
        ),
        ("The end", f"When someone draws the last card of their deck, {ending}."),
        (
            "Final scoring",
            f"An unfinished flower pays its controller 1 a petal; {shared}. The most "
            f"points win. {win}",
        ),
        (
            "Logging",
            "Tap a flower to lay a single, or Double or Wild under it. A full play "
            "closes by itself; "
            "otherwise tap your next action, or Done. Tap a player's tile if turns were missed.",
        ),
    ]
    extra = {
        "teams": (
            "Teams",
            "Seats 1 and 3 play 2 and 4. Partners add their scores, and share neither "
            "control nor powers.",
        ),
        "solo": (
            "Winter",
            "The device does not know what the 7 Winter Lotus cards say. Read each one, tap Winter "
            "card, and log the petals, symbols and points it gave or took.",
        ),
    }
    return [extra[setup.mode], *topics] if setup.mode else topics


GUIDE = Guide(
    box_question=(
        "Editions of Lotus differ in their rules. Count the kinds of power token in yours."
    ),
    boxes={
        "four-powers": ("Four powers", "One of them is Pluck"),
        "three-powers": ("Three powers", "The 2016 box, with no Pluck"),
    },
    modes={
        "": ("Everyone for themselves", "2 to 4 players"),
        "teams": ("Teams", "Seats 1 and 3 against 2 and 4"),
        "solo": ("Solo against Winter", "You read Winter's cards; the device keeps score"),
    },
    checklist=checklist,
    rules=reference,
)
