"""Reading a BG Stats backup. Any key but an id or a name may be missing, or of an odd type."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from msgspec import Struct

from companion.errors import RecordError
from companion.messages import msg
from companion.names import tidy

LARGEST_FILE = 20_000_000
_MOST_PLAYS = 50_000
_DEEPEST = 32
_MOST_CONTAINERS = 1_000_000
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_NUMBER = re.compile(r"[0-9]{1,12}(\.[0-9]{0,20})?")
_TRUE = ("1", "true")
_UUID = re.compile(r"[0-9a-z-]{1,60}")


class Row(Struct, frozen=True):
    """One JSON object, with numbers kept as they were written."""

    values: dict[str, Any]

    def text(self, key: str) -> str:
        """Return a string or a number as text, and "" for anything else."""
        value = self.values.get(key)
        return value.strip() if isinstance(value, str) else ""

    def name(self, longest: int) -> str:
        """Return the object's name, tidied and cut to `longest` characters."""
        return tidy(tidy(self.text("name")[: 4 * longest])[:longest])

    def flag(self, key: str, missing: bool = False) -> bool:
        """Return a yes or no, however it is written, or `missing` if there is none."""
        value = self.values.get(key)
        return missing if value is None else value is True or self.text(key).lower() in _TRUE

    def number(self, key: str) -> float:
        """Return a plain positive number, and 0 for anything else."""
        return float(self.text(key)) if _NUMBER.fullmatch(self.text(key)) else 0

    def rows(self, key: str) -> list["Row"]:
        """Return a list's objects, with an empty one for each item that is not an object."""
        rows = self.values.get(key)
        found = rows if isinstance(rows, list) else []
        return [Row(row if isinstance(row, dict) else {}) for row in found]


class Backup(Struct, frozen=True):
    """The games, players and plays of a BG Stats backup."""

    games: dict[str, Row]  # by id
    players: dict[str, Row]
    plays: list[tuple[str, Row]]  # each with the id that it is saved under


def parse(text: str) -> Backup:
    """Read a backup's JSON, or raise `RecordError`."""
    _check_nesting(text.encode())
    try:
        top = json.loads(text, parse_int=str, parse_float=str, strict=False)
    except json.JSONDecodeError as error:
        reason = msg("This JSON file is damaged or cut short, at column {at}", at=error.colno)
        raise RecordError(reason, error.lineno) from None
    tables = ("games", "players", "plays")
    if not (isinstance(top, dict) and all(isinstance(top.get(name), list) for name in tables)):
        raise RecordError(
            msg("This JSON file is not a BG Stats backup, which lists games, players and plays")
        )
    root = Row(top)
    if len(rows := root.rows("plays")) > _MOST_PLAYS:
        raise RecordError(msg("A backup can have at most {most} plays", most=_MOST_PLAYS))
    games = {row.text("id"): row for row in root.rows("games") if row.text("id")}
    players = {row.text("id"): row for row in root.rows("players") if row.text("id")}
    return Backup(games, players, list(zip(_identities(rows, games), rows, strict=True)))


def fingerprint(*parts: object) -> str:
    """Return a short hash of these values, which is the same on every device."""
    return sha256(ascii(parts).encode()).hexdigest()[:16]


def _identities(plays: list[Row], games: dict[str, Row]) -> Iterator[str]:
    """Yield the id that each play is saved under.

    A play with no uuid is known by what it says, and by how many before it said the same.
    """
    seen = Counter[str]()
    for play in plays:
        uuid = play.text("uuid").lower()
        if not uuid:
            title = games.get(play.text("gameRefId"), play).text("name")
            seats = [(at.text("playerRefId"), at.text("score")) for at in play.rows("playerScores")]
            content = fingerprint(title, play.text("playDate"), seats)
            seen[content] += 1
            uuid = f"{content}-{seen[content]}"
        yield f"bg-{uuid if _UUID.fullmatch(uuid) else fingerprint(uuid)}"


def _check_nesting(content: bytes) -> None:
    """Refuse too many or too deeply nested containers, which cost time and memory to parse."""
    unescaped = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(bytes.maketrans(b"{}", b"[]"), _NOT_STRUCTURE).replace(b'""', b"")
    if len(marks) > 2 * _MOST_CONTAINERS:
        raise RecordError(
            msg("A backup can have at most {most} lists and objects", most=_MOST_CONTAINERS)
        )
    brackets = b"".join(marks.split(b'"')[::2])  # those outside strings
    for _ in range(_DEEPEST):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or b"[" * (_DEEPEST + 1) in brackets:
        raise RecordError(msg("A backup can be nested at most {most} levels deep", most=_DEEPEST))
