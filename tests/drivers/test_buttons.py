"""Real gpiozero on its mock pins."""

import gc
import subprocess
import sys

import pytest
from gpiozero import Button
from gpiozero.pins.mock import MockFactory

from companion.device.settings import Buttons, Settings
from drivers.presses import Contacts
from tests.drivers.fakes import Clock, events_until, set_contact, wait_until

FULL = Buttons(slot1=17, slot5=25, yellow=18, blue=21, buzzer=12, led=13)


@pytest.fixture
def factory():
    factory = MockFactory()
    yield factory
    factory.reset()


class Panel:
    def __init__(self, start, factory, **options):
        self.clock = Clock()
        self.factory = factory
        self.hardware = start(
            Settings(buttons=FULL), pin_factory=factory, clock=self.clock, **options
        )
        events_until(self.hardware, ("gpio", "ready"))

    def pin(self, name):
        return self.factory.pin(getattr(FULL, name))

    def set(self, name, down):
        set_contact(self.hardware, self.pin(name), down)

    def after(self, seconds):
        self.clock.now += seconds
        return [name for source, name in self.hardware.poll() if source == "button"]


@pytest.fixture
def panel(start, factory):
    panel = Panel(start, factory)
    yield panel
    panel.hardware.close()


def test_each_pin_is_its_named_control_and_presses_keep_their_order(panel):
    gc.collect()
    names = ["next", "undo", "slot5", "previous", "select", "yellow", "done", "slot1", "blue"]
    for name in names:
        panel.set(name, True)
        panel.set(name, False)
    assert panel.after(5) == names


@pytest.mark.parametrize("name", ["previous", "next"])
def test_previous_and_next_repeat_while_held(panel, name):
    panel.set(name, True)
    assert [panel.after(s) for s in (0, 0.3, 0.11, 0.1, 0.06)] == [[name], [], [name], [], [name]]
    assert panel.after(10) == [name]  # a stall does not pile repeats up
    panel.set(name, False)
    assert panel.after(1) == []


def test_other_buttons_never_repeat(panel):
    panel.set("select", True)
    assert [panel.after(0), panel.after(5)] == [["select"], []]


def test_undo_fires_at_release(panel):
    panel.set("undo", True)
    assert panel.after(0.5) == []
    panel.set("undo", False)
    assert panel.after(0) == ["undo"]


def test_holding_undo_is_one_redo_and_no_undo(panel):
    panel.set("undo", True)
    assert [panel.after(0.7), panel.after(5)] == [["redo"], []]
    panel.set("undo", False)
    assert panel.after(0) == []


def test_a_hold_that_ends_between_two_polls_is_still_a_redo(panel):
    panel.set("undo", True)
    panel.clock.now += 1
    panel.set("undo", False)
    assert panel.after(0) == ["redo"]


@pytest.mark.parametrize(("outcome", "pulses"), [("accepted", 1), ("turn", 2), ("refused", 3)])
def test_buzzer_and_led_tell_the_outcomes_apart(panel, outcome, pulses):
    panel.hardware.signal(outcome)
    pins = panel.pin("buzzer"), panel.pin("led")
    wait_until(lambda: all(len(pin.states) > 2 * pulses for pin in pins))
    for pin in pins:
        assert [state for _, state in pin.states] == [False] + [True, False] * pulses


def test_outputs_are_left_alone_when_not_to_be_driven(start, factory):
    panel = Panel(start, factory, drive_outputs=False)
    panel.hardware.signal("accepted")
    assert panel.pin("buzzer").function == panel.pin("led").function == "input"
    panel.hardware.close()


def test_closing_frees_the_pins(panel, start, factory):
    panel.hardware.close()
    assert panel.pin("buzzer").function == "input"
    again = Panel(start, factory)
    again.set("done", True)
    assert again.after(0) == ["done"]
    again.hardware.close()


def test_a_busy_pin_is_reported_and_the_others_are_let_go(start, factory, caplog):
    with Button(FULL.undo, pin_factory=factory):
        hardware = start(pin_factory=factory)
        assert events_until(hardware, ("gpio", "missing")) == [("gpio", "missing")]
        assert "GPIO27 is already in use" in caplog.text
        Button(FULL.previous, pin_factory=factory).close()


def test_buttons_can_be_switched_off(start, factory):
    hardware = start(Settings(buttons=Buttons(enabled=False)), pin_factory=factory)
    assert hardware.poll() == [("gpio", "missing")]
    assert not factory.pins


def test_a_desktop_loads_no_hardware_library(tmp_path):
    script = """
import pathlib, sys
from companion.cli.adapters.hardware import Hardware
from companion.cli.adapters.hardware import Settings
hardware = Hardware(Settings(), root=pathlib.Path(sys.argv[1]))
hardware.start()
print(hardware.poll(), {"gpiozero", "serial", "sdnotify"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert printed == "[('gpio', 'missing')] set()\n"


def sampled(closed, resting, milliseconds=400):
    """The edges seen in a contact that is `closed(ms)`, and how many samples that took."""
    contacts, now, edges, samples = Contacts({5: False}), 0, [], 0
    while (now := now + 1000 * contacts.pause(resting)) < milliseconds:
        edges += [down for _, down in contacts.edges({5: closed(now)})]
        samples += 1
    return edges, samples


@pytest.mark.parametrize("resting", [False, True])
def test_a_bouncing_40_ms_press_counts_once_whenever_it_comes_and_a_spike_never(resting):
    for start in range(100, 150):

        def press(ms, start=start):
            bouncing = start <= ms < start + 5 or start + 40 <= ms < start + 48
            return ms % 3 < 1 if bouncing else start <= ms < start + 40

        assert sampled(press, resting)[0] == [True, False]
        assert sampled(lambda ms, start=start: start <= ms < start + 3, resting)[0] == []


def test_idle_pins_are_sampled_seldom_and_still_less_when_the_screen_is_blank():
    awake, blank = (sampled(lambda _: False, resting, 1000)[1] for resting in (False, True))
    assert blank < 50 < awake < 100
