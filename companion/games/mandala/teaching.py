"""How Mandala Stones teaches itself: its pictured rules, and a few turns to practise on."""

from msgspec.structs import replace

from companion.engine.moves import Missed
from companion.engine.teaching import UNDO, Cue, Lesson, Page, played, scored
from companion.engine.timeline import Line, Timeline
from companion.games.mandala.board.layout import ARTISTS
from companion.games.mandala.board.moves import ArtistTake, StartArtists
from companion.games.mandala.board.state import TRACKING, Board
from companion.games.mandala.guide import checklist
from companion.games.mandala.moves import PrintedSpaces, PrintedTower, ScoreTops, SetTower
from companion.games.mandala.printed import PLAIN
from companion.games.mandala.state import COLOURS, TOWERS
from companion.games.mandala.switches import Switches
from companion.messages import Phrase, joined, msg

BOARD = "board"  # the focus of a page about the main board alone
_TOWERS = (
    "set tower 1 1 yellow blue",
    "set tower 1 2 red",
    "set tower 1 3 blue yellow red",
    "set tower 1 5 purple red yellow blue",
)

# Made-up printed numbers: each tower's pay by height, and the mandala's marks by space.
_PAYS = {1: (4, 3, 2, 1), 2: (1, 2, 4, 2), 3: (1, 2, 3, 6)}
_MARKS = {7: "+1", 14: "+2", 22: "+1", 23: "+2", 26: "h2", 30: "h3", 34: "h4"}
_SPACES = 36


