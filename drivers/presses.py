"""Turns samples of the pins into edges, and edges into named presses, with no input or output."""

from collections import Counter
from collections.abc import Mapping

_HOLD_SECONDS = 0.6
_FIRST_REPEAT_SECONDS = 0.4
_REPEAT_SECONDS = 0.15
_SAMPLES_TO_PRESS, _SAMPLES_TO_RELEASE = 2, 4

_REPEATING = ("previous", "next")
_WHEN_HELD = {"undo": "redo"}


class Contacts:
    """A debouncer. A change counts once it has lasted a few samples, so no spike or bounce does."""

    def __init__(self, down: Mapping[int, bool]) -> None:
        self._down = dict(down)
        self._lasted: Counter[int] = Counter()  # for how many samples each pin has differed

    def edges(self, down: Mapping[int, bool]) -> list[tuple[int, bool]]:
        """Take a sample, and return each pin whose change now counts, and whether it is down."""
        changed = (pin for pin in down if down[pin] != self._down[pin])
        self._lasted = Counter({pin: self._lasted[pin] + 1 for pin in changed})
        edges = []
        for pin, samples in list(self._lasted.items()):
            if samples >= (_SAMPLES_TO_PRESS if down[pin] else _SAMPLES_TO_RELEASE):
                edges.append((pin, down[pin]))
                self._down[pin] = down[pin]
                del self._lasted[pin]
        return edges

    def pause(self, resting: bool) -> float:
        """Return the seconds until the next sample. A 40 ms press is seen twice even at rest."""
        if self._lasted:
            return 0.004
        return 0.024 if resting else 0.012


class Presses:
    """The presses that edges make. Held down, Previous and Next repeat, and Undo means Redo."""

    def __init__(self) -> None:
        self._due: dict[str, float] = {}  # when each held button next counts as a press

    def edge(self, name: str, down: bool, now: float) -> list[str]:
        """Return the press, if any, that a button makes by going down or up."""
        if not down:
            due = self._due.pop(name, None)
            if due is None or name not in _WHEN_HELD:
                return []
            return [name if now < due else _WHEN_HELD[name]]
        if name in _WHEN_HELD:
            # Short or long is not known yet.
            self._due[name] = now + _HOLD_SECONDS
            return []
        if name in _REPEATING:
            self._due[name] = now + _FIRST_REPEAT_SECONDS
        return [name]

    def held(self, now: float) -> list[str]:
        """Return the presses of held buttons: one each at most, so a stall causes no burst."""
        due_now = [name for name, due in self._due.items() if due <= now]
        for name in due_now:
            if name in _REPEATING:
                self._due[name] = now + _REPEAT_SECONDS
            else:
                del self._due[name]
        return [_WHEN_HELD.get(name, name) for name in due_now]
