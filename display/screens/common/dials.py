"""Numbers that are changed a step at a time: one between − and + keys, or a date and time."""

from calendar import monthrange
from collections.abc import Callable
from datetime import datetime
from functools import partial

from companion.messages import Phrase, msg
from display.navigation import Destination
from display.scene import Scene, theme
from display.scene.geometry import Rect

_FIELDS = {
    "day": msg("day"),
    "month": msg("month"),
    "year": msg("year"),
    "hour": msg("hour"),
    "minute": msg("minute"),
}


def stepper(
    scene: Scene,
    rect: Rect,
    name: str,
    value: int,
    allowed: range,
    change: Callable[[int], Destination],
    shown: Phrase,
) -> None:
    """Draw `shown` between − and + keys, which call `change` with the next allowed value."""
    less, middle, more = rect.split(56, 0, 56, gap=2)
    for sign, cell, new in (("minus", less, value - 1), ("plus", more, value + 1)):
        action = partial(change, new) if new in allowed else None
        scene.key(f"{name} {sign}", cell, action, icon=sign)
    scene.text(middle.middle(middle.w, 52), shown, 28, bold=True, align="centre")


def date_dials(
    scene: Scene, area: Rect, moment: datetime, change: Callable[[datetime], None], minutes: int = 5
) -> None:
    """Draw a dial for each field of a date and time. The last moves in steps of `minutes`."""
    for (field, label), cell in zip(_FIELDS.items(), area.columns(len(_FIELDS), 14), strict=True):
        more, less = (partial(change, _stepped(moment, field, by, minutes)) for by in (1, -1))
        scene.key(f"Later {field}", cell.top(76), more, icon="plus")
        face = cell.inset(0, 82)
        scene.box(face)
        value = f"{getattr(moment, field):02}"
        scene.text(face.inset(4, 18).top(60), value, 44, bold=True, align="centre")
        scene.text(face.inset(4, 18).bottom(24), label, 16, theme.MUTED, align="centre")
        scene.key(f"Earlier {field}", cell.bottom(76), less, icon="minus")


def _stepped(was: datetime, field: str, by: int, minutes: int) -> datetime:
    """Move one field up or down a step. It wraps round without carrying into the next field."""
    step = dict.fromkeys(_FIELDS, 0) | {field: by}
    year = min(2999, max(1971, was.year + step["year"]))
    month = (was.month - 1 + step["month"]) % 12 + 1
    days = monthrange(year, month)[1]
    day = (min(was.day, days) - 1 + step["day"]) % days + 1
    hour, minute = (was.hour + step["hour"]) % 24, was.minute
    if field == "minute":  # to the next multiple of `minutes` in that direction
        minute = by * (by * minute // minutes + 1) * minutes % 60
    return datetime(year, month, day, hour, minute)