def _late_table(start: Timeline, stones: int, unknown: int | None = None) -> Timeline:
    """Return a game with this many stones on the mandala, and the first seat to move.

    Every printed number is known, except those of the tower `unknown`.
    """
    table = start.plus(
        Line(PrintedTower(tower, height, pays))
        for tower, scale in _PAYS.items()
        for height, pays in enumerate(scale, 1)
        if tower != unknown
    )
    marks = tuple(_MARKS.get(space, PLAIN) for space in range(1, _SPACES + 1))
    table = table.plus([Line(PrintedSpaces(1, marks))])
    while (laid := len(table.state.mandala)) < stones:
        seat = table.state.turns.seat
        towers = tuple(range(min(TOWERS, stones - laid)))
        built = [SetTower(seat, at, (COLOURS[(laid + at) // 2 % len(COLOURS)],)) for at in towers]
        table = table.plus(map(Line, (*built, ScoreTops(seat, towers))))
    return played(table, "set turn 1")


def pages(start: Timeline) -> list[Page]:
    """Return the pictured rules, with examples played under the new game's rule set."""
    setup, switches = start.setup, start.setup.rules.switches
    board = _with_artists(Timeline.new(start.game, replace(setup, mode=TRACKING)))
    taken = _with_a_take(board)
    untracked = Timeline.new(start.game, replace(setup, mode=""))

    def scoring(title: Phrase, words: Phrase, move: str, stones: int = 10) -> Page:
        before = played(_late_table(untracked, stones), *_TOWERS)
        after = played(before, move)
        return Page(title, words, after, scored(before, after), made_up=True)

    take = msg(
        "Move an artist to an empty space. From each stack beside it, take the top stone "
        "if it bears the artist's pattern and the stack touches no other artist. "
        "You must get at least one."
    )
    build = msg(
        "Pick the first stone, which becomes the bottom; the others follow clockwise. Put "
        "the tower on an empty space of your board. A tower is never added to."
    )
    colour = msg(
        "It must top at least two of your towers. Each of them scores, all measured before "
        "any stone is lifted. Their top stones then go to the mandala."
    )
    tops = msg("Move the top stones of any of your towers to the mandala, for 1 point each.")
    bonus = msg(
        "Stones fill it in order. Covering a +1 or +2 space pays you that much, in "
        "either kind of scoring."
    )
    tracking = msg("The device also follows the artists and the stacks, and checks each take.")
    hands = _late_table(untracked, 0).state.printed.hands_space(len(setup.players))
    end = scoring(msg("The end"), _ending(switches, len(setup.players)), "1 tops 2", hands - 1)
    pictured = [
        Page(msg("Set-up"), joined(" ", *checklist(setup)[:3]), board, focus=BOARD),
        Page(msg("Take stones"), take, taken, focus=BOARD),
        Page(msg("Build the tower"), build, taken),
        scoring(msg("Or score a colour"), colour, "1 score red"),
        scoring(msg("What towers pay"), _what_towers_pay(switches), "1 score blue"),
        scoring(msg("Or score tops"), tops, "1 tops 1 2 5"),
        scoring(msg("The mandala"), bonus, "1 tops 1 3", 12),
        end,
        _objective_page(end.table),
    ]
    if setup.mode == TRACKING:
        pictured.append(Page(msg("Board tracking"), tracking, taken))
    return pictured


def _with_artists(start: Timeline) -> Timeline:
    """Place the artists on their marked starts, or else spread them over the board."""
    layout = start.state.board.layout
    stride = max(1, len(layout.around) // 3)
    spaces = layout.starts or tuple(layout.around)[::stride][:ARTISTS]
    if len(spaces) < ARTISTS:
        spaces = tuple(layout.around)[:ARTISTS]
    return start.plus([Line(StartArtists(spaces[:2], spaces[2:]))])


def _with_a_take(table: Timeline) -> Timeline:
    """Play the largest possible take. On a board of the players' own design there may be none."""
    board: Board = table.state.board
    ways = [(start, space) for start, space, _ in board.possible_takes()]
    if not ways:
        return table
    start, space = max(ways, key=ways.count)  # a way is listed once for each stone
    stacks = tuple(board.in_reach(start, space))
    take = ArtistTake(0, COLOURS[: len(stacks)], 0, board.artists[start], start, space, stacks)
    return table.plus([Line(take)])


def _what_towers_pay(switches: Switches) -> Phrase:
    first = msg(
        "Tower 1: a point for each different height on your board, not counting empty spaces."
    )
    if switches.empty_is_a_height:
        first = msg(
            "Tower 1: a point for each different height on your board; "
            "an empty space is a height too."
        )
    others = msg(
        "Towers 2 to 4: the number printed for their height. "
        "Tower 5: its number of colours, plus 1."
    )
    return joined(" ", first, others)


def _ending(switches: Switches, players: int) -> Phrase:
    """Explain what triggers the end, and what happens then."""
    trigger = msg(
        "It comes when a stone covers the {players} hands, or a player can neither take nor score.",
        players=players,
    )
    at_once = switches.ending == "at-once"
    then = msg("Play stops at once.") if at_once else msg("The round is then finished.")
    return joined(" ", trigger, then)


def _objective_page(table: Timeline) -> Page:
    """Return the page on final scoring, for a game whose end has been triggered."""
    while not table.state.turns.over:
        table = table.plus([Line(Missed(table.state.turns.seat))])
    after = played(table, "1 objective 7")
    words = msg(
        "Each player scores one secret objective that is met. The most points win, and a tie "
        "goes to the earlier seat."
    )
    return Page(msg("Final scoring"), words, after, scored(table, after), made_up=True)


def lesson(start: Timeline) -> Lesson:
    """Return the practice game: its last few turns, with the taps to make in each."""
    first, second = start.names
    table = played(
        _late_table(start, 20, unknown=2),
        "set tower 1 1 blue red",
        "set tower 2 2 yellow purple",
        "set tower 2 4 red blue",
        "set tower 2 5 red purple blue",
    )
    cues = (
        Cue(
            msg("{name} takes three stones. Their colours go in from the bottom up.", name=first),
            ("yellow", "purple", "red"),
        ),
        Cue(msg("The stones go on an empty tower space, and the turn passes."), ("tower 3",)),
        Cue(msg("{name} takes one red stone.", name=second), ("red",)),
        Cue(msg("A slip: it was yellow! Undo takes back any tap."), (UNDO,)),
        Cue(msg("The yellow stone goes on tower 1."), ("yellow", "tower 1")),
        Cue(msg("Red tops two towers, so {name} scores it.", name=first), ("score red",)),
        Cue(
            msg("The device asks once for each number printed on your boards. Ours are made up."),
            ("pays 1", "pays 2", "pays 4", "pays 2", "table done"),
        ),
        Cue(
            msg("{name} scores the top stones of two towers.", name=second),
            ("tower 1", "tower 2", "done"),
        ),
        Cue(msg("{name} takes one purple stone.", name=first), ("purple", "tower 2")),
        Cue(
            msg("{name} scores blue and covers the hands, which ends the game.", name=second),
            ("score blue",),
        ),
        Cue(
            msg("Each player reads out the points of one secret objective."),
            ("objective 7", "objective 4"),
        ),
    )
    return Lesson(table, cues, made_up=True)
