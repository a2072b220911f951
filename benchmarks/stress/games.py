"""A random game of any kind, stopped at any point. Titles and printed numbers are made up."""

import random
from contextlib import suppress

from companion.engine.joining import Carried, Join
from companion.engine.timeline import Line, Timeline
from companion.errors import SetupError
from companion.games import GAMES, new_timeline
from companion.history.results_only import finished_play
from companion.pad import moves as pad
from companion.pad.any_game.title import MOST_SEATS, SCORINGS, Title
from tests.games import NAMES, RULE_SETS, other_setup, random_game, seats_by_mode, setup_of
from tests.lotus.computer_games import RULE_SETS as LOTUS_RULES
from tests.lotus.computer_games import SENSIBLE, played_game


def _logged(rng: random.Random) -> Timeline:
    while True:
        game_id, rules = rng.choice(RULE_SETS)
        game = GAMES[game_id]
        mode, counts = rng.choice(list(seats_by_mode(game).items()))
        changed = [switch for switch in game.rule_sets.switches if rng.random() < 0.2]
        switches = {switch.name: rng.choice(switch.options)[0] for switch in changed}
        with suppress(SetupError):
            setup = setup_of(rules, NAMES[: rng.choice(counts)], mode, **switches)
            return random_game(setup, rng.random())


def _with_the_device(rng: random.Random) -> Timeline:
    count = rng.randint(2, 4)
    others = rng.choices([SENSIBLE, "easy", "easy", "normal"], k=count - 2)
    players = rng.sample([SENSIBLE, "easy", *others], count)
    mode = rng.choice(["", "teams"]) if count == 4 else ""
    return played_game(rng.choice(LOTUS_RULES), players, rng.random(), mode)


def _counted_after(timeline: Timeline, rng: random.Random) -> Timeline:
    timeline = timeline.plus([Line(pad.StartCount())])
    rows = [row.source for row in timeline.state.plan.rows]
    seats = range(len(timeline.names))
    cells = [pad.written(at, row, rng.choice(["0", "4", "12+7"])) for row in rows for at in seats]
    return timeline.plus(map(Line, (*cells, pad.Finish())))


def _counted(rng: random.Random) -> Timeline:
    return _counted_after(_logged(rng).first(0), rng)


def _stopped(rng: random.Random) -> Timeline:
    whole = _logged(rng)
    return _counted_after(whole.first(rng.randrange(min(len(whole.steps), 25))), rng)


def _joined(rng: random.Random) -> Timeline:
    setup = _logged(rng).setup
    scores = (Carried(seat, rng.randrange(1, 40)) for seat in range(len(setup.players)))
    timeline = new_timeline(setup).plus(map(Line, (Join(), *scores, Join(0))))
    return _counted_after(timeline, rng) if rng.random() < 0.5 else timeline


def _other(rng: random.Random) -> Timeline:
    mode, counts = rng.choice(list(seats_by_mode(GAMES["other"]).items()))
    scoring = rng.choice(SCORINGS)
    title = {
        "categories": {"categories": tuple(f"Cargo {n}" for n in range(rng.choice([1, 4, 24])))},
        "rounds": rng.choice([{}, {"rounds": 2}, {"target": 10}]),
        "running": rng.choice(
            [{}, {"target": 10, "finish_round": True}, {"categories": ("Roads",)}]
        ),
    }.get(scoring, {})
    title |= {"lowest_wins": rng.random() < 0.3, "own_scores": bool(mode) and rng.random() < 0.5}
    name = rng.choice(["Harbour Lights", "W" * 80, "<b>=1+1", "Lotus"])
    setup = other_setup(rng.choice(counts), mode, name, scoring=scoring, **title)
    return random_game(setup, rng.random())


def _imported(rng: random.Random) -> Timeline:
    players = other_setup(rng.randint(1, MOST_SEATS)).players
    return finished_play(
        Title(rng.choice(["Harbour Lights", "Lotus", "Mandala Stones"])),
        players,
        [rng.choice(["", "57", "-4", "13.5", "87+77"]) for _ in players],
        [seat for seat in range(len(players)) if rng.random() < 0.3],
        teams=[rng.choice([None, 1, 2]) for _ in players] * (rng.random() < 0.3),
        together=rng.random() < 0.1,
    ).timeline


_KINDS = {_counted: 1, _stopped: 2, _joined: 2, _other: 4, _imported: 1}


def whole_game(rng: random.Random, logged: bool = True) -> Timeline:
    kinds = _KINDS | {_logged: 5 * logged, _with_the_device: 2 * logged}
    return rng.choices([*kinds], [*kinds.values()])[0](rng)


def any_game(rng: random.Random) -> Timeline:
    """Most often near its end."""
    whole = whole_game(rng)
    steps = len(whole.steps)
    return whole.first(rng.choice([0, rng.randrange(steps), max(0, steps - rng.randrange(6))]))
