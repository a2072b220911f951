"""The unfinished flowers of a final count: each above a key for everyone who might control it."""

from functools import partial
from typing import TYPE_CHECKING

from companion.formats import signed
from companion.games.lotus.state import WILD, Flower
from companion.messages import msg
from companion.pad.moves import Share
from companion.pad.share_page import Sharing
from display.games.lotus.pieces import draw_flower, seat_look
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.canvas import BAR, Canvas
from display.views.pad.lanes import ONWARD
from display.views.style import View, draw_badge

if TYPE_CHECKING:
    from display.views.stage import Stage

_SEAT_HEIGHT = 55
_NUMBERS = BAR.left(ONWARD.x - BAR.x - 6)


def _lay_out(canvas: Canvas) -> None:
    """Lay out the flowers with their keys, and a key for each number of petals."""
    for option_id, rect in _draw(canvas.scene, canvas.area, canvas.prompt.subject).items():
        canvas.zone(option_id, rect)
    if not canvas.key("turns", _NUMBERS, note=msg("Keep each player's time"), style="quiet"):
        for pieces, cell in enumerate(_NUMBERS.columns(6, 4), 1):
            if not canvas.key(f"pieces {pieces}", cell, label=str(pieces), size=28):
                canvas.scene.box(cell, theme.IDLE_KEY)
                canvas.scene.text(cell, str(pieces), 28, theme.FAINT, bold=True, align="centre")
    canvas.key("next", ONWARD, size=24)
    canvas.key("nobody", ONWARD, size=24)


def _lay_out_upright(stage: "Stage") -> None:
    """Lay out the flowers on a phone, above a named row of keys for each seat."""
    subject: Sharing = stage.prompt.subject
    shares = subject.shares
    for at, (share, bed) in enumerate(zip(shares, stage.row(78).columns(5, 0), strict=True)):
        flower = partial(draw_flower, setup=subject.setup, at=at, flower=_petals_of(share))
        tone = "ringed" if at == subject.at else "quiet"
        name = share.prize.label
        stage.key(f"prize {share.prize.id}", bed, label="", note=name, face=flower, tone=tone)
    for seat, name in enumerate(subject.sheet.names):
        stage.plate(stage.row(18), "heading", name)
        look = seat_look(subject.setup, seat)
        for share, cell in zip(shares, stage.row(stage.KEY).columns(5, 0), strict=True):
            controls = seat in share.seats
            paid = controls and share.pieces
            stage.key(
                f"control {share.prize.id} {seat + 1}",
                cell,
                label=signed(subject.prizes.pays(share)) if paid else "",
                face="" if paid else partial(draw_badge, look=look),
                fill=look.colour if controls else None,
            )
    stage.row(4)
    numbers, onward = stage.row(stage.KEY), stage.row(stage.KEY)
    if not stage.key("turns", numbers, tone="quiet"):
        for pieces, cell in enumerate(numbers.columns(6, 0), 1):
            if not stage.key(f"pieces {pieces}", cell, label=str(pieces)):
                stage.plate(cell, "idle", str(pieces))
    stage.key("next", onward)
    stage.key("nobody", onward)


def _petals_of(share: Share) -> Flower:
    return Flower((WILD,) * share.pieces)


def _draw(scene: Scene, area: Rect, subject: Sharing) -> dict[str, Rect]:
    """Draw each flower above a key for each seat, and return the place of every option, by id."""
    seats = len(subject.sheet.names)
    keys_height = min(_SEAT_HEIGHT * seats, area.h * 0.63)
    places = {}
    for at, (share, column) in enumerate(zip(subject.shares, area.columns(5), strict=True)):
        bed = column.trim(bottom=keys_height)
        title = bed.trim(left=4, top=2, right=4).top(24)
        picture = bed.trim(left=4, top=26, right=4, bottom=2)
        scene.box(column, theme.PANEL, theme.TEXT if at == subject.at else None)
        scene.text(title, share.prize.label, 18, bold=True, align="centre", elastic=True)
        draw_flower(scene, picture, subject.setup, at, _petals_of(share))
        places[f"prize {share.prize.id}"] = bed
        for seat, place in enumerate(column.bottom(keys_height).rows(seats, 0)):
            _draw_seat_key(scene, place.trim(left=4, right=4, bottom=4), subject, at, seat)
            places[f"control {share.prize.id} {seat + 1}"] = place
    return places


def _draw_seat_key(scene: Scene, face: Rect, subject: Sharing, at: int, seat: int) -> None:
    """Draw a seat's key under a flower, with the points that it gets or else its name."""
    share, name = subject.shares[at], subject.sheet.names[seat]
    look, controls = seat_look(subject.setup, seat), seat in share.seats
    ink = theme.INK if controls else theme.TEXT
    scene.box(face, look.colour if controls else theme.KEY, radius=8)
    badge, words = face.inset(3, 1).split(30, 0, gap=3)
    draw_badge(scene, badge.middle(30, 30), look)
    if controls and share.pieces:
        scene.text(words, signed(subject.prizes.pays(share)), 28, ink, bold=True, align="centre")
    elif words.w > 60:
        name = name.replace("-", "- ") if len(name) > 12 else name  # so that it can wrap
        scene.text(words, name, 18, ink, bold=True, wrap=True, elastic=True)


def _picture(scene: Scene, area: Rect, subject: Sharing) -> None:
    _draw(scene, area, subject)


VIEW = View(_lay_out, _picture, tiles=False, upright=_lay_out_upright)
