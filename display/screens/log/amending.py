"""An amendment before it is applied: moves that no longer fit, then the change in each score."""

from functools import partial

from companion.engine.amendments import Conflict
from companion.engine.moves import caption
from companion.formats import signed
from companion.live import amendment_preview, side_actions
from companion.live.targets import PastTarget
from companion.messages import joined, msg, msg_n
from display import dialogs, flows, places
from display.games import style_of
from display.navigation import Back, Destination
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen

_LISTED = 5


class AmendScreen(Screen[dialogs.Amend]):
    def on_open(self) -> None:
        self._amendment = self.place.amendment

    def build(self, scene: Scene) -> None:
        amendment = self._amendment
        scene.ground(style_of(amendment.done.setup.game).palette)
        scene.focus_id = f"{len(amendment.rest)} {len(amendment.done.steps)}"
        if amendment.conflict:
            self._conflict(scene, amendment.conflict)
        else:
            self._preview(scene)
        scene.back(label=msg("Cancel"))

    def _conflict(self, scene: Scene, conflict: Conflict) -> None:
        done, new = self._amendment.done, conflict.asks_something_new
        title = msg("A new decision is due") if new else msg("A later move no longer fits")
        scene.title(title, msg("Nothing is saved yet"))
        card, keys = BODY.trim(bottom=86), BODY.bottom(80)
        scene.box(card, theme.PANEL, theme.GOLD)
        place = msg("Round {round}", round=done.standing.turn.round)
        if conflict.undecided:
            place = msg("Round {round}, just before this move:", round=done.standing.turn.round)
        scene.text(card.trim(left=22, top=34, right=22).top(28), place, 19, theme.MUTED)
        move = caption(conflict.line.move, done.names)
        scene.text(card.trim(left=22, top=64, right=22).top(72), move, 28, bold=True, wrap=True)
        scene.text(
            card.trim(left=22, top=138, right=22).top(76),
            conflict.reason,
            23,
            theme.GOLD,
            wrap=True,
        )
        mend, drop, drop_all = keys.columns(3)
        scene.key(
            msg("Decide") if new else msg("Mend it"),
            mend,
            self._mend if self._amendment.can_mend else None,
            note="" if new else msg("enter what really happened"),
            style="primary",
            likely=True,
            control="done",
        )
        one = None if conflict.undecided else partial(self._drop, False)
        scene.key(msg("Drop it"), drop, one, note=msg("leave this move out"))
        every = partial(self._drop, True) if one and self._amendment.rest[1:] else None
        scene.key(msg("Drop all that don't fit"), drop_all, every)

    def _preview(self, scene: Scene) -> None:
        # What is saved with it, such as a number in My box, outlasts an Undo.
        aside = msg("Nothing is saved yet") if self.place.also else msg("Undo takes it all back")
        scene.title(self.place.title, aside)
        table, side = BODY.split(0, 380, gap=14)
        self._scores(scene, table)
        changes, listing = amendment_preview.changes(self._amendment), side.top(206)
        if changes[2:]:
            self._many_changes(scene, listing)
            everything = places.Reading(msg("Every change"), tuple(changes))
            scene.key(msg("See every change"), BAR.middle(250, BAR.h), everything)
        else:
            for (role, words), row in zip(changes, listing.rows(2), strict=False):
                scene.box(row)
                scene.text(row.trim(left=12, top=6, right=8).top(20), role, 15, theme.MUTED)
                scene.text(
                    row.trim(left=12, top=26, right=8, bottom=4), words, 19, wrap=True, elastic=True
                )
        notes = joined("\n", *amendment_preview.consequences(self.place.match, self._amendment))
        scene.text(side.trim(left=4, top=214), notes, 18, wrap=True, top=True, elastic=True)
        scene.confirm(msg("Apply"), self._apply)

    def _many_changes(self, scene: Scene, area: Rect) -> None:
        new = amendment_preview.changes(self._amendment, "now", "added", "removed", "dropped")
        lines = [joined(" · ", *change) for change in new]
        if lines[_LISTED:]:
            more = len(lines) - _LISTED + 1
            lines[_LISTED - 1 :] = [msg_n("and {n} more change", "and {n} more changes", more)]
        scene.box(area)
        for line, row in zip(lines, area.inset(10, 3).rows(_LISTED, 0), strict=False):
            scene.text(row, line, 18, wrap=True, elastic=True)

    def _scores(self, scene: Scene, area: Rect) -> None:
        amendment = self._amendment
        done, before = amendment.done, amendment.original.standing.scores
        rows = area.rows(max(4, len(done.names)), 6 if len(done.names) < 7 else 2)
        for seat, (name, row) in enumerate(zip(done.names, rows, strict=False)):
            change, size = amendment.score_changes[seat], min(theme.SCORE_SIZE, row.h - 8)
            label, old, arrow, new, delta = row.inset(12, 0).split(0, 44, 18, 76, 58)
            scene.box(row)
            scene.text(label, name, min(22, size), bold=True, elastic=True)
            if change:
                scene.text(old, scene.say(before[seat]), min(22, size), theme.MUTED, align="right")
                scene.icon(arrow, "arrow", theme.MUTED)
            scene.text(new, scene.say(done.standing.scores[seat]), size, bold=True)
            if change:
                ink = theme.GOOD if change > 0 else theme.ALERT
                scene.text(delta, signed(change), min(24, size), ink, bold=True, align="right")

    def _mend(self) -> Destination:
        amendment, conflict = self._amendment, self._amendment.conflict
        assert conflict
        misfit = None if conflict.undecided else conflict.line
        target = PastTarget(amendment.done, amendment.box, misfit)

        def mended() -> Destination:
            self._amendment = amendment.mend(target.lines)
            return Back()

        return dialogs.PastMove(target, mended)

    def _drop(self, every: bool) -> None:
        self._amendment = self._amendment.drop_all() if every else self._amendment.drop()

    def _apply(self) -> Destination:
        asked = self.place
        side_actions.apply_amendment(asked.match, self._amendment, asked.label, asked.also)
        return flows.back_to_game(self.ctx, asked.match)
