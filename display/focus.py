"""Working a scene with Previous, Next and Select.

The keys of a group are one stop. Select steps into it, and walking off either end steps out.
"""

from display.geometry import Rect
from display.scene import Key, Scene


class Focus:
    def __init__(self) -> None:
        self.visible = False
        self.inside = False
        self._name = ""
        self._stage: object = None
        self._stops: list[list[Key]] = []

    def follow(self, scene: Scene, screen: object) -> None:
        """Stay on the same key if the scene still asks the same thing; else go to the likeliest."""
        stops: dict[str, list[Key]] = {}
        keys = [key for key in scene.keys if key.enabled]
        for key in keys:
            stops.setdefault(key.group or key.name, []).append(key)
        self._stops = list(stops.values())
        stage = (screen, scene.stage)
        if keys and (stage != self._stage or all(key.name != self._name for key in keys)):
            self._name = next((key for key in keys if key.likely), keys[0]).name
            self.inside = False
        self._stage = stage

    @property
    def keys(self) -> list[Key]:
        """The key in focus, or the whole group until it is stepped into."""
        if not self._stops:
            return []
        stop, at = self._place()
        return self._stops[stop][at : at + 1] if self.inside else self._stops[stop]

    @property
    def rect(self) -> Rect:
        rects = [key.rect for key in self.keys]
        x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
        return Rect(x, y, max(r.right for r in rects) - x, max(r.bottom for r in rects) - y)

    def step(self, by: int) -> None:
        if not self._stops:
            return
        stop, at = self._place()
        if self.inside and 0 <= at + by < len(self._stops[stop]):
            self._name = self._stops[stop][at + by].name
        else:
            keys = self._stops[(stop + by) % len(self._stops)]
            self._name = next((key for key in keys if key.likely), keys[0]).name
            self.inside = False

    def select(self) -> Key | None:
        """The key to press, or None if this stepped into a group."""
        keys = self.keys
        self.inside |= len(keys) > 1
        return keys[0] if len(keys) == 1 else None

    def _place(self) -> tuple[int, int]:
        return next(
            (stop, at)
            for stop, keys in enumerate(self._stops)
            for at, key in enumerate(keys)
            if key.name == self._name
        )
