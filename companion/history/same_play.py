"""Whether two plays with different ids are certainly one, or only look alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, time, timedelta
from enum import IntEnum
from itertools import product
from typing import NamedTuple, Self

from msgspec import Struct

from companion.engine.scores import as_plain
from companion.engine.timeline import Timeline
from companion.games import counts_as
from companion.names import is_placeholder, name_key, with_level
from companion.storage.history import Summary

_MINUTE, _ZONE_STEP, _HOUR, _WIDEST_ZONE, _DAY = 60, 900, 3600, 14 * 3600, 24 * 3600  # seconds


class Likeness(IntEnum):
    """How sure it is that two plays are one, the surest first. All before `ALIKE` are certain."""

    IDENTICAL = 0
    SENT_TIME = 1  # the time that was sent out, as some time zone shows it
    TIME_FITS = 2
    ALIKE = 3
    UNLIKE = 4


class Placed(NamedTuple):
    """How one person did. A guest's `name` is empty."""

    name: str
    score: float | None
    won: bool


class Result(Struct, frozen=True):
    """What is compared of a play."""

    titles: frozenset[str]  # its title's key and names, any of which identifies it
    began: datetime
    seconds: int
    ended_utc: datetime  # kept, because the device's time zone may change
    seats: tuple[Placed, ...]  # in a fixed order, which is not that of the table
    sent: bool = False  # it was shown for another app to take

    @classmethod
    def of(cls, key: str, names: Iterable[str], date: str, ms: int, seats: list[Placed]) -> Self:
        """Make a result from a title's key and names, a date, a length, and seats as written."""
        began, seconds = datetime.fromisoformat(date), ms // 1000
        ended = began.astimezone(UTC).replace(tzinfo=None) + timedelta(seconds=seconds)
        scored = any(seat.score for seat in seats)  # some apps give everyone 0 for no score
        plain = (
            Placed("" if is_placeholder(name) else name_key(name), score if scored else None, won)
            for name, score, won in seats
        )
        ordered = sorted(plain, key=lambda at: (at.name, at.score is None, at.score or 0, at.won))
        return cls(frozenset((key, *map(name_key, names))), began, seconds, ended, tuple(ordered))

    @classmethod
    def of_summary(cls, game: Summary) -> Self:
        seats = [Placed(seat.exported_name, seat.score, seat.rank == 1) for seat in game.seats]
        return cls.of(game.title, [game.name], game.date, game.duration_ms, seats)

    @classmethod
    def of_timeline(cls, timeline: Timeline, date: str, minutes: int = 0) -> Self:
        standing, ms = timeline.standing, minutes * 60_000 or timeline.length_ms
        levels = dict(enumerate(timeline.setup.levels))
        names = (with_level(name, levels.get(at, "")) for at, name in enumerate(timeline.names))
        rows = zip(names, standing.written, standing.places, strict=True)
        seats = [Placed(name, as_plain(score), place == 1) for name, score, place in rows]
        return cls.of(counts_as(timeline.setup), [timeline.title], date, ms, seats)

    @property
    def people(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def has_time(self) -> bool:
        """Whether it has a time of day. A date alone is kept as midnight."""
        return self.began.time() != time()


def compare(play: Result, game: Result) -> tuple[Likeness, float]:
    """Say how like a saved game a play from elsewhere is, and how many seconds lie between them."""
    if len(play.seats) != len(game.seats):
        return Likeness.UNLIKE, 0
    since_start = (play.began - game.began).total_seconds()
    shift = (play.began - game.ended_utc).total_seconds()
    gap = min(abs(since_start), abs(since_start - game.seconds), abs(shift))
    during = 0 <= since_start <= min(game.seconds, _WIDEST_ZONE)
    on_time, as_sent = gap <= _MINUTE or during, _is_sent_time(play, game, shift)
    same_title, same_seats = bool(play.titles & game.titles), play.seats == game.seats
    if as_sent:
        # The app's owner may have their own names for the title or for the people.
        certain = (same_title or game.sent) if same_seats else same_title and _renamed(play, game)
    else:
        certain = same_title and same_seats and on_time and (play.has_time or game.sent)
    if certain and same_title and same_seats and gap == 0:
        return Likeness.IDENTICAL, gap
    if certain:
        return Likeness.SENT_TIME if as_sent else Likeness.TIME_FITS, gap
    if on_time or as_sent:
        same_outcomes = _outcomes(play.seats) == _outcomes(game.seats)
        alike = sum((same_title, play.people == game.people, same_outcomes)) >= 2
    else:
        alike = same_title and same_seats and gap <= _DAY
    return Likeness.ALIKE if alike else Likeness.UNLIKE, gap


def is_export_of(play: Result, game: Result) -> bool:
    """Return whether a play in our own export is the saved game that has the same number.

    Another device has that number too, so the date must agree: to the second, or else with the
    title and the people. The game may have been corrected since.
    """
    if play.began != game.began:
        return False
    same_people = play.seats == game.seats or _renamed(play, game)
    rescored = play.has_time and play.people == game.people
    return bool(play.began.second or (play.titles & game.titles and (same_people or rescored)))


def _is_sent_time(play: Result, game: Result, shift: float) -> bool:
    """Return whether a play has the time that a game is sent out with, in any time zone.

    Typed times are round, and agree by chance. So a round one needs more: the game is known to
    have been sent, and its length came back too.
    """
    if abs(shift) > _WIDEST_ZONE:
        return False
    if game.ended_utc.second:
        return shift % _ZONE_STEP == 0
    same_length = play.seconds > 0 and abs(play.seconds - game.seconds) <= _MINUTE / 2
    return game.sent and same_length and shift % _HOUR == 0


def _renamed(play: Result, game: Result) -> bool:
    """Return whether two results differ only in some names, and share someone.

    Nobody who is named in both may have done differently. `Ben` and `Ben K.` count as shared.
    """
    ours, theirs = Counter(game.seats), Counter(play.seats)
    in_both = {seat.name for seat in ours - theirs} & {seat.name for seat in theirs - ours}
    shared = any(
        one and other and (one.startswith(other) or other.startswith(one))
        for one, other in product(play.people, game.people)
    )
    return shared and not any(in_both) and _outcomes(play.seats) == _outcomes(game.seats)


def _outcomes(seats: Sequence[Placed]) -> Counter[tuple[float | None, bool]]:
    return Counter((seat.score, seat.won) for seat in seats)
