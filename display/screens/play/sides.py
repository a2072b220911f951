"""Face the player: saying which side of the device each seat is at."""

from functools import partial

from companion.live import sides
from companion.messages import msg
from display import flows, places
from display.navigation import Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BODY
from display.screen import Screen
from display.screens.common.pager import Pager

_SIDES = {0: msg("This side"), 90: msg("Left"), 180: msg("Opposite"), 270: msg("Right")}
_ARROWS = {0: "down", 90: "left", 180: "up", 270: "right"}


class Sides(Screen[places.Sides]):
    """A row for each player, with a key for each side of the device."""

    def on_open(self) -> None:
        self._pager, self._angles = Pager(4), sides.of(self.ctx.store, self.match)
        self._turned = sides.facing(self.ctx.store, self.match)  # sides are named as seen from here

    def build(self, scene: Scene) -> None:
        scene.title(msg("Face the player"), msg("For a device that lies flat"))
        setup = self.match.timeline.setup
        people = [each for each in enumerate(setup.players) if not setup.computer_at(each[0])]
        seats = self._pager.shown(scene, people)
        for (seat, name), row in zip(seats, BODY.trim(bottom=52).rows(4), strict=False):
            label, *keys = row.split(170, 0, 0, 0, 0)
            scene.text(label.inset(6, 0), name, 21, bold=True, elastic=True)
            for side, key in zip(sides.ANGLES, keys, strict=True):
                angle = (side + self._turned) % 360
                scene.key(
                    _SIDES[side],
                    key,
                    partial(self._angles.__setitem__, seat, angle),
                    picture=f"icons/{_ARROWS[side]}",
                    name=f"Seat {seat + 1} at {side}",
                    style=chosen_if(self._angles[seat] == angle),
                    size=18,
                    group=f"seat {seat}",
                )
        words = msg("The picture turns to whoever is to move. At the short sides it is smaller.")
        scene.text(BODY.bottom(46).inset(6, 0), words, 18, theme.MUTED, wrap=True)
        scene.back(label=msg("Cancel"))
        scene.confirm(msg("Done"), self._save, likely=False)

    def _save(self) -> Destination:
        sides.put(self.ctx.store, self.match, self._angles)
        return flows.to_table(self.ctx)
