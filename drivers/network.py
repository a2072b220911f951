"""This machine's addresses, and its Wi-Fi through NetworkManager."""

import socket
import struct
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from drivers.commands import CommandFailed, run

HOTSPOT = "companion-hotspot"  # the name of NetworkManager's profile
_ZONES = Path("/usr/share/zoneinfo")
_GET_FLAGS, _GET_ADDRESS = 0x8913, 0x8915  # SIOCGIFFLAGS, SIOCGIFADDR
_LOOPBACK, _RUNNING = 0x8, 0x40
_WAIT_SECONDS = 45
_RADIO_TRIES = 20


class Nearby(NamedTuple):
    """A Wi-Fi network in range."""

    name: str
    signal: int  # 0 to 100
    locked: bool


class _Radio(NamedTuple):
    """A Wi-Fi device, as NetworkManager lists it."""

    device: str
    state: str
    profile: str


def addresses() -> list[str]:
    """List the IPv4 addresses at which others can reach this machine, Wi-Fi first."""
    found = []
    with suppress(ImportError, OSError), socket.socket(type=socket.SOCK_DGRAM) as asker:
        from fcntl import ioctl

        names = [name for _, name in socket.if_nameindex()]
        for name in sorted(names, key=lambda name: not name.startswith("wl")):
            request = struct.pack("40s", name.encode())
            with suppress(OSError):  # it has no address
                (flags,) = struct.unpack_from("H", ioctl(asker, _GET_FLAGS, request), 16)
                if flags & _RUNNING and not flags & _LOOPBACK:
                    found.append(socket.inet_ntoa(ioctl(asker, _GET_ADDRESS, request)[20:24]))
    return found


def _nmcli(*words: str, typed: str = "") -> list[str]:
    """Run nmcli, and return the lines that it prints."""
    options = ("--terse", "--escape", "no", "--wait", str(_WAIT_SECONDS))
    return run("nmcli", *options, *words, seconds=_WAIT_SECONDS + 5, typed=typed).splitlines()


def _radio() -> _Radio | None:
    """Return the first Wi-Fi device, if there is one."""
    for row in _nmcli("--fields", "TYPE,DEVICE,STATE,CONNECTION", "device"):
        if row.startswith("wifi:"):
            return _Radio(*row.split(":", 3)[1:])
    return None


def connection() -> str | None:
    """Return the Wi-Fi profile in use, "" if none is, or None if there is no Wi-Fi at all."""
    radio = _radio()
    return radio.profile if radio else None


def _ready_radio() -> str:
    """Switch the radio on, wait the seconds that it needs, and return its device's name."""
    _nmcli("radio", "wifi", "on")
    for _ in range(_RADIO_TRIES):
        if (radio := _radio()) and radio.state != "unavailable":
            return radio.device
        time.sleep(0.5)
    raise CommandFailed("no Wi-Fi device is available")


def _free_radio() -> bool:
    """Make the radio ready to look for networks. Return whether a hotspot had to be paused."""
    _ready_radio()
    was_hotspot = connection() == HOTSPOT
    if was_hotspot:
        _nmcli("connection", "down", "id", HOTSPOT)
    return was_hotspot


def set_country(code: str) -> None:
    """Set the Wi-Fi country, which unblocks a Pi's radio. It needs root, so a unit does it."""
    unit = f"companion-wifi-country@{code}.service"
    run("systemctl", "--no-ask-password", "start", unit, seconds=_WAIT_SECONDS)


def start_hotspot(name: str, password: str) -> None:
    """Start a hotspot, which comes back by itself after a restart, ahead of any home network."""
    stop_hotspot()
    profile = {
        "type": "wifi",
        "con-name": HOTSPOT,
        "ifname": _ready_radio(),
        "ssid": name,
        "connection.autoconnect-priority": "100",
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",  # protected management frames break a Pi 4's access point
        "wifi-sec.psk": password,
        "ipv4.method": "shared",
        "ipv6.method": "disabled",
    }
    _nmcli("connection", "add", *(word for setting in profile.items() for word in setting))
    try:
        _nmcli("connection", "up", "id", HOTSPOT)
    except CommandFailed:
        stop_hotspot()  # or it would keep the home network out
        raise


def stop_hotspot() -> None:
    """Delete the hotspot. NetworkManager then goes back to a network that it knows."""
    if HOTSPOT in _nmcli("--fields", "NAME", "connection"):
        _nmcli("connection", "delete", "id", HOTSPOT)


def nearby() -> list[Nearby]:
    """List the networks in range, strongest first. A hotspot pauses, as its radio cannot scan."""
    was_hotspot = _free_radio()
    try:
        rows = _nmcli(
            "--fields", "SIGNAL,SECURITY,SSID", "device", "wifi", "list", "--rescan", "yes"
        )
    finally:
        if was_hotspot:
            _nmcli("connection", "up", "id", HOTSPOT)
    found: dict[str, Nearby] = {}
    for row in rows:
        signal, _, rest = row.partition(":")
        security, _, name = rest.partition(":")
        if name and signal.isdecimal() and (name not in found or int(signal) > found[name].signal):
            found[name] = Nearby(name, int(signal), security not in ("", "--"))
    return sorted(found.values(), key=lambda network: -network.signal)


def join(name: str, password: str) -> None:
    """Join a network; NetworkManager keeps the password. On failure, a hotspot comes back."""
    was_hotspot = _free_radio()
    known = _nmcli("--fields", "UUID", "connection")
    try:
        _nmcli("device", "wifi", "list", "--rescan", "yes")
        ask = ["--ask"] if password else []
        _nmcli(*ask, "device", "wifi", "connect", name, typed=f"{password}\n")
    except CommandFailed:
        for failed in set(_nmcli("--fields", "UUID", "connection")).difference(known):
            _nmcli("connection", "delete", "uuid", failed)
        if was_hotspot:
            _nmcli("connection", "up", "id", HOTSPOT)
        raise
    stop_hotspot()


def _zone_table(name: str) -> list[list[str]]:
    """Return the rows of one of the time zone database's tables."""
    rows = (_ZONES / name).read_text("utf-8").splitlines()
    return [row.split("\t") for row in rows if not row.startswith("#")]


def countries() -> dict[str, str]:
    """Return the English name of each country, by its two-letter code."""
    return {row[0]: row[1] for row in _zone_table("iso3166.tab")}


def country_of(zone: str) -> str:
    """Return the code of a time zone's country, or "" if it has none."""
    return next((row[0] for row in _zone_table("zone.tab") if row[2] == zone), "")
