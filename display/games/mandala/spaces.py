"""Copying the mandala, on the play screen's spiral with its spaces numbered."""

from typing import TYPE_CHECKING

from companion.games.mandala.entry.spaces import LAST, STEPS, WAY_OUT
from companion.games.mandala.entry.subjects import Spaces
from companion.games.mandala.printed import BONUSES, HANDS, PLAIN
from companion.messages import Phrase, joined, msg
from display.games.mandala import layout
from display.games.mandala.spiral import disc_art, places_along
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Stroke
from display.views.canvas import Canvas

if TYPE_CHECKING:
    from display.views.stage import Draw, Stage

_SPIRAL = Rect(184, 60, 414, 414)
_KEYS = Rect(604, 60, 188, 350)
_CORNER = Rect(604, 416, 188, 58)
_ARROWS = ("back 1", "on 1", "back 5", "on 5")
_LEGIBLE = 26  # the least side of a space that has room for words
_DARK, _PATH = (34, 22, 54), (150, 126, 196)
_ROW = 47  # on a phone


def lay_out(canvas: Canvas) -> None:
    """Lay out the spiral between the question's keys or, at the end, between what was learnt."""
    shown: Spaces = canvas.prompt.subject
    _spiral_keys(canvas, _SPIRAL)
    rows = _KEYS.rows(6)
    if not shown.asked:
        _lay_out_review(canvas, shown, rows)
        return
    _draw_guide(canvas.scene, layout.PALETTE, shown)
    if canvas.prompt.seats:  # the question has stopped a turn
        canvas.scene.text(_CORNER, WAY_OUT, 16, theme.GOLD, align="centre", wrap=True)
    for name, cell in zip(_ARROWS, (*rows[0].columns(2), *rows[1].columns(2)), strict=True):
        canvas.key(name, cell, label=name[-1], size=22)
    for name, row in zip(("mark", "unmark", "none", "no more"), rows[2:], strict=True):
        canvas.key(name, row, size=22 if name == "mark" else 18)


def _step_of(shown: Spaces) -> Phrase:
    return msg("Step {step} of {steps}", step=STEPS.index(shown.asked) + 1, steps=len(STEPS))


def _draw_guide(scene: Scene, area: Rect, shown: Spaces) -> None:
    """Draw the mark that is asked for, and warn against matching the picture."""
    scene.box(area)
    inside = area.inset(8)
    scene.text(inside.top(24), _step_of(shown), 17, theme.MUTED, align="centre")
    spot = inside.trim(top=34).top(72).middle(72, 72)
    if shown.asked == LAST:
        scene.art(spot, "mandala/rosette")
    else:
        _draw_mark(scene, spot, shown.asked)
    words = msg("Your board may wind differently. Count its spaces as the stones fill them.")
    scene.text(inside.trim(top=120), words, 17, align="centre", wrap=True, top=True)


def _lay_out_review(canvas: Canvas, shown: Spaces, rows: list[Rect]) -> None:
    for mark, row in zip(STEPS, layout.PALETTE.rows(len(STEPS)), strict=True):
        canvas.key(f"step {mark}", row, size=18)
    canvas.key("again", rows[0], size=18)
    tabs = [name for name in ("towers", "stones") if canvas.prompt.option(name)]
    for name, cell in zip(tabs, rows[1].columns(len(tabs) or 1), strict=False):
        canvas.key(name, cell, size=17)
    lists = _KEYS.trim(top=rows[2].y - _KEYS.y).rows(len(BONUSES))
    for mark, area in zip(BONUSES, lists, strict=True):
        spaces = [space for space, there in enumerate(shown.marks, 1) if there == mark]
        words = msg("{mark} on {space}", mark=mark, space=joined(", ", *spaces)) if spaces else ""
        canvas.scene.text(area.inset(4, 2), words, 18, wrap=True, top=True, elastic=True)
    canvas.key("spaces done", layout.DONE)


