"""Panels, bars and line charts, drawn large enough to read from across a table."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from companion.engine.timeline import Timeline
from companion.formats import number, percent
from companion.history.chances import Estimate
from companion.history.story import Story
from companion.messages import Phrase, joined, msg_in
from companion.storage.statistics import Result
from display.games import style_of
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Stroke
from display.scene.theme import Colour, SeatLook
from display.screens.common.posters import BLUE
from display.views.style import draw_badge

_MOST_BANDS = 5
_MOST_POINTS = 200  # more than an ordinary game has moves
_LABEL_ROOM = 44
_NOTE_ROOM = 70
_BADGE = 28  # at the end of a line
_MARK = 20  # a badge along a line
_MARKS_A_LINE = 3


class Bar(NamedTuple):
    """One bar of a chart. `shown` is its value as it is written beside it."""

    label: Phrase
    value: float
    shown: Phrase
    look: SeatLook | None = None


class Series(NamedTuple):
    """One line of a chart. `values` maps each place along the chart to the line's height."""

    label: Phrase
    values: Mapping[int, float]
    shown: Phrase
    look: SeatLook
    scale: tuple[float, ...] = ()  # heights that the chart must cover, beside the line's own
    marked: Sequence[int] = ()  # places at which it bears its badge, beside its end
    letter: str = ""  # on its badge, if it is no seat's line
    note: Phrase = ""


def ink_by_sign(value: float, zero: Colour) -> Colour:
    """Return green for a gain, red for a loss, and otherwise the colour `zero`."""
    if value == 0:
        return zero
    return theme.GOOD if value > 0 else theme.ALERT


def panel(scene: Scene, rect: Rect, heading: Phrase, aside: Phrase = "") -> Rect:
    """Draw a panel with a heading, and return the room inside it."""
    scene.box(rect)
    top = rect.inset(14, 6).top(26)
    left, right = top.columns(2) if aside else (top, top)
    scene.text(left, heading, 18, theme.MUTED, bold=True, elastic=True)
    scene.text(right, aside, 16, theme.FAINT, align="right", elastic=True)
    return rect.trim(left=14, top=34, right=14, bottom=8)


def draw_bars(scene: Scene, area: Rect, bars: Sequence[Bar]) -> None:
    """Draw a row for each bar, scaled to the largest value. Only a positive value has a bar."""
    most = max((abs(bar.value) for bar in bars), default=0) or 1
    label_width = min(140, 16 + 10 * max((len(scene.say(bar.label)) for bar in bars), default=0))
    value_width = min(110, 8 + 15 * max((len(scene.say(bar.shown)) for bar in bars), default=0))
    rows = area.top(min(area.h, 46 * len(bars))).rows(len(bars) or 1, 0)
    for bar, row in zip(bars, rows, strict=False):
        side = min(28, row.h - 2)
        badge, label, track, value = row.split(side, label_width, 0, value_width)
        if bar.look:
            draw_badge(scene, badge.middle(side, side), bar.look)
        scene.text(label, bar.label, min(18, row.h - 4), elastic=True)
        if bar.value > 0:
            fill = track.middle(track.w, side - 6).left(max(4, track.w * bar.value / most))
            scene.box(fill, bar.look.colour if bar.look else theme.LINE, radius=4)
        ink = theme.TEXT if bar.value else theme.FAINT
        size = min(26, row.h - 4)
        scene.text(value, bar.shown, size, ink, bold=True, align="right", elastic=True)


