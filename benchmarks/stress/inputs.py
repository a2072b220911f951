"""Random taps, presses, typing and scans through the real app, checked after every one."""

import pkgutil
import random
from collections import Counter, deque
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stress.monkey import Monkey, any_game
from companion.device.settings import Buttons
from companion.games.lotus.state import CARDS, COLOURS, FLOWERS
from companion.games.lotus.tags import CHOOSES
from companion.live.match import Match
from companion.record import Record
from companion.storage import Store
from display import screens
from display.device import NoDevice
from display.scene import theme
from display.scene.geometry import Rect
from display.screen import Screen
from display.screens.start.home import Home
from tests.driver import Table
from tests.safety.obstacles import locked

_SITTING = 500  # inputs on each fresh store
_CONTROLS = (*Buttons.__struct_fields__[1:-2], "redo", *["next", "select", "previous"] * 5)
_TYPED = ("a", "Zoë", " ", "=1+1", "W" * 45, "\b", "\n", "7", "名", "\u0301")
_MEANINGS = (
    *(
        f"petal {colour} {flower} {card}"
        for colour in COLOURS
        for flower in FLOWERS
        for card in CARDS[1:]
    ),
    *(f"petal wild {flower} wild" for flower in FLOWERS * 2),
    *CHOOSES,
    *map("objective {}".format, range(4, 10)),
    *map("badge {}".format, ("Ana", "ben", "Zoë", "Eli", "Winter")),
    *map("control {}".format, ("done", "undo") * 3),
    *[None] * 6,
)
_TAGS = {f"0A{number:08X}": meaning for number, meaning in enumerate(_MEANINGS, 1)}
_PANELS = (((800, 480), 0), ((800, 480), 0), ((800, 480), 180), ((720, 1280), 90))


class _Device(NoDevice):
    reader_kind, can_power_off = "lines", True

    def __init__(self) -> None:
        self.events: list[tuple[str, str]] = []

    def poll(self) -> list[tuple[str, str]]:
        events, self.events = self.events, []
        return events


class Sitting:
    """One evening at one table. Nothing catches an exception here, as `companion run` would."""

    def __init__(self, table: Table, rng: random.Random, counts: Counter[str]) -> None:
        self._table, self._rng, self._counts = table, rng, counts
        self._monkey = Monkey(rng)
        self._checked: dict[int, object] = {}
        self.trail: deque[str] = deque(maxlen=25)
        self.seen: set[type] = set()

    def wander(self, inputs: int) -> None:
        rng, monkey = self._rng, self._monkey
        mood, tapping = monkey.explore, 0.75
        for _ in range(inputs):
            if rng.random() < 0.04:
                mood = rng.choice([monkey.explore] * 3 + [monkey.play] * 2 + [monkey.amend])
                tapping = rng.choice([0.9, 0.9, 0.75, 0.2])
            if rng.random() < 0.002:
                self._restart()
            if rng.random() < tapping:
                key = mood(self._table.app)
                self._give("taps", key.rect, str(key.name))
            else:
                self._anything()

    def move_on(self) -> None:
        """Whatever has been done to the game on the table, it must still take a move."""
        table = self._table
        if not table.match or table.timeline.standing.finished:
            return
        self._restart()
        before = table.match.id, table.timeline.lines
        for _ in range(400):
            on_table = len(table.app.stack) == 1
            key = (self._monkey.play if on_table else self._monkey.explore)(table.app)
            if str(key.name) != "Undo":
                self._give("taps", key.rect, str(key.name))
            if not table.match or (table.match.id, table.timeline.lines) != before:
                self._counts["games shown able to go on"] += 1
                return
        raise AssertionError("A dead end: the game seems to take no move")

    def find_home(self) -> None:
        for _ in range(300):
            if isinstance(self._table.app.screen, Home):
                self._counts["ways back to Home found"] += 1
                return
            key = self._monkey.leave(self._table.app)
            self._give("taps", key.rect, str(key.name))
        raise AssertionError("A dead end: there seems to be no way back to Home")

    def _anything(self) -> None:
        rng, table = self._rng, self._table
        match rng.randrange(10):
            case 0:
                spot = Rect(rng.uniform(0, theme.WIDTH - 1), rng.uniform(0, theme.HEIGHT - 1), 1, 1)
                self._give("taps", spot, str(spot))
            case 1 if table.app.screen.takes_text:
                self._give("typings", rng.choice(_TYPED))
            case 2 | 3 | 4:
                if rng.random() < 0.05:
                    table.device.events.append(("reader", rng.choice(["missing", "connected"])))
                self._give("scans", rng.choice(list(_TAGS)))
            case _:
                self._give("presses", rng.choice(_CONTROLS))

    def _give(self, kind: str, what: Rect | str, name: str = "") -> None:
        table = self._table
        self.trail.append(f"{type(table.app.screen).__name__}: {kind} {name or what!r}")
        table.time += self._rng.choices([0.4, 0.05, 5, 1000], [90, 4, 5, 1])[0]
        blocked = self._rng.random() < 0.02
        with locked(table.folder) if blocked else nullcontext():
            self._send(kind, what)
        self._counts[kind] += 1
        self._counts["inputs given while the store was locked"] += blocked
        self._check()

    def _send(self, kind: str, what: Rect | str) -> None:
        table = self._table
        if isinstance(what, Rect):
            table.post_tap(what)
        elif kind != "typings":
            table.device.events.append(("tag" if kind == "scans" else "button", what))
        elif what in "\b\n":
            table.press("backspace" if what == "\b" else "return")
        else:
            table.type(what)
        table.loop.step()

    def _restart(self) -> None:
        before = self._table.match and _facts(self._table.match)
        self.trail.append("restart")
        self._table.restart()
        assert (self._table.match and _facts(self._table.match)) == before, "It did not resume"
        self._counts["restarts"] += 1

    def _check(self) -> None:
        table, screen = self._table, self._table.app.screen
        self.seen.add(type(screen))
        assert any(key.enabled for key in table.app.scene.keys), "A dead end: no key to press"
        held = [table.match, *vars(screen).values()]
        held += [getattr(value, "match", None) for value in held]
        for match in {value for value in held if isinstance(value, Match)}:
            now = table.store.database.connection.total_changes, _facts(match)
            if self._checked.get(match.id) != now:
                self._checked[match.id] = now
                with Store(table.folder, read_only=True) as store:
                    saved = _facts(Match(store, match.id))
                assert saved == now[1], "The saved game is not the one shown"
                self._counts["comparisons of saved and shown"] += 1


