"""The paths that only a Pi takes, on fake-rpi and a made-up /proc and /sys."""

import os
import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockFactory

from drivers import board
from tests.drivers.fakes import Clock, events_until, pi_5, set_contact, wait_until, write_tree

READY = ("gpio", "ready")


@pytest.fixture
def rpi(monkeypatch, tmp_path):
    """fake-rpi as RPi.GPIO, taught to note edge alerts and to call its pins inputs."""
    import fake_rpi

    fake_rpi.toggle_print(False)
    gpio = type(fake_rpi.RPi.GPIO)()
    gpio.watched = []
    gpio.gpio_function = lambda pin: gpio.IN
    gpio.add_event_detect = lambda pin, *_, **__: gpio.watched.append(pin)
    for pin in range(28):
        gpio.set_input(pin, 1)
    monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=gpio))
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda self: 0xD04170)
    monkeypatch.setattr(LocalPiFactory, "pins", {})
    pi_5(tmp_path)
    yield gpio
    sys.modules.pop("gpiozero.pins.rpigpio", None)


def test_rpigpio_path(rpi, start):
    def set_level(pin, level):
        queued = len(hardware._queue)
        rpi.set_input(pin, level)
        wait_until(lambda: len(hardware._queue) > queued)

    clock = Clock()
    hardware = start(clock=clock)
    assert events_until(hardware, READY) == [READY]
    assert os.environ["RPI_LGPIO_CHIP"] == "15"
    assert not rpi.watched  # an edge alert would keep lgpio awake
    for pin, level in [(16, 0), (16, 1), (27, 0), (27, 1), (27, 0)]:
        set_level(pin, level)
    clock.now += 1
    assert hardware.poll() == [("button", "select"), ("button", "undo"), ("button", "redo")]
    hardware.close()


def test_lgpio_gets_the_chip_when_rpi_gpio_cannot_claim_a_pin(rpi, start, monkeypatch):
    def refuse(*args, **options):
        raise RuntimeError("Cannot determine SOC peripheral base address")

    rpi.setup = refuse
    chips, factory = [], MockFactory()
    lgpio = SimpleNamespace(LGPIOFactory=lambda chip: chips.append(chip) or factory)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", lgpio)
    hardware = start()
    assert events_until(hardware, READY) == [READY]
    assert chips == [15]
    assert not LocalPiFactory.pins
    set_contact(hardware, factory.pin(26), True)
    assert hardware.poll() == [("button", "done")]
    hardware.close()
    factory.reset()


def test_a_pi_without_gpio_libraries_says_why(start, tmp_path, monkeypatch, caplog):
    for module in ("gpiozero.pins.rpigpio", "gpiozero.pins.lgpio"):
        monkeypatch.setitem(sys.modules, module, None)
    pi_5(tmp_path)
    events_until(start(), ("gpio", "missing"))
    assert "rpi-lgpio: " in caplog.text
    assert "; lgpio: " in caplog.text


@pytest.mark.parametrize("chip", [0, 4, 15])
def test_the_pi_5_chip_is_found_whatever_its_number(tmp_path, chip):
    assert board.header_chip(pi_5(tmp_path, chip)) == chip


def test_the_header_port_is_not_serial0_on_a_pi_5(tmp_path):
    pi_4 = write_tree(tmp_path / "4", {"proc/device-tree/compatible": "brcm,bcm2711\0"})
    assert board.serial_port("header", pi_4) == f"{pi_4}/dev/serial0"
    assert board.serial_port("header", pi_5(tmp_path)) == f"{tmp_path}/dev/ttyAMA0"
    assert board.serial_port("/dev/ttyUSB0", tmp_path) == "/dev/ttyUSB0"


def test_backlight_is_scaled_to_the_panel_and_never_left_dark(start, tmp_path):
    panel = pi_5(tmp_path) / "sys/class/backlight/panel_backlight@1"
    hardware = start(pin_factory=MockFactory())

    def shown():
        return (panel / "brightness").read_text(), (panel / "bl_power").read_text()

    for level, step in [(1, "31"), (0.001, "1"), (0.4, "12")]:
        assert hardware.set_backlight(level)
        assert shown() == (step, "0")
    assert hardware.set_backlight(0)
    assert shown() == ("0", "4")
    hardware.close()
    assert shown() == ("12", "0")


def test_a_backlight_that_fails_is_harmless(start, tmp_path):
    (pi_5(tmp_path) / "sys/class/backlight/panel_backlight@1/max_brightness").unlink()
    assert start(pin_factory=MockFactory()).set_backlight(0.5) is False


def test_a_laptops_backlight_is_left_alone(start, tmp_path):
    (pi_5(tmp_path) / "proc/device-tree/model").unlink()
    assert start().set_backlight(0.5) is False
