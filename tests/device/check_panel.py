"""The picture, the backlight, sleeping and shutting down."""

import time

import pygame
import pytest

from tests.device.guest import until
from tests.device.panel import PINS, Panel
from tests.device.script import Script
from tests.driver import Table

BRIGHTNESS = "cat /sys/class/backlight/*/brightness"


def unlikeness(one, other):
    """The share of pixels that differ."""
    alike = pygame.mask.from_threshold(one.convert(), (0, 0, 0), (8, 8, 8), other.convert())
    return 1 - alike.count() / (one.get_width() * one.get_height())


@pytest.mark.parametrize(("size", "turn"), [((800, 480), 0), ((720, 1280), 90)], ids=str)
def test_it_starts_at_boot_and_the_panel_shows_what_was_drawn(guest, tmp_path, size, turn):
    panel = Panel(guest.boot(size)).at_home().photograph("home")
    assert guest.sh("systemctl is-system-running --wait") == "running"
    assert guest.sh("systemctl show --value -p NRestarts companion") == "0"
    assert guest.sh(f"ps -o user:20= {panel.pid}") == "companion"
    assert "SDL_RENDER_VSYNC=1" in guest.sh(f"cat /proc/{panel.pid}/environ")
    script = Script("mandala-24-stacks-07.txt", tmp_path)
    panel.load(script.start)
    with Table(script.start, size, turn) as table:
        until(lambda: unlikeness(guest.picture(), table.surface) < 0.005, "the same picture", 10)
    script.play(panel, most=6)
    assert panel.seen["moves"] != script.steps[0].moves


def wakes_a_second(panel):
    count = f"cat /proc/uptime; grep -h ctxt_switches /proc/{panel.pid}/task/*/status"
    readings = panel.guest.sh(f"{count}; sleep 8; echo then; {count}").split("then\n")
    (start, before), (end, after) = (
        (float(text.split()[0]), sum(int(line.split()[1]) for line in text.splitlines()[1:]))
        for text in readings
    )
    return (after - before) / (end - start)


def short_presses_are_seen(panel, count, before_each=tuple):
    """A press is void if a busy host stopped the whole guest during it.

    So is one during which the guest's one core was kept from the thread that looks at the pins.
    Time that the thread spends asleep, or waiting for the interpreter, is no excuse.
    """
    for tries in range(1, 20 * count):
        before_each()
        last = panel.look()["last_input"]
        stall, wait = panel.guest.push_watching(panel.seen["pin_watcher"], PINS["next"], 0.04)
        if stall < 0.008 and wait < 0.015:
            panel.wait_for(lambda seen, last=last: seen["last_input"] != last, "a 40 ms press", 10)
            count -= 1
        if not count:
            return f"{tries} presses"
        time.sleep(0.5)
    pytest.fail("this machine is too busy to time a press")


def test_waiting_it_seldom_wakes_and_misses_no_short_press(panel, tmp_path):
    def go_blank():
        until(lambda: panel.guest.sh(BRIGHTNESS) == "0", "a blank screen")

    panel.load(Script("mandala-24-stacks-07.txt", tmp_path).start)
    time.sleep(5)
    waiting = wakes_a_second(panel)
    print(f"waiting for a move: {waiting:.0f} wakes a second;", short_presses_are_seen(panel, 20))
    panel.load(settings="[display]\ndim_after = 1\nblank_after = 2")
    go_blank()
    time.sleep(5)
    blank = wakes_a_second(panel)
    print(f"blank: {blank:.0f} wakes a second;", short_presses_are_seen(panel, 8, go_blank))
    assert blank < waiting < 250


def test_it_dims_then_blanks_and_the_tap_that_wakes_it_presses_nothing(panel):
    guest = panel.guest
    panel.load(settings="[display]\ndim_after = 10\nblank_after = 15").at_home()
    for level in ("31", "16", "0"):
        until(lambda level=level: guest.sh(BRIGHTNESS) == level, f"brightness {level}", 20)
    assert panel.tap("Settings").seen["screen"] == "Home"
    assert guest.sh(BRIGHTNESS) == "31"


def test_shut_down_says_when_to_unplug_first_and_then_does(panel):
    panel.load().at_home().tap("Shut down").says("Unplug it")
    time.sleep(1)
    panel.guest.touch(*panel.seen["keys"]["Shut down"])
    until(lambda: not panel.guest.on, "the power to go off", 120)
