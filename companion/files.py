"""Reading the small text files that people write, and never waiting on a pipe in place of one."""

import codecs
import errno
import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.formats import file_size
from companion.messages import msg

LARGEST_TOML = 64_000
_PIECE = 1_000_000  # bytes that are checked at once
MOST_DOTS = 500  # on one line of TOML: a dotted key takes memory as the square of its length
_NO_BREAK_SPACE = str.maketrans("\u00a0\u2007\u202f", "   ")  # pasted from a web page
_POSITION = r"at line ([0-9]+), column ([0-9]+)"


class UnreadableFile(CompanionError):
    """A file that cannot be read. The message gives the cause, and the caller names the file."""


def read_text(path: Path, most_bytes: int) -> str:
    """Return the text of a UTF-8 file of at most `most_bytes`, or raise `UnreadableFile`."""
    content = read_start(path, most_bytes + 1)
    check_size(content, most_bytes)
    return checked_utf8(content).decode()


def read_start(path: Path, count: int) -> bytes:
    """Return the first `count` bytes of a file, or raise `UnreadableFile`."""
    try:
        with open(path, "rb", opener=_without_waiting) as file:
            return file.read(count)
    except OSError as error:
        raise UnreadableFile(str(error.strerror)) from None


def check_size(content: bytes, most_bytes: int) -> None:
    """Raise `UnreadableFile` if a file's content is too long."""
    if len(content) > most_bytes:
        raise UnreadableFile(msg("the file is larger than {size}", size=file_size(most_bytes)))


def checked_utf8(content: bytes) -> bytes:
    """Return UTF-8 without any byte-order mark, or raise `UnreadableFile` if it is not that.

    It stays bytes, since the text can take four times the memory.
    """
    pieces = (content[at : at + _PIECE] for at in range(0, len(content), _PIECE))
    try:
        for _ in codecs.iterdecode(pieces, "utf-8"):
            pass
    except UnicodeDecodeError:
        raise UnreadableFile(msg("the file is not UTF-8 text")) from None
    return content.removeprefix(codecs.BOM_UTF8)


def in_utf8(content: bytes, language: str) -> bytes | None:
    """Return a file's text as UTF-8, or None if it is no text.

    Excel saves in the code page of its language. A few names are too little to tell those apart.
    """
    with suppress(UnreadableFile):
        return checked_utf8(content)
    from charset_normalizer import from_bytes

    encodings = ["utf_16", "cp1250" if language == "pl" else "cp1252"]
    text = from_bytes(content, cp_isolation=encodings).best()
    return text.output() if text else None


def _without_waiting(path: str, flags: int) -> int:
    """Open a file so that a named pipe with no writer reads as empty, instead of blocking."""
    if os.name != "posix":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def _is_special(path: Path) -> bool:
    """Return whether a path is a pipe, or a device other than the null device."""
    try:
        kind = stat.S_IFMT(path.stat().st_mode)
    except OSError:
        return False  # reading it will say why
    return kind in (stat.S_IFIFO, stat.S_IFCHR, stat.S_IFBLK) and str(path) != os.devnull


def ordinary(path: Path) -> Path:
    """Return the path of one of our own files, or raise `OSError` if opening it could hang."""
    if _is_special(path):
        raise OSError(errno.EINVAL, f"{path.name} is a pipe or a device, not a file")
    return path


def read_toml(path: Path) -> dict[str, Any]:
    """Return the keys of a TOML file, or raise `UnreadableFile`."""
    import tomllib

    if _is_special(path):
        raise UnreadableFile(msg("it is a pipe or a device, not a file"))
    text = read_text(path, LARGEST_TOML).translate(_NO_BREAK_SPACE)
    too_deep = UnreadableFile(msg("its keys or lists are nested too deeply"))
    if any(line.count(".") > MOST_DOTS for line in text.split("\n")):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise UnreadableFile(msg("not valid TOML: {cause}", cause=_cause(error, text))) from None


def _cause(error: ValueError, text: str) -> str:
    """Return a TOML error's message, naming the character at fault if it is not ASCII.

    A curly quote looks right, and a zero-width space cannot be seen.
    """
    from unicodedata import name

    position = re.search(_POSITION, str(error))
    if not position:
        return str(error)
    line, column = map(int, position.groups())
    char = text.split("\n")[line - 1][column - 1 : column]
    return str(error) if char.isascii() else f"{error}: U+{ord(char):04X} {name(char, '')}".strip()
