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
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: signals.append(received))
    hardware = Hardware(replace(loaded, reader=reader), drive_outputs=False)
    terminal = _key_by_key() if reader.kind == "keyboard" else nullcontext()
    with closing(hardware), terminal:
        hardware.start()
        _listen(hardware, signals)
    return 0


def _listen(hardware: Hardware, signals: list[int]) -> None:
    """Print each press and scan, until the typed input ends or `signals` gains an entry."""
    gpio_known = listening = finished = False
    while True:
        events = hardware.poll()
        if ("gpio", "missing") in events:
            print("Buttons are not being read; `companion doctor` says why.", file=sys.stderr)
        sources = {source for source, _ in events}
        gpio_known = gpio_known or "gpio" in sources
        # A scan can come in while GPIO is still being set up.
        if not listening and hardware.reader_open and (gpio_known or "tag" in sources):
            listening = True
            print("listening", flush=True)
        for source, value in events:
            if source in ("button", "tag"):
                print(source, value, flush=True)
        if finished or signals:
            return
        if listening and hardware.reader_kind == "keyboard":
            finished = not _pass_on_typing(hardware)
        else:
            time.sleep(_POLL_SECONDS)


def _pass_on_typing(hardware: Hardware) -> bool:
    """Pass on what is typed until it pauses or ends a line. Return False at the end of input."""
    timeout, now = _POLL_SECONDS, 0.0
    typed = None
    while select.select([sys.stdin], [], [], timeout)[0]:
        # Ctrl+D comes as a byte, since the terminal no longer acts on it.
        typed = os.read(sys.stdin.fileno(), 4096).partition(b"\x04")[0]
        timeout, now = KEY_GAP_SECONDS, time.monotonic()
        for char in typed.decode(errors="replace"):
            hardware.type_key(char, now)
        if not typed or typed.endswith(b"\n"):
            break
    hardware.type_key("\n", now)
    return typed != b""


@contextmanager
def _key_by_key() -> Iterator[None]:
    """Make a terminal hand over each key at once, since an ID may not end with Enter."""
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
