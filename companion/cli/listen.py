"""`companion listen`: print button presses and card scans, to check the wiring."""

import argparse
import os
import select
import signal
import sys
import time
from contextlib import closing
from typing import get_args

from msgspec.structs import replace

from companion import settings
from companion.cli import options
from companion.cli.hardware import Hardware
from companion.errors import CompanionError

_POLL_SECONDS = 0.02


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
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
    loaded = settings.load(args.config)
    reader = settings.Reader(args.reader or loaded.reader.kind, args.port or loaded.reader.port)
    if args.port and reader.kind == "none":
        raise CompanionError("--port needs --reader KIND, or a reader in the settings")
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: stops.append(received))
    with closing(Hardware(replace(loaded, reader=reader), drive_outputs=False)) as hardware:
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
    """Wait one poll for standard input. False once it has ended."""
    if not select.select([sys.stdin], [], [], _POLL_SECONDS)[0]:
        return True
    typed = os.read(sys.stdin.fileno(), 4096)
    now = time.monotonic()
    for char in (typed.decode(errors="replace") or "\n").replace("\r", "\n"):
        hardware.type_key(char, now)
    return bool(typed)
