"""Random taps, presses, typing, scans and phones through the real app, checked after every one."""

import json
import random
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from unittest.mock import patch

from benchmarks.stress import agreement
from benchmarks.stress.games import any_game, whole_game
from benchmarks.stress.monkey import Monkey
from benchmarks.stress.phone import Phone
from companion import languages, record, sheet
from companion.cli.adapters import owner_setup, phone_wiring
from companion.device.jobs import Job
from companion.device.settings import Buttons
from companion.games.lotus.state import CARDS, COLOURS, FLOWERS
from companion.games.lotus.tags import CHOOSES
from companion.live.match import Match
from companion.storage import Store, backups, swapping
from display import places
from display.device import NoDevice
from display.navigation import Place
from display.phone_switch import PhoneSwitch
from display.scene import theme
from display.scene.geometry import Rect
from tests.driver import Table
from tests.history.backups import large
from tests.panel.owner import owned
from tests.phones import panel
from tests.phones.device import Client
from tests.released import DRAFTS, unpacked
from tests.safety.obstacles import locked

_SITTING = 300  # inputs on each fresh store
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
PLACES = {
    name
    for name, kind in vars(places).items()
    if isinstance(kind, type) and issubclass(kind, Place) and not kind.__subclasses__()
}


class _Device(NoDevice):
    """Shutting down only fails."""

    reader_kind, can_power_off = "lines", True

    def __init__(self) -> None:
        self.events: list[tuple[str, str]] = []

    def poll(self) -> list[tuple[str, str]]:
        events, self.events = self.events, []
        return events


class _Network(panel.MadeUpNetwork):
    def stop_hotspot(self) -> None:
        self.state = self.state._replace(hotspot=False)

    def join(self, name: str, password: str) -> None:
        self.state = self.state._replace(hotspot=False, home=name)


class _Table(Table):
    """With a switch for phones, which listens on loopback."""

    def _boot(self) -> None:
        super()._boot()
        serve = partial(phone_wiring.serve, self.ctx)
        self.ctx.phones = PhoneSwitch(self.folder, serve, _Network, ("127.0.0.1", 0))
        self.app.refresh()

    def restart(self, backup: Path | None = None) -> None:
        spoken = self.ctx.language
        self.__exit__()
        if backup:
            swapping.restore(self.folder, backup)
        self._boot()
        self.ctx.language = spoken

    def __exit__(self, *_: object) -> None:
        self.ctx.phones.close()
        self.store.close()


class Sitting:
    """One evening at one table. Nothing catches an exception here, as `companion run` would."""

    def __init__(self, table: _Table, rng: random.Random, counts: Counter[str]) -> None:
        self._table, self._rng, self._counts = table, rng, counts
        self._monkey = Monkey(rng)
        self._checked: dict[int, object] = {}
        self._phones: tuple[str, list[Phone]] = "", []
        self.trail: deque[str] = deque(maxlen=25)

    def wander(self, inputs: int, by_phone: float) -> None:
        rng, monkey = self._rng, self._monkey
        moods = [monkey.explore, monkey.delve] * 2 + [monkey.play] * 2 + [monkey.amend]
        mood, tapping = monkey.explore, 0.75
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
                self._give("scans", rng.choice(list(_TAGS)))
            case _:
                self._give("presses", rng.choice(_CONTROLS))

    def _by_phone(self) -> None:
        table, switch = self._table, self._table.ctx.phones
        if not switch.serving:
            switch.start()
            table.loop.step()
        if self._phones[0] != switch.link:
            three = [Phone(panel.Phone(table), self._rng, self._counts) for _ in range(3)]
            self._phones = switch.link, three
        phone, where = self._rng.choice(self._phones[1]), self._where
        table.time += 0.4
        try:
            self._all_at_once(phone) if self._rng.random() < 0.1 else phone.act()
        finally:
            self.trail.append(f"{where}: phone {phone.last}")
        self._counts[f"phones acting with the panel on {where}"] = 1
        self._check()
        shown = panel.Phone(table).ask("/api/game")[1]
        assert ("error" in shown) == (not table.match)
        assert not table.match or sheet.as_json(table.timeline).items() <= shown.items()

    def _all_at_once(self, phone: Phone) -> None:
        """Four taps on one page, and one on the panel. Only one phone's can change the game."""
        phone.look()
        table, answers = self._table, []
        client, actions = Client(table.ctx.phones.link), [phone.next_tap() for _ in range(4)]
        phone.last = f"at once {actions}"
        asking = [
            Thread(target=lambda action=action: answers.append(client.ask("/tap", action)[0]))
            for action in actions
            if action and action["do"] not in ("cancel", "errand")
        ]
        key = self._monkey.play(table.app)
        for thread in asking:
            thread.start()
        time.sleep(self._rng.choice([0, 0.02]))
        if self._where not in ("Phones", "Choose"):  # where it could shut the phones out
            table.post_tap(key.rect)
        table.loop.step()
        while any(thread.is_alive() for thread in asking):
            time.sleep(0.002)
            table.loop.step()
        assert len(answers) == len(asking) and {*answers} <= {200, 404, 409, 422}, answers
        assert answers.count(200) <= 1, "Two phones both acted on one revision"
        self._counts["races of phones and the panel"] += bool(asking)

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
            held = (value for screen in table.app.stack for value in vars(screen).values())
            if not (jobs := [value for value in held if isinstance(value, Job)]):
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
        if sitting := getattr(screen, "sitting", None):
            self._counts[f"entering {sitting.target.entry.id.rstrip('0123456789 ')}"] += 1
        held = [table.match, getattr(screen.place, "match", None)]
        for match in {value for value in held if isinstance(value, Match)}:
            now = table.store.database.connection.total_changes, agreement.facts(match)
            if self._checked.get(match.id) != now:
                self._checked[match.id] = now
                with Store(table.folder, read_only=True) as store:
                    saved = Match(store, match.id)
                    assert agreement.facts(saved) == now[1], "The saved game is not the one shown"
                    agreement.is_listed_and_exported_as_played(store, saved)
                self._counts["comparisons of shown, saved, listed and exported"] += 1


