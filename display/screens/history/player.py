"""One player's figures, trend and head-to-head record, by title, and their latest games."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from companion.history.career import (
    TREND_GAMES,
    Career,
    Headline,
    careers_of,
    latest_games,
    overall,
    rivals_of,
)
from companion.messages import Phrase, joined, msg, msg_n
from companion.names import checked_name
from companion.starting.retiring import news_of, warning_of_merge
from companion.storage.players import PlayerState
from companion.storage.statistics import Figures
from display import dialogs, places
from display.context import Context, Notice
from display.games import style_of
from display.navigation import Back, BackTo, Destination
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screen import Screen
from display.screens.common.posters import draw_empty
from display.screens.history.charts import draw_results, ink_by_sign, panel
from display.screens.history.titles import ALL_TITLES, draw_initials, draw_title, title_key

_RIVALS = 6  # on a page


class PlayerScreen(Screen[places.PlayerPage]):
    """A player's page, with keys to rename, merge, retire or remove them."""

    def on_open(self) -> None:
        self._id = self.place.player
        self._titles = self.ctx.store.history.titles()
        self._tab: int | None = None  # a career, or None for all their games
        self._tab_chosen, self._rivals_page = False, 0

    def outdated(self) -> bool:
        player = self.ctx.store.players.with_id(self._id)  # gone, if merged into another
        return not player or player.state == "removed"

    def build(self, scene: Scene) -> None:
        store = self.ctx.store
        name, careers = store.players.name(self._id), self._careers()
        if not self._tab_chosen:
            self._tab = 0 if len(careers) == 1 else None
        picture, heading, chooser = TITLE.split(56, 0, 330)
        draw_initials(scene, picture.inset(3), name, name, radius=25)
        scene.text(heading.inset(4, 8), name, 28, bold=True, elastic=True)
        if careers and self._tab is None:
            title_key(scene, chooser, "", ALL_TITLES, self._ask_title)
            _draw_figures(scene, BODY.top(82).columns(3), overall(store, self._id, careers))
            self._draw_latest(scene, BODY.trim(top=88))
        elif careers:
            career = careers[min(self._tab or 0, len(careers) - 1)]
            scene.ground(style_of(career.title.key).palette)
            title_key(scene, chooser, career.title.key, career.label, self._ask_title)
            _draw_figures(scene, BODY.top(82).split(0, 0, 177, 177), career.headlines)
            self._draw_charts(scene, BODY.trim(top=88), career.figures)
        else:
            draw_empty(scene, BODY, "chart", msg("No finished games yet"))
            if not store.players.has_games(self._id):
                scene.key(msg("Remove"), chooser.right(220), self._remove, picture="icons/cross")
        _, games, rename, merge, retire = BAR.split(150, 120, 0, 0, 0)
        scene.key(msg("Games"), games, places.History(self._id), size=18)
        ask = dialogs.AskText(msg("New name, in all games"), name, self._rename)
        scene.key(msg("Rename"), rename, ask, size=18)
        whom = dialogs.ChoosePlayer(msg("Who is the same person?"), self._confirm_merge, self._id)
        scene.key(msg("Merge"), merge, whom, size=18)
        player = store.players.with_id(self._id)
        if player and player.state == "retired":
            back = partial(_set_state, self.ctx, self._id, "active")
            scene.key(msg("Bring back"), retire, back, note=msg("Retired"), size=18)
        else:
            away = partial(_set_state, self.ctx, self._id, "retired")
            scene.key(msg("Retire"), retire, away, size=18)
        scene.back()

    def _careers(self) -> list[Career]:
        return careers_of(self.ctx.store, self._id, self._titles)

    def _ask_title(self) -> Destination:
        games, _ = self.ctx.store.statistics.games_and_wins(self._id)
        in_all = msg_n("{n} game", "{n} games", games)
        options = [dialogs.TitleOption("", ALL_TITLES, in_all, partial(self._show, None))]
        options += [
            dialogs.TitleOption(each.title.key, each.label, each.games, partial(self._show, at))
            for at, each in enumerate(self._careers())
        ]
        return dialogs.ChooseTitle(options)

    def _show(self, tab: int | None) -> Destination:
        self._tab, self._tab_chosen, self._rivals_page = tab, True, 0
        return Back()

    def _draw_latest(self, scene: Scene, area: Rect) -> None:
        """Draw how each of the latest games went, down two columns. A tap lists them all."""
        cells = [cell for column in area.columns(2) for cell in column.rows(4, 4)]
        for each, cell in zip(latest_games(self.ctx.store, self._id), cells, strict=False):
            scene.box(cell)
            picture, words, crown, score = cell.inset(8, 4).split(44, 0, 22, 76)
            draw_title(scene, picture, each.game.title, each.game.name)
            title, result = words.rows(2, 0)
            scene.text(title, each.title, 19, bold=True, elastic=True)
            scene.text(result, each.result, 15, theme.MUTED, elastic=True)
            if each.won:
                scene.icon(crown, "crown", theme.GOLD)
            ink = theme.GOLD if each.won else theme.TEXT
            scene.text(score, each.score, 28, ink, bold=True, align="right", elastic=True)
        scene.zone("Latest games", area, places.History(self._id))

    def _draw_charts(self, scene: Scene, area: Rect, kind: Figures) -> None:
        """Draw the trend of scores and, if the player has met anyone, the head-to-head record."""
        meetings = rivals_of(self.ctx.store, self._id, kind)
        trend, rivals = area.split(0, 360) if meetings else (area, area)
        self._draw_trend(scene, trend, kind)
        if not meetings:
            return
        pages = ceil(len(meetings) / _RIVALS)
        page = self._rivals_page % pages
        inside = panel(scene, rivals, msg("Head to head"), msg("won – level – lost"))
        rows = inside.trim(bottom=22 if pages > 1 else 0).rows(_RIVALS, 0)
        for (who, met, _), row in zip(meetings[page * _RIVALS :], rows, strict=False):
            name, counts = row.split(0, 30 + 12 * len(f"{met.won} {met.level} {met.lost}"))
            scene.text(name, who, 19, elastic=True)
            ink = ink_by_sign(met.won - met.lost, zero=theme.TEXT)
            record = joined(" – ", met.won, met.level, met.lost)
            scene.text(counts, record, 21, ink, bold=True, align="right")
        if pages > 1:
            more = msg("{page} of {pages} · tap for more", page=page + 1, pages=pages)
            scene.text(inside.bottom(20), more, 15, theme.GOLD, align="centre")
            scene.zone("More rivals", rivals, self._more_rivals)

    def _more_rivals(self) -> None:
        self._rivals_page += 1

    def _draw_trend(self, scene: Scene, area: Rect, kind: Figures) -> None:
        """Chart the player's latest scores, with a crown on each win."""
        results = self.ctx.store.statistics.trend(self._id, kind.title, kind.mode, TREND_GAMES)
        if not results:
            inside = panel(scene, area, msg("Scores"))
            scene.text(inside, msg("No scores yet"), 20, theme.MUTED, align="centre")
            return
        games = msg_n("last game", "last {n} games", len(results))
        draw_results(scene, panel(scene, area, msg("Scores"), games).trim(bottom=-14), results)

    def _remove(self) -> Destination:
        _set_state(self.ctx, self._id, "removed")
        return Back()

    def _rename(self, name: str) -> Destination:
        players = self.ctx.store.players
        if (holder := players.called(checked_name(name))) and holder.id != self._id:
            taken = msg("There is already a player called {name}", name=holder.name)
            return self._confirm_merge(holder.id, taken)
        players.rename(self._id, name)
        return Back()

    def _confirm_merge(self, other: int, title: Phrase = "") -> Destination:
        """Ask which of the two names to keep, unless the merge is refused."""
        players = self.ctx.store.players
        players.check_merge(self._id, other)
        note, entries = msg("Merge, and keep this name"), []
        for kept, dropped in ((self._id, other), (other, self._id)):
            name, merge = players.name(kept), partial(self._merge, kept, dropped)
            entries.append(dialogs.MenuEntry(name, merge, note, name=f"Keep {name}"))
        lead = warning_of_merge(*(entry.label for entry in entries))
        return dialogs.Choose(title or msg("Merge two players?"), entries, lead)

    def _merge(self, kept: int, dropped: int) -> Destination:
        players = self.ctx.store.players
        players.merge(dropped, into=kept)
        self.ctx.tell(msg("Merged as {name}", name=players.name(kept)))
        self._id = kept
        self._tab_chosen = False
        return BackTo(places.PlayerPage)


def _set_state(ctx: Context, player_id: int, state: PlayerState) -> None:
    """Retire or remove a player, or bring them back, and say so with a key that undoes it."""
    players = ctx.store.players
    before = players.with_id(player_id)
    players.set_state(player_id, state)
    if before and (after := players.with_id(player_id)):
        undo = msg("Undo"), partial(players.set_state, player_id, before.state)
        ctx.tell(Notice(news_of(after), "news", 10, undo))


def _draw_figures(scene: Scene, tiles: Sequence[Rect], headlines: Sequence[Headline]) -> None:
    """Draw a tile for each of the main figures."""
    for (label, value, note, is_best), tile in zip(headlines, tiles, strict=True):
        ink = theme.GOLD if is_best else theme.TEXT
        scene.box(tile)
        scene.text(tile.trim(left=14, top=6, right=10).top(22), label, 16, theme.MUTED)
        figure, aside = tile.trim(left=14, top=26, right=10).top(52).split(0, 96 if note else 1)
        scene.text(figure, value, 44, ink, bold=True, elastic=True)
        scene.text(aside, note, 15, theme.MUTED, align="right", wrap=True)
