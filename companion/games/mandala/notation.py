"""Reading Mandala Stones moves from a record. Each move writes its own line, in `notate`."""

from collections.abc import Callable

from companion.engine.moves import Missed, Move
from companion.engine.notation import read_move
from companion.engine.words import Words
from companion.errors import NotationError
from companion.games.mandala import moves
from companion.games.mandala.board import moves as board
from companion.games.mandala.board.layout import CELL
from companion.games.mandala.board.state import FULL_STACK, PATTERNS
from companion.games.mandala.printed import LONGEST_TRACK, MARKS, MOST_PAY
from companion.games.mandala.state import COLOURS, MOST_OBJECTIVE, TALLEST, TOWERS
from companion.messages import msg, one_of


def _tower(words: Words) -> int:
    """Read a tower's number, and return its index."""
    return words.number(msg("a tower"), 1, TOWERS) - 1


def _colour(words: Words) -> str:
    return words.one_of(*COLOURS)


def _space(words: Words) -> str:
    return words.matching(CELL, msg("a space such as c4"))


def _stack(words: Words, *or_else: str) -> str:
    """Read a stack's cell. An error also names the words `or_else` as possible here."""
    return words.matching(CELL, one_of([*map(repr, or_else), msg("a stack such as c4")]))


def _artist_take(seat: int, words: Words) -> Move:
    """Read what follows `move`, such as `star b2 to d2 take c1 red other e1 tower 3`."""
    pattern = words.one_of(*PATTERNS)
    start = _space(words)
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
            stones.append(_colour(words))
    tower = _tower(words)
    return board.ArtistTake(
        seat, tuple(stones), tower, pattern, start, space, tuple(stacks), others
    )


def _artists(words: Words, move: type[board.SetArtists] = board.SetArtists) -> Move:
    """Read where the artists stand, such as `star b4 d2 circle d6 f4`."""

    def pair(pattern: str) -> tuple[str, ...]:
        words.one_of(pattern)
        return tuple(sorted(_space(words) for _ in range(2)))

    return move(*map(pair, PATTERNS))


def _set_stack(words: Words) -> Move:
    """Read what follows `set stack`: a cell, a height and perhaps the pattern on top."""
    stack = _stack(words)
    height = words.number(msg("a height"), 0, FULL_STACK)
    return board.SetStack(stack, height, words.one_of(*PATTERNS) if words else "")


def _take(seat: int, words: Words) -> Move:
    """Read what follows `take`, such as `red blue tower 3`."""
    stones = words.several(lambda: _colour(words), until="tower")
    words.one_of("tower")
    return moves.Take(seat, stones, _tower(words))


def _printed(words: Words) -> Move:
    """Read what follows `printed`: what a tower pays, some marks, or where the mandala ends."""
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
    "move": _artist_take,
    "score": lambda seat, w: moves.ScoreColour(seat, _colour(w)),
    "tops": lambda seat, w: moves.ScoreTops(seat, tuple(sorted(w.several(lambda: _tower(w))))),
    "stuck": lambda seat, w: moves.Stuck(seat),
    "objective": lambda seat, w: moves.Objective(seat, w.number(msg("points"), 0, MOST_OBJECTIVE)),
    "missed": lambda seat, w: Missed(seat),
}
_SET: dict[str, Callable[[Words], Move]] = {
    "tower": lambda w: moves.SetTower(w.seat(), _tower(w), w.several_or_none(lambda: _colour(w))),
    "mandala": lambda w: moves.SetMandala(w.number(msg("a count"), 0, LONGEST_TRACK)),
    "artists": _artists,
    "stack": _set_stack,
}


def read(words: Words) -> Move:
    """Read one line of a record as a move, or raise `NotationError`."""
    if words.accept("printed"):
        return _printed(words)
    if words.accept("artists"):
        return _artists(words, board.StartArtists)
    if words.accept("tracking"):
        words.one_of("off")
        return board.TrackingOff()
    # Two actions are read, so that the rules can say why there is only one.
    return read_move(words, _BY_SEAT, _SET, most_actions=2)
