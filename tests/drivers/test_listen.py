import os
import signal
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from tests.drivers.fakes import SimulatedPn532, rdm6300_frame

LISTEN = ["-m", "companion", "listen"]


@pytest.fixture
def listen(tmp_path):
    config, started = tmp_path / "companion.toml", []
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def listen(*options, settings="buttons.enabled = false", program=LISTEN, **environment):
        config.write_text(settings)
        command = [sys.executable, *program, "--config", config, "--data-dir", tmp_path, *options]
        process = subprocess.Popen(command, text=True, env=os.environ | environment, **pipes)
        started.append((process, threading.Timer(30, process.kill)))
        started[-1][1].start()
        return process

    yield listen
    for process, time_limit in started:
        time_limit.cancel()
        with process:
            process.kill()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_nothing_sent_after_listening_is_lost(listen, cable, stop):
    process = listen("--reader", "RDM6300", "--port", cable.plug().path)
    assert process.stdout.readline() == "listening\n"
    cable.send(rdm6300_frame("61008EB2F9"))
    assert process.stdout.readline() == "tag 61008EB2F9\n"
    process.send_signal(stop)
    printed, errors = process.communicate()
    assert (process.returncode, printed) == (0, "")
    assert "Traceback" not in errors


def test_it_waits_for_the_reader_in_the_settings(listen, cable):
    process = listen(settings=f"buttons.enabled=false\n[reader]\nkind='pn532'\nport='{cable.path}'")
    assert any("No such file" in line for line in process.stderr)
    with closing(SimulatedPn532().attach(cable.plug())) as chip:
        assert process.stdout.readline() == "listening\n"
        chip.card = "FB0EE20B"
        assert process.stdout.readline() == "tag FB0EE20B\n"


def test_a_keyboard_reader_is_read_from_standard_input(listen):
    process = listen("--reader", "keyboard")
    printed, _ = process.communicate("0009351929\r\n0009351929\nhello\nfb0ee20b")
    assert (process.returncode, printed) == (0, "listening\ntag 008EB2F9\ntag FB0EE20B\n")


def test_a_keyboard_reader_set_on_screen_that_ends_with_tab_or_nothing(listen, tmp_path):
    (tmp_path / "hardware.toml").write_text('reader.kind = "keyboard"')
    process = listen()
    assert process.stdout.readline() == "listening\n"
    for typed, tag in (("0009351929\t", "008EB2F9"), ("fb0ee20b", "FB0EE20B")):
        print(typed, end="", file=process.stdin, flush=True)
        assert process.stdout.readline() == f"tag {tag}\n"


def test_buttons_on_the_pin_factory_that_the_environment_names(listen):
    press_on_request = """
import sys, threading, gpiozero
from companion.cli.main import main
def press():
    pin = int(input())
    gpiozero.Device.pin_factory.pin(pin).drive_low()
threading.Thread(target=press).start()
main(["listen", *sys.argv[1:]])
"""
    process = listen(settings="", program=["-c", press_on_request], GPIOZERO_PIN_FACTORY="mock")
    assert process.stdout.readline() == "listening\n"
    print(16, file=process.stdin, flush=True)
    assert process.stdout.readline() == "button select\n"


@pytest.mark.parametrize(
    ("options", "settings", "cause"),
    [
        (["--port", "reader"], "", "--port needs --reader"),
        (["--reader", "rc522"], "", "rc522"),
        ([], "buttons.next = 14", "buttons.next"),
    ],
)
def test_a_mistake_is_one_line(listen, options, settings, cause):
    process = listen(*options, settings=settings)
    printed, errors = process.communicate()
    assert process.returncode != 0
    assert (printed, errors.count("\n")) == ("", 1)
    assert cause in errors
