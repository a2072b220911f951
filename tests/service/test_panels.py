import pytest

from drivers import panels

PI_5 = {"card1-HDMI-A-1": 32, "card1-HDMI-A-2": None, "card2-DSI-2": 35}
PI_4 = {"card1-HDMI-A-1": 33, "card1-HDMI-A-2": None, "card1-DSI-1": 48}


def chosen(root, connectors, **environment):
    """`connectors` are made up: the id of each that has a screen on it."""
    for name, number in connectors.items():
        folder = root / "sys/class/drm" / name
        folder.mkdir(parents=True)
        (folder / "status").write_text("connected\n" if number else "disconnected\n")
        (folder / "connector_id").write_text(f"{number or 40}\n")
    environment = {"SDL_VIDEODRIVER": "kmsdrm"} | environment
    panels.choose(environment, root)
    return environment.get("SDL_KMSDRM_DEVICE_INDEX"), environment.get("PYGAME_DISPLAY")


@pytest.mark.parametrize(
    ("connectors", "card_and_place"),
    [
        (PI_5, ("2", "0")),
        (PI_4, ("1", "1")),
        (PI_5 | {"card2-DSI-2": None}, ("1", "0")),
        ({"card0-HDMI-A-1": None}, (None, None)),
    ],
)
def test_a_dsi_panel_is_chosen_before_hdmi(tmp_path, connectors, card_and_place):
    assert chosen(tmp_path, connectors) == card_and_place


def test_the_owners_choice_and_a_desktop_are_left_alone(tmp_path):
    assert chosen(tmp_path / "pi", PI_4, PYGAME_DISPLAY="0") == (None, "0")
    assert chosen(tmp_path / "desktop", PI_4, SDL_VIDEODRIVER="x11") == (None, None)
