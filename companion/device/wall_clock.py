"""The date and the time zone, which a Pi with no network does not know."""

from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import TZPATH

EARLIEST = datetime(2025, 1, 1)  # this program is no older
_LATEST = datetime(2076, 1, 1)


def is_plainly_wrong(now: datetime, last_game: str) -> bool:
    """Return whether the clock says an unlikely year, or a time well before the latest game.

    `last_game` is when that game began, if there is one. A day's margin allows for time zones.
    """
    return not EARLIEST <= now < _LATEST or last_game > str(now + timedelta(days=1))


def time_zones(region: str) -> list[str]:
    """List the zones of a region, by city; or, with no region, the regions and UTC."""
    tables = (table for folder in TZPATH for table in Path(folder).glob("zone.tab"))
    lines = (line for table in tables for line in table.read_text("utf-8").splitlines())
    zones = {line.split("\t")[2] for line in lines if not line.startswith("#")}
    if not region:
        return [*sorted({zone.partition("/")[0] for zone in zones}), "UTC"]
    found = (zone for zone in zones if zone.startswith(f"{region}/"))
    return sorted(found, key=lambda zone: zone.rpartition("/")[2])
