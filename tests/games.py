"""Games for tests: the reference records, short typed ones, and seeded random play."""

import json
import random
from itertools import cycle, islice, product
from pathlib import Path

from msgspec.structs import replace

from companion import record
from companion.engine import rulesets
from companion.engine.entry import EntryContext
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.engine.setup import Computer, Setup
from companion.engine.timeline import Line, as_line
from companion.games import GAMES, new_timeline
from companion.games.lotus import card_draw
from companion.games.lotus import moves as lotus
from companion.games.lotus.state import WINTER
from companion.games.mandala import moves as mandala
from companion.games.mandala.board.moves import ArtistTake, StartArtists
from companion.games.mandala.board.rules import clockwise_orders
from companion.games.mandala.printed import SpacesNeeded, TowerNeeded
from companion.games.mandala.state import COLOURS
from companion.notation.lines import parse_lines
from companion.pad import moves as pad
from companion.pad.any_game.game import rules_for
from companion.pad.any_game.state import fixed_rows, row_numbered
from companion.pad.any_game.title import Title

RECORDS = Path(__file__).parent / "records"
EXPECTED = json.loads((RECORDS / "expected.json").read_text())
NAMES = ("Ana", "Ben", "Chloé", "Dev")
_MANY_NAMES = (*NAMES, *(f"Guest {n}" for n in range(5, 13)))
RULE_SETS = [
    (game, rules) for game in ("mandala-stones", "lotus") for rules in GAMES[game].rule_sets.boxes
]


def reference(name):
    return record.read_file(RECORDS / name).timeline


def setup_of(rules, players=2, mode="", game=None, **switches):
    game = game or next(game for game in GAMES.values() if rules in game.rule_sets.boxes)
    rule_set = rulesets.changed(game, rulesets.shipped(game, rules), switches)
    names = _MANY_NAMES[:players] if isinstance(players, int) else tuple(players)
    return Setup(game.id, rule_set, names, mode)


def long_record(moves, lines=("1 pass", "1 pass", "2 pass", "2 pass")):
    """The text of a game of Lotus that repeats these lines for so many moves."""
    header = "game lotus\nrules three-powers\nplayer Ana\nplayer Ben\nid long\n"
    return header + "\n".join(islice(cycle(lines), moves)) + "\n"


def seats_by_mode(game):
    return {key: mode.seats for key, mode in game.about.modes.items()}


def typed(rules, moves="", players=2, mode="", **switches):
    """A game from record lines, parted by semicolons or line ends."""
    return then(new_timeline(setup_of(rules, players, mode, **switches)), moves)


def lines_of(timeline, moves):
    return parse_lines(moves.replace(";", "\n"), timeline.setup)


def with_computers(timeline, *seats, level="normal", seed=4711):
    """The same game, with these seats played by the device."""
    computers = tuple(Computer(seat, level, seed + seat) for seat in seats)
    return new_timeline(replace(timeline.setup, computers=computers)).plus(timeline.lines)


def then(timeline, moves):
    return timeline.plus(lines_of(timeline, moves))


def every_combination(game):
    names = [switch.name for switch in game.rule_sets.switches]
    for values in product(
        *([value for value, _ in switch.options] for switch in game.rule_sets.switches)
    ):
        yield dict(zip(names, values, strict=True))


def _lotus_guess(state, rng):
    seat, flower = state.turns.seat, rng.randrange(5)
    cards = tuple(rng.choices(["single", "double", "wild"], [5, 1, 2], k=rng.choice([1, 2, 2, 3])))
    petal = rng.choice(state.garden[flower].petals or [None])
    if state.rewards:
        seat = rng.choice(state.rewards)
        power = rng.choice([None, *state.powers_on_offer(seat)])
        return lotus.Reward(seat, power, rng.choice([None, rng.randrange(10)]))
    if not state.actions:
        return rng.choice(card_draw.possible_draws(state))
    if state.mode == "solo" and rng.random() < 0.3:
        effects = [
            lotus.WinterCard(WINTER),
            lotus.WinterLay(WINTER, flower, cards),
            lotus.WinterSymbols(WINTER, flower, rng.randrange(3)),
            lotus.WinterPoints(WINTER, rng.randrange(2), rng.randrange(-2, 5)),
        ]
        return rng.choice(effects + [lotus.WinterRemove(WINTER, flower, petal)] * bool(petal))
    others = [
        lotus.Exchange(seat, rng.choice([None, 1, 2])),
        lotus.Guardian(seat, flower),
        lotus.Guardian(seat, flower, rng.randrange(5)),
        lotus.Elder(seat, flower),
        lotus.Pluck(seat, flower, petal) if petal else lotus.Pass(seat),
    ]
    return rng.choice(others) if rng.random() < 0.3 else lotus.Play(seat, flower, cards)


