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
LONGEST_PLACE = 200
LONGEST_NOTE = 10_000
MOST_NOTE_LINES = 200
MOST_MINUTES = 100_000
_LINE_END = re.compile(r"\r\n|\r|\n")
_CONTROL_SPACE = "[\v\f\x1c-\x1f\x85\u2028\u2029]"


class Details(Struct, frozen=True):
    """The details of one play. Each has a line in `_LINES` and a column in the store."""

    date: str = ""  # local time, as "2026-01-31 20:15:00"
    uid: str = ""  # the same on every device that has this play
    abandoned: bool = False
    ignored: bool = False  # left out of the statistics
    listed: str = ""  # its place in history, if a wrong clock dated it earlier
    note: str = ""  # its lines are joined by "\n"
    place: str = ""
    minutes: int = 0  # its length, if the players gave one in place of the clocks'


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


def _as_one_line(text: str) -> str:
    """Return text with its inner spaces, but with none at its ends and nothing undrawable."""
    return re.sub(r"\S+", lambda word: tidy(word[0]), re.sub(_CONTROL_SPACE, " ", text)).strip()


def read_place(text: str) -> str:
    """Return a typed place as it is stored, or raise `NotationError` if it is too long."""
    place = _as_one_line(_LINE_END.sub(" ", text))
    if len(place) > LONGEST_PLACE:
        raise NotationError(msg("A place can have at most {most} letters", most=LONGEST_PLACE))
    return place


def read_note(text: str) -> str:
    """Return a typed note as it is stored, or raise `NotationError` if it is too long."""
    note = "\n".join(map(_as_one_line, _LINE_END.split(text)))
    check_note(note)
    return note


def check_note(note: str) -> None:
    """Raise `NotationError` if a note is too long."""
    if len(note) > LONGEST_NOTE or note.count("\n") >= MOST_NOTE_LINES:
        raise NotationError(
            msg(
                "A note can have at most {letters} letters, in {lines} lines",
                letters=LONGEST_NOTE,
                lines=MOST_NOTE_LINES,
            )
        )


def read_minutes(text: str) -> int:
    """Return a typed length in minutes, or raise `NotationError`."""
    if not (re.fullmatch(r"[0-9]{1,6}", text) and int(text) <= MOST_MINUTES):
        raise NotationError(msg("Choose a whole number, up to {most}", most=MOST_MINUTES))
    return int(text)


# Each header line's first word, with its field and the reader of the rest of the line. A line with
# no reader is a flag. They are written in this order, on which the ids of saved games depend.
_LINES: dict[str, tuple[str, Callable[[str], str | int] | None]] = {
    "date": ("date", read_date),
    "listed": ("listed", read_date),
    "id": ("uid", _read_id),
    "abandoned": ("abandoned", None),
    "ignored": ("ignored", None),
    "length": ("minutes", read_minutes),
    "place": ("place", read_place),
    "note": ("note", read_note),  # the only one that can repeat: once for each line of the note
}
DETAIL_WORDS = tuple(_LINES)


def with_detail_line(details: Details, word: str, rest: str, repeated: bool = False) -> Details:
    """Return the details as changed by one header line, or raise `NotationError`.

    A `repeated` line follows another of its kind, and adds a line to the note.
    """
    if repeated:
        note = f"{details.note}\n{read_note(rest)}"
        check_note(note)
        return replace(details, note=note)
    field, read = _LINES[word]
    if rest and not read:
        raise NotationError(msg("Expected nothing after {word}", word=repr(word)))
    return replace(details, **{field: read(rest) if read else True})


def detail_lines(details: Details) -> list[str]:
    """Return a header line for each detail that is known."""
    lines = []
    for word, (field, read) in _LINES.items():
        if value := getattr(details, field):
            texts = str(value).split("\n") if read else [""]
            lines += [f"{word} {text}" if text else word for text in texts]
    return lines
