"""Wires the drivers to the settings, behind the few calls that the main loop needs."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.device.settings import Buttons, Reader, Settings
from display.device import DeviceSetup, Signal
from display.shell.sleep import wake
from drivers import backlight, board, gpio, service
from drivers.presses import Contacts, Presses
from drivers.rfid.keyboard import KeyboardReader

if TYPE_CHECKING:
    from drivers.rfid.port import SerialReader

# At boot, udev may not have opened the chip to its group yet.
_GPIO_RETRY_SECONDS = (2, 10, 30)

_log = logging.getLogger(__name__)


class Hardware:
    """The real `Device`. Driver threads only queue events, which `poll` hands over in order.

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
        self.can_power_off = service.is_service()
        self.has_gpio = pin_factory is not None or gpio.available(root)
        self.root = root
        self.setup: DeviceSetup | None = None
        self._settings = settings
        self._drive_outputs = drive_outputs
        self._pin_factory = pin_factory
        self._clock = clock
        self._queue: deque[tuple[str, str, float]] = deque()  # source, value and time
        self._presses = Presses()
        self._notifier = service.Notifier()
        self._threads: dict[str, tuple[Callable[[], object], threading.Thread]] = {}
        self._threads_lock = threading.RLock()  # set-up changes the wiring from its own thread
        self._closed = self._screen_off = False
        self._pins: gpio.Pins | None = None
        self._reader: SerialReader | None = None
        self._on_tag: Callable[[str], None] = partial(self._post, "tag")
        self._set_reader_kind(settings.reader)
        # A laptop's backlight is not ours to set.
        folder = backlight.find(root) if board.is_pi(root) else None
        self._backlight = backlight.Backlight(folder) if folder else None

    def start(self) -> None:
        self._notifier.ready()
        self.use_buttons(self._settings.buttons)
        self.use_reader(self._settings.reader)

    def use_buttons(
        self,
        buttons: Buttons,
        spare: Iterable[int] = (),
        on_press: Callable[[int], None] | None = None,
    ) -> None:
        """Start reading these buttons, in place of any others.

        If `on_press` is given, it gets each press of these or the `spare` pins, and `poll` none.
        """
        if not (buttons.enabled and self.has_gpio):
            self._stop_thread("buttons")
            self._post("gpio", "missing")
            return
        names = {pin: name for name, pin in buttons.inputs().items()}

        def on_edge(pin: int, down: bool) -> None:
            if not on_press:
                self._post("down" if down else "up", names[pin])
            elif down:
                on_press(pin)

        stop = threading.Event()
        watch = partial(self._watch_pins, buttons, spare, on_edge, stop)
        self._start_thread("buttons", watch, stop.set)

    def use_reader(self, reader: Reader, on_tag: Callable[[str], None] | None = None) -> None:
        """Start using this reader. If `on_tag` is given, it gets the tags instead of `poll`."""
        self._stop_thread("reader")
        self._on_tag = on_tag or partial(self._post, "tag")
        self._set_reader_kind(reader)
        if self._keyboard and not on_tag:
            self._post("reader", "connected")
        elif self.reader_kind and not self._keyboard:
            from drivers.rfid.port import SerialReader

            port = board.serial_port(reader.port, self.root)
            self._reader = SerialReader(
                reader.kind, port, self._on_tag, self._on_reader_state, reader.same_card_after
            )
            self._start_thread("reader", self._reader.run, self._reader.stop)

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
                continue
            if source == "gpio":
                self._presses = Presses()  # a button held through the change is never let go
            events.append((source, value))
        return events + [("button", name) for name in self._presses.held(now)]

    def note_progress(self) -> None:
        """Keep the watchdog fed during a long job on the main thread."""
        self._notifier.note_progress(self._clock())

    def type_key(self, char: str, now: float) -> None:
        if (keyboard := self._keyboard) and (tag := keyboard.key(char, now)):
            self._on_tag(tag)

    def signal(self, outcome: Signal) -> None:
        if pins := self._pins:
            pins.signal(outcome)

    def set_backlight(self, level: float) -> bool:
        self._screen_off = level == 0
        return self._backlight is not None and self._backlight.set(level)

    def power_off(self) -> str | None:
        if not self.can_power_off:
            return "Only the installed service can shut the device down"
        return service.power_off()

    def close(self) -> None:
        """Tell systemd that we are stopping, end the driver threads and leave the screen lit."""
        self._notifier.close()
        self._closed = True
        self._stop_thread("reader")
        self._stop_thread("buttons")
        if self._backlight:
            self._backlight.close()

    def _set_reader_kind(self, reader: Reader) -> None:
        """Note which kind of reader is in use, and listen to the keys if it is one that types."""
        typed = reader.kind == "keyboard"
        self._keyboard = KeyboardReader(reader.same_card_after) if typed else None
        self.reader_kind: str | None = None if reader.kind == "none" else reader.kind

    def _start_thread(
        self, part: str, work: Callable[[], None], stop: Callable[[], object]
    ) -> None:
        """Run `work` on a thread, in place of the one that serves `part`. `stop` must end it."""
        with self._threads_lock:
            self._stop_thread(part)
            if not self._closed:
                thread = threading.Thread(target=work, name=part, daemon=True)
                self._threads[part] = stop, thread
                thread.start()

    def _stop_thread(self, part: str) -> None:
        with self._threads_lock:
            if part in self._threads:
                stop, thread = self._threads.pop(part)
                stop()
                thread.join(timeout=3)

    def _post(self, source: str, value: str) -> None:
        """Queue an event for `poll`, and wake the main loop. Any thread may call this."""
        self._queue.append((source, value, self._clock()))
        wake()

    def _watch_pins(
        self,
        buttons: Buttons,
        spare: Iterable[int],
        on_edge: Callable[[int, bool], None],
        stop: threading.Event,
    ) -> None:
        """Claim the pins, and pass each press and release to `on_edge` until `stop` is set."""
        pins = self._claim_pins(buttons, stop)
        if pins is None:
            return
        try:
            pins.also_read(pin for pin in spare if pin not in buttons.pins().values())
            contacts = Contacts(pins.down())
            self._pins = pins
            self._post("gpio", "ready")
            while not stop.wait(contacts.pause(self._screen_off)):
                for pin, down in contacts.edges(pins.down()):
                    on_edge(pin, down)
        finally:
            self._pins = None
            pins.close()

    def _claim_pins(self, buttons: Buttons, stop: threading.Event) -> gpio.Pins | None:
        """Claim the pins, trying a few times. Return None if that fails or `stop` is set."""
        inputs = list(buttons.inputs().values())
        outputs = list(buttons.outputs().values()) if self._drive_outputs else []
        for attempt, pause in enumerate((0, *_GPIO_RETRY_SECONDS)):
            if stop.wait(pause):
                break
            try:
                return gpio.claim(inputs, outputs, root=self.root, factory=self._pin_factory)
            except gpio.GpioError as error:
                if attempt == 0:
                    _log.warning("No buttons: %s", error)
                    self._post("gpio", "missing")
        return None

    def _on_reader_state(self, state: str, reason: str) -> None:
        if reason:
            _log.warning("No card reader (still trying): %s", reason)
        self._post("reader", state)
