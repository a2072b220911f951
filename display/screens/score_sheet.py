"""The result: each player's points by source, the winner and any tie-break."""

from functools import partial

from companion import sheet
from companion.match import Match
from display import theme
from display.context import Context
from display.geometry import BAR, BODY, TITLE, Rect
from display.navigation import Destination, Screen
from display.scene import Scene
from display.screens import routes
from display.screens.play.frame import history_key
from display.screens.seats import draw_mark


class ScoreSheet(Screen):
    """Of the game on the table, or of any saved game."""

    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match = match

    def build(self, scene: Scene) -> None:
        ctx, match, timeline = self.ctx, self._match, self._match.timeline
        scene.icon(TITLE.part(6, 10, 36, 36), "crown", theme.GOLD)
        scene.text(TITLE.part(52, 6, 0, 44), sheet.verdict(timeline), 32, bold=True, elastic=True)
        self._table(scene, BODY.part(0, 0, 0, -28))
        note = (
            timeline.standing.tie_break or f"{timeline.game.title} · {sheet.rules_name(timeline)}"
        )
        colour = theme.GOLD if timeline.standing.tie_break else theme.MUTED
        scene.text(BODY.part(6, -24, -6, 24), note, 17, colour)
        undo, log, home, rematch = BAR.split(206, 0, 0, 190)
        if match is ctx.match:
            history_key(scene, undo, "Undo", match.undo_label, self._undo)
        else:
            scene.back()
        scene.key("Log", log, partial(routes.log, ctx, match))
        scene.key("Home", home, partial(routes.home, ctx), likely=True)
        scene.key("Rematch", rematch, partial(routes.begin, ctx, timeline.setup), style="primary")

    def _table(self, scene: Scene, area: Rect) -> None:
        timeline = self._match.timeline
        standing, sources = timeline.standing, timeline.by_source()
        labels, *columns = area.split(176, *[0] * len(timeline.names))
        foot = 84 if standing.teams else 62
        lines = area.part(0, 44, 0, -foot - 2).rows(max(4, len(sources)), 0)
        for source, line in zip(sources, lines, strict=False):
            scene.text(labels.part(6, line.y - area.y, 0, line.h), source, 18, theme.MUTED)
        scene.text(labels.part(6, -foot, 0, 56), "Total", 24, bold=True)
        scene.text(labels.part(6, -30, 0, 24), "Team total" * bool(standing.teams), 18, theme.MUTED)
        for seat, column in enumerate(columns):
            won = seat in standing.winners
            scene.box(column, theme.PANEL, theme.GOLD if won else None)
            draw_mark(scene, column.part(14, 52, 18, 18), timeline.setup, seat)
            name = timeline.names[seat]
            scene.text(column.part(7, 8, -7, 30), name, 22, bold=True, align="centre", elastic=True)
            for points, line in zip(sources.values(), lines, strict=False):
                cell = column.part(0, line.y - area.y, -16, line.h)
                scene.text(cell, str(points[seat]).replace("-", "−"), 22, align="right")
            scene.box(column.part(10, -foot - 1, -10, 2), theme.LINE, radius=0)
            total, ink = str(standing.scores[seat]), theme.GOLD if won else theme.TEXT
            scene.text(
                column.part(40, -foot + 2, -16, 54), total, 46, ink, bold=True, align="right"
            )
            if won:
                scene.icon(column.part(12, -foot + 16, 26, 26), "crown", theme.GOLD)
            for team, score in zip(standing.teams, standing.team_scores, strict=True):
                if seat in team:
                    cell = column.part(0, -30, -16, 24)
                    scene.text(cell, str(score), 22, ink, bold=True, align="right")

    def _undo(self) -> Destination:
        self._match.undo()
        return routes.back_to_game(self.ctx)
