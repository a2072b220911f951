"""An amendment before it is applied: moves that no longer fit, then the change in each score."""

from collections.abc import Sequence
from functools import partial

from companion import sheet
from companion.engine.amend import Amendment, Conflict, rescore
from companion.engine.game import Facts
from companion.engine.moves import caption
from companion.engine.timeline import Line
from companion.live.match import Match
from companion.wording import counted, signed
from display import flows
from display.context import Context
from display.navigation import Back, Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screens.common.reading import Reading
from display.screens.looks import look, surviving_draft
from display.screens.play.desk import PastDesk


class AmendScreen(Screen):
    def __init__(
        self, ctx: Context, match: Match, amendment: Amendment, label: str, title: str, depth: int
    ) -> None:
        """`label` is for the Undo key. Applying closes `depth` screens, this one included."""
        super().__init__(ctx)
        self._match, self._amendment = match, amendment
        self._label, self._title, self._depth = label, title, depth

    def build(self, scene: Scene) -> None:
        amendment = self._amendment
        scene.stage = f"{len(amendment.rest)} {len(amendment.done.steps)}"
        if amendment.conflict:
            self._conflict(scene, amendment.conflict)
        else:
            self._preview(scene)
        scene.back(label="Cancel")

    def _conflict(self, scene: Scene, conflict: Conflict) -> None:
        done, left = self._amendment.done, len(self._amendment.rest)
        standing, new = done.standing, conflict.undecided or conflict.needs_number
        scene.title(
            "A new decision is due" if new else "A later move no longer fits",
            "Nothing is saved yet",
        )
        card, keys = BODY.part(0, 0, 0, -86), BODY.part(0, -80, 0, 0)
        scene.box(card, theme.PANEL, theme.GOLD)
        place = f"Round {standing.turns.round}"
        if conflict.undecided:
            place += ", just before this move:"
        scene.text(card.part(22, 34, -22, 28), place, 19, theme.MUTED)
        move = caption(conflict.line.move, done.names)
        scene.text(card.part(22, 64, -22, 72), move, 28, bold=True, wrap=True)
        scene.text(card.part(22, 138, -22, 76), f"{conflict.reason}.", 23, theme.GOLD, wrap=True)
        mend, drop, drop_all = keys.columns(3)
        mendable = new or conflict.line.move.kind == standing.due
        note = "on the play screen" if new else "enter what really happened"
        label, action = "Decide" if new else "Mend it", self._mend if mendable else None
        scene.key(label, mend, action, note=note, style="primary", likely=True, control="done")
        droppable = not conflict.undecided
        scene.key(
            "Drop it",
            drop,
            partial(self._drop, False) if droppable else None,
            note="leave this move out",
        )
        every = partial(self._drop, True) if droppable and left > 1 else None
        scene.key("Drop all that don't fit", drop_all, every, note="this one and any later")

    def _preview(self, scene: Scene) -> None:
        amendment = self._amendment
        done, before = amendment.done, amendment.original.standing
        draft_first = surviving_draft(self._match, done)
        undo = "reaches it after the half-entered move" if draft_first else "takes it all back"
        scene.title(self._title, f"Undo {undo}")
        table, side = BODY.split(0, 330, gap=14)
        _draw_headline(scene, side.part(0, 0, 0, 166), amendment)
        notes = side.part(4, 172, 0, 0)
        for seat, row in enumerate(table.rows(4)[: len(done.names)]):
            change, score = amendment.score_changes[seat], done.standing.scores[seat]
            name, old, arrow, new, delta = row.inset(14, 4).split(0, 50, 18, 80, 72)
            scene.box(row)
            scene.text(name, done.names[seat], 22, bold=True, elastic=True)
            scene.text(old, str(before.scores[seat]), 22, theme.MUTED, align="right")
            scene.icon(arrow, "arrow", theme.MUTED)
            scene.text(new, str(score), theme.SCORE_SIZE, bold=True)
            colour = theme.GOOD if change > 0 else theme.ALERT if change else theme.MUTED
            scene.text(
                delta,
                signed(change) if change else "same",
                26 if change else 18,
                colour,
                bold=True,
                align="right",
            )
        scene.text(notes.inset(0, 4), "\n".join(self._consequences()), 18, wrap=True, top=True)
        if amendment.dropped:
            topics = [("Dropped", caption(move, done.names)) for move in amendment.dropped]
            scene.key(
                "See what is dropped",
                BAR.middle(250, BAR.h),
                partial(Reading, self.ctx, "Dropped moves", topics),
            )
        scene.confirm("Apply", self._apply)

    def _consequences(self) -> list[str]:
        amendment = self._amendment
        done, was = amendment.done, amendment.original.standing
        notes = []
        if amendment.reseated:
            notes.append(f"Given to other players: {counted(amendment.reseated, 'later move')}.")
        if amendment.refitted:
            notes.append(f"Worked out again: {counted(amendment.refitted, 'later move')}.")
        if amendment.dropped:
            notes.append(f"Dropped: {counted(len(amendment.dropped), 'move')}.")
        notes = notes or ["Every later move still fits."]
        if amendment.later_corrections:
            notes.append(
                f"Still in force: {counted(amendment.later_corrections, 'later correction')}."
            )
        if self._match.draft and not surviving_draft(self._match, done):
            notes.append("The half-entered move must be entered again.")
        standing = done.standing
        if standing.finished:
            return [*notes, f"{sheet.verdict(done)}."]
        reopened = "The game is no longer over. " if was.finished else ""
        return [*notes, f"{reopened}Next: {done.names[standing.due_seats[0]]}'s {standing.due}."]

    def _mend(self) -> Screen:
        amendment = self._amendment
        conflict = amendment.conflict
        assert conflict

        def deliver(lines: Sequence[Line]) -> Destination:
            self._amendment = amendment.mend(lines)
            return Back()

        desk = PastDesk(
            amendment.done, amendment.box, deliver, None if conflict.undecided else conflict.line
        )
        return look(amendment.done.setup.game).play(self.ctx, desk)

    def _drop(self, every: bool) -> None:
        self._amendment = self._amendment.drop_all() if every else self._amendment.drop()

    def _apply(self) -> Destination:
        done = self._amendment.done
        if done != self._match.timeline:
            self._match.amend(done, self._label, surviving_draft(self._match, done))
        return flows.to_table(self.ctx) if self._match is self.ctx.match else Back(self._depth)


def _draw_headline(scene: Scene, area: Rect, amendment: Amendment) -> None:
    for (label, move), row in zip(amendment.changes, area.rows(2), strict=False):
        ink = theme.GOLD if label in ("now", "added") else theme.TEXT
        words = caption(move, amendment.done.names)
        scene.box(row)
        scene.text(row.part(12, 4, -8, 20), label.title(), 15, theme.MUTED)
        scene.text(row.part(12, 24, -8, -4), words, 18, ink, wrap=True, elastic=True)


def offer_rescoring(ctx: Context, match: Match, facts: Facts) -> Screen | None:
    """There is nothing to ask if the corrected numbers change nothing that has happened."""
    amendment, label = rescore(match.timeline, facts), "correcting printed numbers"
    if amendment.conflict or amendment.done.standing != match.timeline.standing:
        return AmendScreen(ctx, match, amendment, label, "Rescore this game?", 1)
    if amendment.done != match.timeline:
        match.amend(amendment.done, label, surviving_draft(match, amendment.done))
    return None
