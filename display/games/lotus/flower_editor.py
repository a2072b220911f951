"""Setting one flower's petals and figures to what is on the table."""

from functools import partial
from typing import TypeVar

from companion.engine.moves import Move
from companion.games.lotus import moves
from companion.games.lotus.corrections import correct
from companion.games.lotus.state import CARDS, WILD, Petal, State, flower_name
from display.context import Context
from display.games.lotus.garden import draw_flower
from display.scene import Scene, Style
from display.scene.geometry import BODY, Rect
from display.screens.play.corrections import Correcting
from display.screens.seats import draw_mark

T = TypeVar("T")
_COLUMNS = (0, 94, 94, 104, 80)


class FlowerEditor(Correcting[State]):
    """Each tap is tried on a copy of the table, so nothing impossible can be saved."""

    def __init__(self, ctx: Context, at: int) -> None:
        super().__init__(ctx)
        self._at, self._edited, self._adding = at, self.state, True

    def build(self, scene: Scene) -> None:
        at, timeline = self._at, self.match.timeline
        flower = self._edited.garden[at]
        scene.title(
            f"The {flower_name(at)}", f"Each tap {'adds' if self._adding else 'takes off'} one"
        )
        card, grid = BODY.split(200, 0, gap=12)
        draw_flower(scene, card.part(0, 0, 0, 269), timeline.setup, at, flower)
        for label, cell in zip(
            ("Add", "Take off"), card.part(0, 275, 0, 0).columns(2), strict=True
        ):
            adding = label == "Add"
            style: Style = "chosen" if adding == self._adding else "plain"
            scene.key(label, cell, partial(self._set_adding, adding), style=style)
        rows = grid.rows(5)
        for seat, name in enumerate(timeline.names):
            label_cell, single, double, guardians, elder = rows[seat].split(*_COLUMNS)
            draw_mark(scene, label_cell.part(4, 0, 18, 0), timeline.setup, seat)
            scene.text(label_cell.part(28, 0, 0, 0), name, 20, bold=True, elastic=True)
            self._petal_key(scene, single, Petal(seat, 1))
            self._petal_key(scene, double, Petal(seat, 2))
            move: Move = moves.SetGuardians(at, self._one_more_or_less(flower.guardians, seat))
            self._counter(scene, guardians, "guardians", seat, flower.guardians.count(seat), move)
            if "elder" in self._edited.players[seat].powers:
                move = moves.SetElder(seat, at if self._adding else None)
                self._counter(scene, elder, "Elder", seat, flower.elders.count(seat), move)
        label_cell, wild, *_ = rows[len(timeline.names)].split(*_COLUMNS)
        scene.text(label_cell.part(28, 0, 0, 0), "Wildflowers", 20, bold=True)
        self._petal_key(scene, wild, WILD)
        scene.back(label="Cancel")
        fixes = self._fixes()
        scene.confirm("Save", partial(self.log, *fixes) if fixes else None, likely=False)

    def _set_adding(self, adding: bool) -> None:
        self._adding = adding

    def _one_more_or_less(self, things: tuple[T, ...], thing: T) -> tuple[T, ...]:
        if self._adding:
            return (*things, thing)
        at = things.index(thing) if thing in things else len(things)
        return things[:at] + things[at + 1 :]

    def _petal_key(self, scene: Scene, rect: Rect, petal: Petal) -> None:
        petals = self._edited.garden[self._at].petals
        move = moves.SetPetals(self._at, self._one_more_or_less(petals, petal))
        self._counter(
            scene, rect, f"{CARDS[petal.symbols]}s", petal.owner, petals.count(petal), move
        )

    def _counter(
        self, scene: Scene, rect: Rect, noun: str, seat: int | None, count: int, move: Move
    ) -> None:
        scene.key(
            str(count),
            rect,
            partial(self._try, move) if self._adding or count else None,
            note=noun,
            name=noun if seat is None else f"{noun} {seat + 1}",
            style="primary" if count else "plain",
            size=24,
            group=f"row {seat}",
        )

    def _try(self, move: Move) -> None:
        self._edited = correct(self._edited, move)

    def _fixes(self) -> list[Move]:
        at, before = self._at, self.state
        old, new = before.garden[at], self._edited.garden[at]
        fixes: list[Move] = [moves.SetPetals(at, new.petals)] if old.petals != new.petals else []
        if old.guardians != new.guardians and new.petals:
            fixes.append(moves.SetGuardians(at, new.guardians))
        places = {seat: self._edited.elder_at(seat) for seat in range(before.turns.seats)}
        return fixes + [
            moves.SetElder(seat, to) for seat, to in places.items() if to != before.elder_at(seat)
        ]
