"""The buttons and reader as set on screen, which win over the settings file key by key.

They are a small file in the data folder rather than part of the store: they belong to this
device, so they must work while the store cannot be opened, and outlast a restore.
"""

import logging
from pathlib import Path
from typing import Any

import msgspec

from companion.device.settings import Settings, SettingsError, from_table
from companion.files import UnreadableFile, read_toml
from companion.storage.folder import replacing

FILE = "hardware.toml"

_log = logging.getLogger(__name__)


class Wiring:
    """The `settings` in force: those of the file, with what was `chosen` on screen on top."""

    def __init__(self, from_file: Settings, folder: Path) -> None:
        self.settings = self._from_file = from_file
        self.path = folder / FILE
        self.chosen: dict[str, dict[str, Any]] = {}
        try:
            chosen = read_toml(self.path) if self.path.exists() else {}
            self.settings, self.chosen = self._applied(chosen), chosen
        except (UnreadableFile, SettingsError, OSError, AttributeError, TypeError) as error:
            _log.warning("Ignoring %s: %s", self.path, error)

    def choose(self, section: str, values: dict[str, Any] | None) -> None:
        """Save values for a section, or with None go back to the settings file.

        A pin that another control had moves to this one.
        """
        chosen = dict(self.chosen)
        kept = chosen.pop(section, {})
        if values is not None:
            if section == "buttons":
                kept = _without_pins(kept, values)
            chosen[section] = kept | values
        settings = self._applied(chosen)
        lines = [
            f"{section}.{key} = {msgspec.json.encode(value).decode()}\n"
            for section, values in chosen.items()
            for key, value in values.items()
        ]
        with replacing(self.path) as partial:
            partial.write_text("".join(["# Set on screen.\n", *lines]), encoding="utf-8")
        self.settings, self.chosen = settings, chosen

    def _applied(self, chosen: dict[str, dict[str, Any]]) -> Settings:
        """Return the file's settings with these choices on top, or raise `SettingsError`."""
        table = msgspec.to_builtins(self._from_file)
        table["buttons"] = _without_pins(table["buttons"], chosen.get("buttons", {}))
        return from_table({name: table[name] | chosen.get(name, {}) for name in table})


def _without_pins(buttons: dict[str, Any], taking: dict[str, Any]) -> dict[str, Any]:
    """Return the buttons with "none" for each pin that `taking` uses."""
    taken = [pin for pin in taking.values() if type(pin) is int]
    return {name: "none" if pin in taken else pin for name, pin in buttons.items()}
