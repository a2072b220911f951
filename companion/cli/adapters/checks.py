"""Checking each part of the device, for `companion doctor` and for About on the panel."""

import os
import queue
import threading
from pathlib import Path

from companion import storage
from companion.device import settings
from companion.device.wiring import Wiring
from companion.errors import StoreError
from companion.messages import Phrase, joined, msg
from display.device import Finding
from display.shell.probe import NoScreenError, probe
from drivers import backlight, board, gpio, panels, service
from drivers.rfid.port import SerialReader

_INSTALLER = msg("run `sudo systemd/install.sh` and reboot")
_HEADER_PORT = msg(
    "in `sudo raspi-config`, Interface Options, Serial Port, turn the login shell off and the "
    "hardware on, then reboot"
)
_DEVICE_GROUPS = {
    "dev/dri/card*": "video",
    "dev/dri/renderD*": "render",
    "dev/input/event*": "input",
    "dev/gpiochip*": "gpio",
}


def as_text(findings: dict[str, Finding]) -> str:
    """Lay out the findings as a table, with how to mend each fault below it."""
    lines = []
    for part, finding in findings.items():
        lines.append(f"{finding.verdict:<6}{part:<13}{finding.text}")
        if finding.mend:
            lines.append(f"{'':<19}To mend: {finding.mend}.")
    return "\n".join(lines)


def examine(
    config: Path | None, data_dir: Path, root: Path, states: dict[str, str] | None = None
) -> dict[str, Finding]:
    """Check every part of the device, and return a finding for each.

    The running app holds the pins and the port, so they cannot be tried. It passes the `states`
    that they have reported instead.
    """
    wiring, settings_finding = _settings(config, data_dir)
    chosen = wiring.settings
    port = board.serial_port(chosen.reader.port, root)
    # The running service holds the screen, the pins and the port; that is not a fault.
    held = states is not None or (board.is_pi(root) and service.is_running())
    reported = states or {}
    is_serial = chosen.reader.kind not in ("none", "keyboard")
    return {
        "settings": settings_finding,
        "display": _display(root, held) if states is None else Finding("ok", _screen_names(root)),
        "GPIO": _gpio(chosen.buttons, root, held, reported.get("gpio")),
        "reader": _reader(chosen.reader, port, root, held, reported.get("reader")),
        "permissions": _permissions(data_dir, port if is_serial else None, root),
        "store": _store(data_dir),
    }


def _left_to_the_service(what: str) -> Finding:
    """Return the finding for a part that cannot be tried while the service holds it."""
    return Finding("skip", f"{what} in use; `sudo systemctl stop companion` to test")


def _settings(config: Path | None, data_dir: Path) -> tuple[Wiring, Finding]:
    """Load the settings, or the defaults if the file is faulty, and say which apply."""
    try:
        wiring = Wiring(settings.load(config), data_dir)
    except settings.SettingsError as error:
        mend = msg("correct the file; until then the defaults apply, here and on the screen")
        return Wiring(settings.Settings(), data_dir), Finding("FAULT", error.message, mend)
    file = settings.find(config)
    text = str(file) if file else msg("no file, so the defaults apply")
    if wiring.chosen:
        text = msg("{file}; what was set on screen wins: {path}", file=text, path=str(wiring.path))
    return wiring, Finding("ok", text)


def _screen_names(root: Path) -> str:
    return ", ".join(screen.name for screen in board.connected_screens(root))


def _display(root: Path, held: bool) -> Finding:
    """Check that a screen is connected and, unless it is `held`, that it can be opened."""
    on_pi, screens = board.is_pi(root), _screen_names(root)
    if on_pi and not screens:
        mend = "check the panel's cable, and that config.txt has dtoverlay=vc4-kms-v3d"
        return Finding("FAULT", "no panel is connected", mend)
    if held:
        return _left_to_the_service(f"{screens} is connected and")
    panels.choose(os.environ, root)
    try:
        return Finding("ok", probe())
    except NoScreenError as error:
        if on_pi:
            mend = f"stop any desktop, which holds the screen; for missing libraries, {_INSTALLER}"
        else:
            mend = "run it from a desktop session; `replay` and `screenshot` need no display"
        return Finding("FAULT", str(error), mend)


