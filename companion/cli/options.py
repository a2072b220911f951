"""Options that several commands share."""

import argparse
import os
from pathlib import Path

from companion.languages import NAMES


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="where games are saved (default: $STATE_DIRECTORY, else the user's data folder)",
    )


def data_dir(args: argparse.Namespace) -> Path:
    """Return the data folder. It is absolute, as importing lgpio can change the working one."""
    chosen = args.data_dir or os.environ.get("STATE_DIRECTORY")
    if not chosen:
        from platformdirs import user_data_path

        chosen = user_data_path("tabletop-companion", appauthor=False)
    return Path(chosen).expanduser().absolute()


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", type=str.lower, choices=NAMES, help="of the screens")


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")


def address(text: str) -> tuple[str, int]:
    """Parse `[HOST:]PORT`. The host is empty if none is given."""
    host, _, port = text.rpartition(":")
    if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port, nor such as 192.168.1.20:8080")
    return host, int(port)


def screen_size(text: str) -> tuple[int, int]:
    """Parse a size such as `800x480`."""
    width, _, height = text.lower().replace("×", "x").partition("x")
    try:
        size = int(width), int(height)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 800x480") from None
    if not all(240 <= side <= 4096 for side in size):
        raise argparse.ArgumentTypeError("each side must be 240 to 4096 pixels")
    return size
