"""Drawing a result: the winner's emblem, and each seat in order of rank with its points."""

from collections.abc import Mapping, Sequence
from math import ceil

from companion.engine.moves import Source
from companion.engine.scores import Number
from companion.engine.timeline import Timeline
from companion.formats import number
from companion.history import placings
from companion.history.changes import NO_CHANGE, Change
from companion.messages import Phrase, joined, msg
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.canvas import FRAME_SECONDS
from display.views.style import GameStyle, draw_badge

FALL_SECONDS = 2.4
_PIECES = 18  # of confetti
_GOLDEN = 0.618034  # scatters evenly, and the same each time
# A shade for each source of points. None is a seat's colour in any game, and each has its own mark.
_SHADES = (
    theme.TEXT,
    (238, 158, 196),
    (144, 212, 200),
    (196, 186, 240),
    (226, 196, 156),
    (176, 190, 206),
)
_MARK_ROOM, _DIGIT = 16, 9  # widths in a part of a bar
_MOST_WITH_BARS, _MOST_IN_A_COLUMN, _MOST_AS_KEYS = 5, 6, 12  # seats


def draw_winner(scene: Scene, area: Rect, style: GameStyle, timeline: Timeline, age: float) -> None:
    """Draw the emblem, the winners' badges, and confetti that has fallen for `age` seconds."""
    looks = [style.seat(timeline.setup, seat) for seat in timeline.standing.winners]
    side = min(area.w, area.h) - 8
    to_fall = 1 - min(1, age / FALL_SECONDS)
    if looks and to_fall:
        scene.changes_in(FRAME_SECONDS)
    for at in range(_PIECES if looks else 0):
        look, down = looks[at % len(looks)], (at + 0.5) / _PIECES
        across = (at * _GOLDEN % 1) * 0.3 + 0.7 * (at % 2)  # beside the emblem, not behind it
        y = area.y + (area.h - 24) * down * (1 - 0.45 * to_fall**2)
        place = Rect(round(area.x + (area.w - 24) * across), round(y), 24, 24)
        art = style.confetti[at % len(style.confetti)] if style.confetti else look.mark
        scene.art(place, art, tint=look.colour, turn=at * 83 % 360, size=0.6 + at % 3 * 0.15)
    style.emblem(scene, area.middle(side, side))
    if 0 < len(looks) < 4:
        size = 76 if len(looks) == 1 else 56
        row = area.middle((size + 4) * len(looks) - 4, size)
        for look, place in zip(looks, row.columns(len(looks), 4), strict=True):
            scene.art(place.inset(-2), "seats/badge", tint=theme.INK)
            draw_badge(scene, place, look)


def draw_standings(
    scene: Scene, area: Rect, style: GameStyle, timeline: Timeline, changes: Mapping[int, Change]
) -> dict[int, Rect]:
    """Draw a row for each seat in order of rank, and return those that can be keys, by seat."""
    standing, order = timeline.standing, placings.seats_in_order(timeline)
    if len(order) > _MOST_AS_KEYS:
        draw_crowd(scene, area, style, timeline, columns=3)
        return {}
    remarks = placings.remarks(timeline)
    written = timeline.as_written().items()
    sources = {source: [each or 0 for each in row] for source, row in written if any(row)}
    bars = len(order) <= _MOST_WITH_BARS and 1 < len(sources) <= len(_SHADES)
    if bars:
        height = 24 if len(sources) < 3 else 44
        _draw_legend(scene, area.bottom(height), list(sources))
        area = area.trim(bottom=height + 4)
    columns = 1 if len(order) <= _MOST_IN_A_COLUMN else 2
    rows = ceil(len(order) / columns)
    area = area.middle(area.w, min(area.h, 104 * rows))
    cells = [cell for column in area.columns(columns) for cell in column.rows(rows)]
    parts = list(sources.values()) if bars else []
    for seat, cell in zip(order, cells, strict=False):
        scene.box(cell, theme.PANEL, theme.GOLD if seat in standing.winners else None)
        side = min(44, cell.h - 16) if columns == 1 else 26
        badge = cell.trim(left=8).left(side).middle(side, side)
        draw_badge(scene, badge, style.seat(timeline.setup, seat))
        words = cell.trim(left=side + 16, top=2, right=8, bottom=2)
        change = changes.get(seat, NO_CHANGE)
        if columns > 1:
            _draw_narrow_row(scene, words, timeline, seat, change, remarks[seat])
        else:
            _draw_wide_row(scene, words, timeline, seat, change, remarks[seat], parts)
    return dict(zip(order, cells, strict=False))


def draw_crowd(
    scene: Scene, area: Rect, style: GameStyle, timeline: Timeline, columns: int
) -> None:
    """Draw more seats than the table has, in order of rank, as small cards down each column."""
    order, remarks = placings.seats_in_order(timeline), placings.remarks(timeline)
    rows = ceil(len(order) / columns)
    cells = [cell for column in area.columns(columns, 3) for cell in column.rows(rows, 1)]
    for seat, cell in zip(order, cells, strict=False):
        won = seat in timeline.standing.winners
        scene.box(cell, radius=6)
        face, ink = cell.middle(cell.w - 8, 38), theme.GOLD if won else theme.TEXT
        scene.text(face.top(19), timeline.names[seat], 15, ink, elastic=True)
        badge, words = face.bottom(19).split(17, 0, gap=4)
        if won:
            scene.icon(badge.middle(17, 17), "crown", theme.GOLD)
        else:
            draw_badge(scene, badge.middle(17, 17), style.seat(timeline.setup, seat))
        total, _ = _total(timeline, seat)
        figure = joined(" · ", total, remarks[seat])
        scene.text(words, figure, 16, ink, bold=not remarks[seat], elastic=True)


