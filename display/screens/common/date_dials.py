"""A date and time as five dials."""

from calendar import monthrange
from collections.abc import Callable
from datetime import datetime
from functools import partial

from companion.messages import msg
from display.scene import Scene, theme
from display.scene.geometry import Rect

_FIELDS = {
    "day": msg("day"),
    "month": msg("month"),
    "year": msg("year"),
    "hour": msg("hour"),
    "minute": msg("minute"),
}


def date_dials(
    scene: Scene, area: Rect, moment: datetime, change: Callable[[datetime], None], minutes: int = 5
) -> None:
    for (field, label), cell in zip(_FIELDS.items(), area.columns(len(_FIELDS), 14), strict=True):
        more, less = (partial(change, _stepped(moment, field, by, minutes)) for by in (1, -1))
        scene.key(f"Later {field}", cell.top(76), more, icon="plus")
        face = cell.inset(0, 82)
        scene.box(face)
        value = f"{getattr(moment, field):02}"
        scene.text(face.trim(left=4, top=18, right=4).top(60), value, 44, bold=True, align="centre")
        scene.text(
            face.trim(left=4, right=4, bottom=18).bottom(24), label, 16, theme.MUTED, align="centre"
        )
        scene.key(f"Earlier {field}", cell.bottom(76), less, icon="minus")


def _stepped(was: datetime, field: str, by: int, minutes: int) -> datetime:
    """Each field goes round by itself, so that setting one never upsets another."""
    year = min(2999, max(1971, was.year + by * (field == "year")))
    month = (was.month - 1 + by * (field == "month")) % 12 + 1
    days = monthrange(year, month)[1]
    day = (min(was.day, days) - 1 + by * (field == "day")) % days + 1
    hour, minute = (was.hour + by * (field == "hour")) % 24, was.minute
    if field == "minute":
        minute = by * (by * minute // minutes + 1) * minutes % 60
    return datetime(year, month, day, hour, minute)
