"""Someone at the simulated board, who logs what they do and answers what the screen asks."""

import random

from tests.board.simulator import Table, made_up_numbers, name, scoring_line
from tests.games import typed
from tests.mandala.player import enter_move, shown


def place_artists(table, real, choose):
    for space in real.spaces_of("star") + real.spaces_of("circle"):
        if not table.timeline.state.board.artists:
            choose(f"space {space}")


def enter_take(table, real, plan, tower, choose):
    """Returns the stacks that were asked about."""
    choose(f"space {name(plan.start)}", f"space {name(plan.space)}")
    colours = dict(zip(map(name, plan.taken), real.colours(plan), strict=True))
    asked = []
    while at := table.match.draft and shown(table).asked:
        asked.append(at)
        choose(colours.get(at, "other"))
    if table.match.draft and "tower 1" not in table.keys:
        choose(f"stack {name(plan.taken[0])}")
    if table.match.draft:  # else only one tower space was free
        choose(f"tower {tower + 1}")
    real.make(plan)
    return asked


def play_turn(table, real, rng, choose, greedy=False):
    """Returns the take that was made and the stacks asked about, or None for any other turn."""
    timeline, legal = table.timeline, real.legal()
    seat, towers = timeline.state.turns.seat, timeline.state.player.towers
    empty = [at for at in range(5) if not towers[at]]
    if not (legal and empty and (not any(towers) or rng.random() < 0.65)):
        line = scoring_line(towers, seat, rng) if any(towers) else f"{seat + 1} stuck"
        enter_move(table, timeline.game.parse(line, timeline.setup), None, choose)
        return None
    if greedy:
        most = max(len(plan.taken) for plan in legal)
        legal = [plan for plan in legal if len(plan.taken) == most]
    # Each move of an artist is as likely as any other, however many first stones it allows.
    (plan,) = rng.choices(legal, [1 / len(plan.taken) for plan in legal])
    tower, colours = rng.choice(empty), tuple(real.colours(plan))
    asked = enter_take(table, real, plan, tower, choose)
    assert table.timeline.state.players[seat].towers[tower] == colours
    return plan, asked


def journey(table, rules, seed, choose, greedy=False):
    """Plays until play stops, and returns the inputs that each take needed."""
    rng, costs, seen = random.Random(seed), [], set()
    real = Table(rules, rng)
    table.open(typed(rules, made_up_numbers(40), 2 + seed % 3, "tracking"))
    place_artists(table, real, choose)
    while not table.timeline.state.turns.over:
        before = table.taps + table.presses
        if take := play_turn(table, real, rng, choose, greedy):
            costs.append(table.taps + table.presses - before)
            plan, asked = take
            taken, left = set(map(name, plan.taken)), set(map(name, plan.left))
            assert set(asked) == taken | (left - seen)
            seen = (seen | left) - taken
    heights = {at: stack.height for at, stack in table.timeline.state.board.stacks.items()}
    assert heights == {name(at): len(stones) for at, stones in real.stacks.items()}
    return costs