class Chart:
    """A line chart with places from 0 to `last`. Making it draws a scale that covers `values`."""

    def __init__(self, scene: Scene, rect: Rect, last: int, values: Sequence[float]) -> None:
        self._scene, self._last = scene, last
        low, high = min(values), max(values)
        steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
        step: int = next(s for s in steps if ceil(high / s) - floor(low / s) <= _MOST_BANDS)
        self._low = floor(low / step) * step
        self._high = max(ceil(high / step) * step, self._low + step)
        margin = 8 + 10 * max(len(str(self._low)), len(str(self._high)))
        self.plot = rect.trim(left=margin + 8, top=14, right=16, bottom=26)
        for value in range(self._low, self._high + 1, step):
            y = self.y(value)
            scene.box(Rect(self.plot.x, round(y), self.plot.w, 1), theme.KEY, radius=0)
            label = Rect(rect.x - 6, y - 11, margin, 22)
            scene.text(label, number(value), 17, theme.MUTED, align="right")

    def x(self, place: float) -> float:
        return self.plot.x + self.plot.w * (place / self._last if self._last else 0.5)

    def y(self, value: float) -> float:
        return self.plot.bottom_edge - self.plot.h * (value - self._low) / (self._high - self._low)

    def line(self, values: Mapping[int, float], colour: Colour) -> None:
        """Draw a line, a few points at a time, since a chart-sized sprite is slow to make."""
        points = [(self.x(place), self.y(value)) for place, value in values.items()]
        every = ceil(len(points) / _MOST_POINTS)
        points = points[(len(points) - 1) % every :: every]  # always keeps the last
        stride = max(1, len(points) // 12)
        for start in range(0, len(points) - 1, stride):
            part = points[start : start + stride + 1]
            heights = [y for _, y in part]
            left, top = int(part[0][0]), int(min(heights))
            box = Rect(left, top, int(part[-1][0]) - left + 1, int(max(heights)) - top + 1)
            fractions = tuple(((x - left) / box.w, (y - top) / box.h) for x, y in part)
            self._scene.add(Stroke(box, fractions, colour, 4))

    def spot(self, place: int, value: float, size: float) -> Rect:
        """Return a square of this size around a point of the chart."""
        return Rect(round(self.x(place) - size / 2), round(self.y(value) - size / 2), size, size)

    def label(self, labels: Mapping[int, Phrase]) -> None:
        """Write labels under their places, as many as fit, starting from the right."""
        free = float("inf")
        for place in sorted(labels, reverse=True):
            if self.x(place) <= free:
                rect = Rect(self.x(place) - 28, self.plot.bottom_edge + 10, 56, 20)
                self._scene.text(rect, labels[place], 16, theme.MUTED, align="centre")
                free = self.x(place) - _LABEL_ROOM - 4 * len(str(place))


def score_lines(timeline: Timeline, told: Story) -> list[Series]:
    """Return a line for each seat's scores through a game, the winner's or the leader's first."""
    standing, style = timeline.standing, style_of(timeline.setup.game)
    sign = 1 if timeline.about.lowest_wins else -1
    order = standing.ranks or [sign * score for score in standing.scores]
    return [
        Series(
            timeline.names[seat],
            _while_playing(told, seat, seat in standing.withdrawn),
            number(standing.written[seat]),
            style.seat(timeline.setup, seat),
            note=msg_in("a player", "left") if seat in standing.withdrawn else "",
        )
        for seat in sorted(
            range(len(timeline.names)), key=lambda at: (at in standing.withdrawn, order[at])
        )
    ]


def _while_playing(told: Story, seat: int, left: bool) -> dict[int, float]:
    """Return a seat's scores from when it came. If it has `left`, they end with its last points."""
    own = enumerate(scores[seat] for scores in told.scores)
    points = [(at, float(score)) for at, score in own if score is not None]
    while left and len(points) > 1 and points[-1][1] == points[-2][1]:
        points.pop()
    return dict(points)


def chance_lines(timeline: Timeline, estimate: Estimate) -> list[Series]:
    """Return a line for each seat's chance of winning, the winner's or the favourite's first.

    These lines cross often, so they take turns to bear their badges along the way.
    """
    style, chances, seats = style_of(timeline.setup.game), estimate.chances, len(timeline.names)
    step = ceil(len(chances) / (_MARKS_A_LINE * seats + 1))
    return [
        Series(
            timeline.names[seat],
            {at: each[seat] for at, each in enumerate(chances)},
            percent(chances[-1][seat] / 100),
            style.seat(timeline.setup, seat),
            scale=(0, 100),
            marked=range(step * (seat + 1), len(chances) - 1, step * seats),
        )
        for seat in sorted(range(seats), key=lambda at: -chances[-1][at])
    ]


def draw_lines(scene: Scene, area: Rect, lines: Sequence[Series]) -> Chart:
    """Draw lines that end in their badges, the first on top. Return the chart.

    A badge that would lie under an earlier one moves to the left, so that a tie hides nobody.
    """
    last = max(max(line.values) for line in lines)
    heights = [value for line in lines for value in (*line.values.values(), *line.scale)]
    chart = Chart(scene, area, last, heights)
    for line in reversed(lines):
        chart.line(line.values, line.look.colour)
    for line in lines:
        for place in line.marked:
            draw_badge(scene, chart.spot(place, line.values[place], _MARK), line.look)
    step = min(_BADGE, chart.plot.w // len(lines))
    spots: list[Rect] = []
    for line in lines:
        end = max(line.values)
        spot = chart.spot(end, line.values[end], _BADGE)
        while any(other.x == spot.x and abs(other.y - spot.y) < _BADGE * 0.75 for other in spots):
            spot = Rect(spot.x - step, spot.y, _BADGE, _BADGE)
        spots.append(spot)
    for line, spot in zip(reversed(lines), reversed(spots), strict=True):
        _draw_line_badge(scene, spot, line)
        if (room := area.right_edge - spot.right_edge - 4) > _NOTE_ROOM:
            beside = Rect(spot.right_edge + 4, spot.y, room, spot.h)
            scene.text(beside, line.note, 15, line.look.colour, elastic=True)
    return chart


def _draw_line_badge(scene: Scene, rect: Rect, line: Series) -> None:
    if line.letter:
        scene.box(rect, line.look.colour, radius=rect.w / 2)
        scene.text(rect, line.letter, 18, theme.INK, bold=True, align="centre", elastic=True)
    else:
        draw_badge(scene, rect, line.look)


def draw_results(scene: Scene, area: Rect, results: Sequence[Result]) -> None:
    """Chart one player's scores, with a crown on each win."""
    scores = [each.score for each in results]
    chart = Chart(scene, area, len(scores) - 1, scores)
    chart.line(dict(enumerate(scores)), BLUE)
    for place, result in enumerate(results):
        icon, size, ink = ("crown", 20, theme.GOLD) if result.won else ("disc", 10, BLUE)
        scene.icon(chart.spot(place, result.score, size), icon, ink)


def draw_race(scene: Scene, area: Rect, heading: Phrase, lines: Sequence[Series]) -> Chart:
    """Draw lines that end in their badges, with a legend in the same order. Return the chart."""
    wide, narrow = area.split(0, 250)
    chart = draw_lines(scene, panel(scene, wide, heading), lines)
    rows = narrow.rows(max(4, len(lines)), 6 if len(lines) < 7 else 2)
    for line, row in zip(lines, rows, strict=False):
        scene.box(row, radius=8)
        side = min(36, row.h - 4)
        badge, words = row.inset(8, 0).split(side, 0, gap=8)
        _draw_line_badge(scene, badge.middle(side, side), line)
        if row.h > 56:
            block = words.middle(words.w, 58)
            name = block.top(23)
            scene.text(block.trim(top=22), line.shown, 32, bold=True, elastic=True)
        else:
            name, value = words.split(0, 64)
            size = min(24, row.h - 6)
            scene.text(value, line.shown, size, bold=True, align="right", elastic=True)
        scene.text(name, joined(" · ", line.label, line.note), 18, elastic=True)
    return chart
