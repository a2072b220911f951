"""Reading the small text files that people write."""

import os
import re
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.formats import file_size
from companion.messages import msg

LARGEST_TOML = 64_000
MOST_DOTS = 500  # on one line of TOML: a dotted key takes memory as the square of its length
_NO_BREAK_SPACE = re.compile("[\u00a0\u2007\u202f]")  # pasted from a web page
_AT = re.compile(r"at line ([0-9]+), column ([0-9]+)")


class UnreadableFile(CompanionError):
    """The message gives the cause, and leaves naming the file to the caller."""


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with open(path, "rb", opener=_without_waiting) as file:
            content = file.read(most_bytes + 1)
        if len(content) > most_bytes:
            limit = file_size(most_bytes)
            raise UnreadableFile(msg("the file is larger than {size}", size=limit))
        return content.decode("utf-8-sig")
    except OSError as error:
        raise UnreadableFile(str(error.strerror)) from None
    except UnicodeDecodeError:
        raise UnreadableFile(msg("the file is not UTF-8 text")) from None


def _without_waiting(path: str, flags: int) -> int:
    """A named pipe that nobody is writing to reads as empty."""
    if os.name != "posix":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def _is_special(path: Path) -> bool:
    try:
        return path.is_fifo() or (path.is_char_device() and str(path) != os.devnull)
    except OSError:
        return False  # reading it will say why


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    if _is_special(path):
        raise UnreadableFile(msg("it is a pipe or a device, not a file"))
    text = _NO_BREAK_SPACE.sub(" ", read_text(path, LARGEST_TOML))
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
    """A curly quote looks right and a zero-width space is unseen, so each is named."""
    from unicodedata import name

    at = _AT.search(str(error))
    char = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1] if at else ""
    return str(error) if char.isascii() else f"{error}: U+{ord(char):04X} {name(char, '')}".strip()
