"""The time spent on the move now awaited. Only durations are kept: a Pi's date may jump."""

from collections.abc import Callable

Now = Callable[[], float]
LONGEST_MS = 30 * 60 * 1000  # beyond this the table was left, and nobody was thinking


class Stopwatch:
    def __init__(self, now: Now, ms: int = 0) -> None:
        self._now = now
        self._banked = ms
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        lap = 0.0 if self._since is None else self._now() - self._since
        return min(self._banked + round(lap * 1000), LONGEST_MS)

    def run(self, running: bool) -> None:
        if running != self.running:
            self._banked, self._since = self.ms, self._now() if running else None

    def set(self, ms: int) -> None:
        self._banked, self._since = ms, self._now() if self.running else None
