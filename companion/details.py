"""What is known about a play beside its set-up and moves, and the header lines that say it."""

import re
from collections.abc import Callable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import NotationError
from companion.messages import msg, quoted
from companion.names import tidy

_YEARS = range(1969, 3000)  # a clock that was never set says 1970, or 1969 west of Greenwich
_ID = re.compile(r"[0-9a-z-]{1,64}")


class Details(Struct, frozen=True):
    """The details of one play. Each has a line in `_LINES` and a column in the store."""

    date: str = ""  # local time, as "2026-01-31 20:15:00"
    uid: str = ""  # the same on every device that has this play
    abandoned: bool = False
    ignored: bool = False  # left out of the statistics
    listed: str = ""  # its place in history, if a wrong clock dated it earlier


def read_date(text: str) -> str:
    """Return a typed date in the one form that is stored, or raise `NotationError`."""
    try:
        moment = datetime.fromisoformat(tidy(text[:100]).upper())
    except ValueError:
        raise NotationError(
            msg("{found} is not a date such as 2026-01-31 20:15", found=quoted(text))
        ) from None
    if moment.year not in _YEARS:
        first, last = str(_YEARS[0]), str(_YEARS[-1])
        raise NotationError(msg("The year must be {first} to {last}", first=first, last=last))
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")


def date_now() -> str:
    """Return the clock's date, or 1970 if the clock says a year that `read_date` would refuse."""
    now = datetime.now()
    return (now if now.year in _YEARS else datetime(1970, 1, 1)).isoformat(" ", "seconds")


def _read_id(text: str) -> str:
    if not _ID.fullmatch(text.casefold()):
        raise NotationError(msg("An id is up to 64 letters, digits and hyphens"))
    return text.casefold()


# Each header line's first word, with its field and the reader of the rest of the line. A line with
# no reader is a flag. They are written in this order, on which the ids of saved games depend.
_LINES: dict[str, tuple[str, Callable[[str], str] | None]] = {
    "date": ("date", read_date),
    "listed": ("listed", read_date),
    "id": ("uid", _read_id),
    "abandoned": ("abandoned", None),
    "ignored": ("ignored", None),
}
DETAIL_WORDS = tuple(_LINES)


def with_detail_line(details: Details, word: str, rest: str) -> Details:
    """Return the details as changed by one header line, or raise `NotationError`."""
    field, read = _LINES[word]
    if rest and not read:
        raise NotationError(msg("Expected nothing after {word}", word=repr(word)))
    return replace(details, **{field: read(rest) if read else True})


def detail_lines(details: Details) -> list[str]:
    """Return a header line for each detail that is known."""
    lines = []
    for word, (field, read) in _LINES.items():
        if value := getattr(details, field):
            lines.append(f"{word} {value}" if read else word)
    return lines
