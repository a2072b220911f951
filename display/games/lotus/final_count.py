"""The unfinished flowers of a final count: each above a key for everyone who might control it."""

from companion.formats import signed
from companion.games.lotus.state import WILD, Flower
from companion.pad.share_page import Sharing
from display.games.lotus.pieces import draw_flower, seat_look
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.canvas import BAR, Canvas
from display.views.pad.lanes import ONWARD
from display.views.style import View, draw_badge

_SEAT = 55
_NUMBERS = BAR.left(ONWARD.x - BAR.x - 6)


def _lay_out(canvas: Canvas) -> None:
    _keys(canvas, canvas.area, _NUMBERS)
    canvas.key("next", ONWARD, size=24)


def _upright(canvas: Canvas) -> None:
    flowers = canvas.area.top(130 + _SEAT * len(canvas.timeline.names))
    _keys(canvas, flowers, canvas.area.trim(top=flowers.bottom_edge + 6).top(56))


def _keys(canvas: Canvas, flowers: Rect, numbers: Rect) -> None:
    for option_id, rect in _draw(canvas.scene, flowers, canvas.prompt.subject).items():
        canvas.zone(option_id, rect)
    for pieces, cell in enumerate(numbers.columns(6, 4), 1):
        if not canvas.key(f"pieces {pieces}", cell, label=str(pieces), size=28):
            canvas.scene.box(cell, theme.IDLE_KEY)
            canvas.scene.text(cell, str(pieces), 28, theme.FAINT, bold=True, align="centre")


def _draw(scene: Scene, area: Rect, subject: Sharing) -> dict[str, Rect]:
    """Gives the place of each option."""
    names, places = subject.sheet.names, {}
    keys = min(_SEAT * len(names), area.h * 0.63)
    for at, (share, column) in enumerate(zip(subject.shares, area.columns(5), strict=True)):
        bed, prize = column.trim(bottom=keys), share.prize
        scene.box(column, theme.PANEL, theme.TEXT if at == subject.at else None)
        scene.text(
            bed.trim(left=4, top=2, right=4).top(24),
            prize.label,
            18,
            bold=True,
            align="centre",
            elastic=True,
        )
        flower = Flower((WILD,) * share.pieces)
        draw_flower(scene, bed.trim(left=4, top=26, right=4, bottom=2), subject.setup, at, flower)
        places[f"prize {prize.id}"] = bed
        for seat, place in enumerate(column.bottom(keys).rows(len(names), 0)):
            look, controls = seat_look(subject.setup, seat), seat in share.seats
            ink, face = theme.INK if controls else theme.TEXT, place.trim(left=4, right=4, bottom=4)
            scene.box(face, look.colour if controls else theme.KEY, radius=8)
            badge, words = face.inset(3, 1).split(30, 0, gap=3)
            draw_badge(scene, badge.middle(30, 30), look)
            if controls and share.pieces:
                points = signed(subject.prizes.pays(share))
                scene.text(words, points, 28, ink, bold=True, align="centre")
            elif words.w > 60:
                name = names[seat].replace("-", "- ") if len(names[seat]) > 12 else names[seat]
                scene.text(words, name, 18, ink, bold=True, wrap=True, elastic=True)
            places[f"control {prize.id} {seat + 1}"] = place
    return places


def _picture(scene: Scene, area: Rect, subject: Sharing) -> None:
    _draw(scene, area, subject)


VIEW = View(_lay_out, _picture, tiles=False, upright=_upright)
