"""The story of a game: the race turn by turn, and where the points and the time went."""

from functools import partial

from companion.engine.timeline import Timeline
from companion.history import story
from companion.messages import capitalised
from companion.wording import counted, listed, plain, signed
from display.context import Context
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screens.history.charts import Chart, panel
from display.screens.history.times import in_minutes, on_clock
from display.screens.seats import draw_mark, seat_colour, seat_mark

_RACE, _POINTS = "The race", "Points and time"


class StoryScreen(Screen):
    def __init__(self, ctx: Context, timeline: Timeline) -> None:
        super().__init__(ctx)
        self._timeline, self._story, self._tab = timeline, story.tell(timeline), _RACE

    def build(self, scene: Scene) -> None:
        self._legend(scene)
        wide, narrow = BODY.split(0, 236)
        if self._tab == _RACE:
            self._race(scene, wide)
            best, leads = narrow.rows(2)
            self._best_move(scene, best)
            self._leads(scene, leads)
        else:
            self._sources(scene, wide)
            self._thinking(scene, narrow)
        for tab, rect in zip((_RACE, _POINTS), BAR.part(-400, 0, 0, 0).columns(2), strict=True):
            shown = tab == self._tab
            show = partial(self._show, tab)
            scene.key(tab, rect, show, style="chosen" if shown else "plain", likely=not shown)
        scene.back()

    def _show(self, tab: str) -> None:
        self._tab = tab

    def _legend(self, scene: Scene) -> None:
        timeline = self._timeline
        standing = timeline.standing
        for seat, cell in enumerate(TITLE.columns(len(timeline.names))):
            ink = theme.GOLD if seat in standing.winners else theme.TEXT
            scene.box(cell, theme.PANEL, theme.GOLD if seat in standing.winners else None)
            self._badge(scene, cell.part(10, 12, 32, 32), seat)
            scene.text(cell.part(50, 4, -6, 22), timeline.names[seat], 17, elastic=True)
            scene.text(cell.part(50, 24, -6, 28), plain(standing.scores[seat]), 23, ink, bold=True)

    def _badge(self, scene: Scene, rect: Rect, seat: int) -> None:
        setup = self._timeline.setup
        scene.icon(rect, "disc", seat_colour(setup, seat))
        scene.icon(rect.inset(rect.w * 0.22), seat_mark(setup, seat), theme.INK)

    def _race(self, scene: Scene, area: Rect) -> None:
        told, setup = self._story, self._timeline.setup
        inside = panel(scene, area, "Score by turn", "rounds below · lead changes marked")
        lines = list(zip(*told.scores, strict=True))
        chart = Chart(
            scene, inside, len(told.scores), min(map(min, lines)), max(5, *map(max, lines))
        )
        last = len(told.scores) - 1
        room = chart.plot.x - 100
        for place, round_ in enumerate(told.rounds):
            clear_of_end = told.rounds[last] or chart.x(last) - chart.x(place) > 34
            if (
                round_
                and round_ != told.rounds[place - 1]
                and chart.x(place) > room
                and clear_of_end
            ):
                chart.label(place, str(round_))
                room = chart.x(place) + 34
        if last and not told.rounds[last]:
            chart.label(last, "end")
        by_score = sorted(range(len(lines)), key=lambda seat: lines[seat][-1])
        for seat in by_score:
            chart.line(lines[seat], seat_colour(setup, seat))
        marks = [(lead.at, seat, 18) for lead in told.leads[1:] for seat in lead.side]
        for place, seat, size in [*marks, *((last, seat, 22) for seat in by_score)]:
            self._badge(scene, chart.spot(place, lines[seat][place], size), seat)

    def _best_move(self, scene: Scene, area: Rect) -> None:
        best, timeline = self._story.best, self._timeline
        inside = panel(scene, area, "Best move", f"round {best.round}" if best else "")
        if not best:
            scene.text(inside, "No move has scored", 18, theme.MUTED)
            return
        mark, name = inside.part(0, 48, 0, 26).split(15, 0)
        scene.text(inside.part(0, 0, 0, 46), signed(best.points), 40, theme.GOLD, bold=True)
        draw_mark(scene, mark, timeline.setup, best.seat)
        scene.text(name, timeline.names[best.seat], 20, bold=True, elastic=True)
        words = capitalised(best.words)
        scene.text(inside.part(0, 74, 0, 0), words, 17, theme.MUTED, wrap=True, elastic=True)

    def _leads(self, scene: Scene, area: Rect) -> None:
        told, names = self._story, self._timeline.names
        inside = panel(scene, area, "Lead changes")
        scene.text(inside.part(0, 0, 0, 46), str(told.lead_changes), 40, theme.GOLD, bold=True)
        words = "Nobody has led"
        if told.leads:
            lead = told.leads[-1]
            when = f"from round {lead.round}" if lead.round else "after the final scoring"
            words = f"{listed(names[seat] for seat in lead.side)} led {when}"
        scene.text(inside.part(0, 50, 0, 0), words, 17, theme.MUTED, wrap=True, elastic=True)

    def _sources(self, scene: Scene, area: Rect) -> None:
        sources = self._timeline.by_source()
        inside = panel(scene, area, "Points by source")
        most = max((abs(float(points)) for row in sources.values() for points in row), default=0)
        cells = inside.part(0, 2, 0, 0).grid(2, max(2, -(-len(sources) // 2)), 10)
        for (source, row), cell in zip(sources.items(), cells, strict=False):
            scene.text(cell.part(0, 0, 0, 20), source.label, 16, theme.MUTED)
            bars = cell.part(0, 22, -8, min(cell.h - 22, 26 * len(row))).rows(len(row), 0)
            for seat, (points, bar) in enumerate(zip(row, bars, strict=True)):
                self._bar(scene, bar, seat, max(0, float(points)) / (most or 1), plain(points), 36)

    def _thinking(self, scene: Scene, area: Rect) -> None:
        timeline = self._timeline
        spent, length = story.thinking_ms(timeline), story.length_ms(timeline)
        times, whole = area.part(0, 0, 0, -122), area.part(0, -116, 0, 0)
        inside = panel(scene, times, "Thinking time")
        if any(spent):
            for seat, bar in zip(range(len(spent)), inside.inset(0, 6).rows(4, 8), strict=False):
                self._bar(scene, bar, seat, spent[seat] / max(spent), on_clock(spent[seat]), 66)
        else:
            scene.text(inside, "This game was not timed", 18, theme.MUTED, wrap=True)
        rounds = counted(timeline.standing.turns.round, "round")
        inside = panel(scene, whole, "Length", rounds if length else "")
        scene.text(inside, in_minutes(length) if length else rounds, 36, theme.GOLD, bold=True)

    def _bar(
        self, scene: Scene, row: Rect, seat: int, share: float, label: str, label_width: int
    ) -> None:
        setup, thick = self._timeline.setup, min(18, row.h - 5)
        mark, track = row.split(min(14, thick), 0)
        draw_mark(scene, mark, setup, seat)
        width = (track.w - label_width - 6) * share
        if share:
            bar = Rect(track.x, row.centre[1] - thick / 2, max(3, width), thick)
            scene.box(bar, seat_colour(setup, seat), radius=3)
        ink = theme.TEXT if share else theme.FAINT
        scene.text(track.part(width + 6, 0, label_width, 0), label, min(17, row.h - 2), ink)
