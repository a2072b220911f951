"""What kind of machine this is, read from /proc and /sys under `root`."""

from pathlib import Path
from typing import NamedTuple

# The controllers behind the 40-pin header on Pi 5, Pi 4 and earlier boards.
_HEADER_CONTROLLERS = {
    "raspberrypi,rp1-gpio",
    "raspberrypi,bcm2711-gpio",
    "raspberrypi,bcm2835-gpio",
    "brcm,bcm2711-gpio",
    "brcm,bcm2835-gpio",
}


def _text(file: Path) -> str:
    """Return a file's text, or "" if it cannot be read."""
    try:
        return file.read_text(errors="replace").strip("\0\n")
    except OSError:
        return ""


def model(root: Path) -> str:
    """Return the board's name, such as "Raspberry Pi 5 Model B", or "" if it has none."""
    return _text(root / "proc/device-tree/model")


def is_pi(root: Path) -> bool:
    return model(root).startswith("Raspberry Pi")


def header_chip(root: Path) -> int | None:
    """Return the number of the header's gpiochip. On a Pi 5, kernels have used 4, 0 and 15."""
    for chip in sorted(root.glob("sys/bus/gpio/devices/gpiochip*")):
        if _HEADER_CONTROLLERS.intersection(_text(chip / "of_node/compatible").split("\0")):
            return int(chip.name.removeprefix("gpiochip"))
    return None


def serial_port(setting: str, root: Path) -> str:
    """Return the path for a port setting, in which "header" means pins 8 and 10.

    Those are serial0 except on a Pi 5, where serial0 is the debug connector.
    """
    if setting != "header":
        return setting
    pi_5 = "brcm,bcm2712" in _text(root / "proc/device-tree/compatible")
    return str(root / ("dev/ttyAMA0" if pi_5 else "dev/serial0"))


def console_uses(port: str, root: Path) -> bool:
    """Return whether a login console is on this port, where it would eat the reader's bytes."""
    return Path(port).resolve().name in _text(root / "sys/class/tty/console/active").split()


def header_port_is_off(root: Path) -> bool:
    """Return whether this is a Pi whose header port is disabled, or taken by the console."""
    port = serial_port("header", root)
    return is_pi(root) and (not Path(port).exists() or console_uses(port, root))


def reader_ports(root: Path) -> list[str]:
    """List the ports where a reader may be, as the settings name them: USB by lasting names."""
    patterns = ("dev/ttyUSB*", "dev/ttyACM*", "dev/serial/by-id/*")
    usb = {port.resolve(): str(port) for pattern in patterns for port in root.glob(pattern)}
    header = ["header"] if is_pi(root) and not header_port_is_off(root) else []
    return header + sorted(usb.values())


def spare_pins(root: Path) -> list[int]:
    """List the pins that can be pulled up and read without upsetting anything on the header.

    They never include 4 (1-Wire), nor 12 and 13 (PWM, and where a buzzer is usually wired).
    """
    has_sound_card = any(root.glob("sys/bus/platform/drivers/*i2s*/*.i2s"))
    i2s_pins = [] if has_sound_card else [18, 19, 20, 21]
    return [5, 6, 16, 17, *i2s_pins, *range(22, 28)]


class Screen(NamedTuple):
    """A connected screen, as the kernel's graphics driver lists it."""

    card: int  # these numbers change between boots
    order: int  # among its card's connectors, which is how SDL counts them
    name: str  # such as DSI-1


def connected_screens(root: Path) -> list[Screen]:
    screens = []
    for connector in root.glob("sys/class/drm/card*-*"):
        card, _, name = connector.name.removeprefix("card").partition("-")
        if _text(connector / "status") == "connected":
            screens.append(Screen(int(card), int(_text(connector / "connector_id") or 0), name))
    return sorted(screens)
