"""Working a scene with Previous, Next and Select.

The keys of a group are one stop. Select steps into it, and walking off either end steps out.
"""

from companion.messages import Phrase
from display.scene import Key, Scene
from display.scene.geometry import Rect


class Focus:
    """The key, or group of keys, that Select would work."""

    def __init__(self) -> None:
        self.visible = False
        self.inside = False  # whether a group has been stepped into
        self._stop = self._at = 0  # the index of the stop, and of the key within it
        self._focus_id: object = None
        self._stops: list[list[Key]] = []

    def follow(self, scene: Scene, screen: object) -> None:
        """Stay on the same key if the scene still asks the same thing; else go to the likeliest."""
        name = self._stops[self._stop][self._at].name if self._stops else ""
        stops: dict[Phrase, list[Key]] = {}
        keys = [key for key in scene.keys if key.enabled]
        for key in keys:
            stops.setdefault(key.group or key.name, []).append(key)
        focus_id = (screen, scene.focus_id)
        key_in_focus = next((key for key in keys if key.name == name), None)
        if keys and (focus_id != self._focus_id or not key_in_focus):
            key_in_focus = keys[_likeliest(keys)]
            self.inside = bool(key_in_focus.group) and key_in_focus.group == scene.open_group
        self._stops, self._focus_id = list(stops.values()), focus_id
        if key_in_focus:
            stop = key_in_focus.group or key_in_focus.name
            self._stop, self._at = list(stops).index(stop), stops[stop].index(key_in_focus)

    @property
    def keys(self) -> list[Key]:
        """The key in focus, or the whole group until it is stepped into."""
        keys = self._stops[self._stop] if self._stops else []
        return keys[self._at : self._at + 1] if self.inside else keys

    @property
    def outlines(self) -> list[Rect]:
        """The rectangles to ring: one for all the keys in focus, unless it would take in others."""
        keys = self.keys
        rects = [key.rect for key in keys]
        if len(rects) < 2:
            return rects
        x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
        right, bottom = max(r.right_edge for r in rects), max(r.bottom_edge for r in rects)
        whole = Rect(x, y, right - x, bottom - y)
        others = (key for stop in self._stops if stop is not keys for key in stop)
        return rects if any(whole.meets(key.rect) for key in others) else [whole]

    def step(self, by: int) -> None:
        """Move to the next key or stop if `by` is 1, or to the one before if it is -1."""
        if not self._stops:
            return
        if self.inside and 0 <= self._at + by < len(self._stops[self._stop]):
            self._at += by
        else:
            self._stop = (self._stop + by) % len(self._stops)
            self._at, self.inside = _likeliest(self._stops[self._stop]), False

    def select(self) -> Key | None:
        """Return the key to press, or step into the group in focus and return None."""
        keys = self.keys
        if len(keys) > 1:
            self.inside = True
        return keys[0] if len(keys) == 1 else None


def _likeliest(keys: list[Key]) -> int:
    return next((at for at, key in enumerate(keys) if key.likely), 0)
