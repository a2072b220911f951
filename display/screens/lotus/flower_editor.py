"""Setting one flower's petals and figures to what is on the table."""

from functools import partial

from companion.games.lotus import moves
from companion.games.lotus.corrections import correct
from companion.games.lotus.state import CARDS, GUARDIANS, WILD, Petal, State, flower_name
from companion.games.moves import Move
from display.context import Context
from display.geometry import BODY, Rect
from display.navigation import Action
from display.scene import Scene, Style
from display.screens.lotus.garden import draw_flower
from display.screens.play.corrections import Correcting
from display.screens.seats import draw_mark


class FlowerEditor(Correcting[State]):
    """Each tap is tried on a copy of the table, so nothing impossible can be saved."""

    def __init__(self, ctx: Context, at: int) -> None:
        super().__init__(ctx)
        self._at, self._edited = at, self.state

    def build(self, scene: Scene) -> None:
        timeline, flower = self.match.timeline, self._edited.garden[self._at]
        scene.title(f"The {flower_name(self._at)}", "A key adds one, and wraps round to none")
        card, grid = BODY.split(190, 0, gap=12)
        draw_flower(scene, card.part(0, 0, 0, 260), timeline.setup, self._at, flower)
        clear = partial(self._try, moves.SetPetals(self._at, ())) if flower.petals else None
        scene.key("Clear", card.part(0, 266, 0, 0), clear)
        rows = grid.rows(5)
        for seat, name in enumerate(timeline.names):
            label, single, double, guardians, elder = rows[seat].split(0, 94, 94, 104, 80)
            draw_mark(scene, label.part(4, 0, 18, 0), timeline.setup, seat)
            scene.text(label.part(28, 0, 0, 0), name, 20, bold=True, elastic=True)
            self._petal_key(scene, single, Petal(seat, 1))
            self._petal_key(scene, double, Petal(seat, 2))
            count, started = flower.guardians.count(seat), bool(flower.petals)
            action = partial(self._guardians, seat) if started else None
            _counter(scene, guardians, "guardians", seat, count, action)
            if "elder" in self._edited.players[seat].powers:
                here = seat in flower.elders
                move = moves.SetElder(seat, None if here else self._at)
                _counter(
                    scene, elder, "Elder", seat, here, partial(self._try, move) if started else None
                )
        label, wild, *_ = rows[len(timeline.names)].split(0, 94, 94, 104, 80)
        scene.text(label.part(28, 0, 0, 0), "Wildflowers", 20, bold=True)
        self._petal_key(scene, wild, WILD)
        scene.back(label="Cancel")
        fixes = self._fixes()
        scene.confirm("Save", partial(self.log, *fixes) if fixes else None, likely=False)

    def _petal_key(self, scene: Scene, rect: Rect, petal: Petal) -> None:
        petals = self._edited.garden[self._at].petals
        changed = (*petals, petal)
        if self._edited.lacks(self._at) == 1:
            changed = tuple(other for other in petals if other != petal)
        action = partial(self._try, moves.SetPetals(self._at, changed))
        seat, count = petal.owner if petal.owner is not None else -1, petals.count(petal)
        _counter(
            scene,
            rect,
            f"{CARDS[petal.symbols]}s",
            seat,
            count,
            action if changed != petals else None,
        )

    def _guardians(self, seat: int) -> None:
        state, present = self._edited, self._edited.garden[self._at].guardians
        more = (*present, seat)
        if present.count(seat) >= GUARDIANS or (not state.guardians_home(seat) and seat in present):
            more = tuple(other for other in present if other != seat)
        self._try(moves.SetGuardians(self._at, more))

    def _try(self, move: Move) -> None:
        self._edited = correct(self._edited, move)

    def _fixes(self) -> list[Move]:
        at, before = self._at, self.state
        old, new = before.garden[at], self._edited.garden[at]
        fixes: list[Move] = [moves.SetPetals(at, new.petals)] * (old.petals != new.petals)
        if old.guardians != new.guardians and new.petals:
            fixes.append(moves.SetGuardians(at, new.guardians))
        places = {seat: self._edited.elder_at(seat) for seat in range(before.turns.seats)}
        return fixes + [
            moves.SetElder(seat, to) for seat, to in places.items() if to != before.elder_at(seat)
        ]


def _counter(
    scene: Scene, rect: Rect, noun: str, seat: int, count: int, action: Action | None
) -> None:
    style: Style = "chosen" if count else "plain"
    name = f"{noun} {seat + 1}" if seat >= 0 else noun
    scene.key(
        f"{count:d}", rect, action, note=noun, name=name, style=style, size=24, group=f"row {seat}"
    )
