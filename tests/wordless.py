"""A language with no words. Whatever can still be read in it is no message, and stays English."""

import re
from gettext import NullTranslations

from companion import languages
from companion.games import own_games
from companion.messages import Language
from companion.starting.shelf import starter_sheets
from tests.gallery import LONG_NAMES

_WORD = re.compile(r"\b[A-Za-z]{2,}\b|\d\.\d")
# Paths, addresses, file names, versions, the hotspot, tag IDs, and capitals such as UTC.
_CODE = re.compile(
    r"\S*[/?=]\S*|\S+\.[a-z]+\b|\d+\.\d+\.\d+|Tabletop-\w+|\S*[a-z]-?\d\S*|\b[A-Z\d]+\b"
)
_TITLES = [game.about.title for game in own_games()] + [sheet.name for sheet in starter_sheets()]
_PROPER = f"Tabletop Companion, BG Stats, Robot, abc, {_TITLES}"
# What the tours type or make up, and have not saved as a player.
_MADE_UP = """
Ana, Ben, Player, Crowd, Germany, Garden House, Next door GHz, Made-up, Whispers, Last Train,
Orchard, Tricks and Trumps, Lantern Market, Lanterns, Longest street of stalls, Coins,
Harbour Lights: The Long Winter of the Northern Lighthouse Keepers (Revised),
Road North, Second Comet, End-of-round goals, Birds, Cached food
"""
_KNOWN = {*_WORD.findall(f"{_PROPER} {_MADE_UP} {LONG_NAMES} {[*languages.NAMES.values()]}")}


class _BlanksOnly(NullTranslations):
    def gettext(self, message):
        return " ".join(re.findall(r"\{\w+\}", message)) or "·"

    def pgettext(self, _, message):
        return self.gettext(message)

    def ngettext(self, _, many, __):
        return self.gettext(many)


WORDLESS = Language("en", _BlanksOnly())


def unmarked(texts, store):
    """The words of `texts` that are no name, title or code."""
    saved = store.database.rows("SELECT name FROM players")
    words = _WORD.findall(_CODE.sub(" ", " ".join(texts)))
    return sorted({*words} - _KNOWN - {*_WORD.findall(str(saved))})
