"""Turns buttons going down and up into named presses. Pure: the caller supplies the time."""

HOLD_AFTER = 0.6
REPEAT_AFTER = 0.4
REPEAT_EVERY = 0.15

_REPEATING = ("previous", "next")
_WHEN_HELD = {"undo": "redo"}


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
