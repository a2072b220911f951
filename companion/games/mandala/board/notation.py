"""Reading the moves of board tracking."""

from companion.engine.moves import Move
from companion.engine.words import Words
from companion.games.mandala.board import moves
from companion.games.mandala.board.layout import CELL
from companion.games.mandala.board.state import FULL_STACK, PATTERNS
from companion.games.mandala.state import COLOURS, TOWERS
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
    return moves.ArtistTake(
        seat, tuple(stones), tower, pattern, start, space, tuple(stacks), others
    )


def read_artists(words: Words, move: type[moves.SetArtists] = moves.SetArtists) -> Move:
    def pair(pattern: str) -> tuple[str, ...]:
        words.one_of(pattern)
        return tuple(sorted(_space(words) for _ in range(2)))

    return move(*map(pair, PATTERNS))


def read_stack(words: Words) -> Move:
    stack, height = _stack(words), words.number(msg("a height"), 0, FULL_STACK)
    return moves.SetStack(stack, height, words.one_of(*PATTERNS) if words else "")


def read_tracking(words: Words) -> Move:
    words.one_of("off")
    return moves.TrackingOff()
