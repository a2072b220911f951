"""The result: who won, each seat's points by source, and what the game changed."""

from functools import partial

from companion import sheet
from companion.engine.corrections import NOT_FINISHED, ending_action
from companion.formats import day
from companion.history.changes import Change, GameChanges
from companion.live import crowds, side_actions
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget
from companion.messages import Phrase, joined, msg
from companion.storage.history import Summary
from display import dialogs, flows, places
from display.context import Context, Notice
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Action, Back, BackTo, Destination, Instead
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect
from display.screen import Screen
from display.screens.play.result import FALL_SECONDS, draw_standings, draw_winner
from display.screens.play.status import undo_key

_AFTER_SECONDS = 0.1  # so that the tap that ends or amends a game is answered first
_PICTURE = Rect(8, 6, 304, 262)
_REOPEN = _PICTURE.top(52)  # where no game's last tap falls
_VERDICT = Rect(8, 270, 304, 136)
_ROWS = Rect(320, 8, 472, 398)
_FIRST, _SECOND, *_LINKS, _ONWARD = BAR.split(170, 108, 0, 0, 0, 0, 130)
_SETTLING_SECONDS = 1.5  # how long the main key stays dimmed after the game ends


class _LateChanges:
    """The ratings and feats that a game changed, worked out a step at a time between frames."""

    def __init__(self, ctx: Context, game_id: int) -> None:
        self._ctx, self._game_id, self._due = ctx, game_id, ctx.now() + _AFTER_SECONDS
        self._work: GameChanges | None = None
        self._changes: dict[int, Change] = {}

    def by_seat(self, scene: Scene) -> dict[int, Change]:
        """Do one more step, and return each seat's change, or nothing until all are known."""
        now = self._ctx.now()
        if self._work and self._work.count.stale:
            self._work, self._changes, self._due = None, {}, now + _AFTER_SECONDS
        if now < self._due:
            scene.changes_in(self._due - now)
            return {}
        work = self._work = self._work or GameChanges(self._ctx.store, self._game_id)
        if not work.count.done:
            work.count.step()
            if work.count.done:
                self._changes = work.by_seat()
            else:
                scene.changes_in(0.001)
        return self._changes


