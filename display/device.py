"""What the interface asks of the hardware. The commands pass in the real thing."""

from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import Any, Literal, NamedTuple, Protocol

from companion.device.wiring import Wiring
from companion.messages import Phrase

Signal = Literal["accepted", "turn", "refused"]


class Finding(NamedTuple):
    """The result of checking one part of the device, and how to mend a fault."""

    verdict: Literal["ok", "skip", "FAULT"]
    text: Phrase
    mend: Phrase = ""


class Medium(NamedTuple):
    """A USB stick, or the folder that stands in for one on a desktop."""

    name: str
    is_stick: bool = True
    usable: bool = True


class DeviceSetup(Protocol):
    """What an owner would otherwise need a terminal for. Call all but `rewire` from a `Job`."""

    wiring: Wiring
    has_gpio: bool
    can_set_clock: bool

    def rewire(self, section: str, values: dict[str, Any] | None) -> None:
        """Save these settings and use them at once. None goes back to the settings file."""

    def learn_button(self, control: str, stop: Event) -> bool:
        """Give the control to the next button pressed. Return False if none is pressed in time."""

    def find_reader(self, stop: Event) -> bool:
        """Use whichever reader scans a card. Return False if none does in time."""

    def header_port_is_off(self) -> bool:
        """Return whether a Pi's own serial port is disabled, or taken by the login console."""

    def medium(self) -> Medium | None:
        """Return the stick that is plugged in, or the folder that stands in for one."""

    def opened(self, writing: bool) -> AbstractContextManager[Path]:
        """Open the medium and give its top folder. Afterwards, a stick is safe to pull out."""

    def zone(self) -> str:
        """Return the name of the time zone, such as Europe/London."""

    def set_zone(self, name: str) -> None: ...

    def set_time(self, local: datetime) -> None: ...

    def examine(self, states: dict[str, str]) -> dict[str, Finding]:
        """Return what `doctor` would find, given the `states` that the hardware has reported."""

    def fault_report(self, states: dict[str, str]) -> str:
        """Return a report of the machine, its settings, the checks and the latest log."""


class Device(Protocol):
    """The buttons, card reader, buzzer, backlight and power switch, as the main loop uses them."""

    reader_kind: str | None
    can_power_off: bool
    setup: DeviceSetup | None

    def start(self) -> None:
        """Start the hardware. This is called once the first frame is on screen."""

    def poll(self) -> list[tuple[str, str]]:
        """Return new events: ("button", name), ("tag", id), ("reader", state), ("gpio", state)."""

    def type_key(self, char: str, now: float) -> None:
        """Take a typed key, which may be part of an ID from a keyboard-type reader."""

    def signal(self, outcome: Signal) -> None:
        """Pulse the buzzer and the LED."""

    def set_backlight(self, level: float) -> bool:
        """Set the backlight, from 0 (off) to 1 (full). Return whether that worked."""

    def power_off(self) -> str | None:
        """Shut the machine down. Return the reason if that fails."""


class NoDevice:
    """A device with no buttons, reader or backlight, for drawing pictures of screens."""

    reader_kind: str | None = None
    can_power_off = False
    setup: DeviceSetup | None = None

    def start(self) -> None:
        pass

    def poll(self) -> list[tuple[str, str]]:
        return []

    def type_key(self, char: str, now: float) -> None:
        pass

    def signal(self, outcome: Signal) -> None:
        pass

    def set_backlight(self, level: float) -> bool:
        return False

    def power_off(self) -> str | None:
        return "There is no device to shut down"
