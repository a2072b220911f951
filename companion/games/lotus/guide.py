"""The set-up checklist and rules of Lotus, worded for the switches in use."""

from companion.engine.setup import Setup
from companion.games.lotus.actions import PLAY_LIMIT
from companion.games.lotus.state import DISPLAY, ELDER_STRENGTH, HAND, TOKEN, WINTER_CARDS
from companion.games.lotus.switches import FULL_DECK, Switches
from companion.messages import Phrase, all_of, joined, msg, msg_n

PARTNERS = msg("Seats 1 and 3 play against 2 and 4.")
TURN = msg(
    "Take two actions, the same or different, then fill your hand. Play up to {most} cards on "
    "one flower, exchange 1 or 2 cards with your deck, or move a guardian to a started flower.",
    most=PLAY_LIMIT,
)
CONTROL = msg(
    "Count your symbols on a flower's petals, {guardian} for each of your guardians there and "
    "{elder} for your Elder. The highest count controls it; a count of 0 controls nothing.",
    guardian=1,
    elder=ELDER_STRENGTH,
)
FIRST_TAP = msg("Tap a flower for a single, or one of its keys")
LOGGING = msg(
    "Tap a flower to lay a single. The three keys under it lay a double, lay a wildflower and "
    "move a guardian there. A full play closes by itself; otherwise tap your next action, or Done."
)
MENDING = msg(
    "The table is right. Tap the counts of a flower to change its petals and figures. If a "
    "reward goes to the wrong player, tap Someone else controls it."
)
WINTER = msg(
    "The device does not know what the {count} Winter Lotus cards say. Read each one, tap Winter "
    "card, and log the petals, symbols and points it gave or took.",
    count=WINTER_CARDS,
)
_POWERS = msg(
    "Elder Guardian: a third figure that counts {elder}. Enlightenment: a hand of {hand}. "
    "Infinite Growth: any number of cards in a play.",
    elder=ELDER_STRENGTH,
    hand=HAND + 1,
)
PLUCK = msg("Pluck: an action takes any one petal, for 1 point.")


def action_help(logging: Phrase) -> Phrase:
    """Return the help for an action. It begins with `logging`, which explains a screen's keys."""
    topics = (
        (msg("Logging"), logging),
        (msg("A turn"), TURN),
        (msg("Control"), CONTROL),
        (msg("If the table differs"), MENDING),
    )
    return joined("\n\n", *(joined("\n", heading, words) for heading, words in topics))


ACTION_HELP = action_help(LOGGING)


def checklist(setup: Setup) -> list[Phrase]:
    """Return the steps of setting up the table."""
    rules: Switches = setup.rules.switches
    deck = rules.deck_size(len(setup.players))
    cut = msg_n(
        "Put {n} card of each deck back in the box, leaving {deck}. The device does not know "
        "which: see your rule book.",
        "Put {n} cards of each deck back in the box, leaving {deck}. The device does not know "
        "which: see your rule book.",
        FULL_DECK - deck,
        deck=deck,
    )
    take = msg("Take the two guardians and the deck of your colour.")
    steps = [
        joined(" ", take, cut if deck < FULL_DECK else ""),
        msg("Shuffle your deck and draw a hand of 4."),
        msg("Shuffle the 20 wildflowers and turn 4 face up."),
        msg("Lay out the scoring tokens, the Elder Guardians and the power tokens."),
    ]
    if setup.computers:
        piles = msg(
            "For {names}, skip steps 1 and 2. Lay the whole deck of that colour face up in five "
            "piles, one for each flower, beside its guardians.",
            names=all_of(setup.computer_names),
        )
        steps[2:] = piles, joined(" ", *steps[2:])  # the screen has room for five
    if setup.mode == "solo":
        winter = msg(
            "Set up the 7 Winter Lotus cards as your rule book says. The device does not know "
            "their text: you read each one and log what it did."
        )
        return [*steps, winter]
    first = msg("{name} starts, and play follows the seats.", name=setup.players[0])
    return [*steps, joined(" ", first, PARTNERS if setup.mode == "teams" else "")]


def completed_flower(rules: Switches) -> Phrase:
    """Explain what happens when a flower is completed."""
    petals = msg("Whoever lays the last petal scores 1 a petal.") if rules.petal_points else ""
    reward = msg("Its controller is rewarded with its scoring tokens and a new power.")
    if rules.reward == "token-or-power":
        reward = msg(
            "Its controller is rewarded with a {points}-point token or a new power.", points=TOKEN
        )
    tie = msg("In a tie, nobody is rewarded.")
    if rules.control_tie == "each":
        tie = msg("In a tie, each is rewarded.")
    return joined(" ", petals, reward, tie, msg("The guardians go home."))


def wildflowers(rules: Switches) -> Phrase:
    """Explain how wildflowers are taken and played."""
    if rules.wildflowers == "hand":
        use = msg("When you draw, take any mix of deck cards and face-up wildflowers.")
    elif rules.mixed_plays:
        use = msg("Play them straight from the display, even with hand cards in the same play.")
    else:
        use = msg("Play them straight from the display, but never with hand cards in one play.")
    display = msg(
        "Wildflowers bear no symbol. The display is refilled to {count} after each turn.",
        count=DISPLAY,
    )
    return joined(" ", display, use)


def ending(rules: Switches) -> Phrase:
    """Explain how the game ends."""
    if rules.ending == "finish-round":
        return msg("When someone draws the last card of their deck, the round is finished.")
    return msg(
        "When someone draws the last card of their deck, everyone has one more turn, that "
        "player last and with no draw."
    )


def final_scoring(rules: Switches) -> Phrase:
    """Explain what unfinished flowers score, and who wins."""
    tie = msg("A tied flower pays nothing.")
    if rules.unfinished_tie == "share":
        tie = msg("Tied players share, rounded down.")
    win = msg("The most points win. A tie is shared.")
    if rules.win_tie == "most-cards":
        win = msg("The most points win. A tie goes to most cards left.")
    return joined(" ", msg("An unfinished flower pays its controller 1 a petal."), tie, win)


def powers(rules: Switches) -> Phrase:
    """Explain each power that is in the game."""
    return joined(" ", _POWERS, PLUCK if rules.pluck else "")
