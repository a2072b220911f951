"""The story of a game: its deciding moments, the race, and where the points and the time went."""

from collections.abc import Iterable, Sequence
from functools import partial

from companion.engine.highlights import Figure
from companion.engine.scores import Number
from companion.formats import in_minutes, number, on_clock
from companion.history import chances, review, story
from companion.live import preferences
from companion.messages import Phrase, all_of, capitalised, joined, msg, msg_n
from display import places
from display.games import style_of
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.common.posters import draw_empty
from display.screens.history.charts import (
    Bar,
    chance_lines,
    draw_bars,
    draw_race,
    panel,
    score_lines,
)
from display.views.style import draw_badge

_TABS = {
    "moments": msg("Key moments"),
    "chances": msg("Chances"),
    "race": msg("The race"),
    "points": msg("Points and time"),
}
_CHOSEN = theme.SeatLook(theme.TEXT, "icons/tick")
_MOST_MARKS = 20
_MOST_IN_A_CHART = 12  # seats


class StoryScreen(Screen[places.Story]):
    """A game's story in up to four tabs. A tab with nothing to tell is left out."""

    def on_open(self) -> None:
        self._style = style_of(self.match.timeline.setup.game)
        self._tab = "" if self.match.timeline.standing.finished else "chances"
        self._read_timeline()

    def _read_timeline(self) -> None:
        """Work out the story from the game as it now stands, and keep the tab if it remains."""
        self._timeline = timeline = self.match.timeline
        self._story = story.tell(timeline)
        self._estimate = estimate = chances.estimate(timeline, preferences.advice(self.ctx.store))
        self._moments = estimate.swings if estimate else review.deciding_moments(timeline)
        self._looks = [self._style.seat(timeline.setup, at) for at in range(len(timeline.names))]
        offered = {
            "moments": bool(self._moments),
            "chances": bool(estimate),
            "race": self._story.has_race,
            "points": True,
        }
        self._tabs = [tab for tab in _TABS if offered[tab]]
        self._show(self._tab if self._tab in self._tabs else self._tabs[0], 0)
        self._charts = self._bar_charts()
        self._pager = Pager(4 if len(self._looks) < 5 else 2)

    def build(self, scene: Scene) -> None:
        if self.match.timeline is not self._timeline:  # amended, or played on from a phone
            self._read_timeline()
        scene.ground(self._style.palette)
        draw = {
            "moments": self._draw_moments,
            "chances": self._draw_chances,
            "race": self._draw_race,
            "points": self._draw_points,
        }
        draw[self._tab](scene)
        *tabs, share = BAR.trim(left=156).split(*[0] * max(3, len(self._tabs)), 130)
        for tab, rect in zip(self._tabs, tabs, strict=False):
            show, shown = partial(self._show, tab, self._moment), tab == self._tab
            scene.key(_TABS[tab], rect, show, style=chosen_if(shown), size=19)
        scene.key(msg("Share"), share, places.Share(self.match.id))
        scene.back(likely=True)

    def _show(self, tab: str, moment: int) -> None:
        self._tab, self._moment = tab, moment

    def _draw_moments(self, scene: Scene) -> None:
        """Draw one deciding moment: the table as it was, its words and its figures."""
        timeline, moment = self._timeline, self._moments[self._moment]
        *tabs, onward = TITLE.split(*[0] * review.MOMENTS, 184)
        for at, (each, tab) in enumerate(zip(self._moments, tabs, strict=False)):
            scene.key(
                each.heading,
                tab,
                partial(self._show, "moments", at),
                note=msg("Round {round}", round=timeline.round_of(each.at)),
                name=f"Moment {at + 1}",
                style=chosen_if(each is moment),
                likely=at == self._moment + 1,
            )
        step = places.Review(self.match.id, moment.at)
        scene.key(msg("Step through"), onward, step, picture="icons/play", size=18)
        if self._style.table:
            self._style.table(scene, BODY.top(184), review.table_of(timeline, moment))
        words, figures = BODY.trim(top=190).split(0, 370)
        scene.box(words)
        scene.text(words.inset(14, 6), joined(" ", *moment.words), 22, wrap=True, elastic=True)
        bars = [self._figure_bar(figure) for figure in moment.figures]
        draw_bars(scene, panel(scene, figures, moment.caption), bars)

    def _figure_bar(self, figure: Figure) -> Bar:
        look = _CHOSEN if figure.chosen else None
        if figure.seat is not None:
            look = self._looks[figure.seat]
        points = float(figure.points or 0)
        shown = "?" if figure.points is None else number(points, plus=points > 0)
        return Bar(figure.label, points, shown, look)

    def _draw_chances(self, scene: Scene) -> None:
        """Chart each player's chance of winning, move by move."""
        assert self._estimate
        timeline = self._timeline
        _draw_note(scene, chances.NOTE)
        chart = draw_race(scene, BODY, chances.HEADING, chance_lines(timeline, self._estimate))
        rounds = [timeline.round_of(at) for at in range(len(timeline.steps))]
        chart.label({rounds.index(each): str(each) for each in set(rounds)})

    def _draw_race(self, scene: Scene) -> None:
        """Chart the scores, with a badge wherever the lead changed."""
        told = self._story
        lines = score_lines(self._timeline, told)
        heading, rounds = msg("Scores, round by round"), told.rounds
        if len(lines) > _MOST_IN_A_CHART:
            heading = msg("The best {count}, round by round", count=_MOST_IN_A_CHART)
        chart = draw_race(scene, BODY, heading, lines[:_MOST_IN_A_CHART])
        starts = (at for at in range(1, len(rounds)) if rounds[at] != rounds[at - 1])
        chart.label({at: str(rounds[at]) if rounds[at] else msg("end") for at in starts})
        for lead in told.leads[1:][-_MOST_MARKS:]:
            for seat in lead.side:
                spot = chart.spot(lead.at, float(told.scores[lead.at][seat] or 0), 22)
                draw_badge(scene, spot, self._looks[seat])
        if told.caveat:  # the best move and the leads would be those of a part of the game
            _draw_note(scene, told.caveat)
        else:
            self._draw_race_cards(scene)

    def _draw_race_cards(self, scene: Scene) -> None:
        """Draw the best move and the number of lead changes, above the chart."""
        told, names = self._story, self._timeline.names
        cards = TITLE.split(0, 330) if told.best else (TITLE,)
        if best := told.best:
            heading = msg("Best move, in round {round}", round=best.round)
            what = joined(" · ", names[best.seat], capitalised(best.words))
            _draw_card(scene, cards[0], number(best.points, plus=True), heading, what)
        words = msg("Nobody has led")
        if told.leads:
            lead = told.leads[-1]
            who = all_of(names[seat] for seat in lead.side)
            words = msg("In front from round {round}: {names}", round=lead.round, names=who)
            if not lead.round:
                words = msg("In front at the end: {names}", names=who)
            if told.tie_is_broken:
                words = msg("In front on the tie-break: {names}", names=who)
            elif told.level:
                words = msg("Level in front: {names}", names=all_of(names[at] for at in told.level))
        changes = msg_n("change of lead", "changes of lead", told.lead_changes)
        _draw_card(scene, cards[-1], str(told.lead_changes), changes, words)

    def _seat_bars(self, values: Sequence[Number], shown: Iterable[Phrase]) -> list[Bar]:
        """Return a bar for each seat."""
        return list(map(Bar, self._timeline.names, map(float, values), shown, self._looks))

    def _bar_charts(self) -> list[tuple[Phrase, list[Bar]]]:
        """Return a chart of thinking time and one for each source of points, split if long."""
        timeline, unscored = self._timeline, self._timeline.standing.unscored
        charts: list[tuple[Phrase, list[Bar]]] = []
        spent = timeline.thinking_ms()
        if any(spent):
            charts.append((msg("Thinking time"), self._seat_bars(spent, map(on_clock, spent))))
        if len(unscored) < len(timeline.names):
            for source, row in timeline.as_written().items():
                values = [points or 0 for points in row]
                charts.append((source.label, self._seat_bars(values, map(number, row))))
        return [
            (label, bars[at : at + _MOST_IN_A_CHART])
            for label, bars in charts
            for at in range(0, len(bars), _MOST_IN_A_CHART)
        ]

    def _draw_points(self, scene: Scene) -> None:
        """Draw a page of the bar charts."""
        timeline, charts = self._timeline, self._charts
        heading, pages = TITLE.split(0, 260)
        length = self.match.length_ms
        title = joined(" · ", timeline.title, in_minutes(length) if length else "")
        scene.text(heading.inset(6, 8), title, 28, bold=True, elastic=True)
        shown_charts = self._pager.shown(scene, charts, pages)
        cells = BODY.grid(min(2, len(charts) or 1), 2 if len(shown_charts) > 2 else 1)
        for (label, chart), cell in zip(shown_charts, cells, strict=False):
            draw_bars(scene, panel(scene, cell, label), chart)
        if not charts:
            draw_empty(scene, BODY, "trophy", msg("No scores were written down for this game"))


def _draw_note(scene: Scene, words: Phrase) -> None:
    scene.box(TITLE)
    scene.text(TITLE.inset(14, 2), words, 19, wrap=True, elastic=True)


def _draw_card(scene: Scene, rect: Rect, figure: Phrase, heading: Phrase, words: Phrase) -> None:
    """Draw a large figure beside a heading and a line of words."""
    scene.box(rect)
    left, right = rect.inset(12, 3).split(10 + 22 * len(scene.say(figure)[:4]), 0)
    scene.text(left, figure, 38, theme.GOLD, bold=True)
    scene.text(right.trim(top=2).top(24), heading, 18, bold=True, elastic=True)
    scene.text(right.trim(top=25).top(22), words, 16, theme.MUTED, elastic=True)
