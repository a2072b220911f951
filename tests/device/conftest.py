"""`make device-test`. The files here are named check_*.py, so `make test` leaves them alone.

GUEST=trixie-arm64 picks the other guest. QUICK=1 copies the source over the last install instead
of running the installer again. Each check leaves its journal and pictures under build/guests/.
"""

import compileall
import os
import shutil

import pygame
import pytest

from tests.device.building import Build, keep, overlay
from tests.device.guest import Guest
from tests.device.panel import Panel

FIRST_BOOT = """dpkg --install /mnt/debs/*.deb
useradd --create-home --shell /bin/bash --groups sudo pi; chmod 700 /home/pi; passwd --delete pi"""
QUICK_INSTALL = """systemctl stop companion; cd /mnt/project
cp -r --preserve=timestamps companion display drivers /opt/companion/venv/lib/*/site-packages
cp systemd/*.service /etc/systemd/system/
cp systemd/50-companion-polkit.rules /etc/polkit-1/rules.d/50-companion.rules"""


@pytest.fixture(scope="session")
def build():
    build = Build(os.environ.get("GUEST") or "bookworm-amd64")
    if lacking := build.lacking():
        pytest.exit(lacking, 1)

    def install():
        with Guest(build, overlay(build.plain, build.installed)) as guest:
            guest.boot().sh(FIRST_BOOT)
            (build.folder / "install.log").write_text(guest.install("project"))
            guest.shut_down()

    def copy_over():
        compileall.compile_dir(build.share / "project", quiet=1)
        with Guest(build, build.installed) as guest:
            guest.boot(kernel_options="systemd.mask=companion.service").sh(QUICK_INSTALL)
            guest.shut_down()

    recipe = build.prepare()
    if os.environ.get("QUICK") and build.installed.exists():
        keep(build.installed, f"copy of {recipe}", copy_over)
    else:
        keep(build.installed, recipe, install)
    return build


@pytest.fixture(scope="session")
def qemu(build):
    """Booting is slow, so one guest serves check after check until one of them needs its own."""
    with Guest(build, build.folder / "check.qcow2") as guest:
        yield guest


@pytest.fixture
def watched(qemu, request):
    qemu.folder = qemu.build.folder / "checks" / request.node.name
    shutil.rmtree(qemu.folder, ignore_errors=True)
    qemu.folder.mkdir(parents=True)
    failures = request.session.testsfailed
    yield qemu
    if qemu.on:
        pygame.image.save(qemu.picture(), qemu.folder / "last.png")
        journal = qemu.sh("journalctl --no-pager -o short-monotonic --cursor-file /var/tmp/read")
        (qemu.folder / "journal.log").write_text(journal)
        if request.session.testsfailed > failures or "panel" not in request.fixturenames:
            qemu.cut_power()
        assert "Traceback" not in journal, f"see {qemu.folder}/journal.log"


def switched_off(guest, disk):
    guest.cut_power()
    overlay(disk, guest.disk)
    return guest


@pytest.fixture
def guest(watched):
    """Freshly installed, and switched off."""
    return switched_off(watched, watched.build.installed)


@pytest.fixture
def plain_guest(watched):
    """Booted, with nothing installed."""
    switched_off(watched, watched.build.plain).boot().sh(FIRST_BOOT)
    return watched


@pytest.fixture
def panel(watched):
    """Booted. Begin with `load`, since another check may have used it."""
    if not watched.on:
        switched_off(watched, watched.build.installed).boot()
    return Panel(watched)
