"""My box as a target for an entry, and keeping the numbers that come of it."""

from collections.abc import Sequence
from typing import Any

from companion.engine import rulesets
from companion.engine.entry import AnyEntry, Moment
from companion.engine.game import Facts, Setup
from companion.engine.playable import AnyPlayable, NewBox
from companion.games import new_timeline
from companion.live.drafts import Trail
from companion.live.tabletop import Tabletop
from companion.live.targets import Moves


class BoxTarget:
    """Collects a game's printed numbers, starting from `facts`. Saves nothing."""

    def __init__(self, game: AnyPlayable, entry: AnyEntry, facts: Facts) -> None:
        nobody = ("",) * game.modes[""][0]
        timeline = new_timeline(Setup(game.id, rulesets.shipped(game, game.rule_sets[0]), nobody))
        self.moment: Moment[Any] = Moment(timeline, timeline.state, facts)
        self.entry, self.facts = entry, facts
        self.trail: Trail = ()
        self.done = False

    def keep(self, trail: Trail, steps: Sequence[Moves]) -> None:
        boxes = [move for moves in steps for move in moves if isinstance(move, NewBox)]
        self.done = bool(boxes)
        if boxes:  # the trail stays, to go on from if the players think again
            self.facts = boxes[-1].facts
        else:
            self.trail = trail

    def take_back(self, trail: Trail, steps: int) -> None:
        self.trail = trail


def keep_box(table: Tabletop, game: str, facts: Facts) -> None:
    box = table.store.box(game)
    box.put({**dict.fromkeys(box.all()), **facts})
    if table.match:
        table.match.reread_box()