def _gpio(buttons: settings.Buttons, root: Path, held: bool, state: str | None) -> Finding:
    """Check that the buttons' pins can be claimed or, if they are `held`, go by their `state`."""
    if not buttons.enabled:
        return Finding("skip", msg("switched off in the settings"))
    if not gpio.available(root):
        return Finding("skip", msg("not a Raspberry Pi; touch and keys work without it"))
    mend = msg(
        "`sudo apt install python3-rpi-lgpio`; if a pin is busy, stop the program or remove "
        "the overlay that holds it, or choose another pin"
    )
    if state == "missing":
        return Finding("FAULT", msg("the pins cannot be read"), mend)
    if held and not state:
        return _left_to_the_service("the pins are")
    if not held:
        try:
            gpio.claim(list(buttons.inputs().values()), [], root=root).close()
        except gpio.GpioError as error:
            return Finding("FAULT", str(error), mend)
    return Finding("ok", ", ".join(f"{name} {pin}" for name, pin in buttons.inputs().items()))


def _reader(
    reader: settings.Reader, port: str, root: Path, held: bool, state: str | None
) -> Finding:
    """Check that the card reader can be opened or, if it is `held`, go by its `state`."""
    if reader.kind == "none":
        return Finding("skip", msg("none is named in the settings"))
    if reader.kind == "keyboard":
        if state:
            return Finding("ok", reader.kind)
        return Finding("skip", msg("a keyboard reader has no port; try it with `companion listen`"))
    if not Path(port).exists():
        mend = msg("plug it in, and set reader.port to its name in /dev/serial/by-id/")
        text = msg("{port} does not exist", port=port)
        return Finding("FAULT", text, _HEADER_PORT if reader.port == "header" else mend)
    if board.console_uses(port, root):
        return Finding("FAULT", msg("the login console is on {port}", port=port), _HEADER_PORT)
    mend = msg(
        "close any program that has the port, and check reader.port and the wiring "
        "(a PN532's switches must select HSU)"
    )
    if state == "connected":
        return Finding("ok", f"{reader.kind}, {port}")
    if state:
        return Finding("FAULT", msg("no card can be read on {port}", port=port), mend)
    if held:
        return _left_to_the_service(f"{port} is present and")
    if fault := _try_reader(reader.kind, port):
        return Finding("FAULT", fault, mend)
    return Finding("ok", f"{reader.kind} on {port}; try a card with `companion listen`")


def _try_reader(kind: str, port: str) -> str:
    """Open a serial reader for a moment. Return what is wrong, or "" if it connects."""
    reasons: queue.SimpleQueue[str] = queue.SimpleQueue()
    reader = SerialReader(kind, port, lambda tag: None, lambda _, reason: reasons.put(reason))
    thread = threading.Thread(target=reader.run, daemon=True)
    thread.start()
    try:
        return reasons.get(timeout=3)
    except queue.Empty:
        return f"{port} does not open"
    finally:
        reader.stop()
        thread.join(timeout=1)


def _permissions(data_dir: Path, port: str | None, root: Path) -> Finding:
    """Check that this user can write to the data folder and to the device files."""
    needed: dict[Path, str] = {}  # each device file, and the group that may use it
    if board.is_pi(root):
        for pattern, group in _DEVICE_GROUPS.items():
            needed |= dict.fromkeys(root.glob(pattern), group)
        if folder := backlight.find(root):
            needed[folder / "brightness"] = "video"
    if port and Path(port).exists():
        needed[Path(port)] = "dialout"
    denied = {node: group for node, group in needed.items() if not _writable(node)}
    faults = [str(node) for node in denied]
    mends: list[Phrase] = []
    if denied:
        groups = ",".join(sorted(set(denied.values())))
        mends.append(
            msg(
                "`sudo usermod -aG {groups} $USER` and log in again, or {install}",
                groups=groups,
                install=_INSTALLER,
            )
        )
    # A data folder that is not there yet will be made inside the nearest one that is.
    nearest = next(f for f in (data_dir, *data_dir.parents) if os.access(f, os.F_OK))
    if not (nearest.is_dir() and _writable(nearest)):
        faults.append(str(nearest))
        mends.append(
            msg("make {folder} a folder that this user owns, or pass --data-dir", folder=data_dir)
        )
    if faults:
        text = msg("cannot write to {paths}", paths=", ".join(faults))
        return Finding("FAULT", text, joined("; ", *mends))
    if needed:
        return Finding("ok", msg("can write to {folder} and the devices", folder=str(data_dir)))
    return Finding("ok", msg("can write to {folder}", folder=str(data_dir)))


def _writable(path: Path) -> bool:
    return os.access(path, os.R_OK | os.W_OK)


def _store(data_dir: Path) -> Finding:
    """Check that the saved games can be read."""
    try:
        return Finding("ok", storage.check(data_dir))
    except (StoreError, OSError) as error:
        mend = msg(
            "remove that cause; if the store is damaged, copy {folder} somewhere safe and "
            "start the touchscreen, which recovers it, or `companion restore` your latest backup",
            folder=data_dir,
        )
        return Finding("FAULT", getattr(error, "message", str(error)), mend)
