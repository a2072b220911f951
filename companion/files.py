"""Reading the small text files that people write."""

from pathlib import Path
from typing import Any

from companion.errors import CompanionError

LARGEST_TOML = 64_000


class UnreadableFile(CompanionError):
    """The message gives the cause, and leaves naming the file to the caller."""


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
        if len(content) > most_bytes:
            limit = f"{most_bytes / 1e6:g} MB" if most_bytes >= 1e6 else f"{most_bytes / 1e3:g} kB"
            raise UnreadableFile(f"the file is larger than {limit}")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise UnreadableFile(str(error.strerror)) from None
    except UnicodeDecodeError:
        raise UnreadableFile("the file is not UTF-8 text") from None


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path, LARGEST_TOML))
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(f"not valid TOML: {error}") from None
