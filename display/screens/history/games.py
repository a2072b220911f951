"""The list of saved games, newest first."""

from functools import partial

from msgspec.structs import replace

from companion.errors import RecordError
from companion.games import GAMES
from companion.storage.history import Filter, Summary
from companion.wording import counted, plain
from display import flows, places
from display.context import Context, Notice
from display.navigation import Back, Destination, Screen
from display.scene import Scene, Style, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screens.common.pager import Pager
from display.screens.history.player_list import PlayerList
from display.screens.history.times import day

_ROWS = BODY.rows(5)
_LEAP = 10  # pages


def _style(chosen: object) -> Style:
    return "chosen" if chosen else "plain"


class GameList(Screen):
    def __init__(self, ctx: Context, player_id: int | None = None) -> None:
        super().__init__(ctx)
        self._filter, self._pager = Filter(player_id=player_id), Pager(len(_ROWS))

    def build(self, scene: Scene) -> None:
        store = self.ctx.store
        player = store.players.with_id(self._filter.player_id)
        total = store.history.count(self._filter)
        self._heading(scene, total, player.name if player else "")
        first = self._pager.keys(scene, total)
        games = store.history.page(self._filter, first, len(_ROWS))
        for game, row in zip(games, _ROWS, strict=False):
            _draw_game(scene, row, game)
            scene.zone(f"Game {game.id}", row, partial(self._open, game), likely=game is games[0])
        if not games:
            empty = "No games match" if self._filter != Filter() else "Your games will appear here"
            scene.text(BODY, empty, 22, theme.MUTED, align="centre")
        if total > _LEAP * len(_ROWS):
            self._leap_keys(scene, (total - 1) // len(_ROWS))
        scene.back()

    def _heading(self, scene: Scene, total: int, player: str) -> None:
        chosen = self._filter
        title, by_game, by_player, deleted = TITLE.split(0, 190, 190, 116)
        scene.text(title.part(6, 8, 104, 40), "History", 28, bold=True)
        scene.text(title.part(114, 16, 0, 28), counted(total, "game"), 17, theme.MUTED)
        order = ["", *GAMES]
        following = order[(order.index(chosen.title) + 1) % len(order)]
        label = GAMES[chosen.title].title if chosen.title else "All games"
        action = partial(self._narrow, title=following)
        scene.key(label, by_game, action, name="Game filter", style=_style(chosen.title), size=18)
        scene.key(
            "Only" if player else "Everyone",
            by_player,
            partial(self._narrow, player_id=None) if player else self._ask_player,
            note=player,
            name="Player filter",
            style=_style(player),
            size=18,
        )
        action = partial(self._narrow, deleted=not chosen.deleted)
        scene.key("Deleted", deleted, action, style=_style(chosen.deleted), size=18)

    def _leap_keys(self, scene: Scene, last: int) -> None:
        for label, x, by in ((f"−{_LEAP}", 192, -_LEAP), (f"+{_LEAP}", 528, _LEAP)):
            page = min(last, max(0, self._pager.page + by))
            action = partial(self._leap, page) if page != self._pager.page else None
            scene.key(label, BAR.part(x, 0, 64, 0), action, size=18)

    def _leap(self, page: int) -> None:
        self._pager.page = page

    def _narrow(self, **change: object) -> None:
        self._filter, self._pager.page = replace(self._filter, **change), 0

    def _ask_player(self) -> Screen:
        def choose(player_id: int) -> Destination:
            self._narrow(player_id=player_id)
            return Back()

        return PlayerList(self.ctx, "Whose games?", choose)

    def _open(self, game: Summary) -> Destination:
        ctx = self.ctx
        try:
            return self._score_sheet(game.id)
        except RecordError as error:
            hide = partial(ctx.store.games.set_deleted, game.id, not game.deleted)
            otherwise = "Restore it" if game.deleted else "Delete it", hide
            offer = flows.spare_offer(ctx, game.id, self._score_sheet) or otherwise
            ctx.tell(Notice(f"Game {game.id} no longer replays. {error}", "refusal", None, offer))
            return None

    def _score_sheet(self, game_id: int) -> Destination:
        return places.ScoreSheet(self.ctx.table.open(game_id))


def _draw_game(scene: Scene, row: Rect, game: Summary) -> None:
    scene.box(row)
    about, seats = row.inset(12, 4).split(214, 0)
    scene.text(about.part(0, 2, 0, 28), game.name, 20, bold=True)
    state = {"playing": "unfinished", "abandoned": "abandoned"}.get(game.status, "")
    when, aside = about.part(0, 30, 0, 22).split(100, 0)
    scene.text(when, day(game.date), 16, theme.MUTED)
    scene.text(aside, state or f"no. {game.id}", 16, theme.ALERT if state else theme.FAINT)
    for seat, cell in zip(game.seats, seats.columns(4), strict=False):
        ink = theme.GOLD if seat.rank == 1 else theme.TEXT if seat.rank else theme.MUTED
        scene.text(cell.part(0, 1, 0, 22), seat.name, 16, theme.MUTED, elastic=True)
        score = plain(seat.score)
        width = 6 + 15 * len(score)
        scene.text(cell.part(0, 23, width, 30), score, 26, ink, bold=True)
        if seat.rank == 1:
            scene.icon(cell.part(width + 2, 28, 19, 19), "crown", theme.GOLD)
