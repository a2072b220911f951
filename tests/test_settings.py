import tomllib
from pathlib import Path

import msgspec
import pytest

from companion.device import settings
from companion.device.settings import Settings, SettingsError

ANNOTATED = Path(__file__).parents[1] / "config/companion.toml"


@pytest.fixture
def load(tmp_path):
    def load(text):
        file = tmp_path / "companion.toml"
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        return settings.load(file)

    return load


def test_the_annotated_file_shows_every_key_at_its_default():
    defaults = msgspec.json.decode(msgspec.json.encode(Settings()))
    assert tomllib.loads(ANNOTATED.read_text()) == defaults
    assert settings.load(ANNOTATED) == Settings()


def test_keys_left_out_keep_their_defaults(load):
    assert load("") == Settings()
    buttons = load('[buttons]\nundo = "none"\nslot1 = 27\nbuzzer = 12').buttons
    assert buttons.inputs() == {"previous": 5, "next": 6, "select": 16, "done": 26, "slot1": 27}
    assert buttons.outputs() == {"buzzer": 12}


def test_bom_crlf_and_letter_case_change_nothing_but_a_path_keeps_its_case(load):
    typed = load('\ufeff[Reader]\r\nKind = "RDM6300"\r\nPORT = "/dev/ttyUSB0"\r\n')
    assert typed == Settings(reader=settings.Reader("rdm6300", "/dev/ttyUSB0"))
    assert load('reader.port = "Header"\ndisplay.rotate = "Auto"') == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[screen]", "unknown key 'screen'"),
        ("display.rotation = 90", "unknown key 'display.rotation'"),
        ('"a\\nb" = 1', "unknown key 'a\\nb'"),
        ("display = 3", "display: expected"),
        ("display.rotate = 45", "display.rotate: expected 0, 90, 180, 270"),
        ('display.fullscreen = "yes"', "display.fullscreen: expected bool, got str"),
        ("display.size = [800, 10]", "display.size: expected [width, height]"),
        ("display.brightness = 0", "display.brightness: expected float >= 0.1"),
        ("display.dim_after = nan", "display.dim_after: expected float"),
        ("buttons.next = 28", "buttons.next: expected a BCM pin"),
        ("buttons.next = true", "buttons.next: expected a BCM pin"),
        ("buttons.led = 5", "buttons.led: pin 5 is also used by buttons.previous"),
        ("buttons.done = 14", "buttons.done: pin 14 is reserved for the serial port"),
        ("buttons.done = 0", "buttons.done: pin 0 is reserved"),
        ("buttons.done = 17\nbuttons.Done = 22", "buttons.done is given twice"),
        ('reader.kind = "rc522"', "reader.kind: cannot be 'rc522'; choose from none, rdm6300"),
        ('reader.port = ""', "reader.port: expected"),
        ("\nreader.kind = pn532", "not valid TOML: Invalid value (at line 2"),
        pytest.param("a = " + "[" * 5000, "its keys or lists are nested", id="deep"),
        pytest.param("#" * 70_000, "the file is larger than 64 kB", id="large"),
        ("# é".encode("latin-1"), "the file is not UTF-8"),
    ],
)
def test_an_error_is_one_line_naming_file_and_key(load, tmp_path, text, message):
    with pytest.raises(SettingsError) as caught:
        load(text)
    assert str(caught.value).startswith(f"{tmp_path}/companion.toml: {message}")
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(("name", "cause"), [("absent.toml", "No such file"), ("", "directory")])
def test_a_named_file_must_be_there(tmp_path, name, cause):
    with pytest.raises(SettingsError, match=cause):
        settings.load(tmp_path / name)


def test_the_systems_file_comes_before_the_users(tmp_path, monkeypatch):
    system, own = tmp_path / "companion.toml", tmp_path / "tabletop-companion/companion.toml"
    monkeypatch.setattr(settings, "SYSTEM_FILE", system)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert (settings.find(None), settings.load(None)) == (None, Settings())
    own.parent.mkdir()
    for file, rotate in [(own, 90), (system, 180)]:
        file.write_text(f"display.rotate = {rotate}")
        assert (settings.find(None), settings.load(None).display.rotate) == (file, rotate)
