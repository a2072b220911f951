"""The table as it stood after one move, with the ways to amend that move."""

from functools import partial

from companion.engine import amendments
from companion.engine.moves import Gap, caption, mover
from companion.history.itemised import itemised
from companion.messages import msg
from companion.pad.sheet import OnPad
from display import places
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Action, Destination, Instead
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect
from display.screen import Screen
from display.screens.common.menu import Menu
from display.screens.log import edits
from display.screens.play.tiles import draw_tiles, tile_rects

_KEYS = Rect(8, 350, 784, 56)


class Review(Screen[places.Review]):
    def on_open(self) -> None:
        self._at = self.place.at

    def outdated(self) -> bool:
        return self._at >= len(self.match.timeline.steps)

    def build(self, scene: Scene) -> None:
        timeline, at = self.match.timeline, self._at
        step, then = timeline.steps[at], timeline.first(at + 1)
        style = style_of(timeline.setup.game)
        move, seat = step.line.move, mover(step.line.move)
        scene.ground(style.palette)
        top: float = 6
        if not isinstance(then.state, OnPad):  # a pad shows the names and totals itself
            draw_tiles(scene, style, then, () if seat is None else (seat,))
            top = tile_rects(len(then.names))[-1].bottom_edge + 2
        scene.banner = line = Rect(12, top, 776, 48)
        words, points = line.split(0, 340 if step.points else 1)
        scene.text(words, caption(move, then.names), 21, bold=True, wrap=True, elastic=True)
        why = itemised(step.points, then.names, seat)
        scene.text(points, why, 18, theme.GOLD, align="right", wrap=True, elastic=True)
        if style.table:
            style.table(
                scene, Rect(8, line.bottom_edge + 2, 784, _KEYS.y - line.bottom_edge - 8), then
            )
        self._amend_keys(scene)
        earlier, place, later = BAR.right(480).split(110, 0, 110)
        scene.key(msg("Earlier"), earlier, partial(self._step, -1) if at else None, icon="left")
        where = msg(
            "Round {round} · {number} of {total}",
            round=timeline.round_of(at),
            number=at + 1,
            total=len(timeline.steps),
        )
        scene.text(place, where, 18, theme.MUTED, align="centre")
        onward = partial(self._step, 1) if at + 1 < len(timeline.steps) else None
        scene.key(msg("Later"), later, onward, icon="right")
        scene.back()

    def _amend_keys(self, scene: Scene) -> None:
        match, at = self.match, self._at
        move = match.timeline.steps[at].line.move
        made = amendments.is_logged_action(move)
        change, insert, remove, reassign = _KEYS.columns(4)
        edit: Action = partial(edits.change, match, at)
        label, removes = msg("Change"), msg("leaves a gap") if made else ""
        if isinstance(move, Gap):
            label, removes = msg("Fill in"), msg("nothing was missed")
            edit = partial(edits.fill, match, at)
        elif move.kind == "printed":
            edit = places.MyBox(match.timeline.setup.game, match.id, move)
        scene.key(
            label,
            change,
            edit if amendments.can_change(move) else None,
            style="primary",
            likely=True,
        )
        put_in = (
            partial(edits.insert, match, at) if amendments.can_insert(match.timeline, at) else None
        )
        scene.key(msg("Insert"), insert, put_in, note=msg("a move before it"))
        take_out = self._remove if amendments.can_remove(move) else None
        scene.key(msg("Remove"), remove, take_out, note=removes)
        wrong = places.WrongPlayer(match.id, at) if made else None
        scene.key(msg("Wrong player"), reassign, wrong, note=msg("from this move on"))

    def _step(self, by: int) -> None:
        self._at += by

    def _remove(self) -> Destination:
        match, at = self.match, self._at
        return edits.preview(
            match, at, amendments.remove_move(match.timeline, at, match.box), "remove"
        )


class WrongPlayer(Menu[places.WrongPlayer]):
    title = msg("Who really made this move?")
    lead = msg(
        "The actions before theirs are logged as missed, and every later move goes to its right "
        "player."
    )

    def outdated(self) -> bool:
        return self.place.at >= len(self.match.timeline.steps)

    def entries(self) -> list[MenuEntry]:
        timeline = self.match.timeline
        logged = mover(timeline.steps[self.place.at].line.move)
        return [
            MenuEntry(
                name,
                partial(self._give, seat),
                msg("a whole round later") if seat == logged else "",
                name=f"Seat {seat + 1}",
            )
            for seat, name in enumerate(timeline.setup.players)
        ]

    def _give(self, seat: int) -> Destination:
        match, at = self.match, self.place.at
        amendment = amendments.reassign(match.timeline, at, seat, match.box)
        return Instead(edits.preview(match, at, amendment, "reassign"))
