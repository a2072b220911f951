"""The panel's backlight. Its folder and its range differ from panel to panel."""

from contextlib import suppress
from pathlib import Path


def find(root: Path) -> Path | None:
    """Return the folder in /sys that controls the backlight, if there is one."""
    return min(root.glob("sys/class/backlight/*"), default=None)


class Backlight:
    """A backlight, controlled through its folder in /sys."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._dark = False
        self._last_lit = 1.0

    def set(self, level: float) -> bool:
        """Set the brightness, from 0 (off) to 1 (full). Return False if the panel refuses."""
        try:
            brightest = int((self._folder / "max_brightness").read_text())
            step = max(1, round(min(level, 1) * brightest)) if level > 0 else 0
            (self._folder / "brightness").write_text(str(step))
        except (OSError, ValueError):
            return False
        # Some panels still glow at brightness 0. Here 0 is on and 4 is off.
        with suppress(OSError):
            (self._folder / "bl_power").write_text("0" if step else "4")
        self._dark = not step
        if step:
            self._last_lit = level
        return True

    def close(self) -> None:
        """Light the panel if it is off, so that the console or the next start is not dark."""
        if self._dark:
            self.set(self._last_lit)
