"""Correcting the date of a game."""

from calendar import monthrange
from datetime import datetime
from functools import partial

from companion.live.match import Match
from display.context import Context
from display.navigation import Back, Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY

_FIELDS = {"day": "%d", "month": "%b", "year": "%Y", "hour": "%H", "minute": "%M"}
_MINUTES_A_STEP = 5


class DateScreen(Screen):
    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match = match
        self._moment = datetime.fromisoformat(match.date)

    def build(self, scene: Scene) -> None:
        scene.title("When did it begin?", f"{self._moment:%A}")
        cells = BODY.inset(40, 24).columns(len(_FIELDS), 14)
        for (field, form), cell in zip(_FIELDS.items(), cells, strict=True):
            more, less = partial(self._step, field, 1), partial(self._step, field, -1)
            scene.key(f"Later {field}", cell.part(0, 0, 0, 76), more, icon="plus")
            face = cell.part(0, 82, 0, -82)
            scene.box(face)
            scene.text(face.part(4, 18, -4, 60), f"{self._moment:{form}}", 44, align="centre")
            scene.text(face.part(4, -42, -4, 24), field, 16, theme.MUTED, align="centre")
            scene.key(f"Earlier {field}", cell.part(0, -76, 0, 0), less, icon="minus")
        scene.back(label="Cancel")
        scene.confirm("Save", self._save, likely=False)

    def _step(self, field: str, by: int) -> None:
        """Each field goes round by itself, so that setting one never upsets another."""
        was = self._moment
        year = min(2999, max(1971, was.year + by * (field == "year")))
        month = (was.month - 1 + by * (field == "month")) % 12 + 1
        days = monthrange(year, month)[1]
        day = (min(was.day, days) - 1 + by * (field == "day")) % days + 1
        hour, minute = (was.hour + by * (field == "hour")) % 24, was.minute
        if field == "minute":
            minute = by * (by * minute // _MINUTES_A_STEP + 1) * _MINUTES_A_STEP % 60
        self._moment = datetime(year, month, day, hour, minute)

    def _save(self) -> Destination:
        self.ctx.store.games.set_date(self._match.id, str(self._moment))
        self._match.date = str(self._moment)
        return Back()
