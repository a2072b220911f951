"""The network as the panel sets it up. See `display.phone_switch.Network`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.cli.adapters.failures import told
from companion.messages import msg
from display.phone_switch import Wifi
from drivers import clock, network
from drivers.commands import CommandFailed


class OwnerNetwork:
    """Off the installed device, the Wi-Fi is not `ours`."""

    def __init__(self, ours: bool) -> None:
        self._ours = ours

    def address(self) -> str:
        return next(iter(network.addresses()), "")

    def wifi(self) -> Wifi | None:
        try:
            profile = network.connection() if self._ours else None
        except CommandFailed:
            return None
        hotspot = profile == network.HOTSPOT
        return None if profile is None else Wifi(hotspot, "" if hotspot else profile)

    def countries(self) -> Mapping[str, str]:
        with told(msg("Cannot set the Wi-Fi country")):
            return network.countries()

    def likely_country(self) -> str:
        with told(msg("Cannot set the Wi-Fi country")):
            return network.country_of(clock.zone(Path("/")))

    def start_hotspot(self, country: str, name: str, password: str) -> None:
        self._set_country(country)
        with told(msg("Cannot start the hotspot")):
            network.start_hotspot(name, password)

    def stop_hotspot(self) -> None:
        with told(msg("Cannot stop the hotspot")):
            network.stop_hotspot()

    def nearby(self, country: str) -> Sequence[tuple[str, int, bool]]:
        self._set_country(country)
        with told(msg("Cannot look for networks")):
            return network.nearby()

    def join(self, name: str, password: str) -> None:
        with told(msg("Cannot join {network}. Check the password", network=name)):
            network.join(name, password)

    def _set_country(self, country: str) -> None:
        with told(msg("Cannot set the Wi-Fi country")):
            network.set_country(country)
