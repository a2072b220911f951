"""Recognising, in a backup, the plays that this device sent. A backup does not keep our id."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from companion.engine.scores import as_plain
from companion.games import counts_as
from companion.history.bg_stats.link import ended
from companion.names import name_key
from companion.record import Record
from companion.storage.history import Summary

_WIDEST_ZONE, _ZONE_STEP, _SLACK = 14 * 3600, 15 * 60, 60  # seconds


def matches(plays: Sequence[Record], saved: Iterable[Summary]) -> dict[str, str]:
    """The uid of a saved game for each play that is one. No game answers for two plays."""
    games: dict[object, list[Summary]] = {}
    for game in saved:
        result = frozenset((seat.score, seat.rank == 1) for seat in game.seats)
        day = datetime.fromisoformat(game.date).toordinal()
        for title in {game.title, name_key(game.name)}:
            games.setdefault((title, day, len(game.seats), result), []).append(game)
    likely = []
    for play in plays if games else ():
        timeline, day = play.timeline, datetime.fromisoformat(play.date).toordinal()
        standing = timeline.standing
        seats = zip(standing.written, standing.ranks, strict=True)
        result = frozenset((as_plain(score), rank == 1) for score, rank in seats)
        for title in (counts_as(timeline.setup), name_key(timeline.title)):
            for near in range(day - 2, day + 2):
                for game in games.get((title, near, len(timeline.names), result), ()):
                    if (apart := _seconds_apart(play, game)) is not None:
                        likely.append((apart, play.uid, game.details.uid))
    found: dict[str, str] = {}
    answered = set()
    for _, play_uid, game_uid in sorted(likely):
        if play_uid not in found and game_uid not in answered:
            found[play_uid] = game_uid
            answered.add(game_uid)
    return found


def _seconds_apart(play: Record, game: Summary) -> float | None:
    """Of two with one title and result; None unless two of time, names and scores agree.

    The app may take the time for another zone's, and its user may rename the players.
    """
    began, noted = datetime.fromisoformat(game.date), datetime.fromisoformat(play.date)
    times = (began, began + timedelta(0, game.duration_ms / 1000), ended(game).replace(tzinfo=None))
    gaps = [abs((noted - time).total_seconds()) for time in times]
    on_time = min(gaps) <= _SLACK or (gaps[2] + 1) % _ZONE_STEP <= 2
    names = set(map(name_key, play.timeline.names)) == {name_key(at.name) for at in game.seats}
    scored = any(seat.score is not None for seat in game.seats)
    return min(gaps) if min(gaps) <= _WIDEST_ZONE and on_time + names + scored >= 2 else None
