"""Reading the moves of board tracking."""

from companion.engine.moves import Move
from companion.engine.words import Words
from companion.games.mandala.board import moves
from companion.games.mandala.board.layout import CELL
from companion.games.mandala.board.state import FULL_STACK, PATTERNS
from companion.games.mandala.state import COLOURS, TOWERS


def _cell(words: Words, what: str) -> str:
    return words.matching(CELL, f"{what} such as c4")


def read_take(seat: int, words: Words) -> Move:
    pattern, start = words.one_of(*PATTERNS), _cell(words, "a space")
    words.one_of("to")
    space = _cell(words, "a space")
    words.one_of("take")
    stacks: list[str] = []
    stones: list[str] = []
    others: tuple[str, ...] = ()
    while not (stones and words.accept("tower")):
        if stones and words.accept("other"):
            others = words.several(lambda: _cell(words, "'tower' or a stack"), until="tower")
        else:
            stacks.append(_cell(words, "'other', 'tower' or a stack" if stones else "a stack"))
            stones.append(words.one_of(*COLOURS))
    tower = words.number("a tower", 1, TOWERS) - 1
    return moves.ArtistTake(
        seat, tuple(stones), tower, pattern, start, space, tuple(stacks), others
    )


def read_artists(words: Words, move: type[moves.SetArtists] = moves.SetArtists) -> Move:
    def pair(pattern: str) -> tuple[str, ...]:
        words.one_of(pattern)
        return tuple(sorted(_cell(words, "a space") for _ in range(2)))

    return move(*map(pair, PATTERNS))


def read_stack(words: Words) -> Move:
    stack, height = _cell(words, "a stack"), words.number("a height", 0, FULL_STACK)
    return moves.SetStack(stack, height, words.one_of(*PATTERNS) if words else "")


def read_tracking(words: Words) -> Move:
    words.one_of("off")
    return moves.TrackingOff()
