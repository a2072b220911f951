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
    try:
        return file.read_text(errors="replace").strip("\0\n")
    except OSError:
        return ""


def model(root: Path) -> str:
    return _text(root / "proc/device-tree/model")


def is_pi(root: Path) -> bool:
    return model(root).startswith("Raspberry Pi")


def header_chip(root: Path) -> int | None:
    """The gpiochip behind the header. On a Pi 5 it has been 4, 0 and 15, by kernel version."""
    for chip in sorted(root.glob("sys/bus/gpio/devices/gpiochip*")):
        if _HEADER_CONTROLLERS.intersection(_text(chip / "of_node/compatible").split("\0")):
            return int(chip.name.removeprefix("gpiochip"))
    return None


def serial_port(setting: str, root: Path) -> str:
    """Resolve "header" to pins 8 and 10. On a Pi 5, serial0 is the debug connector instead."""
    if setting != "header":
        return setting
    pi_5 = "brcm,bcm2712" in _text(root / "proc/device-tree/compatible")
    return str(root / ("dev/ttyAMA0" if pi_5 else "dev/serial0"))


def console_uses(port: str, root: Path) -> bool:
    """Whether a login console is on this serial port, where it would eat the reader's bytes."""
    return Path(port).resolve().name in _text(root / "sys/class/tty/console/active").split()


def header_port_is_off(root: Path) -> bool:
    port = serial_port("header", root)
    return is_pi(root) and (not Path(port).exists() or console_uses(port, root))


def reader_ports(root: Path) -> list[str]:
    """Where a card reader may be, as the settings name it: USB ports by their lasting names."""
    patterns = ("dev/ttyUSB*", "dev/ttyACM*", "dev/serial/by-id/*")
    usb = {port.resolve(): str(port) for pattern in patterns for port in root.glob(pattern)}
    header = is_pi(root) and not header_port_is_off(root)
    return ["header"] * header + sorted(usb.values())


def spare_pins(root: Path) -> list[int]:
    """Pins that can be pulled up and read without upsetting whatever else is on the header.

    Never 4 (1-Wire), nor 12 and 13 (PWM, and where a buzzer is usually wired).
    """
    sound = any(root.glob("sys/bus/platform/drivers/*i2s*/*.i2s"))
    return [5, 6, 16, 17, *([] if sound else range(18, 22)), *range(22, 28)]


class Screen(NamedTuple):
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
