"""The table as it stood after one move, with the ways to amend that move."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine import amend
from companion.engine.moves import Gap, caption, mover
from companion.engine.timeline import Line
from companion.history.itemised import itemised
from companion.live.match import Match
from display.context import Context
from display.navigation import Back, Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR
from display.screens.common.menu import Choice, Entry
from display.screens.looks import look
from display.screens.old.amending import AmendScreen
from display.screens.play.desk import PastDesk
from display.screens.play.frame import ROW, STATUS, TILES

_BELOW = 2  # this screen and the log, which close with an amendment


class Review(Screen):
    def __init__(self, ctx: Context, match: Match, at: int) -> None:
        super().__init__(ctx)
        self._match, self._at = match, at
        self._play = look(match.timeline.setup.game).play

    def build(self, scene: Scene) -> None:
        timeline, at = self._match.timeline, self._at
        step, then = timeline.steps[at], timeline.first(at + 1)
        move, seat = step.line.move, mover(step.line.move)
        table = self._play(self.ctx, PastDesk(then, {}, lambda _: None))
        scene.banner = TILES
        table.tiles(scene, then.standing, () if seat is None else (seat,))
        table.draw_table(scene, move)
        words, points = STATUS.split(0, 340 if step.points else 1)
        scene.text(words, caption(move, timeline.names), 22, bold=True, wrap=True, elastic=True)
        table.hint(scene, points, str(itemised(step.points, timeline.names, seat)))
        self._amend_keys(scene)
        earlier, place, later = BAR.part(-480, 0, 0, 0).split(130, 0, 130)
        scene.key("Earlier", earlier, partial(self._step, -1) if at else None, icon="left")
        where = f"Round {timeline.round_of(at)} · {at + 1} of {len(timeline.steps)}"
        scene.text(place, where, 18, theme.MUTED, align="centre")
        onward = partial(self._step, 1) if at + 1 < len(timeline.steps) else None
        scene.key("Later", later, onward, icon="right")
        scene.back()

    def _amend_keys(self, scene: Scene) -> None:
        timeline = self._match.timeline
        move, before = timeline.steps[self._at].line.move, timeline.first(self._at).standing
        gap, enterable = isinstance(move, Gap), not before.finished
        change, insert, remove, reassign = ROW.columns(4)
        correction = move.kind == "correction"
        if gap:
            label, changes, removes = "Fill in", "what happened here", "nothing was missed"
        else:
            label, changes = "Change", "remove it instead" if correction else "this move"
            removes = "leaves a gap" if move.kind == "action" else "this entry"
        edit = None if correction else self._change
        scene.key(label, change, edit, note=changes, style="primary", likely=True)
        scene.key("Insert", insert, self._insert if enterable else None, note="a move before it")
        take_out = None if move.kind in ("fact", "setup") else self._remove
        scene.key("Remove", remove, take_out, note=removes)
        action = self._wrong_player if move.kind == "action" and not gap else None
        scene.key("Wrong player", reassign, action, note="from this move on")

    def _step(self, by: int) -> None:
        self._at += by

    def _entry(self, verb: str, how: Callable[..., amend.Amendment], old: Line | None) -> Screen:
        match, at = self._match, self._at
        box = {**match.box, **match.timeline.game.known(match.timeline.state)}

        def deliver(lines: Sequence[Line]) -> Destination:
            return self._preview(how(match.timeline, at, lines, box), verb, above=1)

        return self._play(self.ctx, PastDesk(match.timeline.first(at), box, deliver, old))

    def _change(self) -> Screen:
        line = self._match.timeline.steps[self._at].line
        my_box = look(self._match.timeline.setup.game).my_box
        if line.move.kind == "fact" and my_box:
            return my_box(self.ctx, self._match, line.move)
        if isinstance(line.move, Gap):
            return self._entry("filling a gap", amend.replace_move, None)
        return self._entry("a change", amend.replace_move, line)

    def _insert(self) -> Screen:
        return self._entry("an insertion", amend.insert_move, None)

    def _remove(self) -> Screen:
        match = self._match
        return self._preview(amend.remove_move(match.timeline, self._at, match.box), "a removal")

    def _wrong_player(self) -> Screen:
        match, at = self._match, self._at
        logged = mover(match.timeline.steps[at].line.move)

        def give(seat: int) -> Destination:
            amendment = amend.reassign(match.timeline, at, seat, match.box)
            return Back(1, self._preview(amendment, "reassigning moves"))

        entries = [
            Entry(
                name,
                partial(give, seat),
                "a whole round later" if seat == logged else "",
                name=f"Seat {seat + 1}",
            )
            for seat, name in enumerate(match.timeline.setup.players)
        ]
        lead = (
            "The actions before theirs are logged as missed, and every later move goes to "
            "its right player."
        )
        return Choice(self.ctx, "Who really made this move?", entries, lead)

    def _preview(self, amendment: amend.Amendment, verb: str, above: int = 0) -> Screen:
        label = f"{verb} in round {self._match.timeline.round_of(self._at)}"
        return AmendScreen(
            self.ctx, self._match, amendment, label, "Apply the change?", 1 + above + _BELOW
        )
