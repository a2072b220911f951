"""The leaderboard of one title or of all, for a period or any span of days, with its words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from companion.formats import number
from companion.history import listing
from companion.history.days import Days
from companion.history.ratings import FEW_GAMES, FIRST_RATING, Skill
from companion.history.running_count import DaysCount, RunningCount
from companion.history.tallies import Period, Span, Tally, bounds
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage import Store
from companion.storage.checkpoints import START

PERIOD_NAMES: dict[Period, Phrase] = {
    "tonight": msg("Tonight"),
    "year": msg("This year"),
    "ever": msg("All time"),
}
_NOBODY_YET: dict[Period, Phrase] = {
    "tonight": msg("Finish a game, and tonight's winners will appear here"),
    "year": msg("Finish a game, and this year's winners will appear here"),
    "ever": msg("Finish a game, and wins, streaks, records and ratings will appear here"),
}
_COURSE_STEPS = 24


class Row(Struct, frozen=True):
    """One player's line: their figures in the period, and their rating at its end."""

    player: int
    name: str
    tally: Tally
    skill: Skill | None
    place: int = 0  # from 1, and shared by equals

    @property
    def gained(self) -> int:
        return self.skill.rating - self.tally.first_rating if self.skill else 0

    @property
    def caution(self) -> Phrase:
        """A warning that the rating is missing or rests on few games, or ""."""
        if not self.skill:
            return msg("not rated")
        if not self.skill.provisional:
            return ""
        games = self.skill.games
        if games > self.tally.plays:  # or it would seem to count the period's games
            return msg_n("from {n} game in all", "from {n} games in all", games)
        return msg_n("from only {n} game", "from only {n} games", games)


class Feat(Struct, frozen=True):
    """A record, and who holds it."""

    id: str
    label: Phrase
    value: Phrase
    holders: tuple[str, ...]


class Board(Struct, frozen=True):
    """A leaderboard to show: the period's count of games, its players in order, and its records."""

    games: int
    rows: tuple[Row, ...]
    feats: tuple[Feat, ...]
    by_wins: bool  # and not by rating

    @property
    def order(self) -> Phrase:
        """What decides the places, in words."""
        if self.by_wins:
            return msg("Ranked by wins")
        if len({row.skill.provisional for row in self.rows if row.skill}) > 1:
            return msg("Ratings from under {games} games rank lower", games=FEW_GAMES)
        return msg("Ranked by rating")


def first_period(store: Store, title: str, now: datetime) -> Period:
    """Return the period that a leaderboard opens on: tonight, if a game has been finished."""
    return "tonight" if store.checkpoints.last_play(title, *bounds("tonight", now)) else "ever"


def left_out(store: Store, title: str, period: Period | Days, now: datetime) -> Phrase:
    """Say how many of a period's games are not counted because of a computer player, or ""."""
    dates = period.bounds if isinstance(period, Days) else bounds(period, now)
    if not (games := store.statistics.computer_games(title, *dates)):
        return ""
    return msg_n(
        "{n} game with the computer is not counted",
        "{n} games with the computer are not counted",
        games,
    )


class Leaderboard:
    """The figures of one period, for a `title` from `store.history.titles()`, or "" for all.

    To stay responsive, call `count.step()` until `count.done` before asking for the board.
    """

    def __init__(self, store: Store, title: str, period: Period | Days, now: datetime) -> None:
        self._store, self._title, self._period, self._now = store, title, period, now
        self.count: RunningCount
        if isinstance(period, Days):
            self.count = DaysCount(store, title, period)
        else:
            last = store.checkpoints.last_play(title, *bounds(period, now))
            self.count = RunningCount(store, title, last or START)

    @property
    def nobody(self) -> Phrase:
        """What to say in place of a board that has no players."""
        if left_out(self._store, self._title, self._period, self._now):
            return msg("Games with the computer are not ranked. Your record is under Players")
        if isinstance(self._period, Days):
            return msg("No games were finished in these days")
        return _NOBODY_YET[self._period]

    def _span(self) -> Span:
        """Finish the count, and return the period's figures."""
        tallies = self.count.finished()
        if isinstance(self._period, Days):
            assert isinstance(self.count, DaysCount)
            return self.count.span
        return tallies.span(self._period, self._now)

    def board(self) -> Board:
        """Return the board, ordered by rating for the year and all time, and otherwise by wins."""
        tallies, span = self.count.finished(), self._span()
        names = self._store.players.names(list(span.players))
        rows = [
            Row(player, names.get(player, ""), tally, tallies.skills.get(player))
            for player, tally in span.players.items()
        ]
        by_wins = self._period not in ("year", "ever")
        rows = _placed(rows, _wins if by_wins else _rating)
        return Board(span.games, tuple(rows), tuple(_feats(rows, tallies.lowest_wins)), by_wins)

    def course(self) -> list[tuple[int, Mapping[int, int]]]:
        """Return the games played and the players' ratings, at even steps through the period."""
        tallies = self.count.finished()
        first = self._span().earlier
        length = tallies.games - first
        steps = sorted({round(length * step / _COURSE_STEPS) for step in range(_COURSE_STEPS + 1)})
        everyone = dict.fromkeys(tallies.skills, FIRST_RATING)
        return [(games, everyone | self.count.ratings_after(first + games)) for games in steps]


def _wins(row: Row) -> tuple[int, ...]:
    return (row.tally.wins,)


def _rating(row: Row) -> tuple[int, ...]:
    """Rank settled ratings above provisional ones, so that a lucky first game is not on top."""
    return (1, not row.skill.provisional, row.skill.rating) if row.skill else (0, row.tally.wins)


def _placed(rows: Sequence[Row], merit: Callable[[Row], tuple[int, ...]]) -> list[Row]:
    """Return the rows in order of merit, with their places. Rows of equal merit share one."""

    def order(row: Row) -> tuple[int, ...]:
        return *merit(row), row.tally.wins, row.gained, -row.tally.plays

    places: dict[tuple[int, ...], int] = {}
    return [
        replace(row, place=places.setdefault(merit(row), position))
        for position, row in enumerate(sorted(rows, key=order, reverse=True), 1)
    ]


def _feats(rows: Sequence[Row], lowest_wins: bool) -> Iterator[Feat]:
    """Yield the records: the best score in each mode, the longest streak, most wins and plays."""
    for mode in sorted({mode for row in rows for mode in row.tally.bests}):
        scores = {row.name: row.tally.bests[mode] for row in rows if mode in row.tally.bests}
        label = joined(" · ", msg("Best score"), listing.mode_name(mode))
        yield _feat("score", label, scores, lowest_wins)
    for feat, label in (
        ("longest_streak", msg("Most wins in a row")),
        ("wins", msg("Most wins")),
        ("plays", msg("Most plays")),
    ):
        counts = {row.name: getattr(row.tally, feat) for row in rows}
        if any(counts.values()):
            yield _feat(feat, label, counts, lowest_wins=False)


def _feat(feat: str, label: Phrase, values: Mapping[str, float], lowest_wins: bool) -> Feat:
    """Return the best of the players' values, with everyone who has it."""
    best = min(values.values()) if lowest_wins else max(values.values())
    return Feat(feat, label, number(best), tuple(name for name in values if values[name] == best))
