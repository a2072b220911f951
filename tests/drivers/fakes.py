"""Stand-ins for what is plugged into a Pi: frames, a serial cable, a PN532, /proc and /sys."""

import os
import select
import threading
import time
import tty
from functools import reduce
from operator import xor


def _with_checksum(tag):
    return f"{tag}{reduce(xor, bytes.fromhex(tag)):02X}".encode()


def rdm6300_frame(tag):
    return b"\x02" + _with_checksum(tag) + b"\x03"


def id12la_frame(tag):
    return b"\x02" + _with_checksum(tag) + b"\r\n\x03"


def parallax_frame(tag):
    return b"\n" + tag.encode() + b"\r"


def gwiot_frame(tag):
    uid = bytes.fromhex(tag)
    body = bytes([len(uid) + 5, 2 if len(uid) == 5 else 1]) + uid
    return b"\x02" + body + bytes([reduce(xor, body), 3])


def uid_line(tag):
    return f"Card UID: {bytes.fromhex(tag).hex(' ').upper()}\r\n".encode()


def pn532_frame(reply):
    body = b"\xd5" + reply
    sizes = bytes([len(body), 256 - len(body)])
    return b"\x00\x00\xff" + sizes + body + bytes([(256 - sum(body)) & 0xFF, 0])


def pn532_card_frame(tag):
    uid = bytes.fromhex(tag)
    return pn532_frame(bytes.fromhex("4B 01 01 00 04 08") + bytes([len(uid)]) + uid)


FRAMES = {
    "rdm6300": rdm6300_frame,
    "id12la": id12la_frame,
    "parallax": parallax_frame,
    "7941e": gwiot_frame,
    "pn532": pn532_card_frame,
    "lines": uid_line,
}


class Cable:
    """A pseudo-terminal behind a fixed name, as in /dev/serial/by-id. It starts unplugged."""

    def __init__(self, path):
        self.path = path
        self.far_end = None

    def plug(self):
        self.far_end, self._near_end = os.openpty()
        tty.setraw(self._near_end)
        self.path.symlink_to(os.ttyname(self._near_end))
        return self

    def send(self, data):
        os.write(self.far_end, data)

    def unplug(self):
        if self.far_end is not None:
            self.path.unlink()
            os.close(self.far_end)
            os.close(self._near_end)
            self.far_end = None


class SimulatedPn532:
    """Sleeps until woken, and answers only the exact published commands. Set `card` to scan."""

    ACK = bytes.fromhex("00 00 FF 00 FF 00")
    WAKE_AND_CONFIGURE = b"\x55\x55" + bytes(14) + bytes.fromhex("00 00 FF 03 FD D4 14 01 17 00")
    LIMIT_RETRIES = bytes.fromhex("00 00 FF 06 FA D4 32 05 FF 01 02 F3 00")
    LIST_CARD = bytes.fromhex("00 00 FF 04 FC D4 4A 01 00 E1 00")

    def __init__(self):
        self.card = None
        self.polls = 0
        self.lose_power()

    def lose_power(self):
        self._awake = self._gives_up = False
        self._heard = b""

    def answer(self, data):
        self._heard += data
        if self._heard.endswith(self.WAKE_AND_CONFIGURE):
            self._awake, reply = True, pn532_frame(b"\x15")
        elif self._awake and self._heard.endswith(self.LIMIT_RETRIES):
            self._gives_up, reply = True, pn532_frame(b"\x33")
        elif self._awake and self._heard.endswith(self.LIST_CARD):
            self.polls += 1
            nothing = pn532_frame(b"\x4b\x00") if self._gives_up else b""
            reply = pn532_card_frame(self.card) if self.card else nothing
        else:
            return b""
        self._heard = b""
        return self.ACK + reply

    def attach(self, cable):
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._serve, args=(cable,), daemon=True)
        self._thread.start()
        return self

    def _serve(self, cable):
        while not self._stop.is_set():
            if select.select([cable.far_end], [], [], 0.02)[0]:
                cable.send(self.answer(os.read(cable.far_end, 256)))

    def close(self):
        self._stop.set()
        self._thread.join()


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


def wait_until(condition, seconds=10):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)


def events_until(hardware, last):
    """Everything that `hardware` reports, up to the poll that brings `last`."""
    events = []
    wait_until(lambda: events.extend(hardware.poll()) or last in events)
    return events


def write_tree(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def pi_5(root, chip=15):
    """The /proc and /sys of a Pi 5 with a Touch Display 2 and an empty HDMI socket."""
    chips = "sys/bus/gpio/devices"
    return write_tree(
        root,
        {
            "proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0",
            "proc/device-tree/compatible": "raspberrypi,5-model-b\0brcm,bcm2712\0",
            f"{chips}/gpiochip10/of_node/compatible": "brcm,brcmstb-gpio\0",
            f"{chips}/gpiochip{chip}/of_node/compatible": "raspberrypi,rp1-gpio\0",
            "sys/class/drm/card0-HDMI-A-1/status": "disconnected\n",
            "sys/class/drm/card2-DSI-1/status": "connected\n",
            "sys/class/backlight/panel_backlight@1/max_brightness": "31\n",
            "sys/class/backlight/panel_backlight@1/brightness": "31\n",
            "sys/class/backlight/panel_backlight@1/bl_power": "0\n",
        },
    )


def fake_command(folder, name, script):
    """A shell script called `name` in `folder`; put that folder on PATH."""
    file = write_tree(folder, {name: f"#!/bin/sh\n{script}\n"}) / name
    file.chmod(0o755)
    return file


def set_contact(hardware, pin, down):
    """Closes or opens a mock button, and waits until the pins have been sampled enough."""
    queued = len(hardware._queue)
    pin.drive_low() if down else pin.drive_high()
    wait_until(lambda: len(hardware._queue) > queued)