@contextmanager
def _set_table(scratch: Path, rng: random.Random) -> Iterator[_Table]:
    """New, or as version 1.0 left it. Its pins, clock and stick are stand-ins."""
    released = rng.choices([None, "household", rng.choice([*DRAFTS])], [6, 2, 1])[0]
    folder, device = unpacked(released, scratch) if released else scratch / "data", _Device()
    with ExitStack() as stack:
        table = stack.enter_context(_Table(folder, *rng.choice(_PANELS), rng.random() < 0.2))
        stack.enter_context(owned(table))
        stack.enter_context(patch.multiple(owner_setup, _PRESS_SECONDS=0, _CARD_SECONDS=0))
        device.setup, table.device, table.ctx.device = table.device.setup, device, device
        table.ctx.language = languages.language(rng.choice([*languages.NAMES]))
        if rng.random() < 0.8:
            table.store.tags.put({tag: use for tag, use in _TAGS.items() if use})
        if rng.random() < 0.2:
            table.ctx.settings_fault = "companion.toml: buttons.undo: pin 5 is used twice"
        for _ in range(rng.randrange(6)):
            table.store.games.add(record.Record(rng.choice([any_game, whole_game])(rng)))
        if rng.random() < 0.8:
            table.socket.plug()
            backups.write(folder, table.socket.top / "backup.db")
            (table.socket.top / "plays.json").write_text(json.dumps(large(9, rng.random())))
        if rng.random() < 0.6 and not table.match:
            table.open(any_game(rng))
        table.app.refresh()
        yield table


def sit(seed: str, inputs: int, counts: Counter[str], by_phone: float = 0) -> None:
    rng = random.Random(seed)
    random.seed(seed)  # the app's own choice of first player
    with (
        TemporaryDirectory() as scratch,
        _set_table(Path(scratch), rng) as table,
    ):
        sitting = Sitting(table, rng, counts)
        try:
            with agreement.nothing_logged():
                sitting.wander(inputs, by_phone)
                sitting.move_on()
                sitting.find_home()
                whole = agreement.survives_backup_and_export(table.store)
            counts["games whole after a backup, a recovery and an export"] += whole
        except Exception as error:
            error.add_note(
                "\n  ".join([f"Sitting {seed}, whose last inputs were:", *sitting.trail])
            )
            raise


def run(count: int, seed: int, by_phone: float = 0) -> Counter[str]:
    counts = Counter[str]()
    for at, done in enumerate(range(0, count, _SITTING)):
        sit(f"{seed}-{at}", min(_SITTING, count - done), counts, by_phone)
    reached = {name for name in PLACES if counts.pop(f"at {name}", 0)}
    beside = sum(counts.pop(f"phones acting with the panel on {name}", 0) for name in PLACES)
    counts[f"kinds of place reached, of {len(PLACES)}"] = len(reached)
    counts["kinds of place on the panel while a phone acted"] = beside
    counts.update(f"never reached: {name}" for name in PLACES - reached)
    return +counts