class ScoreSheet(Screen[places.ScoreSheet]):
    """The result of the game on the table or of any saved game, or its scores so far."""

    def on_open(self) -> None:
        ctx, match = self.ctx, self.match
        self._opened_with, self._changes = match.timeline, _LateChanges(ctx, match.id)
        self._ended = ctx.now() if match is ctx.match else ctx.now() - FALL_SECONDS

    def build(self, scene: Scene) -> None:
        ctx, match, timeline = self.ctx, self.match, self.match.timeline
        style = style_of(timeline.setup.game)
        scene.ground(style.palette)
        scene.banner = _VERDICT
        offered = () if crowds.is_crowded(timeline) else side_actions.on_offer(match)
        reopens = NOT_FINISHED in offered and match is ctx.match
        picture = _PICTURE.trim(top=_REOPEN.h + 2) if reopens else _PICTURE
        draw_winner(scene, picture, style, timeline, ctx.now() - self._ended)
        self._draw_verdict(scene)
        rows = draw_standings(scene, _ROWS, style, timeline, self._changes.by_seat(scene))
        for seat, row in rows.items():
            scene.zone(f"Seat {seat + 1}", row, places.Log(match.id, seat), group="players")
        saved = ctx.store.history.summary(match.id)
        if match is ctx.match:
            undo_key(scene, _FIRST, match.undo_label, self._undo)
            home = partial(flows.leave_table, ctx)
            scene.key(msg("Home"), _SECOND, home, note=msg("Home"), icon="home", likely=True)
        else:
            scene.key(msg("Back"), _FIRST, Back, control="undo", likely=True)
            if timeline != self._opened_with:  # amended just now
                scene.key(
                    msg("Undo"),
                    _SECOND,
                    match.undo,
                    note=msg("Undo"),
                    icon="undo",
                    counts_once=True,
                )
            else:
                scene.key(msg("Edit"), _SECOND, places.EditPlay(match.id), note=day(saved.date))
        mendable = any(action.menu == "corrections" for action in offered)
        links: tuple[tuple[Phrase, str, Action | None], ...] = (
            (msg("Story"), "chart", places.Story(match.id)),
            (msg("Log"), "list", places.Log(match.id)),
            (msg("Correct"), "pencil", places.Corrections(match.id) if mendable else None),
            (msg("More"), "menu", self._more),
        )
        for (label, icon, action), cell in zip(links, _LINKS, strict=True):
            scene.key(label, cell, action, note=label, icon=icon)
        self._onward_key(scene, saved)
        if reopens:
            label, name = NOT_FINISHED.label, NOT_FINISHED.id
            scene.key(label, _REOPEN, self._play_on, name=name, style="quiet", counts_once=True)

    def _onward_key(self, scene: Scene, saved: Summary) -> None:
        """Add the main key, which is Restore, Rematch or Play on."""
        if saved.deleted:
            label, action = msg("Restore"), self._restore
        elif self.match.timeline.standing.finished:
            label, action = msg("Rematch"), self._rematch
        else:
            label, action = msg("Play on"), partial(flows.resume, self.ctx, saved.id)
        # It lies where the game's last tap fell, and that tap may be repeated.
        settling = self._ended + _SETTLING_SECONDS - self.ctx.now()
        if settling > 0:
            scene.changes_in(settling)
        scene.key(label, _ONWARD, None if settling > 0 else action, style="primary")

    def _draw_verdict(self, scene: Scene) -> None:
        """Draw how the game came out, and below that the tie-break or else which game it is."""
        match, timeline = self.match, self.match.timeline
        verdict = sheet.verdict(timeline, match.abandoned)
        words, below = _VERDICT.top(76), _VERDICT.trim(top=76)
        scene.text(words, verdict, 44, bold=True, align="centre", wrap=True, elastic=True)
        number = msg("No. {number}", number=match.id)
        about = joined(" · ", timeline.title, sheet.rules_in_words(timeline), number)
        why = timeline.standing.tie_break
        ink = theme.GOLD if why else theme.MUTED
        left_out = msg("not counted") if match.state.details.ignored else ""
        details = match.state.details
        remark = " ".join(details.note.split())[:120]
        note = joined(" · ", why or about, left_out, details.place, remark)
        if remark:
            scene.zone(msg("Note"), below, places.PlayNote(match.id))
        scene.text(below, note, 18, ink, align="centre", wrap=True, elastic=True, top=True)

    def _more(self) -> Destination:
        """Return the menu behind the More key."""
        match, timeline = self.match, self.match.timeline
        saved = self.ctx.store.history.summary(match.id)
        link = partial(Instead, places.BgStats(match.id)) if timeline.standing.finished else None
        share = partial(Instead, places.Share(match.id))
        board = partial(Instead, places.Leaderboard(saved.title))
        ignored = saved.details.ignored
        counting = msg("Count in statistics") if ignored else msg("Leave out of statistics")
        edit = partial(Instead, places.EditPlay(match.id))
        entries = [
            MenuEntry(msg("Edit this play"), edit, picture="icons/pencil"),
            MenuEntry("BG Stats", link, msg("QR code"), picture="icons/phone"),
            MenuEntry(msg("Share"), share, msg("Save as a picture"), picture="icons/export"),
            MenuEntry(msg("Leaderboard"), board, picture="icons/trophy"),
            MenuEntry(counting, partial(self._ignore, not ignored), picture="icons/chart"),
        ]
        if not (match is self.ctx.match or saved.deleted):
            if ending_action(timeline) is NOT_FINISHED:
                label, name, art = NOT_FINISHED.label, NOT_FINISHED.id, NOT_FINISHED.art
                entries.append(MenuEntry(label, self._play_on, name=name, picture=art))
            delete = MenuEntry(msg("Delete"), self._delete, style="danger", picture="icons/cross")
            entries.append(delete)
        return dialogs.Choose(timeline.title, entries, game=timeline.setup.game)

    def _ignore(self, ignored: bool) -> Destination:
        self.match.set_ignored(ignored)
        return Back()

    def _undo(self) -> Destination:
        crowds.require_seats(self.match.timeline)
        MoveEditor(LiveTarget(self.match)).undo()
        return flows.to_table(self.ctx)

    def _play_on(self) -> Destination:
        side_actions.log_beside_the_turn(self.match, NOT_FINISHED.moves)
        if self.match is self.ctx.match:
            return flows.after_correction(self.ctx, self.match)
        return flows.resume(self.ctx, self.match.id)

    def _rematch(self) -> Destination:
        self.ctx.table.rematch(self.match.timeline)
        return flows.to_table(self.ctx)

    def _delete(self) -> Destination:
        self.match.set_deleted(True)
        words = msg("Game {number} is deleted", number=self.match.id)
        self.ctx.tell(Notice(words, "news", 8, (msg("Undo"), self._restore)))
        return BackTo(places.History)

    def _restore(self) -> Destination:
        self.match.set_deleted(False)
        self.ctx.tell(msg("Game {number} is back in the history", number=self.match.id))
        return None
