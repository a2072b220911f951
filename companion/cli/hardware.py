"""Wires the drivers to the settings, behind the few calls that the main loop needs."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from companion.settings import Settings
from drivers import backlight, board, gpio, service
from drivers.presses import Presses
from drivers.rfid.keyboard import KeyboardReader

if TYPE_CHECKING:
    from drivers.rfid.port import SerialReader

# At boot, udev may not have opened the chip to its group yet.
_GPIO_RETRY_SECONDS = (2, 10, 30)

_log = logging.getLogger(__name__)


class Hardware:
    """Driver threads only queue; `poll` hands over what they queued, in order.

    `root` is where /proc, /sys and /dev are looked for; `clock` times holds and the watchdog.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        drive_outputs: bool = True,
        pin_factory: object = None,
        root: Path = Path("/"),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        kind = settings.reader.kind
        self.reader_kind: str | None = None if kind == "none" else kind
        self.can_power_off = service.is_service()
        self._settings = settings
        self._drive_outputs = drive_outputs
        self._pin_factory = pin_factory
        self._root = root
        self._clock = clock
        self._queue: deque[tuple[str, str, float]] = deque()
        self._presses = Presses()
        self._keyboard = KeyboardReader() if kind == "keyboard" else None
        self._notifier = service.Notifier()
        self._closing = threading.Event()
        self._threads: list[threading.Thread] = []
        self._pins: gpio.Pins | None = None
        self._reader: SerialReader | None = None
        # A laptop's backlight is not ours to set.
        folder = backlight.find(root) if board.is_pi(root) else None
        self._backlight = backlight.Backlight(folder) if folder else None

    def start(self) -> None:
        self._notifier.ready()
        has_gpio = self._pin_factory is not None or gpio.available(self._root)
        if self._settings.buttons.enabled and has_gpio:
            self._spawn(self._claim_pins)
        else:
            self._post("gpio", "missing")
        if self._keyboard:
            self._post("reader", "connected")
        elif self.reader_kind:
            self._spawn(self._read_cards)

    @property
    def reader_open(self) -> bool:
        """Whether the reader's port, if it needs one, has been opened."""
        if self.reader_kind is None or self._keyboard:
            return True
        return self._reader is not None and self._reader.opened.is_set()

    def poll(self) -> list[tuple[str, str]]:
        now = self._clock()
        self._notifier.feed_watchdog(now)
        events: list[tuple[str, str]] = []
        while self._queue:
            source, value, at = self._queue.popleft()
            if source in ("down", "up"):
                events += [("button", n) for n in self._presses.edge(value, source == "down", at)]
            else:
                events.append((source, value))
        return events + [("button", name) for name in self._presses.held(now)]

    def type_key(self, char: str, now: float) -> None:
        if self._keyboard and (tag := self._keyboard.key(char, now)):
            self._post("tag", tag)

    def signal(self, accepted: bool) -> None:
        if self._pins:
            self._pins.signal(accepted)

    def set_backlight(self, level: float) -> bool:
        return self._backlight is not None and self._backlight.set(level)

    def power_off(self) -> str | None:
        if not self.can_power_off:
            return "Only the installed service can shut the device down"
        return service.power_off()

    def close(self) -> None:
        self._notifier.close()
        self._closing.set()
        if self._reader:
            self._reader.stop()
        for thread in self._threads:
            thread.join(timeout=3)
        if self._pins:
            self._pins.close()
            self._pins = None
        if self._backlight:
            self._backlight.close()

    def _spawn(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, daemon=True))
        self._threads[-1].start()

    def _post(self, source: str, value: str) -> None:
        self._queue.append((source, value, self._clock()))

    def _claim_pins(self) -> None:
        buttons = self._settings.buttons
        for attempt, pause in enumerate((0, *_GPIO_RETRY_SECONDS)):
            if self._closing.wait(pause):
                return
            try:
                self._pins = gpio.claim(
                    buttons.inputs(),
                    buttons.outputs() if self._drive_outputs else {},
                    lambda name, down: self._post("down" if down else "up", name),
                    root=self._root,
                    factory=self._pin_factory,
                )
            except gpio.GpioError as error:
                if attempt == 0:
                    _log.warning("No buttons: %s", error)
                    self._post("gpio", "missing")
            else:
                self._post("gpio", "ready")
                return

    def _read_cards(self) -> None:
        from drivers.rfid.port import SerialReader

        reader = self._settings.reader
        self._reader = SerialReader(
            reader.kind,
            board.serial_port(reader.port, self._root),
            lambda tag: self._post("tag", tag),
            self._reader_changed,
        )
        if not self._closing.is_set():
            self._reader.run()

    def _reader_changed(self, fault: str | None) -> None:
        if fault:
            _log.warning("No card reader (still trying): %s", fault)
        self._post("reader", "missing" if fault else "connected")
