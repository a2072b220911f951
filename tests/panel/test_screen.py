"""Turning, dimming and blanking the panel, the hardware test, and shutting down."""

import pygame
import pytest

from companion.device.settings import Display, Settings
from display.games.mandala.towers import STONE_COLOURS
from display.scene import theme
from display.shell.window import rotation_for
from tests.driver import Table
from tests.games import reference, typed
from tests.panel.bench import enrol, fit, send


def finger(table, x, y, pause=0.4):
    table.time += pause
    x, y = x / table.size[0], y / table.size[1]
    pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, x=x, y=y, finger_id=0, touch_id=1))
    table.loop.step()


def drawn_in(table, colour):
    """The middle of the largest patch of a colour, found in the pixels."""
    mask = pygame.mask.from_threshold(table.surface, colour, (1, 1, 1))
    return mask.connected_component().centroid()


def brightest(table):
    return max(pygame.image.tobytes(table.surface, "RGB"))


@pytest.mark.parametrize(
    ("size", "rotation", "yellow_corner"),
    [
        ((800, 480), 0, (0, 1)),
        ((720, 1280), 90, (0, 0)),
        ((800, 480), 180, (1, 0)),
        ((720, 1280), 270, (1, 1)),
    ],
)
def test_a_touch_lands_on_the_key_drawn_under_it(tmp_path, size, rotation, yellow_corner):
    with Table(tmp_path, size, rotation) as table:
        table.open(typed("24-stacks"))
        colours = ("yellow", "blue", "red", "purple")
        spots = [drawn_in(table, STONE_COLOURS[colour]) for colour in colours]
        assert (
            tuple(2 * at // side for at, side in zip(spots[0], size, strict=True)) == yellow_corner
        )
        for spot in spots:
            finger(table, *spot)
        assert table.app.screen.editor.draft.stones == colours


def test_a_portrait_panel_starts_in_landscape_with_a_key_to_turn_it(tmp_path):
    size = 720, 1280
    with Table(tmp_path, size, rotation_for(size, None, "", "auto")) as table:
        before = drawn_in(table, theme.GOLD)
        assert table.ctx.rotation == 90
        table.tap("Turn the screen")
        finger(table, *table.surface.get_rect().move(0, 200).center, pause=0.05)  # a bounce
        assert "Turn the screen" in table.keys
        assert drawn_in(table, theme.GOLD) != before
        assert rotation_for(size, None, table.store.preferences.get("rotation"), 90) == 270


def test_settings_turn_the_screen_every_way(table):
    table.tap("Settings", "Hardware", "Screen")
    for key, rotation in (
        ("A quarter turn left", 270),
        ("Half a turn", 90),
        ("A quarter turn right", 180),
    ):
        table.tap(key)
        assert (
            table.loop.viewport.rotation == int(table.store.preferences.get("rotation")) == rotation
        )


@pytest.mark.parametrize("marked", [True, False])
def test_a_desktops_copy_of_a_touch_is_no_second_tap(table, marked):
    table.open(typed("24-stacks"))
    spot = drawn_in(table, STONE_COLOURS["blue"])
    finger(table, *spot)
    click = pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=spot, button=1, touch=marked)
    for pause, stones in ((0.3, 1), (2, 1 if marked else 2)):
        pygame.event.post(click)
        table.wait(pause)
        assert len(table.app.screen.editor.draft.stones) == stones


@pytest.fixture(params=[True, False], ids=["backlight", "no backlight"])
def idling(request, tmp_path):
    with Table(tmp_path, settings=Settings()) as table:
        fit(table, backlight=request.param).restart()
        table.backlight = request.param
        yield table


def test_a_game_dims_but_stays_readable_and_the_next_input_counts(idling):
    table = idling.open(typed("24-stacks"))
    full = brightest(table)
    table.wait(179)
    assert table.device.levels[-1] == 1
    table.wait(5000)
    assert table.device.levels[-1] == 0.5
    assert brightest(table) == (full if table.backlight else pytest.approx(full * 0.73, abs=2))
    table.tap("Red")
    assert table.app.screen.editor.draft.stones == ("red",)
    assert (table.device.levels[-1], brightest(table)) == (1, full)


