"""Builds a guest's disks. Each layer is kept until what it is made from changes.

kernel and root -> plain.img, a Pi before the install -> installed.qcow2 -> one overlay a check
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
GUESTS = Path(os.environ.get("GUESTS", PROJECT / "build/guests")).absolute()
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
CPUS = {"amd64": "x86_64", "arm64": "aarch64"}

TOOLS = "mmdebstrap linux-kbuild-6.1 gcc make kmod cpio e2fsprogs qemu-utils"
TOOLS_FOR = {
    "amd64": "qemu-system-x86",
    "arm64": "qemu-system-arm qemu-user-static gcc-aarch64-linux-gnu device-tree-compiler "
    "arch-test",
}
# What Raspberry Pi OS Lite brings with it, as far as the product or the checks rely on it.
STOCK = """systemd-sysv systemd-timesyncd udev dbus libpam-systemd kmod sudo python3 procps kbd
login passwd ca-certificates iproute2 wireless-regdb dosfstools exfatprogs fdisk fake-hwclock"""
# Only Raspberry Pi's archive has these, so PyPI's wheels are wrapped under the same names.
STAND_INS = {"python3-lgpio": "lgpio", "python3-rpi-lgpio": "rpi-lgpio"}
STAND_IN_REVISION = "0~rpt1"  # as in that archive. It sorts before no revision at all.

PLAIN_FILES = {
    "etc/hostname": "pi\n",
    "etc/hosts": "127.0.0.1 localhost pi\n",
    "etc/apt/sources.list": "",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /mnt/wheels\n",
    "etc/fstab": "share /mnt 9p trans=virtio,ro,msize=512000,cache=loose 0 0\n",
    "etc/modules-load.d/fakepi.conf": "fakepi\n",
    "etc/systemd/system/agent.service": (
        "[Service]\nExecStart=/usr/bin/python3 /mnt/inside/agent.py\nRestart=always\n"
    ),
    "etc/systemd/system/multi-user.target.d/agent.conf": "[Unit]\nWants=agent.service\n",
    "var/log/journal/.keep": "",
    "usr/lib/python3/dist-packages/spy.pth": "/mnt/inside\nimport spy\n",
    "usr/share/fake-device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0",
    "usr/share/fake-device-tree/compatible": "raspberrypi,4-model-b\0brcm,bcm2711\0",
    "usr/share/fake-device-tree/system/linux,revision": "\x00\xc0\x31\x14",
}


def run(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def digest(*parts):
    contents = (
        part.read_bytes() if isinstance(part, Path) else repr(part).encode() for part in parts
    )
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def keep(target, recipe, make):
    """Calls `make` unless `target` was last made from this recipe."""
    stamp = target.with_name(f"{target.name}.recipe")
    if not (target.exists() and stamp.exists() and stamp.read_text() == recipe):
        print(f"Building {target}", file=sys.__stderr__, flush=True)
        stamp.unlink(missing_ok=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        make()
        stamp.write_text(recipe)
    return recipe


def overlay(base, path):
    kind = "raw" if base.suffix == ".img" else "qcow2"
    run("qemu-img", "create", "-q", "-f", "qcow2", "-b", base, "-F", kind, path)
    return path


def installed_packages(root):
    listing = run("dpkg-query", f"--root={root}", "-W", "-f", "${db:Status-Status} ${Package}\n")
    return {line.split()[1] for line in listing.splitlines() if line.startswith("installed")}


def mirror():
    known = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    return os.environ.get("MIRROR") or min(known, default="http://deb.debian.org/debian")


class Build:
    def __init__(self, name):
        self.suite, _, self.arch = name.partition("-")
        if self.suite not in PYTHONS or self.arch not in CPUS:
            raise ValueError(f"GUEST={name} is not a guest such as bookworm-amd64 or trixie-arm64")
        self.folder, self.kernel = GUESTS / name, GUESTS / f"kernel-{self.arch}"
        self.share = self.folder / "share"  # the guest's /mnt
        self.plain, self.installed = self.folder / "plain.img", self.folder / "installed.qcow2"

    def lacking(self):
        """What this machine needs before it can build the guest, if anything."""
        if not shutil.which("apt-get") or os.geteuid() != 0:
            return "Guests are built as root, on Debian 12: sudo make device-test"
        wanted = {*TOOLS.split(), *TOOLS_FOR[self.arch].split()}
        if missing := sorted(wanted - installed_packages("/")):
            return f"First: sudo apt-get install --no-install-recommends {' '.join(missing)}"
        return None

    def prepare(self):
        """Makes the plain disk and fills the share. Returns a digest of what an install uses."""
        script = HERE / "image/kernel.sh"
        kernel = keep(
            self.kernel,
            digest(script, HERE / "image/fakepi.c"),
            lambda: run(script, self.arch, mirror(), self.kernel),
        )
        plain = keep(self.plain, digest(kernel, self._root(), PLAIN_FILES), self._disk)
        keep(self.share / "wheels", digest(self._requirements()), self._wheels)
        keep(self.share / "debs", digest(STAND_INS, STAND_IN_REVISION), self._stand_ins)
        shutil.copytree(HERE / "inside", self.share / "inside", dirs_exist_ok=True)
        return digest(plain, *self._copy_project())

    def copy_release(self, commit):
        (self.share / commit).mkdir(exist_ok=True)
        with TemporaryDirectory() as scratch:
            run("git", "-C", PROJECT, "archive", "-o", f"{scratch}/tree.tar", commit)
            run("tar", "-xf", f"{scratch}/tree.tar", "-C", self.share / commit)

    def _root(self):
        """With no network, it has to start with the packages that the installer asks for."""
        lines = (PROJECT / "systemd/packages.txt").read_text().splitlines()
        wanted = {*STOCK.split(), *(line for line in lines if line and line[0] != "#")} - {
            *STAND_INS
        }
        root = self.folder / "root"
        if not (root.exists() and wanted <= installed_packages(root)):
            print(f"Building {root}", file=sys.__stderr__, flush=True)
            self.folder.mkdir(parents=True, exist_ok=True)
            run(HERE / "image/root.sh", self.suite, self.arch, mirror(), root, *sorted(wanted))
        return root / "var/lib/dpkg/status"

    def _disk(self):
        root = self.folder / "root"
        shutil.rmtree(root / "usr/lib/modules", ignore_errors=True)
        shutil.copytree(self.kernel / "modules", root / "usr/lib/modules", symlinks=True)
        for name, text in PLAIN_FILES.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="latin-1")
        self.plain.unlink(missing_ok=True)
        run("mke2fs", "-q", "-t", "ext4", "-d", root, self.plain, "3G")

    def _requirements(self):
        project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
        return [*project["build-system"]["requires"], *project["project"]["dependencies"]]

    def _pip(self, command, python, *words):
        tags = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(17, 37))]
        platforms = [f"--platform={tag}_{CPUS[self.arch]}" for tag in tags]
        options = ["--quiet", "--only-binary=:all:", f"--python-version={python}", *platforms]
        run(sys.executable, "-m", "pip", command, *options, *words)

    def _wheels(self):
        wheels = self.share / "wheels"
        # PyPI has only the source of these.
        run(
            sys.executable, "-m", "pip", "wheel", "--quiet", "-w", wheels, "font-roboto", "sdnotify"
        )
        self._pip(
            "download", PYTHONS[self.suite], "-d", wheels, "-f", wheels, *self._requirements()
        )

    def _stand_ins(self):
        (self.share / "debs").mkdir(exist_ok=True)
        for package, wheel in STAND_INS.items():
            with TemporaryDirectory() as scratch:
                tree = Path(scratch, "tree")
                site = tree / "usr/lib/python3/dist-packages"
                # There is no lgpio wheel for 3.13, which loads 3.11's under a plain name.
                self._pip("install", "3.11", "--no-deps", "--no-compile", "--target", site, wheel)
                for library in site.glob("_lgpio.cpython*.so"):
                    library.rename(site / "_lgpio.so")
                [version] = (found.version for found in distributions(path=[str(site)]))
                (tree / "DEBIAN").mkdir()
                (tree / "DEBIAN/control").write_text(
                    f"Package: {package}\nVersion: {version}-{STAND_IN_REVISION}\n"
                    "Architecture: all\nMaintainer: Tabletop Companion\nDescription: a stand-in\n"
                )
                run("dpkg-deb", "--build", tree, self.share / f"debs/{package}.deb")

    def _copy_project(self):
        """The working tree as git would commit it, less what an install has no use for."""
        unused = [f":!{folder}" for folder in ("tests", "docs", "benchmarks")]
        listing = run("git", "ls-files", "-zco", "--exclude-standard", *unused, cwd=PROJECT)
        shutil.rmtree(self.share / "project", ignore_errors=True)
        for name in sorted(listing.split("\0")):
            if (PROJECT / name).is_file():
                copy = self.share / "project" / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                yield from (name, Path(shutil.copy(PROJECT / name, copy)))