def _draw_narrow_row(
    scene: Scene, area: Rect, timeline: Timeline, seat: int, change: Change, remark: Phrase
) -> None:
    """Draw a seat's name above its `remark`, or else a star for any feats, and its score.

    A rating is left to the leaderboard: with no room for its label, it would look like points.
    """
    scene.text(area.top(24), timeline.names[seat], 18, bold=True, elastic=True)
    total, _ = _total(timeline, seat)
    below = area.trim(top=22)
    if remark and not total:
        scene.text(below, remark, 20, theme.MUTED, align="right")
        return
    aside, figure = below.split(100 if remark else 18, 0, gap=2)
    scene.text(aside, remark, 15, theme.MUTED, wrap=True)
    if change.feats and not remark:
        scene.icon(aside, "star", theme.GOLD)
    scene.text(figure, total, 28, bold=True, align="right", elastic=bool(remark))


def _draw_wide_row(
    scene: Scene,
    area: Rect,
    timeline: Timeline,
    seat: int,
    change: Change,
    remark: Phrase,
    parts: Sequence[Sequence[Number]],
) -> None:
    """Draw a seat's score, name and rating, with a bar of any `parts` and a line of any feats.

    The `remark` begins that line, or stands in the place of a score if there is none.
    """
    total, own = _total(timeline, seat)
    rating = change.rating
    if remark and not total:
        words, figure = area.split(0, 130)
        scene.text(figure, remark, 21, bold=True, align="right", wrap=True)
        remark, rating = rating, ""  # which has no room left beside the name
    else:
        words, figure = area.split(0, min(150, 6 + 25 * max(2, len(scene.say(total)))))
        scene.text(figure, total, theme.SCORE_SIZE, bold=True, align="right")
    feats = joined(" · ", remark, own, *change.feats)
    lines = 1 + (1 if parts else 0) + (1 if feats else 0)
    name, *below = words.middle(words.w, min(words.h, 28 * lines)).rows(lines, 0)
    name, aside = name.split(min(name.w - 20, 14 + 12 * len(timeline.names[seat])), 0)
    scene.text(name, timeline.names[seat], 21, bold=True, elastic=True)
    scene.text(aside, rating, 15, _ink_of(change), align="right", elastic=True)
    if parts:
        _draw_bar(scene, below[0].inset(0, 1), parts, seat)
    if feats:
        scene.text(below[-1], feats, 16, theme.GOLD, elastic=True)


def _ink_of(change: Change) -> theme.Colour:
    if not change.gained:
        return theme.MUTED
    return theme.GOOD if change.gained > 0 else theme.ALERT


def _total(timeline: Timeline, seat: int) -> tuple[Phrase, Phrase]:
    """Return the score that counts and, if that is a team's, a note of the seat's own."""
    standing = timeline.standing
    own = standing.written[seat]
    for team, score in zip(standing.teams, standing.team_scores, strict=True):
        if seat in team and score != own and seat not in standing.withdrawn:
            return number(score), "" if own is None else msg("own {points}", points=number(own))
    unscored = own is None and all(each is None for each in standing.written)
    return ("" if unscored else number(own)), ""


def _draw_bar(scene: Scene, area: Rect, parts: Sequence[Sequence[Number]], seat: int) -> None:
    """Draw a seat's points as a bar. `parts` has every seat's points from each source.

    Each part has room for its mark and figure, and grows from there. A loss is drawn hollow.
    """
    figures = [[scene.say(number(points)) for points in row] for row in parts]
    least = [_MARK_ROOM + _DIGIT * max(map(len, row)) for row in figures]
    if sum(least) + 2 * len(parts) > area.w:  # no figure is better than part of one
        figures, least = [[""] * len(row) for row in parts], [_MARK_ROOM] * len(parts)
    gains = [float(sum(max(0, each) for each in own)) for own in zip(*parts, strict=True)]
    shown = [(at, row[seat]) for at, row in enumerate(parts) if row[seat]]
    shortest = sum(least) + 2 * len(parts)
    length = shortest + (area.w - shortest) * gains[seat] / (max(gains) or 1)  # by the sum alone
    x, spare = area.x, length - sum(least[at] + 2 for at, _ in shown)
    for at, points in shown:
        grown = spare * float(points) / gains[seat] if points > 0 else 0
        part = Rect(x, area.y, least[at] + grown, area.h)
        fill, ink = (_SHADES[at], theme.INK) if points > 0 else (theme.KEY, _SHADES[at])
        scene.box(part, fill, radius=5)
        label = part.middle(least[at], part.h)
        scene.art(label.trim(left=3).left(9), f"sources/{at + 1}", tint=ink)
        scene.text(label.trim(left=13), figures[at][seat], 15, ink, bold=True)
        x = part.right_edge + 2


def _draw_legend(scene: Scene, area: Rect, sources: Sequence[Source]) -> None:
    """Draw the mark and name of each source of points."""
    cells = area.grid(max(2, ceil(len(sources) / 2)), 1 if len(sources) < 3 else 2, 2)
    for at, (source, cell) in enumerate(zip(sources, cells, strict=False)):
        scene.art(cell.inset(4).left(13), f"sources/{at + 1}", tint=_SHADES[at])
        scene.text(cell.trim(left=22), source.label, 15, theme.MUTED, elastic=True)
