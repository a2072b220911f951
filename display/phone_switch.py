"""Switching phones on and off. Their own code is loaded by `serve`, and no sooner."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from socket import socket
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from companion.device import phone_settings
from companion.device.phone_settings import EVERYWHERE, secret


class Wifi(NamedTuple):
    hotspot: bool
    home: str  # the network that it has joined, if any


class Network(Protocol):
    """All but `address` and the countries belong in a `Job`."""

    def address(self) -> str:
        """Where a phone finds this machine; empty if it is on no network."""

    def wifi(self) -> Wifi | None:
        """None if there is none that is ours to set up."""

    def countries(self) -> Mapping[str, str]: ...

    def likely_country(self) -> str: ...

    def start_hotspot(self, country: str, name: str, password: str) -> None: ...

    def stop_hotspot(self) -> None: ...

    def nearby(self, country: str) -> Sequence[tuple[str, int, bool]]:
        """Each network's name, its strength out of 100, and whether it needs a password."""

    def join(self, name: str, password: str) -> None: ...


class Serving(Protocol):
    watching: int  # how many phones have a page open

    def attend(self) -> bool:
        """Do what phones have asked for, and say whether any of it was done."""

    def publish(self) -> None:
        """Let them see what has changed. It comes after the panel's own frame."""

    def use_key(self, key: str) -> None: ...

    def close(self) -> None: ...


class PhoneSwitch:
    """`serve` is given a listening socket, the name that it was asked for by, and the key."""

    def __init__(
        self,
        folder: Path,
        serve: Callable[[socket, str, str], Serving],
        network: Callable[[], Network],
        address: tuple[str, int],
    ) -> None:
        self._folder, self._serve, self._network = folder, serve, network
        self._host, self._port = address[0] or EVERYWHERE, address[1]
        self.settings = phone_settings.load(folder)
        self.serving: Serving | None = None

    @cached_property
    def network(self) -> Network:
        return self._network()

    @property
    def host(self) -> str:
        return self.network.address() if self._host == EVERYWHERE else self._host

    @property
    def link(self) -> str:
        return f"http://{self.host or '127.0.0.1'}:{self._port}/?key={self.settings.key}"

    def keep(self, **changes: Any) -> None:
        changed = replace(self.settings, **changes)
        phone_settings.save(self._folder, changed)
        self.settings = changed

    def start(self) -> None:
        """For this run only, unless `on` is kept as well."""
        if not self.settings.key:
            self.keep(key=secret())
        listener = phone_settings.listen(self._host, self._port)
        self._port = listener.getsockname()[1]
        self.serving = self._serve(listener, self._host, self.settings.key)

    def renew_key(self) -> None:
        self.keep(key=secret())
        if self.serving:
            self.serving.use_key(self.settings.key)

    def close(self) -> None:
        if self.serving:
            self.serving.close()
        self.serving = None
