"""Working the screens with buttons alone."""

import pygame
import pytest
from gpiozero.pins.mock import MockFactory

from companion.cli.adapters.hardware import Hardware
from companion.device.settings import Buttons, Settings
from display.scene import theme
from display.scene.items import Box
from drivers.presses import Contacts
from tests.buttons import by_buttons, routes
from tests.driver import Table
from tests.drivers.fakes import set_contact, wait_until
from tests.gallery import tours
from tests.games import EXPECTED, NAMES, reference, typed
from tests.panel.bench import fit, send
from tests.players import enter_game, turns_in

MOST_PRESSES = 15
EVERY_BUTTON = Buttons(slot1=17, slot4=24, yellow=18, blue=21, buzzer=12, led=13)


@pytest.fixture
def wired(tmp_path, monkeypatch):
    """The app on the real `Hardware` and gpiozero's mock pins, at Home."""
    monkeypatch.setattr(Contacts, "pause", lambda *_: 0.0005)
    factory, settings = MockFactory(), Settings(buttons=EVERY_BUTTON)
    with Table(tmp_path / "data", settings=settings) as table:
        hardware = Hardware(settings, pin_factory=factory, root=tmp_path, clock=table.ctx.now)
        table.ctx.device = hardware
        hardware.start()
        wait_until(lambda: table.wait(0) or table.ctx.hardware.get("gpio") == "ready")
        table.pin = lambda name: factory.pin(getattr(EVERY_BUTTON, name))

        def push(*controls, hold=0.1):
            for control in controls:
                set_contact(hardware, table.pin(control), True)
                table.wait(hold)
                set_contact(hardware, table.pin(control), False)
                table.wait(0.1)

        table.push = push
        yield table
        hardware.close()
    factory.reset()


def focus_ring(table):
    rings = [i for i in table.app.scene.items if isinstance(i, Box) and i.outline == theme.FOCUS]
    return rings[0].rect if rings else None


@pytest.mark.parametrize("record", ["mandala-24-stacks-07.txt", "lotus-three-powers-07.txt"])
def test_a_whole_game_from_home_on_the_pins(wired, record):
    game, choose = reference(record), by_buttons(wired, wired.push)
    choose(game.title, game.setup.rules.id.replace("-", " ").capitalize())
    choose(*["Add a player"] * (len(game.names) - 2), "Start", "Ready")
    enter_game(wired, game, choose)
    assert wired.timeline.standing.finished
    assert list(wired.timeline.standing.scores) == EXPECTED[record]["scores"]
    assert wired.taps == 0
    choose("Home")
    assert wired.match is None


@pytest.mark.parametrize("kind", ["mandala", "lotus"])
def test_the_reference_games_within_the_press_budget(table, kind):
    turns, press = 0, by_buttons(table)

    def choose(*names):
        for name in names:
            if name.startswith(("Done", "Draw")) and "Close" in table.keys:
                press("Close")  # the Done button, which takes the focus to the draw
            press(name)

    for name in (name for name in EXPECTED if name.startswith(kind)):
        game = reference(name)
        known = next(at for at, line in enumerate(game.lines) if line.move.kind != "printed")
        enter_game(table.open(game.first(known)), game, choose)
        assert list(table.timeline.standing.scores) == EXPECTED[name]["scores"]
        turns += turns_in(game)
    print(f"{kind}: {table.presses / turns:.1f} presses a turn over {turns} turns")
    assert table.presses / turns <= MOST_PRESSES


@pytest.mark.parametrize("tour", tours().values(), ids=tours())
def test_buttons_reach_every_enabled_key_and_no_other(table, tour):
    for name in tour(table, NAMES):
        keys, focus = table.app.scene.keys, table.app.focus
        assert set(dict(routes(focus))) == {str(key.name) for key in keys if key.enabled}, name
        for outline in focus.outlines:
            held = [key for key in keys if key.enabled and outline.holds(*key.rect.centre)]
            assert all(key in focus.keys for key in held), name


def test_the_focus_shows_on_the_likeliest_key_wraps_and_repeats(wired):
    wired.open(typed("three-powers", "1 play lily single; 1 play iris single")).push("next")
    assert focus_ring(wired) == wired.keys["Done"].rect.inset(-4)
    wired.push("previous")
    assert str(wired.app.focus.keys[0].name) == "Undo"
    set_contact(wired.ctx.device, wired.pin("next"), True)
    wired.wait(0)
    for _ in range(2):
        wired.wait(0.45)
    assert focus_ring(wired) == wired.keys["Draw 2 wild"].rect.inset(-4)


def test_after_a_tap_the_first_press_only_shows_the_focus(table):
    table.tap("Settings")
    assert focus_ring(table) is None
    table.press("return")
    assert focus_ring(table) == table.keys["My box"].rect.inset(-4)


def test_direct_buttons_and_holding_undo_for_redo(wired):
    wired.open(typed("24-stacks")).push("yellow", "blue", "slot4")
    assert wired.moves == ["1 take yellow blue tower 4"]
    wired.push("undo")
    assert wired.moves == []
    wired.push("undo", hold=0.7)
    assert wired.moves == ["1 take yellow blue tower 4"]
    wired.open(typed("three-powers")).push("slot4", "slot1", "done", "slot1")
    assert wired.moves == ["1 play lily single", "1 play iris single", "1 draw deck 1 wild 1"]


def test_desktop_keys_mirror_the_buttons(table):
    table.open(typed("24-stacks")).press("r", "p", "b", "backspace", "y", "2", "u")
    table.press("z", mod=pygame.KMOD_SHIFT)
    assert table.moves == ["1 take red purple yellow tower 2"]
    table.open(typed("four-powers")).press("5", "d", "1", "end")
    assert table.moves == ["1 play lotus single", "1 play iris single"]


@pytest.mark.parametrize("output", ["buzzer", "led"])
@pytest.mark.parametrize(("control", "pulses"), [("yellow", 1), ("slot1", 3)])
def test_one_pulse_for_accepted_and_three_for_refused(wired, output, control, pulses):
    pin = wired.pin(output)
    wired.open(typed("24-stacks"))
    wait_until(lambda: len(pin.states) > 2)
    pin.clear_states()
    wired.push(control)
    wait_until(lambda: len(pin.states) > 2 * pulses)
    assert [state.state for state in pin.states] == [False, *[True, False] * pulses]


def test_moving_the_focus_is_silent_and_a_button_with_nothing_to_do_is_refused(table):
    send(fit(table), "button", "next", "next", "done", "select")
    assert table.device.signals == ["refused", "accepted"]
