import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.adapters import checks
from companion.storage.folder import STORE
from tests.drivers.fakes import fake_command, pi_5, write_tree


@pytest.fixture
def examine(tmp_path, monkeypatch):
    """Examines the test's own folder, with the service stopped and a screen that works."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(checks, "probe", lambda: "KMSDRM, 720×1280")

    def examine(settings="buttons.enabled = false"):
        write_tree(tmp_path, {"companion.toml": settings})
        return checks.examine(tmp_path / "companion.toml", tmp_path / "data", tmp_path)

    return examine


def faults(findings):
    found = {part: f for part, f in findings.items() if f.verdict == "FAULT"}
    assert all(finding.mend for finding in found.values())
    return {part: f"{finding.text}: {finding.mend}" for part, finding in found.items()}


def reader(kind, port):
    return f"buttons.enabled = false\nreader.kind = '{kind}'\nreader.port = '{port}'"


def test_a_sound_device_has_no_fault_and_nothing_is_created(examine, tmp_path, cable, monkeypatch):
    pi_5(tmp_path)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    findings = examine(f"reader.kind = 'rdm6300'\nreader.port = '{cable.plug().path}'")
    assert {finding.verdict for finding in findings.values()} == {"ok"}
    assert not (tmp_path / "data").exists()


def test_a_desktop_without_gpio_has_no_fault(examine):
    assert faults(examine("")) == {}


def test_bad_settings_do_not_stop_the_other_checks(examine):
    findings = examine("buttons.next = 5")
    assert "buttons.next" in faults(findings)["settings"]
    assert findings["store"].verdict == "ok"


def test_gpio_that_cannot_be_claimed(examine, monkeypatch):
    def refuse(*args, **options):
        raise checks.gpio.GpioError("lgpio: GPIO busy")

    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(checks.gpio, "claim", refuse)
    assert "GPIO busy" in faults(examine(""))["GPIO"]


def test_no_panel(examine, tmp_path):
    write_tree(pi_5(tmp_path), {"sys/class/drm/card2-DSI-1/status": "disconnected"})
    assert "vc4-kms-v3d" in faults(examine())["display"]


def test_reader_faults(examine, tmp_path, cable):
    assert "/dev/serial/by-id" in faults(examine(reader("id12la", cable.path)))["reader"]
    assert "does not answer" in faults(examine(reader("pn532", cable.plug().path)))["reader"]
    pi_5(tmp_path)
    assert "ttyAMA0 does not exist" in faults(examine(reader("rdm6300", "header")))["reader"]
    write_tree(tmp_path, {"dev/ttyAMA0": "", "sys/class/tty/console/active": "ttyAMA0 tty1\n"})
    assert "login console" in faults(examine(reader("rdm6300", "header")))["reader"]


def test_what_the_running_service_holds_is_no_fault(examine, tmp_path, cable):
    fake_command(pi_5(tmp_path), "systemctl", "exit 0")
    findings = examine(f"reader.kind = 'pn532'\nreader.port = '{cable.plug().path}'")
    assert faults(findings) == {}
    for part in ("display", "GPIO", "reader"):
        assert "systemctl stop companion" in str(findings[part].text)


def test_a_closed_device_names_its_group(examine, tmp_path, monkeypatch):
    write_tree(pi_5(tmp_path), {"dev/gpiochip15": "", "dev/dri/card2": ""})
    access = os.access  # root may open anything, so the refusal is simulated
    monkeypatch.setattr(os, "access", lambda p, m: Path(p).name != "gpiochip15" and access(p, m))
    fault = faults(examine())["permissions"]
    assert "dev/gpiochip15: `sudo usermod -aG gpio " in fault
    assert "card2" not in fault


def test_a_data_folder_that_is_a_file(examine, tmp_path):
    (tmp_path / "data").touch()
    assert "--data-dir" in faults(examine())["permissions"]


def test_the_offscreen_driver_is_no_display(tmp_path):
    config = write_tree(tmp_path, {"c.toml": "buttons.enabled = false"}) / "c.toml"
    command = ["-m", "companion", "doctor", "--config", config, "--data-dir", tmp_path]
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    done = subprocess.run([sys.executable, *command], env=environment, capture_output=True)
    assert done.returncode == 1
    assert re.search(rb"FAULT display .*invisible.*\n +To mend: ", done.stdout)
    assert done.stdout.count(b"FAULT") == 1


def test_a_damaged_store_is_reported_and_left_as_it_is(examine, tmp_path):
    store = write_tree(tmp_path / "data", {STORE: "not a database " * 100}) / STORE
    assert "companion restore" in faults(examine())["store"]
    assert store.read_text() == "not a database " * 100
