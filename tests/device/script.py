"""Works out the inputs for a whole game, by playing it here on the same commit's screens."""

import shutil
from itertools import cycle
from typing import NamedTuple

from companion import languages
from companion.games.lotus.state import COLOURS, FLOWERS
from companion.storage import Store
from tests.buttons import route
from tests.driver import Table
from tests.games import EXPECTED, reference
from tests.players import enter_game

WITH_READER = '[reader]\nkind = "rdm6300"\nport = "/dev/ttyUSB0"'


class Step(NamedTuple):
    how: str  # a method of `Panel`
    what: str
    moves: list[str]  # as the game stood before it
    draft: str


class Script:
    """`start` is a data folder with the game just begun. `ways` take turns, key by key."""

    def __init__(self, name, scratch, ways=("tap",)):
        self.start, self.steps, self._ways = scratch / "start", [], cycle(ways)
        self.scores, game = EXPECTED[name]["scores"], reference(name)
        known = next(at for at, line in enumerate(game.lines) if line.move.kind != "printed")
        with Table(self.start) as table:
            table.store.preferences.put({languages.PREFERENCE: "en"})
            table.open(game.first(known))
        with Table(shutil.copytree(self.start, scratch / "rehearsal")) as self._table:
            enter_game(self._table, game, self._choose)
            self.moves, tags = self._table.moves, self._table.store.tags.all()
        with Store(self.start) as store:
            store.tags.put(tags)

    def _choose(self, *names):
        for name in names:
            way = next(self._ways)
            if way == "scan" and (meaning := self._tag_for(name)):
                tag = f"0100C0{len(self.steps):04X}"
                self._table.store.tags.put({tag: meaning})
                self._do("scan", tag, self._table.app.scan)
            elif way == "press":
                for control in route(self._table, name):
                    self._do("press", control, self._table.app.press)
            else:
                self._do("tap", name, self._table.tap)

    def _tag_for(self, name):
        table, (flower, _, card) = self._table, name.lower().partition(" ")
        if table.keys[name].control == "done":
            return "control done"
        # Once a turn has begun, the next card may be another player's.
        if flower in FLOWERS and card in ("", "double") and not table.app.screen.editor.begun:
            return f"petal {COLOURS[table.timeline.state.turns.seat]} {flower} {card or 'single'}"
        return None

    def _do(self, how, what, here):
        table = self._table
        self.steps.append(Step(how, what, table.moves, repr(table.match.draft)))
        here(what)
        table.wait(1)
        assert not table.refusal, f"after {how} {what}: {table.refusal}"

    def place_of(self, seen):
        """How many steps lead to these moves and this draft. Any other game raises."""
        if seen["moves"] == self.moves:
            return len(self.steps)
        stands = [(step.moves, step.draft) for step in self.steps]
        return stands.index((seen["moves"], seen["draft"]))

    def rest(self, panel):
        """The steps that are left, from where the guest's game stands."""
        return self.steps[self.place_of(panel.look()) :]

    def play(self, panel, most=None):
        for step in self.rest(panel)[:most]:
            assert (panel.seen["moves"], panel.seen["draft"]) == (step.moves, step.draft)
            getattr(panel, step.how)(step.what)

    def check_result(self, panel):
        assert panel.look()["moves"] == self.moves
        [game] = panel.history()
        assert (game["status"], game["scores"]) == ("finished", self.scores)
