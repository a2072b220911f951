"""The real process in a real X window, worked with real clicks and keys."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from companion.live.match import Match
from companion.storage import Store
from tests.driver import Table

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x480x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        env = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        del env["SDL_VIDEODRIVER"]
        yield env
        server.terminate()


def eventually(test):
    deadline = time.monotonic() + 30
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def saved(folder):
    with Store(folder) as store:
        return [Match(store, game.id).timeline for game in store.history.unfinished()]


def test_a_new_game_by_mouse_and_keyboard(display, tmp_path):
    def xdotool(*words):
        subprocess.run(
            ["xdotool", *map(str, words)], env=display, check=True, timeout=30, capture_output=True
        )
        time.sleep(0.6)  # keys that have only just appeared ignore taps

    def click(*names):
        """A twin of the app, in this process, knows where each key is."""
        for name in names:
            x, y = twin.keys[name].rect.centre
            twin.tap(name)
            xdotool("mousemove", round(x), round(y), "click", 1)

    folder = tmp_path / "real"
    command = [sys.executable, "-m", "companion", "--data-dir", folder, "--language", "en"]
    app = subprocess.Popen(command, env=display, cwd=Path(__file__).parent.parent)
    try:
        xdotool("search", "--sync", "--onlyvisible", "--pid", app.pid, "windowfocus")
        eventually((folder / "companion.db").exists)
        time.sleep(1.5)
        with Table(tmp_path / "twin") as twin:
            click("Lotus", "Three powers", "Name 1")
            xdotool("type", "Ida")
            xdotool("key", "Return")
            twin.type("Ida").tap("OK")
            click("Start", "Ready", "Iris double", "Iris", "Iris wild", "Token")
            xdotool("key", "d")
            twin.press("d")
            eventually(lambda: [game.state for game in saved(folder)] == [twin.timeline.state])
            assert twin.timeline.standing.scores == (8, 0)
        app.terminate()
        assert app.wait(20) == 0
    finally:
        app.kill()
