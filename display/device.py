"""What the interface asks of the hardware. The commands pass in the real thing."""

from typing import Literal, Protocol

Signal = Literal["accepted", "turn", "refused"]


class Device(Protocol):
    reader_kind: str | None
    can_power_off: bool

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
