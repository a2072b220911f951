"""Buttons, buzzer and LED on gpiozero, which is imported only when pins are claimed."""

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from drivers import board

# Seconds on, and how many times.
_PULSES = {"accepted": (0.04, 1), "turn": (0.04, 2), "refused": (0.12, 3)}


class GpioError(Exception):
    """No GPIO library could claim the pins."""


class Pins:
    """Claimed pins. Inputs are polled, as with an edge alert lgpio wakes 1,000 times a second."""

    def __init__(self, factory: Any, inputs: Iterable[int], outputs: Iterable[int]) -> None:
        from gpiozero import DigitalOutputDevice

        self._factory = factory
        self._closing = threading.Lock()  # the screen may signal while the pins are being let go
        self._inputs: dict[int, Any] = {}
        self._claimed = ExitStack()
        with self._claimed:  # if a pin cannot be claimed, let go of the others
            for pin in inputs:
                self._claim_input(pin)
            self._outputs = [
                self._claimed.enter_context(DigitalOutputDevice(pin, pin_factory=factory))
                for pin in outputs
            ]
            self._claimed = self._claimed.pop_all()

    def also_read(self, pins: Iterable[int]) -> None:
        """Claim as inputs those of `pins` that no driver or other program holds."""
        for pin in pins:
            with suppress(Exception):  # each library has its own way to say "busy"
                self._claim_input(pin)

    def _claim_input(self, pin: int) -> None:
        from gpiozero import InputDevice

        button = InputDevice(pin, pull_up=True, pin_factory=self._factory)
        self._inputs[pin] = self._claimed.enter_context(button)

    def down(self) -> dict[int, bool]:
        """Return whether each input's button is down, by pin."""
        return {pin: button.is_active for pin, button in self._inputs.items()}

    def signal(self, outcome: str) -> None:
        """Start the pulses for an outcome on every output."""
        seconds, times = _PULSES[outcome]
        with self._closing:
            for output in self._outputs:
                output.blink(on_time=seconds, off_time=0.06, n=times)

    def close(self) -> None:
        with self._closing:
            self._outputs = []
            self._claimed.close()


def available(root: Path) -> bool:
    """Return whether there are pins to claim: on a Pi, or if the environment names a factory."""
    return bool(os.environ.get("GPIOZERO_PIN_FACTORY")) or board.is_pi(root)


def claim(inputs: list[int], outputs: list[int], *, root: Path, factory: Any = None) -> Pins:
    """Claim the pins with `factory`, else the one the environment names, else a Pi's own."""
    makers: dict[str, Callable[[], Any]]
    if factory is not None:
        makers = {"pin factory": lambda: factory}
    elif chosen := os.environ.get("GPIOZERO_PIN_FACTORY"):
        makers = {chosen: _named_factory}
    else:
        chip = board.header_chip(root)
        makers = {"rpi-lgpio": lambda: _rpigpio(chip), "lgpio": lambda: _lgpio(chip)}
    _give_lgpio_a_folder()
    faults = []
    for library, make in makers.items():
        # The libraries fail with ImportError, RuntimeError, OSError and types of their own, some
        # only once a pin is asked for.
        made = None
        try:
            made = make()
            return Pins(made, inputs, outputs)
        except Exception as error:
            faults.append(f"{library}: {error}")
            if made is not None and len(makers) > 1:
                # The libraries share one table of pins, which must be empty for the next.
                with suppress(Exception):
                    made.close()
    raise GpioError("; ".join(faults))


def _give_lgpio_a_folder() -> None:
    """Give lgpio a folder to write in, since importing it fails if it cannot make its pipe."""
    if "LG_WD" not in os.environ and not os.access(".", os.W_OK):
        import tempfile

        os.environ["LG_WD"] = tempfile.mkdtemp(prefix="companion-")


def _named_factory() -> Any:
    """Return the pin factory that GPIOZERO_PIN_FACTORY names."""
    from gpiozero import Device

    Device.ensure_pin_factory()
    return Device.pin_factory


def _rpigpio(chip: int | None) -> Any:
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    if chip is not None:
        os.environ.setdefault("RPI_LGPIO_CHIP", str(chip))
    return RPiGPIOFactory()


def _lgpio(chip: int | None) -> Any:
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)