def _tracked_take(board, seat, rng):
    """Tops that are not known yet are made up."""
    start, space = rng.choice(sorted(board.artists)), rng.choice(board.empty_spaces)
    hopeful = board.takeable_stacks(start, space)
    taken = [at for at in hopeful if board.stacks[at].top or rng.random() < 0.5]
    if not taken:
        return mandala.Stuck(seat)
    others = tuple(at for at in hopeful if at not in taken)
    stones, stacks = tuple(rng.choices(COLOURS, k=len(taken))), rng.choice(clockwise_orders(taken))
    artist = board.artists[start], start, space
    return ArtistTake(seat, stones, rng.randrange(5), *artist, stacks, others)


def _mandala_guess(state, rng):
    seat, board = state.turns.seat, state.board
    if board and not board.artists:
        spaces = rng.sample(board.layout.starts or board.empty_spaces, 4)
        return StartArtists(tuple(sorted(spaces[:2])), tuple(sorted(spaces[2:])))
    if state.turns.over:
        return mandala.Objective(rng.randrange(len(state.players)), rng.randrange(21))
    if rng.random() < 0.005:
        return mandala.Stuck(seat)
    stones = tuple(rng.choices(COLOURS, k=rng.randint(1, 4)))
    tops = mandala.ScoreTops(seat, tuple(sorted(rng.sample(range(5), rng.randint(1, 4)))))
    colour = mandala.ScoreColour(seat, rng.choice(COLOURS))
    take = (
        _tracked_take(board, seat, rng) if board else mandala.Take(seat, stones, rng.randrange(5))
    )
    return rng.choice([take, colour, colour, tops])


def _made_up_space(space, rng):
    return {20: "h2", 28: "h3", 36: "h4"}.get(space) or rng.choice([".", ".", "+1", "+2"])


def other_setup(players=2, mode="", name="Harbour Lights", **title):
    """The title is made up."""
    return Setup("other", rules_for(Title(name, **title)), _MANY_NAMES[:players], mode)


def _other_guess(state, rng):
    seats, title = range(len(state.names)), state.title
    if rng.random() < 0.05:
        return pad.Finish(rng.choice([None, (rng.choice(seats),)]) if state.cells else (0,))
    if rng.random() < 0.2:
        return pad.TurnDone(rng.choice(seats))
    if rng.random() < 0.04:
        seat = rng.choice(seats)
        return rng.choice([pad.Withdraw(seat), pad.arrival(seat, rng.choice(["", "12"]))])
    if title.scoring == "running" and (not title.categories or rng.random() < 0.7):
        return pad.added(rng.choice(seats), rng.choice(["5", "-2.5", "+10+3"]))
    rows = fixed_rows(title) or [row_numbered(title, rng.randint(1, state.last_round + 1))]
    text = rng.choice(["7", "-4", "0.1", "12+7-3", "6.+8", "0", ""])
    return pad.written(rng.choice(seats), rng.choice(rows), text)


GUESSES = {"lotus": _lotus_guess, "mandala-stones": _mandala_guess, "other": _other_guess}


def _guess_from_prompts(timeline, rng):
    """The first move that random choices lead to, for a game with no guesses of its own."""
    context = EntryContext.of(timeline)
    entry, draft = context.entry, context.entry.blank
    while True:
        options = [option for option in entry.prompt(context, draft).options if option.enabled]
        outcome = entry.choose(context, draft, Choice(rng.choice(options).id))
        if moves := (*outcome.closed, *outcome.moves):
            return as_line(moves[0]).move
        draft = outcome.draft


def random_move(timeline, rng):
    """A legal move, found by guessing. Printed numbers are made up when they are needed."""
    guess = GUESSES.get(timeline.setup.game)
    for _ in range(10_000):
        try:
            move = guess(timeline.state, rng) if guess else _guess_from_prompts(timeline, rng)
            timeline.game.rules.apply(timeline.state, move)
        except TowerNeeded as needed:
            return mandala.PrintedTower(needed.tower, needed.height, rng.randrange(10))
        except SpacesNeeded as needed:
            space = needed.spaces[0]
            return mandala.PrintedSpaces(space, (_made_up_space(space, rng),))
        except IllegalMove:
            continue
        return move
    raise AssertionError(f"No legal move was found in {timeline.state}")


def random_game(setup, seed, most=2000):
    rng, timeline = random.Random(seed), new_timeline(setup)
    while not timeline.standing.finished and len(timeline.steps) < most:
        timeline = timeline.plus([Line(random_move(timeline, rng))])
    return timeline
