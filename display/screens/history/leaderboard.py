"""The leaderboard: its table, the course of its ratings, and its records."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import partial

from companion.details import date_now
from companion.formats import number
from companion.history.days import Days
from companion.history.leaderboard import (
    PERIOD_NAMES,
    Board,
    Feat,
    Leaderboard,
    Row,
    first_period,
    left_out,
)
from companion.history.tallies import PERIODS, Period, bounds
from companion.messages import Phrase, all_of, msg, msg_n
from display import dialogs, places
from display.navigation import Back, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.scene.items import Align
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.common.posters import draw_empty
from display.screens.history.charts import Series, draw_race, ink_by_sign
from display.screens.history.titles import TitleFilter, draw_initials

_ROWS = 5  # on a page; the keys for days take the place of one, as does a note on other games
_DAYS, _BELOW_DAYS = BODY.top(54), BODY.trim(top=60)
_COLUMNS = (40, 44, 0, 84, 84, 84, 196)
_VIEWS = {"table": msg("Table"), "ratings": msg("Ratings"), "records": msg("Records")}
_VIEW_TABS = BAR.right(390).columns(len(_VIEWS))
_FEAT_ICONS = {"score": "star", "longest_streak": "flame", "wins": "crown", "plays": "die"}


class LeaderboardScreen(Screen[places.Leaderboard]):
    """The leaderboard of one title and period. A long history is added up between frames."""

    def on_open(self) -> None:
        title = self.place.title
        self._title = TitleFilter(self.ctx, self._reset, self._counts, title, _counted)
        self._view = "table"
        self._period: Period | Days = first_period(self.ctx.store, title, _now())
        self._reset()

    def _counts(self) -> dict[str, int]:
        period = self._period
        dates = period.bounds if isinstance(period, Days) else bounds(period, _now())
        return self.ctx.store.checkpoints.count_by_title(*dates)

    def _reset(self) -> None:
        """Drop the figures and the page, since the title or the period has changed."""
        self._left_out = left_out(self.ctx.store, self._title.key, self._period, _now())
        self._pager = Pager(_ROWS - isinstance(self._period, Days) - bool(self._left_out))
        self._leaderboard: Leaderboard | None = None
        self._board: Board | None = None
        self._course: Sequence[tuple[int, Mapping[int, int]]] = ()

    def build(self, scene: Scene) -> None:
        chooser, tonight, month, year, ever = TITLE.split(0, 122, 122, 122, 122)
        self._title.draw(scene, chooser)
        for period, tab in zip(PERIODS, (tonight, year, ever), strict=True):
            show, chosen = partial(self._show_period, period), period == self._period
            scene.key(PERIOD_NAMES[period], tab, show, style=chosen_if(chosen), size=18)
        show = partial(self._show_period, Days.month_of(_now().date()))
        style = chosen_if(isinstance(self._period, Days))
        scene.key(msg("Month"), month, show, style=style, size=18)
        area = BODY
        if isinstance(self._period, Days):
            self._draw_days(scene, self._period)
            area = _BELOW_DAYS
        if not self._leaderboard or self._leaderboard.count.stale:
            self._leaderboard = Leaderboard(self.ctx.store, self._title.key, self._period, _now())
            self._board, self._course = None, ()
        count = self._leaderboard.count
        count.step()
        if count.done:
            self._board = self._board or self._leaderboard.board()
            self._draw_view(scene, area, self._leaderboard, self._board)
        else:
            counted = msg_n("Adding up: {n} game", "Adding up: {n} games", count.games)
            draw_empty(scene, area, "sum", counted)
            scene.changes_in(0.001)
        for (view, label), tab in zip(_VIEWS.items(), _VIEW_TABS, strict=True):
            show, chosen = partial(setattr, self, "_view", view), view == self._view
            scene.key(label, tab, show, style=chosen_if(chosen), likely=not chosen)
        scene.back()

    def _draw_days(self, scene: Scene, days: Days) -> None:
        """Name the days on show, with keys to step through time and to choose other days."""
        before, label, after, choose = _DAYS.split(76, 0, 76, 250)
        scene.text(label, days.label, 24, bold=True, align="centre")
        for name, cell, icon, other in (
            (msg("Earlier"), before, "left", days.earlier()),
            (msg("Later"), after, "right", days.later(_now().date())),
        ):
            scene.key(name, cell, partial(self._show_period, other) if other else None, icon=icon)
        ask = dialogs.ChooseDays(days.first, self._chose_days)
        scene.key(msg("Choose days"), choose, ask, picture="icons/clock", size=18)

    def _chose_days(self, one: date, other: date) -> Destination:
        self._show_period(Days.between(one, other))
        return Back()

    def _show_period(self, period: Period | Days) -> None:
        self._period = period
        self._reset()

    def _draw_view(self, scene: Scene, area: Rect, leaderboard: Leaderboard, board: Board) -> None:
        if not board.rows:
            draw_empty(scene, area, "trophy", leaderboard.nobody)
        elif self._view == "records":
            _draw_feats(scene, area, board.feats)
        else:
            rows = self._pager.shown(scene, board.rows, BAR.trim(left=156).left(232))
            if self._view == "table":
                if self._left_out:
                    scene.text(area.bottom(24), self._left_out, 18, theme.MUTED, align="centre")
                    area = area.trim(bottom=28)
                cells = area.trim(top=22).rows(self._pager.size, 4)
                _draw_headings(scene, area.top(20), board.order)
                _draw_table(scene, cells, rows, with_gains=self._period != "ever")
            else:
                self._course = self._course or leaderboard.course()
                _draw_course(scene, area, rows, self._course)


def _counted(games: int) -> Phrase:
    return msg_n("{n} counted game", "{n} counted games", games)


def _now() -> datetime:
    return datetime.fromisoformat(date_now())


def _draw_headings(scene: Scene, rect: Rect, order: Phrase) -> None:
    """Draw the table's headings, and the words for its `order`."""
    scene.text(rect.trim(left=8).left(316), order, 15, theme.MUTED)
    headings = msg("Plays"), msg("Wins"), msg("Streak"), msg("Rating")
    for heading, cell in zip(headings, rect.inset(8, 0).split(*_COLUMNS)[3:], strict=True):
        scene.text(cell, heading, 15, theme.MUTED, align="centre")


