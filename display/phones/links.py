"""The addresses of the history's pages. Each carries the address that its Back key leads to."""

import re
from urllib.parse import urlencode

from starlette.requests import Request

from companion.messages import TranslatedName
from companion.names import is_placeholder

_WAY_BACK = re.compile(r"/(history(/[0-9]+)?|leaderboard|players?|menu)(\?[!-~]*)?")
_LONGEST_WAY_BACK = 2000  # each address holds the one before, so a long trail is cut


def to(path: str, **query: object) -> str:
    """Return an address, leaving out the parts of the query that are empty."""
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{given}" if given else path


def to_player(name: str, back: str = "") -> str:
    """Return the address of a player's page, or "" for a guest or a game's own rival."""
    if is_placeholder(name) or isinstance(name, TranslatedName):
        return ""
    return to("/player", name=name, back=back)


def number_asked(request: Request, name: str) -> int:
    """Return a whole number from the query, or 0 if it holds none."""
    asked = request.query_params.get(name, "")
    return int(asked) if asked.isdecimal() and len(asked) < 10 else 0


def way_back(request: Request) -> str:
    """Return the page of history, or the menu, that led to this one, or "" if none did."""
    back = request.query_params.get("back", "")
    return back if len(back) <= _LONGEST_WAY_BACK and _WAY_BACK.fullmatch(back) else ""
