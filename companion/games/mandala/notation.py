"""Reading Mandala Stones moves, those of board tracking included. Each move writes itself."""

from collections.abc import Callable

from companion.engine.moves import Missed, Move
from companion.engine.notation import read_move
from companion.engine.words import Words
from companion.errors import NotationError
from companion.games.mandala import moves
from companion.games.mandala.board.layout import CELL
from companion.games.mandala.board.moves import (
    ArtistTake,
    SetArtists,
    SetStack,
    StartArtists,
    TrackingOff,
)
from companion.games.mandala.board.state import FULL_STACK, PATTERNS
from companion.games.mandala.printed import LONGEST_TRACK, MARKS, MOST_PAY
from companion.games.mandala.state import COLOURS, MOST_OBJECTIVE, TALLEST, TOWERS
from companion.messages import msg, one_of


def _space(words: Words) -> str:
    return words.matching(CELL, msg("a space such as c4"))


def _stack(words: Words, *or_else: str) -> str:
    return words.matching(CELL, one_of([*map(repr, or_else), msg("a stack such as c4")]))


def read_take(seat: int, words: Words) -> Move:
    pattern, start = words.one_of(*PATTERNS), _space(words)
    words.one_of("to")
    space = _space(words)
    words.one_of("take")
    stacks: list[str] = []
    stones: list[str] = []
    others: tuple[str, ...] = ()
    while not (stones and words.accept("tower")):
        if stones and words.accept("other"):
            others = words.several(lambda: _stack(words, "tower"), until="tower")
        else:
            stacks.append(_stack(words, "other", "tower") if stones else _stack(words))
            stones.append(words.one_of(*COLOURS))
    tower = words.number(msg("a tower"), 1, TOWERS) - 1
    return ArtistTake(seat, tuple(stones), tower, pattern, start, space, tuple(stacks), others)


def read_artists(words: Words, move: type[SetArtists] = SetArtists) -> Move:
    def pair(pattern: str) -> tuple[str, ...]:
        words.one_of(pattern)
        return tuple(sorted(_space(words) for _ in range(2)))

    return move(*map(pair, PATTERNS))


def read_stack(words: Words) -> Move:
    stack, height = _stack(words), words.number(msg("a height"), 0, FULL_STACK)
    return SetStack(stack, height, words.one_of(*PATTERNS) if words else "")


def read_tracking(words: Words) -> Move:
    words.one_of("off")
    return TrackingOff()


def _tower(words: Words) -> int:
    return words.number(msg("a tower"), 1, TOWERS) - 1


def _colour(words: Words) -> str:
    return words.one_of(*COLOURS)


def _take(seat: int, words: Words) -> Move:
    stones = words.several(lambda: _colour(words), until="tower")
    words.one_of("tower")
    return moves.Take(seat, stones, _tower(words))


def _printed(words: Words) -> Move:
    if words.one_of("tower", "mandala") == "tower":
        tower = words.number(msg("a tower"), 2, 4) - 1
        words.one_of("height")
        height = words.number(msg("a height"), 1, TALLEST)
        words.one_of("pays")
        return moves.PrintedTower(tower, height, words.number(msg("points"), 0, MOST_PAY))
    ends = words.one_of("from", "ends") == "ends"
    space = words.number(msg("a space"), 1, LONGEST_TRACK)
    if ends:
        return moves.PrintedEnd(space)
    marks = words.several(lambda: words.one_of(*MARKS))
    if space + len(marks) - 1 > LONGEST_TRACK:
        raise NotationError(msg("The mandala can have at most {most} spaces", most=LONGEST_TRACK))
    return moves.PrintedSpaces(space, marks)


_BY_SEAT: dict[str, Callable[[int, Words], Move]] = {
    "take": _take,
    "move": read_take,
    "score": lambda seat, w: moves.ScoreColour(seat, _colour(w)),
    "tops": lambda seat, w: moves.ScoreTops(seat, tuple(sorted(w.several(lambda: _tower(w))))),
    "stuck": lambda seat, w: moves.Stuck(seat),
    "objective": lambda seat, w: moves.Objective(seat, w.number(msg("points"), 0, MOST_OBJECTIVE)),
    "missed": lambda seat, w: Missed(seat),
}
_SET: dict[str, Callable[[Words], Move]] = {
    "tower": lambda w: moves.SetTower(w.seat(), _tower(w), w.several_or_none(lambda: _colour(w))),
    "mandala": lambda w: moves.SetMandala(w.number(msg("a count"), 0, LONGEST_TRACK)),
    "artists": read_artists,
    "stack": read_stack,
}


def read(words: Words) -> Move:
    if words.accept("printed"):
        return _printed(words)
    if words.accept("artists"):
        return read_artists(words, StartArtists)
    if words.accept("tracking"):
        return read_tracking(words)
    # Two actions are read, so that the rules can say why there is only one.
    return read_move(words, _BY_SEAT, _SET, most_actions=2)