def _facts(match: Match) -> tuple[object, ...]:
    timeline = match.timeline
    labels = match.undo_label, match.redo_label
    return match.id, timeline.setup, timeline.lines, timeline.standing, match.draft, labels


def sit(seed: str, inputs: int, counts: Counter[str]) -> set[type]:
    rng = random.Random(seed)
    random.seed(seed)  # the app's own choice of first player
    size, rotation = rng.choice(_PANELS)
    with (
        TemporaryDirectory() as folder,
        Table(Path(folder), size, rotation, rng.random() < 0.2, _Device()) as table,
    ):
        sitting = Sitting(table, rng, counts)
        try:
            if rng.random() < 0.8:
                table.store.tags.put({tag: use for tag, use in _TAGS.items() if use})
            if rng.random() < 0.2:
                table.ctx.settings_fault = "companion.toml: buttons.undo: pin 5 is used twice"
            for _ in range(rng.randrange(4)):
                table.store.games.add(Record(any_game(rng)))
            if rng.random() < 0.7:
                table.open(any_game(rng))
            sitting.wander(inputs)
            sitting.move_on()
            sitting.find_home()
        except Exception as error:
            error.add_note(
                "\n  ".join([f"Sitting {seed}, whose last inputs were:", *sitting.trail])
            )
            raise
    return sitting.seen


def every_screen() -> set[type]:
    """Those that nothing derives from, and so are there to be shown."""
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    found, waiting = set(), [Screen]
    while waiting:
        kind = waiting.pop()
        waiting += kind.__subclasses__()
        if not kind.__subclasses__() and kind.__module__.startswith(screens.__name__):
            found.add(kind)
    return found


def run(count: int, seed: int) -> Counter[str]:
    counts, seen = Counter[str](), set()
    for at, done in enumerate(range(0, count, _SITTING)):
        seen |= sit(f"{seed}-{at}", min(_SITTING, count - done), counts)
    counts["kinds of screen reached"] = len(seen)
    for name in sorted(kind.__name__ for kind in every_screen() - seen):
        counts[f"never reached: {name}"] = 1
    return counts
