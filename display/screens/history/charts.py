"""Panels, bars and line charts, drawn large enough to read from across a table."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from companion.formats import number
from companion.messages import Phrase
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Stroke
from display.scene.theme import Colour, SeatLook
from display.views.style import draw_badge

_MOST_BANDS = 5
_MOST_POINTS = 120
_LABEL_ROOM = 44


class Bar(NamedTuple):
    label: Phrase
    value: float
    shown: Phrase
    look: SeatLook | None = None


class Series(NamedTuple):
    """`values` are by place along the chart."""

    label: Phrase
    values: Mapping[int, float]
    shown: Phrase
    look: SeatLook


def panel(scene: Scene, rect: Rect, heading: Phrase, aside: Phrase = "") -> Rect:
    """Draws a headed panel and returns the room inside it."""
    scene.box(rect)
    top = rect.trim(left=14, top=6, right=14).top(26)
    left, right = top.columns(2) if aside else (top, top)
    scene.text(left, heading, 18, theme.MUTED, bold=True, elastic=True)
    scene.text(right, aside, 16, theme.FAINT, align="right", elastic=True)
    return rect.trim(left=14, top=34, right=14, bottom=8)


def draw_bars(scene: Scene, area: Rect, bars: Sequence[Bar]) -> None:
    most = max((abs(bar.value) for bar in bars), default=0) or 1
    labels = min(140, 16 + 10 * max((len(scene.say(bar.label)) for bar in bars), default=0))
    values = min(110, 8 + 15 * max((len(scene.say(bar.shown)) for bar in bars), default=0))
    rows = area.top(min(area.h, 46 * len(bars))).rows(len(bars) or 1, 0)
    for bar, row in zip(bars, rows, strict=False):
        side = min(28, row.h - 2)
        badge, label, track, value = row.split(side, labels, 0, values)
        if bar.look:
            draw_badge(scene, badge.middle(side, side), bar.look)
        scene.text(label, bar.label, min(18, row.h - 4), elastic=True)
        if bar.value > 0:
            fill = track.middle(track.w, side - 6).left(max(4, track.w * bar.value / most))
            scene.box(fill, bar.look.colour if bar.look else theme.LINE, radius=4)
        ink = theme.TEXT if bar.value else theme.FAINT
        scene.text(
            value, bar.shown, min(26, row.h - 4), ink, bold=True, align="right", elastic=True
        )


class Chart:
    """Its places run from 0 to `last`, and its scale covers all the `values`."""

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
        """Drawn a few points at a time, since a sprite the size of the chart is slow to make."""
        points = [(self.x(place), self.y(value)) for place, value in values.items()]
        points = points[:: -ceil(len(points) / _MOST_POINTS)][::-1]
        stride = max(1, len(points) // 12)
        for start in range(0, len(points) - 1, stride):
            part = points[start : start + stride + 1]
            heights = [y for _, y in part]
            left, top = int(part[0][0]), int(min(heights))
            box = Rect(left, top, int(part[-1][0]) - left + 1, int(max(heights)) - top + 1)
            fractions = tuple(((x - left) / box.w, (y - top) / box.h) for x, y in part)
            self._scene.add(Stroke(box, fractions, colour, 4))

    def spot(self, place: int, value: float, size: float) -> Rect:
        return Rect(round(self.x(place) - size / 2), round(self.y(value) - size / 2), size, size)

    def label(self, labels: Mapping[int, Phrase]) -> None:
        """From the right, as many as have room."""
        free = float("inf")
        for place in sorted(labels, reverse=True):
            if self.x(place) <= free:
                rect = Rect(self.x(place) - 28, self.plot.bottom_edge + 10, 56, 20)
                self._scene.text(rect, labels[place], 16, theme.MUTED, align="centre")
                free = self.x(place) - _LABEL_ROOM - 4 * len(str(place))


def draw_race(scene: Scene, area: Rect, heading: Phrase, lines: Sequence[Series]) -> Chart:
    """A line for each, ending in its badge, and their names beside the chart in the order given."""
    wide, narrow = area.split(0, 250)
    last = max(max(line.values) for line in lines)
    values = [value for line in lines for value in line.values.values()]
    chart = Chart(scene, panel(scene, wide, heading), last, values)
    for line in reversed(lines):
        chart.line(line.values, line.look.colour)
    for line in reversed(lines):
        draw_badge(scene, chart.spot(last, line.values[last], 28), line.look)
    rows = narrow.rows(max(4, len(lines)), 6 if len(lines) < 7 else 2)
    for line, row in zip(lines, rows, strict=False):
        scene.box(row, radius=8)
        side = min(36, row.h - 4)
        badge, words = row.inset(8, 0).split(side, 0, gap=8)
        draw_badge(scene, badge.middle(side, side), line.look)
        if row.h > 56:
            name, value = words.middle(words.w, 58).top(23), words.middle(words.w, 58)
            scene.text(value.trim(top=22), line.shown, 32, bold=True, elastic=True)
        else:
            name, value = words.split(0, 64)
            scene.text(
                value, line.shown, min(24, row.h - 6), bold=True, align="right", elastic=True
            )
        scene.text(name, line.label, 18, elastic=True)
    return chart
