"""Runs in the guest's service, on a thread that sleeps until asked what is on the screen.

It only reads. Input still comes through the kernel, and pictures are taken from outside.
"""

import json
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def sleeping_loop():
    """The main loop, once it has drawn all that it has to."""
    for _ in range(40):
        frame = sys._current_frames()[threading.main_thread().ident]
        asleep = False
        while frame.f_globals["__name__"] == "display.shell.sleep":
            frame, asleep = frame.f_back, True
        if asleep and frame.f_code.co_name == "_serve":
            return frame.f_locals["self"]
        time.sleep(0.025)
    return None


def middle(loop, rect):
    """In fractions of the panel."""
    x, y, w, h = loop.viewport.turned(*loop.viewport.upright(rect))
    width, height = loop._painter.surface.get_size()
    return (x + w / 2) / width, (y + h / 2) / height


def pin_watcher():
    """The kernel's id of the thread that looks at the buttons, if there is one."""
    return next((each.native_id for each in threading.enumerate() if each.name == "buttons"), None)


def sight(loop):
    from display.scene.items import Text

    scene, match = loop._drawn, loop.app.ctx.match
    return {
        "last_input": loop._dimmer._last_input,
        "screen": type(loop.app.screen).__name__,
        "keys": {str(key.name): middle(loop, key.rect) for key in scene.keys if key.enabled},
        "text": " | ".join(item.text for item in scene.items if isinstance(item, Text)),
        "hardware": dict(loop.app.ctx.hardware),
        "pin_watcher": pin_watcher(),
        "moves": [line.move.notate() for line in match.timeline.lines] if match else None,
        "draft": repr(match.draft) if match else None,
    }


def serve():
    Path("/run/companion/spy").unlink(missing_ok=True)
    with socket.create_server("/run/companion/spy", family=socket.AF_UNIX) as server:
        while True:
            with server.accept()[0] as asker, suppress(BrokenPipeError):
                if (loop := sleeping_loop()) and loop._drawn:
                    asker.sendall(json.dumps(sight(loop)).encode())


if os.environ.get("WATCHDOG_PID") == str(os.getpid()):
    threading.Thread(target=serve, daemon=True).start()
