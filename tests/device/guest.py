"""A guest in QEMU, worked from outside: power, shell, panel, buttons, reader and sticks."""

import io
import json
import socket
import subprocess
import tarfile
import time
from contextlib import ExitStack
from functools import cache, reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from tests.device.building import run

PC = "qemu-system-x86_64", "-M", "q35", "-vga", "none"
# The last three only spare the emulator work.
KERNEL_OPTIONS = "rw quiet mitigations=off norandmaps cryptomgr.notests"
KVM = "-accel", "kvm", "-cpu", "host"


class PowerCut(Exception):
    """The guest has gone."""


def until(condition, what, seconds=60):
    """The condition's first true value."""
    start = time.monotonic()
    while not (value := condition()):
        assert time.monotonic() < start + seconds, (
            f"waited {seconds} s for {what() if callable(what) else what}"
        )
        time.sleep(0.1 + (time.monotonic() - start) / 20)  # asking takes the guest's time too
    return value


def bouncing_press(pin, seconds):
    """The agent's steps for a press with contact bounce at both ends."""
    edges = [(1, 0), (0, 0), (1, seconds), (0, 0), (1, 0), (0, 0.08)]
    return [(f"{pin} {down}", wait) for down, wait in edges]


@cache
def kvm_works(kernel):
    """Inside another virtual machine, /dev/kvm may open and yet never get a kernel going."""
    trial = (
        *PC,
        *KVM,
        "-nic",
        "none",
        "-display",
        "none",
        "-no-reboot",
        "-kernel",
        kernel / "vmlinuz",
    )
    try:  # with no disk it panics, which ends QEMU
        ended = subprocess.run([*trial, "-append", "panic=-1"], capture_output=True, timeout=6)
    except subprocess.TimeoutExpired:
        return False
    return ended.returncode == 0


