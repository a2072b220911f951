"""A record as numbered rows, and the words that they can start with."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from sys import intern

from msgspec import Struct

from companion import progress
from companion.details import DETAIL_WORDS
from companion.errors import CompanionError, RecordError
from companion.games import GAMES

_HEADERS = ("game", "rules", "house", "mode", "colours", *DETAIL_WORDS)
ONCE = tuple(word for word in _HEADERS if word != "note")  # lines that cannot repeat
NOTES = ("time", "tags")  # lines that add to the move above them
PROGRESS_ROWS = 256


class RecordRow(Struct, frozen=True, gc=False):
    """One line of a record: its number, its first word in lower case, and the rest."""

    number: int
    word: str
    rest: str


def headers_of(game: str) -> tuple[str, ...]:
    """Return the words that can start a header line in a record of this game."""
    titles = GAMES[game].titles if game in GAMES else None
    return (*_HEADERS, "player", "computer", *(titles.header_words if titles else ["switch"]))


def rows_of(text: str) -> list[RecordRow]:
    """Split a record into rows, leaving out blank lines and comments."""
    rows = []
    for number, line in enumerate(StringIO(text.removeprefix("\ufeff"), newline=None), 1):
        words = line.split(maxsplit=1)
        if words and not words[0].startswith("#"):
            rows.append(RecordRow(number, intern(words[0].casefold()), "".join(words[1:]).strip()))
        if number % PROGRESS_ROWS == 0:
            progress.made()
    return rows


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Turn any `CompanionError` raised inside into a `RecordError` at this line."""
    try:
        yield
    except CompanionError as error:
        raise RecordError(error.message, number) from None
