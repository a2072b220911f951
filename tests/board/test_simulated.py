"""The referee against a simulator that knows every hidden stone."""

import random
from collections import Counter

import pytest

from companion.engine.moves import IllegalMove
from companion.engine.timeline import Line
from companion.games.mandala.board.rules import proved_stuck
from tests.board.simulator import Plan, Table, made_up_numbers, name, scoring_line
from tests.games import then, typed

GAMES_EACH = 120


def accepts(timeline, line):
    try:
        timeline.plus([Line(timeline.game.parse(line, timeline.setup))])
    except IllegalMove:
        return False
    return True


def attempt(table, rng):
    """Any artist to any space, truthful about patterns but careless of every other rule."""
    start, space = rng.choice(list(table.artists)), rng.choice(table.spaces)
    plan = table.plan(start, space)
    taken = list(plan.taken)
    slip = rng.choice(["none", "shuffle", "skip", "greed", "far"])
    if slip == "shuffle":
        rng.shuffle(taken)
    elif slip == "skip":
        taken = taken[1:]
    elif slip == "greed":
        taken = [at for at in table.near[space] if at not in plan.left]
    elif slip == "far":
        taken.append(rng.choice(list(table.stacks)))
    return Plan(start, space, tuple(taken), plan.left)


def assert_knows_only_the_truth(board, table):
    assert board.artists == {name(at): pattern for at, pattern in table.artists.items()}
    for at, stones in table.stacks.items():
        stack = board.stacks[name(at)]
        assert stack.height == len(stones)
        assert not stack.top or stack.top == stones[-1].pattern


def play(rules, seed, seen):
    """Every sixth game has a mandala so long that the board runs dry first."""
    rng = random.Random(seed)
    table, players = Table(rules, rng), 2 + seed % 3
    numbers = made_up_numbers(150 if seed % 6 == seed // 6 % 6 else 20)
    plain = typed(rules, numbers, players)
    tracked = typed(rules, f"{numbers};{table.artists_line()}", players, "tracking")
    while not tracked.state.turns.over:
        seat, towers, legal = tracked.state.turns.seat, tracked.state.player.towers, table.legal()
        empty = [at for at in range(5) if not towers[at]]
        for plan in [attempt(table, rng) for _ in range(3)] + rng.sample(legal, min(1, len(legal))):
            if plan.taken and empty:
                line, allowed = table.line(plan, seat, empty[0]), plan in legal
                assert accepts(tracked, line) == allowed, line
                seen["legal" if allowed else "illegal"] += 1
        if proved_stuck(tracked.state):
            assert not legal and not any(towers)
            seen["proved stuck"] += 1
        if legal and empty and (not any(towers) or rng.random() < 0.65):
            plan, tower = rng.choice(legal), rng.choice(empty)
            tracked = then(tracked, table.line(plan, seat, tower))
            stones = " ".join(table.colours(plan))
            plain = then(plain, f"{seat + 1} take {stones} tower {tower + 1}")
            table.make(plan)
        else:
            line = scoring_line(towers, seat, rng) if any(towers) else f"{seat + 1} stuck"
            tracked, plain = then(tracked, line), then(plain, line)
        assert_knows_only_the_truth(tracked.state.board, table)
        assert tracked.state.players == plain.state.players
    objectives = ";".join(f"{seat + 1} objective {seed % 9}" for seat in range(players))
    tracked, plain = then(tracked, objectives), then(plain, objectives)
    assert tracked.standing == plain.standing
    assert tracked.standing.finished
    assert tracked.by_source() == plain.by_source()


@pytest.mark.parametrize("rules", ["24-stacks", "25-stacks"])
def test_it_accepts_exactly_the_legal_takes_and_scores_as_without_tracking(rules):
    seen = Counter()
    for seed in range(GAMES_EACH):
        play(rules, seed, seen)
    assert min(seen["legal"], seen["illegal"]) > 2000
    assert seen["proved stuck"] > 5


@pytest.mark.parametrize("rules", ["24-stacks", "25-stacks"])
def test_with_every_top_known_it_is_never_in_doubt_about_being_stuck(rules):
    verdicts = Counter()
    for seed in range(100):
        rng = random.Random(seed)
        table = Table(rules, rng, height=1)
        for at in rng.sample(list(table.stacks), 22):
            table.stacks[at].clear()
        stacks = [
            f"set stack {name(at)} {len(stones)} {stones[0].pattern if stones else ''}"
            for at, stones in table.stacks.items()
        ]
        game = typed(rules, ";".join([table.artists_line(), *stacks]), mode="tracking")
        stuck = not table.legal()
        assert proved_stuck(game.state) == accepts(game, "1 stuck") == stuck
        verdicts[stuck] += 1
    assert verdicts[True] and verdicts[False]
