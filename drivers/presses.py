"""Turns samples of the pins into edges, and edges into named presses. Pure."""

from collections import Counter
from collections.abc import Mapping

HOLD_AFTER = 0.6
REPEAT_AFTER = 0.4
REPEAT_EVERY = 0.15

_REPEATING = ("previous", "next")
_WHEN_HELD = {"undo": "redo"}


class Contacts:
    """A change counts once it has lasted a few samples, so neither a spike nor a bounce does."""

    def __init__(self, down: Mapping[int, bool]) -> None:
        self._down = dict(down)
        self._lasted: Counter[int] = Counter()

    def edges(self, down: Mapping[int, bool]) -> list[tuple[int, bool]]:
        changed = (pin for pin in down if down[pin] != self._down[pin])
        self._lasted = Counter({pin: self._lasted[pin] + 1 for pin in changed})
        edges = [
            (pin, down[pin]) for pin, n in self._lasted.items() if n >= (2 if down[pin] else 4)
        ]
        for pin, level in edges:
            self._down[pin] = level
            del self._lasted[pin]
        return edges

    def pause(self, resting: bool) -> float:
        """Seconds until the next sample. A 40 ms press is seen twice even at the slowest pace."""
        return 0.004 if self._lasted else 0.024 if resting else 0.012


class Presses:
    def __init__(self) -> None:
        self._due: dict[str, float] = {}

    def edge(self, name: str, down: bool, now: float) -> list[str]:
        if not down:
            due = self._due.pop(name, None)
            if due is None or name not in _WHEN_HELD:
                return []
            return [name if now < due else _WHEN_HELD[name]]
        if name in _WHEN_HELD:
            # Short or long is not known yet.
            self._due[name] = now + HOLD_AFTER
            return []
        if name in _REPEATING:
            self._due[name] = now + REPEAT_AFTER
        return [name]

    def held(self, now: float) -> list[str]:
        """At most one press a button, so a stalled caller gets no burst of repeats."""
        ripe = [name for name, due in self._due.items() if due <= now]
        for name in ripe:
            if name in _REPEATING:
                self._due[name] = now + REPEAT_EVERY
            else:
                del self._due[name]
        return [_WHEN_HELD.get(name, name) for name in ripe]
