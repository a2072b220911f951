"""How Lotus teaches itself: its pictured rules, and the last turns of a game to practise on."""

from companion.engine.moves import SetEnd
from companion.engine.teaching import UNDO, Cue, Lesson, Page, played, scored
from companion.engine.timeline import Line, Timeline
from companion.games.lotus import guide
from companion.games.lotus.card_draw import possible_draws
from companion.games.lotus.moves import Pass
from companion.games.lotus.scoring import settlement
from companion.games.lotus.state import FLOWERS, POWERS, State, flower_name
from companion.games.lotus.switches import Switches
from companion.messages import Phrase, joined, msg, msg_n

# The flowers that the examples begin with, as lines of a record.
_PRIMROSE = "set petals primrose 1 single 2 single"
_CHERRY = "set petals cherry 1 double wild"
_LOTUS = "set petals lotus 2 single 1 single 2 double"


def pages(start: Timeline) -> list[Page]:
    """Return the pictured rules. Each example is played out on the new game `start`."""
    rules: Switches = start.setup.rules.switches
    garden = played(start, _PRIMROSE, _CHERRY, _LOTUS)
    turn = played(start, "1 play lily single double", "1 guardian lily")
    wild = played(garden, "1 play lily wild wild")
    return [
        _setting_up(start),
        Page(msg("A turn"), guide.TURN, turn, caption=_caption(start, turn)),
        Page(msg("Wildflowers"), guide.wildflowers(rules), wild, caption=_caption(garden, wild)),
        _control(garden),
        _completed(garden),
        _powers(garden),
        _the_end(garden),
        _final_scoring(garden),
        *_mode_pages(garden),
    ]


def _caption(before: Timeline, after: Timeline) -> Phrase:
    """Describe the moves that lead from one table to the other."""
    moves = (line.move.describe(after.names) for line in after.lines[len(before.steps) :])
    return joined(" · ", *moves)


def _setting_up(start: Timeline) -> Page:
    state: State = start.state
    words = msg(
        "Each player has a deck, a hand and guardians. The garden starts empty, and has room "
        "for one flower of each kind."
    )
    pieces = (
        ("lotus/deck", msg_n("{n} card in the deck", "{n} cards in the deck", state.player.deck)),
        ("lotus/double", msg_n("{n} card in hand", "{n} cards in hand", state.player.hand)),
        ("lotus/guardian", msg_n("{n} guardian", "{n} guardians", state.guardians_home(0))),
        ("lotus/wild-lily", msg_n("{n} wildflower", "{n} wildflowers", state.wildflowers)),
    )
    return Page(msg("Set-up"), words, start, pieces=pieces)


def _control(garden: Timeline) -> Page:
    table = played(garden, "1 play lotus double", "1 guardian lotus")
    at = FLOWERS.index("lotus")
    flower = table.state.garden[at]
    (leader,) = flower.leaders(len(table.names))
    caption = msg(
        "{name} controls the {flower}, {more} to {fewer}",
        name=table.names[leader],
        flower=flower_name(at),
        more=flower.strength(leader),
        fewer=flower.strength(1 - leader),
    )
    return Page(msg("Control"), guide.CONTROL, table, caption=caption)


def _completed(garden: Timeline) -> Page:
    rules = garden.setup.rules.switches
    priced = rules.reward == "points-and-power"
    whole = played(garden, "1 play primrose single double")
    rewarded = played(whole, "1 reward points 4 elder" if priced else "1 reward token")
    words, points = guide.completed_flower(rules), scored(garden, rewarded)
    return Page(msg("A completed flower"), words, whole, points, made_up=priced)


def _powers(garden: Timeline) -> Page:
    powers = garden.state.powers_on_offer(0)
    table = played(garden, f"set powers 1 {' '.join(powers)}", "1 play lily single single double")
    pieces = tuple((f"lotus/{power}", POWERS[power]) for power in powers)
    words = guide.powers(garden.setup.rules.switches)
    return Page(msg("Powers"), words, played(table, "1 elder lotus"), pieces=pieces)


def _after_idle_move(table: Timeline) -> Timeline:
    """Play on by one move that changes no flower: a pass, or else the draw."""
    state: State = table.state
    move = Pass(state.turns.seat) if state.actions else possible_draws(state)[0]
    return table.plus([Line(move)])


def _the_end(garden: Timeline) -> Page:
    table = played(garden, "set deck 1 1", "1 play iris single")
    while table.state.turns.last is None:
        table = _after_idle_move(table)
    turns = table.state.turns
    last = table.names[turns.last % turns.seats]
    caption = msg("Last round! {name} takes the final turn", name=last) if turns.left else ""
    return Page(msg("The end"), guide.ending(table.setup.rules.switches), table, caption=caption)


def _played_out(table: Timeline) -> Timeline:
    """Trigger the end, and pass until the game is over."""
    table = table.plus([Line(SetEnd(True))])
    while not table.standing.finished:
        table = _after_idle_move(table)
    return table


def _final_scoring(garden: Timeline) -> Page:
    table = _played_out(garden)
    words = guide.final_scoring(garden.setup.rules.switches)
    return Page(msg("Final scoring"), words, table, settlement(table.state))


def _mode_pages(garden: Timeline) -> list[Page]:
    """Return the page about teams or about Winter, if the game has either."""
    if garden.setup.mode == "teams":
        table = _played_out(played(garden, "set petals lily 3 double 4 single wild 3 single"))
        words = msg("Partners add their scores, and share neither control nor powers.")
        return [Page(msg("Teams"), joined(" ", guide.PARTNERS, words), table)]
    if garden.setup.mode == "solo":
        table = played(garden, "2 card", "2 lay lily single single")
        caption = _caption(garden, table)
        return [Page(msg("Winter"), guide.WINTER, table, caption=caption, made_up=True)]
    return []


def lesson(start: Timeline) -> Lesson:
    """Return the practice game: its table, and what to tap in each of its four turns."""
    rules: Switches = start.setup.rules.switches
    first, second = start.names
    priced = rules.reward == "points-and-power"
    # Under either ending, these decks make the fourth turn the last.
    decks = (4, 6) if rules.ending == "finish-round" else (6, 2)
    table = played(start, _CHERRY, _LOTUS, f"set deck 1 {decks[0]}", f"set deck 2 {decks[1]}")

    def cue(words: Phrase, *taps: str) -> Cue:
        return Cue(words, taps)

    draw = msg("{name} fills the hand from the deck, and the turn ends.", name=first)
    draws = [cue(draw, "Done")] if rules.wildflowers == "hand" else []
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
