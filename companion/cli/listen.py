"""`companion listen`: print button presses and card scans, to check the wiring."""

import argparse
import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import get_args

from msgspec.structs import replace

from companion.cli import options
from companion.cli.adapters.hardware import Hardware
from companion.device import settings
from companion.device.wiring import Wiring
from companion.errors import CompanionError
from drivers.rfid.keyboard import KEY_GAP_SECONDS

_POLL_SECONDS = 0.02


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    options.add_data_dir(parser)
    kinds = get_args(settings.ReaderKind)
    parser.add_argument(
        "--reader",
        type=str.lower,
        choices=kinds,
        metavar="KIND",
        help=f"instead of the settings' reader: {', '.join(kinds)}",
    )
    parser.add_argument("--port", metavar="PATH", help="instead of the settings' serial port")


def run(args: argparse.Namespace) -> int:
    loaded = Wiring(settings.load(args.config), options.data_dir(args)).settings
    usual = loaded.reader
    reader = replace(usual, kind=args.reader or usual.kind, port=args.port or usual.port)
    if args.port and reader.kind == "none":
        raise CompanionError("--port needs --reader KIND, or a reader in the settings")
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: stops.append(received))
    hardware = Hardware(replace(loaded, reader=reader), drive_outputs=False)
    with closing(hardware), _key_by_key() if reader.kind == "keyboard" else nullcontext():
        hardware.start()
        _listen(hardware, stops)
    return 0


def _listen(hardware: Hardware, stops: list[int]) -> None:
    gpio_known = listening = finished = False
    while True:
        events = hardware.poll()
        if ("gpio", "missing") in events:
            print("Buttons are not being read; `companion doctor` says why.", file=sys.stderr)
        gpio_known = gpio_known or any(source == "gpio" for source, _ in events)
        # A scan can come in while GPIO is still being set up.
        scanned = any(source == "tag" for source, _ in events)
        if not listening and hardware.reader_open and (gpio_known or scanned):
            listening = True
            print("listening", flush=True)
        for source, value in events:
            if source in ("button", "tag"):
                print(source, value, flush=True)
        if finished or stops:
            return
        if listening and hardware.reader_kind == "keyboard":
            finished = not _pass_on_typing(hardware)
        else:
            time.sleep(_POLL_SECONDS)


def _pass_on_typing(hardware: Hardware) -> bool:
    """Pass on what is typed until it pauses or ends a line. False once the input has ended."""
    patience, now, typed = _POLL_SECONDS, 0.0, b"."
    while typed and typed[-1:] != b"\n" and select.select([sys.stdin], [], [], patience)[0]:
        typed = os.read(sys.stdin.fileno(), 4096)
        patience, now = KEY_GAP_SECONDS, time.monotonic()
        typed = typed.partition(b"\x04")[0]  # Ctrl+D, which the terminal no longer acts on
        for char in typed.decode(errors="replace"):
            hardware.type_key(char, now)
    hardware.type_key("\n", now)
    return bool(typed)


@contextmanager
def _key_by_key() -> Iterator[None]:
    """A terminal would hold back an ID that does not end with Enter."""
    if not sys.stdin.isatty():
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)
