"""Runs in the guest, as root: does what the host asks over a virtual serial port, in JSON lines."""

import json
import socket
import subprocess
import time
from pathlib import Path

KNOBS = Path("/sys/module/fakepi/parameters")


def shell(command):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-ec", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    return done.returncode, done.stdout


def work(knob, steps):
    """Each step is what to write, and the seconds to wait. Returns the longest stall."""
    stall = 0
    for text, seconds in steps:
        (KNOBS / knob).write_text(text)
        start = now = time.monotonic()
        while now < start + seconds:
            time.sleep(min(0.004, start + seconds - now))
            before, now = now, time.monotonic()
            stall = max(stall, now - before - 0.004)
    return stall


def work_watching(thread, knob, steps):
    """Returns the longest stall, and how long the kernel kept this thread waiting for the core."""
    figures = Path(f"/proc/{thread}/schedstat")
    before = int(figures.read_bytes().split()[1])
    stall = work(knob, steps)
    return stall, (int(figures.read_bytes().split()[1]) - before) / 1e9


def unpack(archive, target):
    Path(target).mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-xmC", target], input=bytes.fromhex(archive), check=True)


def look():
    """What the service's spy sees; None if it is not running, or is busy."""
    with socket.socket(socket.AF_UNIX) as spy:
        spy.settimeout(3)
        try:
            spy.connect("/run/companion/spy")
            return json.loads(spy.makefile().read() or "null")
        except OSError:
            return None


port = Path("/dev/virtio-ports/agent")
while not port.exists():
    time.sleep(0.1)
with port.open("r+b", buffering=0) as line, open(line.fileno(), "rb", closefd=False) as requests:
    for request in requests:
        name, *arguments = json.loads(request)
        answer = json.dumps(globals()[name](*arguments)).encode() + b"\n"
        while answer:
            answer = answer[line.write(answer) :]
