"""A record as numbered rows, and the words that they can start with."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from companion.details import DETAIL_WORDS
from companion.errors import CompanionError, RecordError
from companion.games import GAMES

ONCE = ("game", "rules", "house", "mode", "colours", *DETAIL_WORDS)
NOTES = ("time", "tags")


class RecordRow(Struct, frozen=True):
    number: int
    word: str
    rest: str


def headers_of(game: str) -> tuple[str, ...]:
    titles = GAMES[game].titles if game in GAMES else None
    return (*ONCE, "player", *(titles.header_words if titles else ["switch"]))


def rows_of(text: str) -> list[RecordRow]:
    rows = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        words = line.split(maxsplit=1)
        if words and not words[0].startswith("#"):
            rows.append(RecordRow(number, words[0].casefold(), "".join(words[1:]).strip()))
    return rows


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except CompanionError as error:
        raise RecordError(error.message, number) from None
