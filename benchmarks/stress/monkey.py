"""Choosing inputs at random. It knows a few keys by name, and finds the rest on the screen."""

import random
import re
from collections import Counter

from display import dialogs, places
from display.navigation import Dialog, Place
from display.scene import Key
from display.shell.app import App

_AMENDING = ("Apply", "Drop all misfits", "Remove|Change|Insert|Wrong player", r"Move \d+", "Log")
_LEAVING = ("Leave for later", "Home", "Cancel", "Back", "Menu", "Stop|Done")
_RETREATS = ("Undo", "Back", "Cancel", "Home")
_HOLDING = (places.OfGame, dialogs.Amend, places.Practice, places.TimeZones)


class Monkey:
    """Each method is a mood, and picks a key."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._tried = Counter[tuple[str, str]]()
        self._seen = set[type]()

    def explore(self, app: App) -> Key:
        """Mostly what it has tried least on this kind of screen."""
        keys = app.scene.keys
        where = type(app.screen.place).__name__
        kinds = [(where, re.sub(r"\d+", "", str(key.name))) for key in keys]
        alike = Counter(kinds)
        weights = [1 / (1 + self._tried[kind]) / alike[kind] for kind in kinds]
        (at,) = self._rng.choices(range(len(keys)), weights)
        self._tried[kinds[at]] += 1
        return keys[at]

    def delve(self, app: App) -> Key:
        """As `explore`, but slow to turn back, so that it gets to the deepest screens."""
        tries = (self.explore(app) for _ in range(3))
        return next((key for key in tries if str(key.name) not in _RETREATS), self.explore(app))

    def tour(self, app: App) -> Key:
        """Towards places that it has not seen, and soon out of those with many keys to hold it."""
        place, keys = app.screen.place, [key for key in app.scene.keys if key.enabled]
        self._seen.add(type(place))
        doors = [key for key in keys if isinstance(key.action, Place | Dialog)]
        if unseen := [key for key in doors if type(key.action) not in self._seen]:
            return self._rng.choice(unseen)
        done = [key for key in keys if key.control == "done"]
        if isinstance(place, dialogs.AskText) and done and self._rng.random() < 0.5:
            return done[0]
        held = any(isinstance(screen.place, _HOLDING) for screen in app.stack)
        return self.leave(app) if held and self._rng.random() < 0.8 else self.explore(app)

    def play(self, app: App) -> Key:
        """Onwards: nothing that goes back or opens a menu, if there is any choice."""
        enabled = [key for key in app.scene.keys if key.enabled]
        onward = [
            key
            for key in enabled
            if key.group not in ("menu", "players") and str(key.name) not in _RETREATS
        ]
        keys = onward if onward and self._rng.random() < 0.95 else enabled
        weights = [1 + 4 * (key.likely or key.control == "done") for key in keys]
        return self._rng.choices(keys, weights)[0]

    def amend(self, app: App) -> Key:
        return self._first_of(_AMENDING, app) or self.play(app)

    def leave(self, app: App) -> Key:
        enabled = [key for key in app.scene.keys if key.enabled]
        return self._first_of(_LEAVING, app) or self._rng.choice(enabled)

    def _first_of(self, names: tuple[str, ...], app: App) -> Key | None:
        for name in names:
            keys = [
                key for key in app.scene.keys if key.enabled and re.fullmatch(name, str(key.name))
            ]
            if keys and self._rng.random() < 0.9:
                return self._rng.choice(keys)
        return None
