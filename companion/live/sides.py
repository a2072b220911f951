"""Which side of a device that lies flat each player sits at, as degrees clockwise."""

from collections.abc import Iterable
from itertools import chain

import msgspec

from companion.engine.moves import mover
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
    """Return the side of whoever is to move. For the device, it stays with the last person."""
    angles, timeline = of(store, match), match.timeline
    seats: Iterable[int | None] = timeline.standing.due_seats
    if timeline.computer_to_act:
        movers = (mover(step.line.move) for step in reversed(timeline.steps))
        seats = chain(movers, range(len(angles)))
    people = {seat for seat in range(len(angles)) if not timeline.setup.computer_at(seat)}
    return next((angles[seat] for seat in seats if seat in people), 0)
