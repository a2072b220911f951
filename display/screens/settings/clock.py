"""Setting the date, the time and the time zone."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from companion.device.jobs import Job
from companion.device.wall_clock import EARLIEST, time_zones
from companion.formats import day_and_time
from companion.messages import Phrase, msg
from display import dialogs, places
from display.navigation import BackTo, Destination, Instead
from display.scene import Scene
from display.scene.geometry import BAR, BODY
from display.screen import Screen
from display.screens.common.dials import date_dials
from display.screens.common.pager import Pager
from display.screens.common.slow_work import Done

_REGIONS: dict[str, Phrase] = {
    "Africa": msg("Africa"),
    "America": msg("America"),
    "Antarctica": msg("Antarctica"),
    "Arctic": msg("Arctic"),
    "Asia": msg("Asia"),
    "Atlantic": msg("Atlantic"),
    "Australia": msg("Australia"),
    "Europe": msg("Europe"),
    "Indian": msg("Indian Ocean"),
    "Pacific": msg("Pacific"),
}


class DateAndTime(Screen[places.DateAndTime]):
    """Dials that set the device's clock. They follow the clock until one is turned."""

    def on_open(self) -> None:
        self._dialled: datetime | None = None

    def build(self, scene: Scene) -> None:
        moment = self._dialled or max(datetime.now(), EARLIEST)
        scene.title(msg("Date and time"))
        scene.changes_in(1)
        date_dials(scene, BODY.inset(40, 24), moment, partial(setattr, self, "_dialled"), minutes=1)
        zone = self.ctx.device_setup.zone().replace("_", " ")
        cell = BAR.trim(left=156, right=226)
        scene.key(msg("Time zone"), cell, places.TimeZones(), note=zone, picture="icons/globe")
        scene.back()
        scene.confirm(msg("Set the clock"), partial(self._set, moment), likely=False)

    def _set(self, moment: datetime) -> Destination:
        return Instead(_change_clock(partial(self.ctx.device_setup.set_time, moment)))


def _change_clock(change: Callable[[], None]) -> dialogs.Working:
    """Return a dialog that waits for the change, and then shows the new time."""

    def work(_: Job[Done]) -> Done:
        change()
        return Done(msg("The clock is set"), day_and_time(str(datetime.now())))

    return dialogs.Working("clock", "", work)


class TimeZones(Screen[places.TimeZones]):
    """The choice of a region, and then of a city. The cities' names are not translated."""

    def on_open(self) -> None:
        self._choices, self._pager = time_zones(self.place.region), Pager(30)

    def build(self, scene: Scene) -> None:
        region = self.place.region
        scene.title(msg("Time zone"), _REGIONS.get(region, region))
        shown = self._pager.shown(scene, self._choices)
        cells, size = (BODY.grid(5, 6, 4), 17) if region else (BODY.grid(4, 3), 22)
        for name, cell in zip(shown, cells, strict=False):
            city = name.rpartition("/")[2].replace("_", " ")
            label, action = _REGIONS.get(name, city), partial(self._choose, name)
            scene.key(label, cell, action, name=name, size=size, group=f"row {cell.y}")
        scene.back()

    def _choose(self, name: str) -> Destination:
        """Open a region's list, or set the zone if the name has nothing under it."""
        if time_zones(name):
            return places.TimeZones(name)
        set_zone = partial(self.ctx.device_setup.set_zone, name)
        return BackTo(places.DateAndTime, _change_clock(set_zone))
