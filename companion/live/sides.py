"""Which side of a device that lies flat each player sits at, as degrees clockwise."""

import msgspec

from companion.live.match import Match
from companion.storage import Store

ANGLES = (0, 90, 180, 270)
_PREFERENCE = "sides"


def of(store: Store, match: Match) -> list[int]:
    """Return each seat's side. Sides are kept while the same players sit in the same order."""
    players = list(match.timeline.setup.players)
    seated, angles = msgspec.json.decode(store.preferences.get(_PREFERENCE, "[[], []]"))
    return list(angles) if seated == players else [0] * len(players)


def put(store: Store, match: Match, angles: list[int]) -> None:
    kept = msgspec.json.encode((match.timeline.setup.players, angles)).decode()
    store.preferences.put({_PREFERENCE: kept if any(angles) else None})


def facing(store: Store, match: Match) -> int:
    """Return the side of whoever is to move."""
    angles = of(store, match)
    due = (seat for seat in match.timeline.standing.due_seats if seat < len(angles))
    return next((angles[seat] for seat in due), 0)