def _draw_table(scene: Scene, cells: Sequence[Rect], rows: Sequence[Row], with_gains: bool) -> None:
    """Draw one page of the table."""
    for row, rect in zip(rows, cells, strict=False):
        rank, picture, name, plays, wins, streak, rating = rect.inset(8, 0).split(*_COLUMNS)
        scene.box(rect, theme.PANEL, theme.GOLD if row.place == 1 else None)
        ink = theme.GOLD if row.place == 1 else theme.TEXT
        scene.text(rank, str(row.place), 24, ink, bold=True, align="centre")
        draw_initials(scene, picture.middle(44, 44), row.name, row.name, radius=22)
        scene.text(name.inset(4, 8), row.name, 26, bold=True, elastic=True)
        scene.text(plays, str(row.tally.plays), 26, theme.MUTED, align="centre")
        scene.text(wins, str(row.tally.wins), 32, bold=True, align="centre")
        if row.tally.streak:
            flame, length = streak.middle(66, 30).split(24, 0, gap=4)
            scene.icon(flame, "flame", theme.GOLD)
            scene.text(length, str(row.tally.streak), 26, bold=True)
        _draw_rating(scene, rating, row, with_gains)
        scene.zone(f"Player: {row.name}", rect, places.PlayerPage(row.player), group="players")


def _draw_rating(scene: Scene, rect: Rect, row: Row, with_gains: bool) -> None:
    """Draw a player's rating, perhaps with its gain beside it and a caution under it."""
    top = rect.trim(top=2).top(38) if row.caution else rect
    if row.skill:
        rating, gained = top.split(0, 64) if with_gains else (top, top)
        size, ink = (32, theme.MUTED) if row.caution else (42, theme.TEXT)
        align: Align = "right" if with_gains else "centre"
        scene.text(rating, number(row.skill.rating), size, ink, bold=True, align=align)
        if with_gains:
            ink = ink_by_sign(row.gained, zero=theme.MUTED)
            scene.text(gained, number(row.gained, plus=True), 20, ink, bold=True)
    below = rect.trim(top=37).top(20) if row.skill else rect
    scene.text(below, row.caution, 15, theme.MUTED, align="centre")


def _draw_course(
    scene: Scene, area: Rect, rows: Sequence[Row], course: Sequence[tuple[int, Mapping[int, int]]]
) -> None:
    """Chart how these players' ratings have changed, game by game.

    A seat's mark is a player's for one game only, so each line bears an initial. If two would be
    alike, the lines are numbered.
    """
    lines = []
    letters = [row.name[:1].upper() for row in rows]
    if len({*letters}) < len(rows):
        letters = [str(at + 1) for at in range(len(rows))]
    free = [look.colour for look in reversed(theme.SEATS)]
    for row, letter in zip(rows, letters, strict=True):
        own = theme.colour_of(row.name)
        look = theme.SeatLook(free.pop(free.index(own) if own in free else 0), "")
        if row.skill:
            values = {games: ratings[row.player] for games, ratings in course}
            rating = row.skill.rating
            shown = msg("{rating} so far", rating=rating) if row.caution else number(rating)
            lines.append(Series(row.name, values, shown, look, letter=letter))
    if lines:
        chart = draw_race(scene, area, msg("Rating, game by game"), lines)
        chart.label({games: str(games) for games, _ in course})
    else:
        draw_empty(scene, area, "chart", msg("Ratings come from games that one side wins"))


def _draw_feats(scene: Scene, area: Rect, feats: Sequence[Feat]) -> None:
    """Draw a card for each record, such as the best score."""
    for feat, card in zip(feats, area.grid(2, 2 if len(feats) <= 4 else 3), strict=False):
        scene.box(card)
        picture, words = card.inset(16, 0).split(76, 0, gap=16)
        words = words.middle(words.w, min(104, card.h - 2))
        value = words.trim(top=22, bottom=28)
        scene.icon(picture.middle(72, 72), _FEAT_ICONS[feat.id], theme.GOLD)
        scene.text(words.top(24), feat.label, 18, theme.MUTED, elastic=True)
        scene.text(value, feat.value, value.h - 6, bold=True, elastic=True)
        scene.text(words.bottom(30), all_of(feat.holders), 22, theme.GOLD, elastic=True)
