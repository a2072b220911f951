"""The settings file: TOML in, typed and frozen values out."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from companion.errors import CompanionError
from companion.files import UnreadableFile, read_toml
from companion.messages import Phrase, joined, msg

SYSTEM_FILE = Path("/etc/companion/companion.toml")

ReaderKind = Literal["none", "rdm6300", "id12la", "parallax", "7941e", "pn532", "lines", "keyboard"]
_Pin = Annotated[int, Meta(ge=0, le=27)] | Literal["none"]
_Side = Annotated[int, Meta(ge=240, le=4096)]
_Seconds = Annotated[float, Meta(ge=0, le=86400)]
# Never quite dark: nobody could find the key that makes it bright again.
_Level = Annotated[float, Meta(ge=0.1, le=1)]

_RESERVED_PINS: dict[int, Phrase] = {
    **dict.fromkeys((0, 1), msg("the HAT EEPROM")),
    **dict.fromkeys((2, 3), "I2C"),
    **dict.fromkeys(range(7, 12), "SPI"),
    **dict.fromkeys((14, 15), msg("the serial port")),
}
_OUTPUTS = ("buzzer", "led")


class SettingsError(CompanionError):
    """A settings file that cannot be used. The message names the file and the key."""


class Display(msgspec.Struct, frozen=True):
    """The screen's rotation, size and backlight."""

    rotate: Literal[0, 90, 180, 270, "auto"] = "auto"
    fullscreen: bool = False
    size: tuple[_Side, _Side] = (800, 480)
    brightness: _Level = 1.0
    dim_level: _Level = 0.5
    dim_after: _Seconds = 180  # 0 is never
    blank_after: _Seconds = 900  # 0 is never


class Buttons(msgspec.Struct, frozen=True):
    """The BCM pin of each named control."""

    enabled: bool = True
    previous: _Pin = 5
    next: _Pin = 6
    select: _Pin = 16
    done: _Pin = 26
    undo: _Pin = 27
    slot1: _Pin = "none"
    slot2: _Pin = "none"
    slot3: _Pin = "none"
    slot4: _Pin = "none"
    slot5: _Pin = "none"
    yellow: _Pin = "none"
    red: _Pin = "none"
    purple: _Pin = "none"
    blue: _Pin = "none"
    buzzer: _Pin = "none"
    led: _Pin = "none"

    def pins(self) -> dict[str, int]:
        values = msgspec.structs.asdict(self)
        return {name: pin for name, pin in values.items() if type(pin) is int}

    def inputs(self) -> dict[str, int]:
        return {name: pin for name, pin in self.pins().items() if name not in _OUTPUTS}

    def outputs(self) -> dict[str, int]:
        return {name: pin for name, pin in self.pins().items() if name in _OUTPUTS}


class Reader(msgspec.Struct, frozen=True):
    """The RFID reader's kind and port."""

    kind: ReaderKind = "none"
    port: Annotated[str, Meta(min_length=1)] = "header"
    same_card_after: Annotated[float, Meta(ge=0.5, le=30)] = 1.0


class Settings(msgspec.Struct, frozen=True):
    """The whole settings file, with a field for each section."""

    display: Display = Display()
    buttons: Buttons = Buttons()
    reader: Reader = Reader()


def find(path: Path | None) -> Path | None:
    """Return the file in use, if any: absolute, since lgpio can change the working directory."""
    if path is not None:
        return path.expanduser().absolute()
    if SYSTEM_FILE.exists():
        return SYSTEM_FILE
    from platformdirs import user_config_path

    own = user_config_path("tabletop-companion", appauthor=False) / SYSTEM_FILE.name
    return own if own.exists() else None


def load(path: Path | None) -> Settings:
    """Read `path`; without one, the system's file, else the user's, else the defaults."""
    file = find(path)
    if file is None:
        return Settings()
    try:
        return from_table(read_toml(file))
    except (SettingsError, UnreadableFile) as error:
        raise SettingsError(joined(": ", file, error.message)) from None


def from_table(table: dict[str, Any]) -> Settings:
    """Check parsed TOML and return its settings, or raise `SettingsError`."""
    try:
        settings = msgspec.convert(_known_keys(table, Settings()), Settings)
    except msgspec.ValidationError as error:
        raise SettingsError(_key_first(str(error))) from None
    _check_pins(settings.buttons)
    return settings


def _known_keys(table: dict[str, Any], defaults: msgspec.Struct, at: str = "") -> dict[str, Any]:
    """Return the table with keys and words in lower case. Refuse a key that `defaults` lacks."""
    known: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower()
        if key not in defaults.__struct_fields__:
            unknown, choices = repr(at + written), ", ".join(defaults.__struct_fields__)
            raise SettingsError(
                msg("unknown key {key} (known here: {known})", key=unknown, known=choices)
            )
        if key in known:
            raise SettingsError(msg("{key} is given twice", key=at + key))
        default = getattr(defaults, key)
        if isinstance(value, dict) and isinstance(default, msgspec.Struct):
            value = _known_keys(value, default, f"{key}.")
        elif isinstance(value, str) and (key != "port" or value.lower() == default):
            value = value.lower()  # but a port's path keeps its case
        known[key] = value
    return known


def _key_first(message: str) -> Phrase:
    """Reword msgspec's "Expected `int` - at `$.a.b`" as "a.b: expected int"."""
    fault, _, place = message.rpartition(" - at `$.")
    key = place.rstrip("`").partition("[")[0]
    fault = fault.replace("`", "")
    words: Phrase = fault[:1].lower() + fault[1:]
    if fault.startswith("Invalid enum value "):
        words = msg("cannot be {value}", value=fault.removeprefix("Invalid enum value "))
    if key.startswith("buttons.") and key != "buttons.enabled":
        words = msg('expected a BCM pin number up to 27, or "none"')
    elif key == "display.rotate":
        words = msg('expected 0, 90, 180, 270 or "auto"')
    elif key == "display.size":
        words = msg("expected [width, height], each 240 to 4096")
    elif key == "reader.kind":
        kinds = ", ".join(get_args(ReaderKind))
        words = msg("{fault}; choose from {known}", fault=words, known=kinds)
    return msg("{what}: {cause}", what=key, cause=words)


def _check_pins(buttons: Buttons) -> None:
    """Raise `SettingsError` if a pin is reserved, or given to two controls."""
    owners: dict[int, str] = {}
    for name, pin in buttons.pins().items():
        key = f"buttons.{name}"
        if use := _RESERVED_PINS.get(pin):
            raise SettingsError(
                msg("{key}: pin {pin} is reserved for {use}", key=key, pin=pin, use=use)
            )
        if pin in owners:
            raise SettingsError(
                msg("{key}: pin {pin} is also used by {other}", key=key, pin=pin, other=owners[pin])
            )
        owners[pin] = key
