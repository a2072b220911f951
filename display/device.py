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
    verdict: Literal["ok", "skip", "FAULT"]
    text: Phrase
    mend: Phrase = ""


class Medium(NamedTuple):
    """A USB stick, or the folder that stands in for one on a desktop."""

    name: str
    is_stick: bool = True
    usable: bool = True


class DeviceSetup(Protocol):
    """What an owner would otherwise need a terminal for. All but `rewire` belong in a `Job`."""

    wiring: Wiring
    has_gpio: bool
    can_set_clock: bool

    def rewire(self, section: str, values: dict[str, Any] | None) -> None:
        """Keep these settings and use them at once. None goes back to the settings file."""

    def learn_button(self, control: str, stop: Event) -> bool:
        """Give the control to the next button pressed. False if none is, in time."""

    def find_reader(self, stop: Event) -> bool:
        """Use whichever reader gives a card. False if none does, in time."""

    def header_port_is_off(self) -> bool: ...

    def medium(self) -> Medium | None: ...

    def opened(self, writing: bool) -> AbstractContextManager[Path]:
        """The medium's top folder. Afterwards, a stick is safe to pull out."""

    def zone(self) -> str: ...

    def set_zone(self, name: str) -> None: ...

    def set_time(self, local: datetime) -> None: ...

    def examine(self, states: dict[str, str]) -> dict[str, Finding]:
        """What `doctor` would say, given the `states` that the hardware has reported."""

    def fault_report(self, states: dict[str, str]) -> str: ...


class Device(Protocol):
    reader_kind: str | None
    can_power_off: bool
    setup: DeviceSetup | None

    def start(self) -> None:
        """Called once the first frame is on screen."""

    def poll(self) -> list[tuple[str, str]]:
        """New events: ("button", name), ("tag", id), or ("reader" or "gpio", its state)."""

    def type_key(self, char: str, now: float) -> None:
        """A key that may be part of a keyboard-type reader's burst."""

    def signal(self, outcome: Signal) -> None: ...

    def set_backlight(self, level: float) -> bool: ...

    def power_off(self) -> str | None:
        """Why it failed, if it did."""


class NoDevice:
    """No buttons, reader or backlight: for pictures of screens."""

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
