"""Players' names: tidied once on the way in, so that every later use is safe."""

import unicodedata
from collections.abc import Iterable

from companion.errors import SetupError

LONGEST_NAME = 40


def tidy(text: str) -> str:
    """One spelling for each accent, single spaces, and nothing that cannot be drawn."""
    spaced = " ".join(text.split())
    drawable = (char for char in spaced if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(drawable)).split())


def name_key(name: str) -> str:
    """Two names with the same key are the same player."""
    return tidy(name).casefold()


def is_placeholder(name: str) -> bool:
    """A default name, which may be someone else in every game."""
    return name in {f"Player {number}" for number in range(1, 5)}


def checked_name(text: str, others: Iterable[str] = ()) -> str:
    name = tidy(text)
    if not name:
        raise SetupError("A name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise SetupError(f"A name can have at most {LONGEST_NAME} letters")
    if name_key(name) in map(name_key, others):
        raise SetupError(f"There is already a player called {name}")
    return name
