"""Buttons, buzzer and LED on gpiozero, which is imported only when pins are claimed."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from drivers import board

# lgpio reports an edge only once the level has been steady this long; longer would lose taps.
BOUNCE_SECONDS = 0.02

OnEdge = Callable[[str, bool], None]


class GpioError(Exception):
    """No GPIO library could claim the pins."""


class Pins:
    """Claimed pins. `on_edge(name, down)` runs on the library's thread and must only queue."""

    def __init__(
        self, factory: Any, inputs: Mapping[str, int], outputs: Mapping[str, int], on_edge: OnEdge
    ) -> None:
        # Not gpiozero's Button: each would keep a thread awake to time holds.
        from gpiozero import DigitalInputDevice, DigitalOutputDevice

        with ExitStack() as claimed:
            for name, pin in inputs.items():
                button = claimed.enter_context(
                    DigitalInputDevice(
                        pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=factory
                    )
                )
                button.when_activated = lambda *, name=name: on_edge(name, True)
                button.when_deactivated = lambda *, name=name: on_edge(name, False)
            self._outputs = [
                claimed.enter_context(DigitalOutputDevice(pin, pin_factory=factory))
                for pin in outputs.values()
            ]
            # This also keeps the buttons alive: a collected one stops without a word.
            self._claimed = claimed.pop_all()

    def signal(self, accepted: bool) -> None:
        for output in self._outputs:
            output.blink(on_time=0.04 if accepted else 0.09, off_time=0.06, n=1 if accepted else 3)

    def close(self) -> None:
        self._claimed.close()


def available(root: Path) -> bool:
    return bool(os.environ.get("GPIOZERO_PIN_FACTORY")) or board.is_pi(root)


def claim(
    inputs: Mapping[str, int],
    outputs: Mapping[str, int],
    on_edge: OnEdge,
    *,
    root: Path,
    factory: Any = None,
) -> Pins:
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
        # The libraries fail with ImportError, RuntimeError, OSError and types of their own, and
        # the original RPi.GPIO only fails once edges are asked for.
        made = None
        try:
            made = make()
            return Pins(made, inputs, outputs, on_edge)
        except Exception as error:
            faults.append(f"{library}: {error}")
            if made is not None and len(makers) > 1:
                # The libraries share one table of pins, which must be empty for the next.
                with suppress(Exception):
                    made.close()
    raise GpioError("; ".join(faults))


def _give_lgpio_a_folder() -> None:
    """Importing lgpio makes a pipe in the working directory, and fails if it cannot."""
    if "LG_WD" not in os.environ and not os.access(".", os.W_OK):
        import tempfile

        os.environ["LG_WD"] = tempfile.mkdtemp(prefix="companion-")


def _named_factory() -> Any:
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
