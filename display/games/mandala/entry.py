"""A half-entered Mandala Stones move: what its taps mean."""

from msgspec import Struct

from companion.engine.timeline import Line
from companion.games.mandala import moves
from companion.games.mandala.state import State
from companion.live.match import Draft
from display.screens.play.frame import ANSWERED


class Entry(Struct, frozen=True):
    stones: tuple[str, ...] = ()
    picked: int | None = None  # the stone whose colour the next colour key changes
    tower: int | None = None  # where a changed take will go
    tops: tuple[int, ...] | None = None
    pending: str = ""  # a move that waits for printed numbers, as its record line
    marks: dict[int, str] = {}  # the answers so far about mandala spaces


def read(draft: Draft) -> Entry:
    stones: list[str] = []
    picked = tower = None
    tops: set[int] | None = None
    pending, marks = "", {}
    for tap in draft:
        match tap.split():
            case ["stone", colour] if picked is not None:
                stones[picked], picked = colour, None
            case ["stone", colour]:
                stones.append(colour)
            case ["pick", at]:
                picked = int(at)
            case ["tower", at]:
                tower = int(at)
            case ["tops"]:
                tops = set()
            case ["top", at]:
                tops = (tops or set()) ^ {int(at)}
            case ["pending", *words]:
                pending = " ".join(words)
            case ["mark", space, mark]:
                marks[int(space)] = mark
    chosen = None if tops is None else tuple(sorted(tops))
    return Entry(tuple(stones), picked, tower, chosen, pending, marks)


def fits(state: State, draft: Draft) -> bool:
    taking = all(tap.startswith(("stone ", "pick ")) for tap in draft)
    return taking and not state.turns.over and not all(state.player.towers)


def taps_of(line: Line) -> Draft:
    match line.move:
        case moves.Take(stones=stones, tower=tower):
            only = ("pick 0",) if len(stones) == 1 else ()
            return (f"tower {tower}", *(f"stone {colour}" for colour in stones), *only)
        case moves.ScoreTops(towers=towers):
            return tuple(f"top {at}" for at in towers)
    return ()


def in_words(tap: str) -> str:
    match tap.split():
        case ["stone", colour]:
            return f"a {colour} stone"
        case ["top" | "tower", at]:
            return f"choosing tower {int(at) + 1}"
        case ["pick", _]:
            return "choosing a stone"
        case ["mark", space, _]:
            return f"the mark on space {space}"
    return "the last answer" if tap == ANSWERED else "scoring"