@pytest.mark.parametrize("waker", ["tap", "button", "tag"])
def test_outside_a_game_it_blanks_and_the_waking_input_does_nothing_else(idling, waker):
    table = idling.open(reference("lotus-four-powers-04.txt"))
    revision, undo = table.match.revision, enrol(table, "control undo")
    wake = {
        "tap": lambda: table.tap("Undo"),
        "button": lambda: send(table, "button", "undo"),
        "tag": lambda: send(table, "tag", undo),
    }[waker]
    table.wait(901)
    assert table.device.levels[-1] == 0
    assert table.backlight or brightest(table) == 0
    wake()
    table.tap("Undo", pause=0.2)
    assert (table.match.revision, table.device.levels[-1]) == (revision, 1)
    assert brightest(table) > 240
    wake()
    assert table.match.revision > revision


def test_an_idle_screen_is_neither_drawn_nor_relit(idling, monkeypatch):
    for idle in (10, 200, 900):
        idling.wait(idle)
        updates, levels = [], len(idling.device.levels)
        with monkeypatch.context() as patch:
            patch.setattr(pygame.display, "update", updates.append)
            for _ in range(5):
                idling.wait(1)
        assert (updates, len(idling.device.levels)) == ([], levels)


def test_brightness_is_kept_and_dimming_never_raises_it(idling):
    idling.tap("Settings", "Hardware", "Screen", *["Brightness minus"] * 12)
    assert idling.store.preferences.get("brightness") == "0.1"
    idling.wait(200)
    assert idling.device.levels[-1] == 0.1


def test_a_game_is_never_dimmed_past_reading(tmp_path):
    with Table(tmp_path, settings=Settings(Display(dim_level=0.1))) as table:
        fit(table).wait(200)
        assert table.device.levels[-1] == 0.1
        table.open(typed("24-stacks"))
        assert table.device.levels[-1] == 0.3


def test_the_hardware_test_shows_inputs_and_is_left_by_buttons(table):
    undo = enrol(table, "control undo")
    fit(table).tap("Settings", "Hardware", "Hardware test")
    finger(table, 123, 234)
    send(table, "button", "undo", "undo", "done", "slot3")
    send(table, "tag", undo, "380090730F")
    for shown in ("123, 234", "Undo | × 2", "Key 3 | × 1", "Undo tag", "380090730F | Not enrolled"):
        assert shown in table.text
    send(table.tap("Signal refused", refused=True), "button", "next", "previous", "select")
    assert table.device.signals[-2:] == ["refused", "accepted"]
    assert "Hardware test" in table.keys


def test_only_the_service_offers_to_shut_down(table):
    assert "Shut down" not in {*table.keys, *table.tap("Settings").keys}


def test_shutting_down_is_confirmed_and_saves_the_clock_first(table):
    fit(table, power=True).open(typed("24-stacks"))
    saved = []
    table.device.power_off = lambda: saved.append(table.store.games.load(table.match.id).clock_ms)
    table.wait(60)
    table.tap("Menu", "Settings", "Shut down", "Cancel", "Shut down")
    assert saved == []
    assert "Shutting down" in table.tap("Shut down").text
    assert saved == [pytest.approx(62_400, abs=5)]


def test_a_failed_shutdown_says_why(table):
    fit(table, power=True).device.power_off = lambda: "Access denied"
    table.tap("Shut down").tap("Shut down", refused=True)
    assert table.refusal == "Could not shut down: Access denied"


def test_a_long_settings_error_can_be_read_to_its_end(table):
    table.ctx.settings_fault = f"/{'folder/' * 80}companion.toml: unknown key 'buzer'"
    table.tap("Settings", "Settings file", "Next page")
    assert "unknown key 'buzer'" in table.text.replace(" | ", " ")
