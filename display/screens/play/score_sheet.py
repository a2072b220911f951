"""The result: each player's points by source, the winner, any tie-break and personal bests."""

from collections.abc import Mapping
from functools import partial

from companion import sheet
from companion.engine.timeline import Timeline
from companion.live.match import Match
from companion.names import is_placeholder
from companion.storage.history import Summary
from companion.wording import listed, plain
from display import flows, places
from display.context import Context, Notice
from display.navigation import Back, Destination, Instead, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screens.history.date import DateScreen
from display.screens.history.story import StoryScreen
from display.screens.history.times import day
from display.screens.play.history_key import history_key
from display.screens.seats import draw_mark


class ScoreSheet(Screen):
    """Of the game on the table, or of any saved game."""

    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match, self._opened_with = match, match.timeline

    def build(self, scene: Scene) -> None:
        ctx, match, timeline = self.ctx, self._match, self._match.timeline
        saved, beaten = (
            ctx.store.history.summary(match.id),
            ctx.store.statistics.bests_beaten(match.id),
        )
        bests = {
            seat: old for seat, old in beaten.items() if not is_placeholder(timeline.names[seat])
        }
        if match is ctx.match:
            self._table_keys(scene)
        else:
            self._saved_keys(scene, saved)
        heading, story, share = TITLE.split(0, 124, 124)
        self._verdict(scene, heading)
        scene.key("Story", story, partial(StoryScreen, ctx, timeline))
        link = places.BgStats(match) if timeline.standing.finished else None
        scene.key("BG Stats", share, link, note="QR code")
        _draw_points(scene, BODY.part(0, 0, 0, -28), timeline, bests)
        news = timeline.standing.tie_break or _bests_in_words(timeline, bests)
        about = f"No. {match.id} · {timeline.game.title} · {sheet.rules_name(timeline)}"
        ink = theme.GOLD if news else theme.MUTED
        scene.text(BODY.part(6, -24, -6, 24), news or about, 17, ink, elastic=True)

    def _verdict(self, scene: Scene, area: Rect) -> None:
        timeline = self._match.timeline
        verdict, words = sheet.verdict(timeline), area.part(6, 0, 0, 0)
        if timeline.standing.finished:
            scene.icon(area.part(6, 10, 36, 36), "crown", theme.GOLD)
            words = area.part(52, 0, -6, 0)
        elif self._match.abandoned:
            verdict = f"Abandoned in round {timeline.standing.turns.round}"
        scene.text(words, verdict, 32, bold=True, wrap=True, elastic=True)

    def _table_keys(self, scene: Scene) -> None:
        ctx, match = self.ctx, self._match
        undo, log, correct, home, rematch = BAR.split(206, 96, 0, 110, 170)
        history_key(scene, undo, "Undo", match.undo_label, match.timeline.names, self._undo)
        scene.key("Match the table", correct, self._correct, note="scores, or the end")
        scene.key("Log", log, places.Log(match))
        scene.key("Home", home, partial(flows.home, ctx), likely=True)
        again = partial(flows.begin, ctx, match.timeline.setup)
        scene.key("Rematch", rematch, again, style="primary")

    def _saved_keys(self, scene: Scene, saved: Summary) -> None:
        ctx, match = self.ctx, self._match
        _, log, date, delete, onward = BAR.split(150, 0, 0, 0, 190)
        scene.back(likely=True)
        scene.key("Log", log, places.Log(match), note="move by move")
        if match.timeline != self._opened_with:  # amended just now
            place = date.part(0, 0, delete.right - date.x, 0)
            scene.key("Undo", place, match.undo, note=match.undo_label or "")
        else:
            scene.key("Date", date, partial(DateScreen, ctx, match), note=day(saved.date))
            scene.key("Delete", delete, None if saved.deleted else self._delete, style="danger")
        if saved.deleted:
            scene.key("Restore", onward, self._restore, style="primary")
        elif saved.status == "finished":
            again = partial(flows.begin, ctx, match.timeline.setup)
            scene.key("Rematch", onward, again, style="primary")
        else:
            scene.key("Play on", onward, self._play_on, style="primary")

    def _undo(self) -> Destination:
        self._match.undo()
        return flows.to_table(self.ctx)

    def _correct(self) -> Destination:
        """In this screen's place, since a correction may leave the game unfinished."""
        return Instead(places.Corrections(self._match))

    def _delete(self) -> Destination:
        self.ctx.store.games.set_deleted(self._match.id, True)
        self.ctx.tell(
            Notice(f"Game {self._match.id} is deleted", "news", 8, ("Undo", self._restore))
        )
        return Back()

    def _restore(self) -> None:
        self.ctx.store.games.set_deleted(self._match.id, False)
        self.ctx.tell(f"Game {self._match.id} is back in the history")

    def _play_on(self) -> Destination:
        with self._match.one_write():
            self._match.abandon(False)
            return flows.resume(self.ctx, self._match.id)


def _bests_in_words(timeline: Timeline, bests: Mapping[int, int]) -> str:
    who = listed(
        f"{timeline.names[seat]} (was {plain(old)})" for seat, old in sorted(bests.items())
    )
    return who and f"A personal best for {who}"


def _draw_points(scene: Scene, area: Rect, timeline: Timeline, bests: Mapping[int, int]) -> None:
    standing, sources = timeline.standing, timeline.by_source()
    labels, *columns = area.split(176, *[0] * len(timeline.names))
    foot = 84 if standing.teams else 62
    rule = foot + 12 * bool(bests)
    lines = area.part(0, 60, 0, -rule - (12 if bests else 2)).rows(len(sources), 0)
    for source, line in zip(sources, lines, strict=False):
        scene.text(labels.part(6, line.y - area.y, 0, line.h), source.label, 18, theme.MUTED)
    scene.text(
        labels.part(6, -60, 0, 54), "Team total" if standing.teams else "Total", 24, bold=True
    )
    scene.text(labels.part(6, -82, 0, 24), "Own total" if standing.teams else "", 18, theme.MUTED)
    for seat, column in enumerate(columns):
        won = seat in standing.winners
        scene.box(column, theme.PANEL, theme.GOLD if won else None)
        draw_mark(scene, column.part(0, 10, 0, 16), timeline.setup, seat)
        scene.text(
            column.part(6, 28, -6, 30),
            timeline.names[seat],
            22,
            bold=True,
            align="centre",
            elastic=True,
        )
        for points, line in zip(sources.values(), lines, strict=False):
            cell = column.part(0, line.y - area.y, 0, line.h)
            scene.text(cell, plain(points[seat]), min(22, line.h - 3), align="centre")
        if seat in bests:
            ribbon = column.part(10, -rule - 11, -10, 23)
            scene.box(ribbon, theme.GOOD, radius=11)
            scene.text(ribbon, "Personal best", 16, theme.INK, bold=True, align="centre")
        else:
            scene.box(column.part(10, -rule - 1, -10, 2), theme.LINE, radius=0)
        total, ink = standing.scores[seat], theme.GOLD if won else theme.TEXT
        for team, score in zip(standing.teams, standing.team_scores, strict=True):
            if seat in team:
                scene.text(column.part(0, -82, 0, 24), plain(total), 22, bold=True, align="centre")
                total = score or 0
        scene.text(column.part(32, -60, -32, 54), plain(total), 46, ink, bold=True, align="centre")
        if won:
            scene.icon(column.part(10, -44, 22, 22), "crown", theme.GOLD)
