"""The languages that the screens speak, and which one the players chose."""

import gettext
from functools import cache
from pathlib import Path

from companion.messages import ENGLISH, Language

DOMAIN = "companion"
FOLDER = Path(__file__).parent / "locale"
PREFERENCE = "language"
# Each by its own name, so that anyone can find theirs.
NAMES = {"en": "English", "de": "Deutsch", "fr": "Français", "es": "Español", "pl": "Polski"}


@cache
def language(code: str) -> Language:
    """Return the language with this code, or English if the code is unknown."""
    if code == ENGLISH.code or code not in NAMES:
        return ENGLISH
    return Language(code, gettext.translation(DOMAIN, FOLDER, [code]))
