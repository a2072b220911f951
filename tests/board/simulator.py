"""A Mandala Stones board with every stone in it, and takes worked out by geometry.

It shares no code with the engine's board: places are complex numbers, touching is a distance,
and clockwise is an angle. What it does comes out as record lines.
"""

import cmath
from itertools import product
from typing import NamedTuple

COLOURS = ("yellow", "red", "purple", "blue")
PATTERNS = ("star", "circle")


def _places(rules):
    """Stacks, spaces and starts; the imaginary part grows down the board."""
    if rules == "24-stacks":
        spaces = [complex(x, y) for x, y in product((1, 3, 5), repeat=2)]
        stacks = [complex(x, y) for x, y in product(range(7), repeat=2) if (x + y) % 2]
        return stacks, spaces, [at for at in spaces if abs(at - (3 + 3j)) == 2]
    spaces = [complex(x, y) for x, y in product((1, 3, 5, 7), repeat=2)]
    return [complex(x, y) for x, y in product((0, 2, 4, 6, 8), repeat=2)], spaces, spaces


def name(place):
    return "abcdefghi"[int(place.real)] + str(int(place.imag) + 1)


class Stone(NamedTuple):
    colour: str
    pattern: str


class Plan(NamedTuple):
    """An artist's move, with the stacks it takes from, bottom first, and those it leaves."""

    start: complex
    space: complex
    taken: tuple
    left: tuple


class Table:
    def __init__(self, rules, rng, height=4):
        places, self.spaces, starts = _places(rules)
        bag = [Stone(*kind) for kind in product(COLOURS, PATTERNS)] * 13
        bag = rng.sample(bag[: 4 * len(places)], 4 * len(places))
        self.stacks = {at: [bag.pop() for _ in range(height)] for at in places}
        self.artists = dict(zip(rng.sample(starts, 4), PATTERNS * 2, strict=True))
        self.near = {
            space: sorted(
                (at for at in places if abs(at - space) < 1.5),
                key=lambda at, space=space: cmath.phase(at - space),
            )
            for space in self.spaces
        }

    def spaces_of(self, pattern):
        return sorted(name(at) for at in self.artists if self.artists[at] == pattern)

    def artists_line(self):
        return "artists " + " ".join(f"{p} {' '.join(self.spaces_of(p))}" for p in PATTERNS)

    def plan(self, start, space):
        rivals = [at for at in self.artists if at != start]
        free = [
            at
            for at in self.near[space]
            if self.stacks[at] and all(abs(at - rival) > 1.5 for rival in rivals)
        ]
        taken = tuple(at for at in free if self.stacks[at][-1].pattern == self.artists[start])
        return Plan(start, space, taken, tuple(at for at in free if at not in taken))

    def legal(self):
        """Every legal take, once for each choice of first stone."""
        empty = [space for space in self.spaces if space not in self.artists]
        plans = [self.plan(start, space) for start in self.artists for space in empty]
        return [
            plan._replace(taken=plan.taken[first:] + plan.taken[:first])
            for plan in plans
            for first in range(len(plan.taken))
        ]

    def colours(self, plan):
        """A cheat who names an empty stack calls its stone red."""
        return [self.stacks[at][-1].colour if self.stacks[at] else "red" for at in plan.taken]

    def line(self, plan, seat, tower):
        pairs = zip(plan.taken, self.colours(plan), strict=True)
        words = [seat + 1, "move", self.artists[plan.start], name(plan.start), "to"]
        words += [name(plan.space), "take", *(f"{name(at)} {colour}" for at, colour in pairs)]
        words += ["other", *map(name, plan.left)] if plan.left else []
        return " ".join(map(str, [*words, "tower", tower + 1]))

    def make(self, plan):
        self.artists[plan.space] = self.artists.pop(plan.start)
        for at in plan.taken:
            self.stacks[at].pop()


def made_up_numbers(hands):
    """Record lines for a box that does not exist, whose games end at space `hands`."""
    towers = [
        f"printed tower {tower} height {height} pays {(tower * height) % 6 + 1}"
        for tower, height in product((2, 3, 4), (1, 2, 3, 4))
    ]
    marks = ["+1" if space % 7 == 0 else "." for space in range(1, hands)] + ["h2", "h3", "h4"]
    track = [f"printed mandala from 1 {' '.join(marks)}", f"printed mandala ends {len(marks)}"]
    return ";".join(towers + track)


def scoring_line(towers, seat, rng):
    tops = [tower[-1] for tower in towers if tower]
    if pairs := [colour for colour in COLOURS if tops.count(colour) > 1]:
        return f"{seat + 1} score {rng.choice(pairs)}"
    return f"{seat + 1} tops " + " ".join(str(at + 1) for at in range(5) if towers[at])
