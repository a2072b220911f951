"""Correcting the date of a game."""

from datetime import datetime
from functools import partial

from companion.details import date_now
from companion.formats import weekday
from companion.messages import msg
from display import places
from display.navigation import Back, Destination
from display.scene import Scene
from display.scene.geometry import BODY
from display.screen import Screen
from display.screens.common.dials import date_dials


class DateScreen(Screen[places.GameDate]):
    def on_open(self) -> None:
        saved, today = datetime.fromisoformat(self.match.date), datetime.fromisoformat(date_now())
        # From a clock that was never set, today is far fewer taps away.
        self._moment = max(saved, today) if saved.year <= 1970 else saved

    def build(self, scene: Scene) -> None:
        scene.title(msg("When did it begin?"), weekday(self._moment))
        date_dials(scene, BODY.inset(40, 24), self._moment, partial(setattr, self, "_moment"))
        scene.back(label=msg("Cancel"))
        scene.confirm(msg("Save"), self._save, likely=False)

    def _save(self) -> Destination:
        self.match.set_date(str(self._moment))
        return Back()
