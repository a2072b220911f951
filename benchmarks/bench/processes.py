"""Starting the product and the baseline, and watching them from outside."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent.parent
BASELINE = Path(__file__).with_name("baseline.py")
DRIVER = os.environ.get("SDL_VIDEODRIVER") or ("x11" if os.environ.get("DISPLAY") else "dummy")
_ENV = {**os.environ, "SDL_VIDEODRIVER": DRIVER, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
_ENV.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed product has its bytecode


def python(*words):
    return [sys.executable, *map(str, words)]


def report(*words):
    run = subprocess.run(python(*words), cwd=ROOT, env=_ENV, check=True, stdout=subprocess.PIPE)
    return json.loads(run.stdout)


@contextmanager
def started(*words):
    """The process and the seconds until it said READY=1, which it does after its first frame."""
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear:
        ear.bind(f"{folder}/notify")
        ear.settimeout(60)
        env, start = {**_ENV, "NOTIFY_SOCKET": f"{folder}/notify"}, time.perf_counter()
        with subprocess.Popen(python(*words), cwd=ROOT, env=env) as process:
            try:
                while b"READY=1" not in ear.recv(256):
                    pass
                yield process, time.perf_counter() - start
            finally:
                process.terminate()


def start_seconds(*words):
    with started(*words) as (_, seconds):
        return seconds


def idle_share(*words, settle=3.0, seconds=8.0):
    """The fraction of one core that a waiting process uses, over all its threads."""

    def used(process):
        tasks = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    with started(*words) as (process, _):
        time.sleep(settle)
        before = used(process)
        time.sleep(seconds)
        return (used(process) - before) / seconds
