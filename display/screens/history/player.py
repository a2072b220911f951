"""One player's figures, trend and head-to-head record, for one game at a time."""

from functools import partial

from companion.games import GAMES
from companion.storage.statistics import Figures
from companion.wording import plain
from display.context import Context
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screens.history import renaming
from display.screens.history.charts import Chart, panel
from display.screens.history.games import GameList

_TREND_GAMES = 30
_RIVALS = 6  # on a page


class PlayerScreen(Screen):
    def __init__(self, ctx: Context, player_id: int) -> None:
        super().__init__(ctx)
        self._id = player_id
        self._tab = self._rivals_page = 0

    def build(self, scene: Scene) -> None:
        ctx, store = self.ctx, self.ctx.store
        kinds = store.statistics.figures(self._id)
        name, *tabs = TITLE.split(0, *[min(170, 540 / max(1, len(kinds)))] * len(kinds))
        scene.text(name.inset(6, 8), store.players.name(self._id), 28, bold=True, elastic=True)
        for at, (kind, tab) in enumerate(zip(kinds, tabs, strict=True)):
            label, show = (
                f"{getattr(GAMES.get(kind.title), 'title', kind.title)} {kind.mode}".strip(),
                partial(self._show, at),
            )
            scene.key(label, tab, show, style="chosen" if at == self._tab else "quiet", size=18)
        self._tab = min(self._tab, max(0, len(kinds) - 1))
        if kinds:
            _draw_figures(scene, BODY.part(0, 0, 0, 82), kinds[self._tab])
            self._charts(scene, BODY.part(0, 88, 0, 0), kinds[self._tab])
        else:
            scene.text(BODY, "No finished games yet", 22, theme.MUTED, align="centre")
        _, games, rename, merge = BAR.split(150, 0, 0, 0)
        scene.key("Games", games, partial(GameList, ctx, player_id=self._id))
        scene.key("Rename", rename, partial(renaming.rename, ctx, self._id))
        action = partial(renaming.merge, ctx, self._id, self._become)
        scene.key("Merge", merge, action, note="with another name")
        scene.back()

    def _charts(self, scene: Scene, area: Rect, kind: Figures) -> None:
        meetings = self.ctx.store.statistics.meetings(self._id, kind.title, kind.mode)
        trend, rivals = area.split(0, 324) if meetings else (area, area)
        self._trend(scene, trend, kind)
        if not meetings:
            return
        pages = -(-len(meetings) // _RIVALS)
        page = self._rivals_page % pages
        inside = panel(scene, rivals, "Head to head", "won – level – lost")
        rows = inside.part(0, 0, 0, -22 * (pages > 1)).rows(_RIVALS, 0)
        for met, row in zip(meetings[page * _RIVALS :], rows, strict=False):
            name, counts = row.split(0, 20 + 11 * len(f"{met.won} {met.level} {met.lost}"))
            scene.text(name, f"with {met.name}" if met.partners else met.name, 18, elastic=True)
            ahead = met.won - met.lost
            ink = theme.GOOD if ahead > 0 else theme.ALERT if ahead else theme.TEXT
            record = f"{met.won} – {met.level} – {met.lost}"
            scene.text(counts, record, 18, ink, bold=True, align="right")
        if pages > 1:
            more = f"{page + 1} of {pages} · tap for more"
            scene.text(inside.part(0, -20, 0, 0), more, 15, theme.GOLD, align="centre")
            scene.zone("More rivals", rivals, self._more_rivals)

    def _trend(self, scene: Scene, area: Rect, kind: Figures) -> None:
        results = self.ctx.store.statistics.trend(self._id, kind.title, kind.mode, _TREND_GAMES)
        scores = [result.score for result in results]
        if not scores:
            inside = panel(scene, area, "Scores")
            scene.text(inside, "No finished games yet", 20, theme.MUTED, align="centre")
            return
        inside = panel(
            scene,
            area,
            "Scores",
            f"last {len(scores)} games · " * (len(scores) > 1) + "wins crowned",
        )
        chart = Chart(scene, inside, len(scores), min(scores) - 1, max(scores) + 1, foot=10)
        chart.line(scores, theme.COLOURS["blue"], 2.5)
        for place, result in enumerate(results):
            if result.won:
                scene.icon(chart.spot(place, result.score, 16), "crown", theme.GOLD)
            else:
                scene.icon(chart.spot(place, result.score, 8), "disc", theme.COLOURS["blue"])

    def _show(self, tab: int) -> None:
        self._tab, self._rivals_page = tab, 0

    def _become(self, player_id: int) -> None:
        self._id = player_id
        self._show(0)

    def _more_rivals(self) -> None:
        self._rivals_page += 1


def _draw_figures(scene: Scene, area: Rect, kind: Figures) -> None:
    rate = f" · {round(100 * kind.wins / kind.plays)}%" if kind.plays else ""
    tiles = (
        ("Plays", str(kind.plays), f"and {kind.abandoned}\nabandoned" if kind.abandoned else ""),
        (f"Wins{rate}", str(kind.wins), f"{kind.shared} of them\nshared" if kind.shared else ""),
        ("Best", "–" if kind.highest is None else plain(kind.highest), ""),
        ("Mean", "–" if kind.mean is None else plain(f"{kind.mean:.1f}"), ""),
    )
    for (label, value, note), tile in zip(tiles, area.split(0, 0, 159, 159), strict=True):
        scene.box(tile)
        scene.text(tile.part(14, 6, -10, 22), label, 16, theme.MUTED)
        figure, aside = tile.part(14, 28, -12, 48).split(0, 96 if note else 1)
        scene.text(figure, value, 40, theme.GOLD if label == "Best" else theme.TEXT, bold=True)
        scene.text(aside, note, 15, theme.MUTED, align="right", wrap=True)
