"""The process that is killed: the real command, reporting each thing it has shown.

Its inputs follow from a seed and its clock moves only with them, so a run can be repeated.
"""

import os
import random
import sys
from collections.abc import Callable
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pygame

from benchmarks.stress.monkey import Monkey
from companion import record
from companion.cli.main import main
from display.shell.loop import Loop


def touchscreen(pipe: Connection, folder: Path, seed: float, mood: str, taps: int | None) -> None:
    """Reports the game on screen, and the key it is about to tap, after every frame."""
    monkey, clock = Monkey(random.Random(seed)), [0.0]
    random.seed(seed)

    def tap_away(loop: Loop, step: Callable[[], None]) -> None:
        for made in count():
            match, key = loop.app.ctx.match, getattr(monkey, mood)(loop.app)
            shown = match and (match.id, record.write_lines(match.timeline.lines), match.draft)
            pipe.send((shown, str(key.name)))
            if made == taps:
                return
            clock[0] += 0.5
            x, y = key.rect.centre
            pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, x=x / 800, y=y / 480))
            step()

    options = f"--size 800x480 --rotate 0 --language en --config {os.devnull}".split()
    with (
        patch("time.monotonic", lambda: clock[0]),
        patch.object(Loop, "run", tap_away),
        # Wherever it taps, it must open no port and reach no file of this machine's.
        patch("companion.cli.adapters.phone_wiring.attach"),
        patch("companion.cli.adapters.owner_setup.OwnerSetup", return_value=None),
    ):
        sys.exit(main(["run", "--data-dir", str(folder), *options]))


def importer(pipe: Connection, folder: Path, files: list[str]) -> None:
    """Reports its start, and then each line that it prints."""
    pipe.send("")
    if not files:
        return
    output = SimpleNamespace(
        write=lambda text: text.strip() and pipe.send(text), flush=lambda: None
    )
    with patch("sys.stdout", output):
        sys.exit(main(["import", *files, "--data-dir", str(folder)]))
