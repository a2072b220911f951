"""The real `companion run` process, as the service starts it, on a socket that the test makes."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pygame
import pytest

from companion.storage import Store
from display import places
from display.games.mandala.towers import STONE_COLOURS
from display.navigation import Goto
from display.paint.painter import picture
from display.scene import theme
from tests.driver import Table
from tests.games import typed
from tests.released import DRAFTS, unpacked


@pytest.fixture
def service(tmp_path, tmp_path_factory):
    """SDL's dummy driver saves each frame that it is given in the working directory."""
    listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    listener.bind(str(tmp_path_factory.mktemp("n") / "socket"))
    listener.settimeout(30)

    @contextmanager
    def run(settings="", driver="dummy", flags=("--language=en",)):
        (tmp_path / "companion.toml").write_text(settings)
        env = {
            **os.environ,
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "NOTIFY_SOCKET": listener.getsockname(),
            "WATCHDOG_USEC": "150000",
            "SDL_VIDEODRIVER": driver,
            "SDL_VIDEO_DUMMY_SAVE_FRAMES": "1",
        }
        command = [sys.executable, "-m", "companion", "run", "--size", "800x480", *flags]
        command += ["--data-dir", "data", "--config", "companion.toml"]
        with subprocess.Popen(
            command, env=env, cwd=tmp_path, stderr=subprocess.PIPE, text=True
        ) as process:
            said = iter(lambda: listener.recv(100).decode(), "")
            process.heard = lambda: next(each for each in said if "EXTEND_TIMEOUT" not in each)
            try:
                yield process
            finally:
                process.kill()

    with listener:
        yield run


def first_frame(folder):
    _blank, first, *_ = sorted(folder.glob("SDL_window*.bmp"))
    return pygame.image.load(first)


def likeness(one, other):
    same = pygame.mask.from_threshold(one.convert(), 0, (9, 9, 9), other.convert())
    return same.count() / (one.width * one.height)


def pixels_of(frame, colour):
    return pygame.mask.from_threshold(frame, colour, (1, 1, 1)).count()


def test_ready_after_the_first_frame_then_the_watchdog_then_a_clean_exit(service, tmp_path):
    with Table(tmp_path / "data") as table:
        game = table.open(typed("24-stacks")).match.id
    with service() as process:
        assert process.heard() == "READY=1"
        assert pixels_of(first_frame(tmp_path), STONE_COLOURS["purple"]) > 5000
        assert [process.heard() for _ in range(12)] == ["WATCHDOG=1"] * 12
        process.send_signal(signal.SIGTERM)
        while (last := process.heard()) == "WATCHDOG=1":
            pass
        assert (last, process.wait(20), process.stderr.read()) == ("STOPPING=1", 0, "")
    with Store(tmp_path / "data") as store:
        assert store.games.load(game).clock_ms >= 100


@pytest.mark.parametrize("upgraded", [False, True])
def test_only_a_new_store_asks_for_a_language(service, tmp_path, upgraded):
    if upgraded:
        unpacked(next(iter(DRAFTS)), tmp_path).rename(tmp_path / "data")
    with service(flags=()) as process:
        assert process.heard() == "READY=1"
    with Table(tmp_path / "data") as table:
        assert bool(table.match) == upgraded
        if not upgraded:
            table.app.act(lambda: Goto(places.Language(first=True)))
        expected = picture(table.app.scene.items, table.size)
        assert likeness(first_frame(tmp_path), expected) > 0.995
        if not upgraded:
            table.wait(0)
            assert "Ustawienia" in table.tap("Polski").text
            assert table.store.preferences.get("language") == "pl"


def test_what_was_set_on_screen_overrides_the_file(service, tmp_path):
    with Table(tmp_path / "data") as table:
        table.open(typed("24-stacks")).tap("Menu", "Settings", "Hardware", "Screen", "Half a turn")
        table.tap(*["Brightness minus"] * 5, *["Back"] * 4)
        expected = pygame.image.tobytes(table.surface, "RGB")
    with service("[display]\nrotate = 90\nbrightness = 0.9") as process:
        assert process.heard() == "READY=1"
        assert pygame.image.tobytes(first_frame(tmp_path), "RGB") == expected


def test_a_bad_settings_file_is_shown_and_the_service_still_starts(service, tmp_path):
    with service("[buttons]\nled = 5") as process:
        assert process.heard() == "READY=1"
        assert pixels_of(first_frame(tmp_path), theme.ALERT) > 3000
        assert "buttons.led: pin 5 is also used" in process.stderr.readline()
        assert process.heard() == "WATCHDOG=1"


def test_it_never_runs_unseen_on_the_offscreen_driver(service):
    with service(driver="offscreen") as process:
        assert process.wait(30) == 1
        assert "invisible driver" in process.stderr.read()
        assert process.heard() != "READY=1"
