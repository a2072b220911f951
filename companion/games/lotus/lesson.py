"""The last four turns of a game of Lotus for two, to practise the logging on."""

from companion.engine.teaching import UNDO, Cue, Lesson, played
from companion.engine.timeline import Timeline
from companion.games.lotus.switches import Switches
from companion.messages import Phrase, msg


def lesson(start: Timeline) -> Lesson:
    rules: Switches = start.setup.rules.switches
    first, second = start.names
    priced = rules.reward == "points-and-power"
    table = played(
        start,
        "set petals cherry 1 double wild",
        "set petals lotus 2 single 1 single 2 double",
        # Either way, the fourth turn is the last.
        *("set deck 1 4", "set deck 2 6")
        if rules.ending == "finish-round"
        else ("set deck 1 6", "set deck 2 2"),
    )

    def cue(words: Phrase, *taps: str) -> Cue:
        return Cue(words, taps)

    draw = msg("{name} fills the hand from the deck, and the turn ends.", name=first)
    draws = [cue(draw, "Done")] * (rules.wildflowers == "hand")
    cues = (
        cue(
            msg("{name} lays a card on the Iris. A tap on the flower logs it.", name=first), "Iris"
        ),
        cue(
            msg("A second card follows, with two symbols. Its key is under the flower."),
            "Iris double",
        ),
        cue(msg("A turn is two actions. Next, a guardian goes to the Lotus."), "Lotus guardian"),
        *draws,
        cue(msg("{name} lays a wildflower on the Lily.", name=second), "Lily wild"),
        cue(msg("A slip: it went on the Iris! Undo takes back any tap."), UNDO),
        cue(msg("The wildflower completes the Iris."), "Iris wild"),
        cue(
            msg("{name} has most symbols on it, and so takes the reward.", name=first),
            "Take elder" if priced else "Token",
        ),
        cue(
            msg("{name} lays just one card on the Lotus, and ends the turn.", name=second),
            "Lotus",
            "Done",
        ),
        cue(msg("{name} lays two cards on the Cherry.", name=first), "Cherry", "Cherry"),
        cue(msg("{name} exchanges cards. The device never sees a hand.", name=first), "Exchange"),
        *draws,
        cue(
            msg("A deck has run out. In the last turn, a card and a guardian go to the Lotus."),
            "Lotus",
            "Lotus guardian",
        ),
    )
    return Lesson(table, cues, priced)
