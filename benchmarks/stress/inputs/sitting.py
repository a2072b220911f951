"""Giving random inputs at one table, and checking the app after every one."""

import random
import time
from collections import Counter, deque
from contextlib import nullcontext

from benchmarks.stress import agreement
from benchmarks.stress.inputs.crowd import Crowd
from benchmarks.stress.inputs.table import TAGS, PhoneTable
from benchmarks.stress.monkey import Monkey
from companion import languages
from companion.device.settings import Buttons
from companion.live.match import Match
from companion.storage import Store
from display import places
from display.scene import theme
from display.scene.geometry import Rect
from tests.driver import jobs_of
from tests.safety.obstacles import locked

_CONTROLS = (*Buttons.__struct_fields__[1:-2], "redo", *["next", "select", "previous"] * 5)
_TYPED = ("a", "Zoë", " ", "=1+1", "W" * 45, "\b", "\n", "7", "名", "\u0301")


class Sitting:
    """One evening at one table. Nothing catches an exception here, as `companion run` would."""

    def __init__(self, table: PhoneTable, rng: random.Random, counts: Counter[str]) -> None:
        self._table, self._rng, self._counts = table, rng, counts
        self._monkey = Monkey(rng)
        self._checked: dict[int, object] = {}
        self._crowd = Crowd(table, self._monkey, rng, counts)
        self.trail: deque[str] = deque(maxlen=25)

    def wander(self, inputs: int, by_phone: float) -> None:
        rng, monkey = self._rng, self._monkey
        moods = [monkey.explore, monkey.delve] * 2 + [monkey.play] * 2 + [monkey.amend]
        if rng.random() < 0.3:
            moods = [monkey.tour]
        mood, tapping = moods[0], 0.75
        for _ in range(inputs):
            if rng.random() < 0.04:
                mood, tapping = rng.choice(moods), rng.choice([0.9, 0.9, 0.75, 0.2])
            if rng.random() < 0.002:
                self._restart()
            if rng.random() < by_phone:
                self._by_phone()
            elif rng.random() < tapping:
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
            if isinstance(self._table.app.screen.place, places.Home):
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
                self._give("scans", rng.choice(list(TAGS)))
            case _:
                self._give("presses", rng.choice(_CONTROLS))

    def _by_phone(self) -> None:
        where = self._where
        self._table.time += 0.4
        try:
            self._crowd.act()
        finally:
            self.trail.append(f"{where}: phone {self._crowd.last}")
        self._counts[f"phones acting with the panel on {where}"] = 1
        self._check()
        self._crowd.sees_the_table()

    @property
    def _where(self) -> str:
        return type(self._table.app.screen.place).__name__

    def _give(self, kind: str, what: Rect | str, name: str = "") -> None:
        table = self._table
        self.trail.append(f"{self._where}: {kind} {name or what!r}")
        table.time += self._rng.choices([0.4, 0.05, 5, 1000], [90, 4, 5, 1])[0]
        blocked = self._rng.random() < 0.02
        with locked(table.folder) if blocked else nullcontext():
            self._send(kind, what)
        self._counts[kind] += 1
        self._counts[f"inputs in {languages.NAMES[table.ctx.language.code]}"] += 1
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
        before = self._table.match and agreement.facts(self._table.match)
        self.trail.append("restart")
        self._table.restart()
        after = self._table.match and agreement.facts(self._table.match)
        assert after == before, "It did not resume"
        self._counts["restarts"] += 1

    def _settle(self) -> None:
        """Slow work is waited for, so that a seed repeats its sitting."""
        table = self._table
        self._counts[f"at {self._where}"] = 1
        for _ in range(3):
            if not (jobs := [job for screen in table.app.stack for job in jobs_of(screen)]):
                break
            while not all(job.done for job in jobs):
                time.sleep(0.002)
            table.wait(0.3)
        table.ctx.table.catch_up()  # this and a restore are the supervisor's work
        if table.ctx.to_restore:
            table.restart(table.ctx.to_restore)
            self._checked.clear()
            self._counts["restores from the panel"] += 1

    def _check(self) -> None:
        self._settle()
        table, screen = self._table, self._table.app.screen
        assert any(key.enabled for key in table.app.scene.keys), "A dead end: no key to press"
        if sitting := getattr(screen, "editor", None):
            self._counts[f"entering {sitting.target.entry.id.rstrip('0123456789 ')}"] += 1
        held = [table.match, getattr(screen.place, "match", None)]
        if isinstance(screen.place, places.OfGame):
            held.append(screen.match)
        for match in {value for value in held if isinstance(value, Match)}:
            now = table.store.database.connection.total_changes, agreement.facts(match)
            if self._checked.get(match.id) != now:
                self._checked[match.id] = now
                with Store(table.folder, read_only=True) as store:
                    saved = Match(store, match.id)
                    assert agreement.facts(saved) == now[1], "The saved game is not the one shown"
                    agreement.is_listed_and_exported_as_played(store, saved)
                self._counts["comparisons of shown, saved, listed and exported"] += 1