class Guest:
    """It has no network. Its console is logged beside `disk`."""

    def __init__(self, build, disk):
        self.build, self.disk, self.folder = build, disk, disk.parent
        self._qemu, self._open = None, ExitStack()
        self._touched = (0, 0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut_power()
        self._open.close()

    def boot(self, panel=(800, 480), kernel_options="", knows_the_time=True):
        """A Pi has no battery for its clock, so it does not know the time."""
        self.__exit__()
        # Not beside the disk: a socket's path has to be short, and QEMU splits paths at commas.
        sockets = Path(self._open.enter_context(TemporaryDirectory()))
        machine, console = self._machine(sockets / "pi.dtb")
        command = f"""-m 1024 -nic none -display none -no-reboot
            -device virtio-gpu-pci,xres={panel[0]},yres={panel[1]}
            -device qemu-xhci -device usb-kbd -device virtio-serial-pci
            -device virtserialport,chardev=agent,name=agent -mon qmp,mode=control
            -device usb-serial,id=reader,chardev=reader,always-plugged=on"""
        options = [
            ("-kernel", self.build.kernel / "vmlinuz"),
            ("-initrd", self.build.kernel / "initrd"),
            (
                "-append",
                f"console={console} console=tty1 {KERNEL_OPTIONS} {kernel_options}",
            ),
            ("-rtc", "base=utc" if knows_the_time else "base=2000-01-01"),
            ("-drive", f"file={self.disk},if=virtio"),
            (
                "-virtfs",
                f"local,path={self.build.share},mount_tag=share,security_model=none,readonly=on",
            ),
            ("-serial", f"file:{self.folder}/console.log"),
            *(
                ("-chardev", f"socket,id={name},path={sockets / name},server=on,wait=off")
                for name in ("agent", "qmp", "reader")
            ),
        ]
        words = [*machine, *command.split(), *(str(word) for pair in options for word in pair)]
        self._qemu = subprocess.Popen(["nice", "-n", "1", *words])
        self._agent, self._qmp, self._reader = (
            self._connect(sockets / name) for name in ("agent", "qmp", "reader")
        )
        self.qmp("qmp_capabilities")
        self.sh("true")
        return self

    def _machine(self, tree):
        if self.build.arch == "amd64":
            return [*PC, *(KVM if kvm_works(self.build.kernel) else ("-cpu", "Nehalem"))], "ttyS0"
        machine = ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a72"]
        run(*machine, "-m", 1024, "-nic", "none", "-display", "none", "-machine", f"dumpdtb={tree}")
        run("fdtput", "-ts", tree, "/", "model", "Raspberry Pi 4 Model B Rev 1.4")
        run("fdtput", "-p", "-tx", tree, "/system", "linux,revision", "c03114")
        run("fdtput", "-p", "-ts", tree, "/header-gpio", "compatible", "brcm,bcm2711-gpio")
        return [*machine, "-dtb", str(tree)], "ttyAMA0"

    def _connect(self, path):
        connection = self._open.enter_context(socket.socket(socket.AF_UNIX))
        until(lambda: connection.connect_ex(str(path)) == 0, "QEMU to start")
        return connection

    @property
    def on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def cut_power(self):
        """What the guest's kernel has not written is lost. A real SD card can do worse."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def shut_down(self):
        self.sh("systemd-run --on-active=0.1 --timer-property=AccuracySec=10ms systemctl poweroff")
        until(lambda: not self.on, "the guest to shut down", 120)

    def _ask(self, port, request, seconds=120):
        port.settimeout(seconds)
        try:
            port.sendall(json.dumps(request).encode() + b"\n")
            with port.makefile("rb", buffering=0 if port is self._qmp else -1) as lines:
                while (line := lines.readline()).startswith((b'{"QMP"', b'{"timestamp"')):
                    pass  # QEMU's own news
            return json.loads(line)
        except (ConnectionError, json.JSONDecodeError):
            raise PowerCut from None

    def qmp(self, command, **arguments):
        answer = self._ask(self._qmp, {"execute": command, "arguments": arguments})
        assert "return" in answer, answer
        return answer["return"]

    def sh(self, command, status=0, seconds=300):
        """Its output. A `status` of None accepts any."""
        ended, output = self._ask(self._agent, ["shell", command], seconds)
        assert status in (None, ended), f"{command} ended with {ended}: {output}"
        return output.strip()

    def install(self, tree, *options):
        """Runs the real installer of "project", or of a release that was copied, by its commit."""
        return self.sh(f"/mnt/{tree}/systemd/install.sh {' '.join(options)}", seconds=3600)

    def put(self, folder, target):
        """Copies what is in one of this machine's folders."""
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w") as archive:
            archive.add(folder, ".")
        self._ask(self._agent, ["unpack", packed.getvalue().hex(), target])

    def look(self):
        return self._ask(self._agent, ["look"])

    def picture(self):
        self.qmp("screendump", filename=str(self.folder / "screen.ppm"))
        return pygame.image.load(self.folder / "screen.ppm")

    def touch(self, x, y):
        """In fractions of the panel, and never with the x or the y of the touch before.

        The kernel leaves out a value that repeats, and an SDL that has just started takes it for 0.
        """
        spot = (round(part * 9999) for part in (x, y))
        self._touched = [now + (now == last) for now, last in zip(spot, self._touched, strict=True)]
        at = "{} {}".format(*self._touched)
        self._ask(self._agent, ["work", "touch", [(f"0 {at} 1", 0.05), (f"0 {at} 0", 0)]])

    def push(self, pin):
        self._ask(self._agent, ["work", "press", bouncing_press(pin, 0.15)])

    def push_watching(self, thread, pin, seconds):
        """Returns the longest that the guest stood still, and how long the thread waited to run."""
        steps = bouncing_press(pin, seconds)
        return self._ask(self._agent, ["work_watching", thread, "press", steps])

    def show_card(self, tag):
        """As an RDM6300 reports it, again and again while it is near."""
        checksum = reduce(lambda a, b: a ^ b, bytes.fromhex(tag))
        for _ in range(4):
            self._reader.sendall(b"\x02%s%02X\x03" % (tag.encode(), checksum))
            time.sleep(0.065)

    def keys(self, *chords):
        """By QEMU's names, such as "a", "ret" and "ctrl-alt-f2"."""
        for chord in chords:
            keys = [{"type": "qcode", "data": key} for key in chord.split("-")]
            self.qmp("send-key", keys=keys, **{"hold-time": 15})
            time.sleep(0.04)

    def plug_in(self, stick, read_only=False, bytes_a_second=0):
        options = f"readonly={'on' if read_only else 'off'},throttling.bps-write={bytes_a_second}"
        line = f"drive_add 0 if=none,id=stick,format=raw,file={stick},{options}"
        self.qmp("human-monitor-command", **{"command-line": line})
        self.qmp("device_add", driver="usb-storage", id="stick", drive="stick", removable=True)
        self.sh("until [[ -e /dev/sda ]]; do sleep 0.1; done; udevadm settle")

    def pull_out(self):
        self.qmp("device_del", id="stick")
        self.sh("while [[ -e /dev/sda ]]; do sleep 0.1; done; udevadm settle")
