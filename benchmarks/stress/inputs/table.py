"""A table to sit at: the real app, with stand-ins for its hardware and network."""

import json
import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.stress.games import any_game, whole_game
from companion import languages, record
from companion.cli.adapters import owner_setup, phone_wiring
from companion.games.lotus.state import CARDS, COLOURS, FLOWERS
from companion.games.lotus.tags import OPTIONS_BY_MEANING
from companion.storage import backups, swapping
from display.device import NoDevice
from display.phone_switch import PhoneSwitch
from tests.driver import Table
from tests.history.backups import large
from tests.panel.owner import owned
from tests.phones import panel
from tests.released import RELEASES

_MEANINGS = (
    *(
        f"petal {colour} {flower} {card}"
        for colour in COLOURS
        for flower in FLOWERS
        for card in CARDS[1:]
    ),
    *(f"petal wild {flower} wild" for flower in FLOWERS * 2),
    *OPTIONS_BY_MEANING,
    *map("objective {}".format, range(4, 10)),
    *map("badge {}".format, ("Ana", "ben", "Zoë", "Eli", "Winter")),
    *map("control {}".format, ("done", "undo") * 3),
    *[None] * 6,
)
TAGS = {f"0A{number:08X}": meaning for number, meaning in enumerate(_MEANINGS, 1)}
_PANELS = (((800, 480), 0), ((800, 480), 0), ((800, 480), 180), ((720, 1280), 90))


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


class PhoneTable(Table):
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


@contextmanager
def set_table(scratch: Path, rng: random.Random) -> Iterator[PhoneTable]:
    """New, or as an earlier release left it. Its pins, clock and stick are stand-ins."""
    release, device = rng.choice(RELEASES), _Device()
    left = rng.choices([None, "household", rng.choice([*release.drafts])], [6, 2, 1])[0]
    folder = release.unpacked(left, scratch) if left else scratch / "data"
    with ExitStack() as stack:
        table = stack.enter_context(PhoneTable(folder, *rng.choice(_PANELS), rng.random() < 0.2))
        stack.enter_context(owned(table))
        stack.enter_context(patch.multiple(owner_setup, _PRESS_SECONDS=0, _CARD_SECONDS=0))
        device.setup, table.device, table.ctx.device = table.device.setup, device, device
        table.ctx.language = languages.language(rng.choice([*languages.NAMES]))
        if rng.random() < 0.8:
            table.store.tags.put({tag: use for tag, use in TAGS.items() if use})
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
