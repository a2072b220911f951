"""A panel that reports one drag as many touches."""

import pygame
import pytest

from display.shell.events import Events


def touch(kind, x):
    pygame.event.post(pygame.event.Event(kind, x=x, y=0.5, finger_id=0, touch_id=1))


def taps(table, contacts, frame_ms):
    """`contacts` are (ms, event type, x). A tap is followed by a frame that takes `frame_ms`."""
    events, found, now = Events(table.app), [], 0
    list(events.take())
    while contacts:
        step = frame_ms if found and found[-1][0] == now else 20
        now, table.time = now + step, table.time + step / 1000
        while contacts and contacts[0][0] <= now:
            touch(*contacts.pop(0)[1:])
        found += [(now, x) for _, x, _ in events.take()]
    return [round(x, 2) for _, x in found]


@pytest.mark.parametrize("frame_ms", [20, 150, 500])
@pytest.mark.parametrize("period", [20, 40])
def test_a_swipe_of_down_and_up_pairs_is_one_tap(table, period, frame_ms):
    swipe = [
        (ms + lift, kind, 0.1 + 0.8 * ms / 300)
        for ms in range(0, 301, period)
        for lift, kind in ((0, pygame.FINGERDOWN), (period / 2, pygame.FINGERUP))
    ]
    assert taps(table, swipe, frame_ms) == [0.1]


@pytest.mark.parametrize("frame_ms", [20, 150, 500])
def test_quick_taps_on_neighbouring_keys_all_count(table, frame_ms):
    quick = [
        (200 * at + lift, kind, x)
        for at, x in enumerate((0.1, 0.3, 0.5))
        for lift, kind in ((0, pygame.FINGERDOWN), (70, pygame.FINGERUP))
    ]
    assert taps(table, quick, frame_ms) == [0.1, 0.3, 0.5]


def test_no_focus_outline_until_a_button_is_pressed(table):
    table.app.report("gpio", "ready")
    assert not table.app.focus.visible
    assert table.press("right").app.focus.visible
