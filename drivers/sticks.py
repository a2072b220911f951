"""USB sticks, through udisks2. One is mounted only while in use, so at rest it is safe to pull."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from drivers.commands import CommandFailed, run

_FORMATS = ("vfat", "exfat")
_STICK_MOUNTS = ("/media/", "/run/media/")
_NOTICE_SECONDS = 1


class Stick(NamedTuple):
    """A volume on a USB disk."""

    device: str
    label: str
    usable: bool  # FAT or exFAT
    mounted_at: str | None


def find() -> Stick | None:
    """Return the largest volume on a USB disk that the system does not use, FAT and exFAT first."""
    columns = "PATH,TRAN,FSTYPE,LABEL,SIZE,MOUNTPOINT"
    disks = msgspec.json.decode(run("lsblk", "--json", "--tree", "--bytes", "--output", columns))
    volumes: list[dict[str, Any]] = []
    for disk in disks["blockdevices"]:
        parts = [disk, *disk.get("children", ())]
        mounts = [part["mountpoint"] for part in parts if part["mountpoint"]]
        if disk["tran"] == "usb" and all(mount.startswith(_STICK_MOUNTS) for mount in mounts):
            volumes += [part for part in parts if part["size"]]
    if not volumes:
        return None
    best = max(volumes, key=lambda part: (part["fstype"] in _FORMATS, part["size"]))
    return Stick(best["path"], best["label"] or "", best["fstype"] in _FORMATS, best["mountpoint"])


def at_rest() -> Stick | None:
    """Find the stick, and unmount it if a crash has left it mounted."""
    stick = find()
    if stick and stick.mounted_at:
        _udisks("unmount", stick)
    return stick


def is_gone(stick: Stick) -> bool:
    """Return whether the stick has been pulled out, after giving the kernel time to notice."""
    time.sleep(_NOTICE_SECONDS)
    now = find()
    return now is None or now.device != stick.device


@contextmanager
def mounted(stick: Stick) -> Iterator[Path]:
    """Mount the stick and give its folder. A clean exit means that every write has reached it."""
    if not stick.mounted_at:
        _udisks("mount", stick)
    try:
        now = find()
        if not (now and now.mounted_at):
            raise CommandFailed(f"{stick.device} is not mounted")
        yield Path(now.mounted_at)
    except BaseException:
        with suppress(CommandFailed):
            _udisks("unmount", stick)
        raise
    _udisks("unmount", stick)


def _udisks(verb: str, stick: Stick) -> None:
    run("udisksctl", verb, "--no-user-interaction", "--block-device", stick.device, seconds=120)
