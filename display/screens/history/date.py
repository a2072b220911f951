"""Correcting the date of a game."""

from calendar import monthrange
from datetime import datetime
from functools import partial

from companion.formats import month, weekday
from companion.live.match import Match
from companion.messages import msg
from companion.record import date_now
from display.context import Context
from display.navigation import Back, Destination
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen

_FIELDS = {
    "day": msg("day"),
    "month": msg("month"),
    "year": msg("year"),
    "hour": msg("hour"),
    "minute": msg("minute"),
}
_MINUTES_A_STEP = 5


class DateScreen(Screen):
    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match = match
        saved, today = datetime.fromisoformat(match.date), datetime.fromisoformat(date_now())
        # From a clock that was never set, today is far fewer taps away.
        self._moment = max(saved, today) if saved.year <= 1970 else saved

    def build(self, scene: Scene) -> None:
        scene.title(msg("When did it begin?"), weekday(self._moment))
        cells = BODY.inset(40, 24).columns(len(_FIELDS), 14)
        for (field, label), cell in zip(_FIELDS.items(), cells, strict=True):
            more, less = partial(self._step, field, 1), partial(self._step, field, -1)
            scene.key("", cell.part(0, 0, 0, 76), more, icon="plus", name=f"Later {field}")
            face = cell.part(0, 82, 0, -82)
            scene.box(face)
            value = (
                month(self._moment) if field == "month" else f"{getattr(self._moment, field):02}"
            )
            scene.text(face.part(4, 18, -4, 60), value, 44, align="centre")
            scene.text(face.part(4, -42, -4, 24), label, 16, theme.MUTED, align="centre")
            scene.key("", cell.part(0, -76, 0, 0), less, icon="minus", name=f"Earlier {field}")
        scene.back(label=msg("Cancel"))
        scene.confirm(msg("Save"), self._save, likely=False)

    def _step(self, field: str, by: int) -> None:
        """Each field goes round by itself, so that setting one never upsets another."""
        was = self._moment
        year = min(2999, max(1970, was.year + by * (field == "year")))
        month = (was.month - 1 + by * (field == "month")) % 12 + 1
        days = monthrange(year, month)[1]
        day = (min(was.day, days) - 1 + by * (field == "day")) % days + 1
        hour, minute = (was.hour + by * (field == "hour")) % 24, was.minute
        if field == "minute":
            minute = by * (by * minute // _MINUTES_A_STEP + 1) * _MINUTES_A_STEP % 60
        self._moment = datetime(year, month, day, hour, minute)

    def _save(self) -> Destination:
        self._match.set_date(str(self._moment))
        return Back()