def lay_out_upright(stage: "Stage") -> None:
    """Lay out the spiral on a phone, above three rows of keys."""
    shown: Spaces = stage.prompt.subject
    canvas = stage.picture(stage.row(280), 0.8)
    _spiral_keys(canvas, canvas.area)
    first, second, third = (stage.row(_ROW) for _ in range(3))
    if shown.asked:
        if stage.prompt.seats and not shown.cursor:
            stage.hint = joined(". ", stage.hint, WAY_OUT)
        canvas.scene.text(canvas.area.top(22).left(130), _step_of(shown), 17, theme.MUTED)
        for name, cell in zip(
            ("back 5", "back 1", "on 1", "on 5"), first.columns(4, 0), strict=True
        ):
            stage.key(name, cell, label=name[-1], face=stage.options[name].art)
        cells = (*second.columns(2, 0), *third.columns(2, 0))
        for name, cell in zip(("unmark", "mark", "none", "no more"), cells, strict=True):
            stage.key(name, cell)
        return
    for mark, cell in zip(STEPS, first.columns(len(STEPS), 0), strict=True):
        if mark == LAST:
            stage.key(f"step {mark}", cell, label=f"1–{len(shown.marks)}", note="")
        else:
            stage.key(f"step {mark}", cell, label="", note="", face=_face_of(mark))
    for name, cell in zip(("again", "towers", "stones"), second.columns(3, 0), strict=True):
        stage.key(name, cell)
    stage.key("spaces done", third)


def _face_of(mark: str) -> "Draw":
    return lambda scene, rect: _draw_mark(scene, rect, mark)


def _spiral_keys(canvas: Canvas, area: Rect) -> None:
    """Draw the spiral, and let a tap on it select the nearest space."""
    shown: Spaces = canvas.prompt.subject
    picture(canvas.scene, area, shown)
    canvas.spots(msg("Mandala"), area, places_along(area, len(shown.marks)))


def picture(scene: Scene, area: Rect, shown: Spaces) -> None:
    """Draw the mandala's path, and each space with its mark, its stone or its number."""
    spots = places_along(area, len(shown.marks))
    scene.art(area, "mandala/petals")
    if len(spots) > 1:
        centres = (spot.centre for spot in spots)
        points = tuple(((x - area.x) / area.w, (y - area.y) / area.h) for x, y in centres)
        scene.add(Stroke(area, points, _PATH, 5))
    for space, (mark, place) in enumerate(zip(shown.marks, spots, strict=True), 1):
        spot, selected = place.inset(place.w * 0.05), space == shown.cursor
        if selected:
            scene.art(place.inset(-4), "icons/disc", tint=theme.GOLD)
        if mark and mark != PLAIN:
            _draw_mark(scene, spot, mark)
        elif space <= len(shown.stones):
            scene.art(spot, disc_art(shown.stones[space - 1]))
        else:
            if not selected:
                scene.art(spot, "icons/disc", tint=_DARK)
                scene.art(spot, "mandala/space" if mark else "mandala/space-unknown")
            if place.w >= _LEGIBLE or space % 25 == 0:
                ink = theme.INK if selected else theme.MUTED
                size = 17 if place.w > 34 else 15
                scene.text(
                    spot.middle(34, 22), str(space), size, ink, bold=selected, align="centre"
                )


def _draw_mark(scene: Scene, spot: Rect, mark: str) -> None:
    """Draw a bonus, or a hand with its number of players, on a light disc."""
    scene.art(spot, "icons/disc", tint=theme.TEXT)
    size = max(15, spot.w * 0.5)
    if mark not in HANDS or spot.w < _LEGIBLE * 0.9:  # a small one has room only for the number
        room = spot.middle(max(spot.w, 24), max(spot.h, 22))
        scene.text(room, mark.removeprefix("h"), size, theme.INK, bold=True, align="centre")
        return
    figure, hand = spot.middle(max(spot.w * 0.84, 24), max(spot.h, 22)).split(size * 0.7, 0, gap=0)
    scene.text(figure, mark[1], size, theme.INK, bold=True, align="centre")
    scene.icon(hand, "hand", theme.INK)
