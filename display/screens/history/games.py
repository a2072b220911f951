"""The list of saved games, newest first."""

from functools import partial

from companion.errors import RecordError
from companion.formats import day, number
from companion.history import listing, placings
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage.history import Filter, Summary
from companion.storage.players import SavedPlayer
from display import dialogs, flows, places
from display.context import Notice
from display.navigation import Action, Back, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.common.posters import draw_empty
from display.screens.history.titles import TitleFilter, draw_title

_ROWS = BODY.rows(5)
_LEAP = 10  # pages
_SEATS_A_ROW = 4


class GameList(Screen[places.History]):
    """Pages of saved games, which can be narrowed to one title, one player or the deleted."""

    def on_open(self) -> None:
        self._player, self._deleted = self.place.player, False
        self._pager = Pager(len(_ROWS))
        self._title = TitleFilter(self.ctx, partial(self._turn_to, 0), self._counts)

    def _counts(self) -> dict[str, int]:
        player = self.ctx.store.players.with_id(self._player)
        chosen = Filter("", player.id if player else None, self._deleted)
        return self.ctx.store.history.count_by_title(chosen)

    def build(self, scene: Scene) -> None:
        history = self.ctx.store.history
        player = self.ctx.store.players.with_id(self._player)  # gone, if merged into another
        chosen = Filter(self._title.key, player.id if player else None, self._deleted)
        total = history.count(chosen)
        self._draw_heading(scene, total, player)
        games = history.page(chosen, self._pager.keys(scene, total), len(_ROWS))
        for game, row in zip(games, _ROWS, strict=False):
            _draw_game(scene, row, game)
            scene.zone(f"Game {game.id}", row, partial(self._open, game), likely=game is games[0])
        if not games and chosen == Filter():
            self._draw_welcome(scene)
        elif not games:
            draw_empty(scene, BODY, "clock", msg("No games match"))
        if total > _LEAP * len(_ROWS):
            self._draw_leap_keys(scene, (total - 1) // len(_ROWS))
        rect, style = BAR.right(170), chosen_if(self._deleted)
        toggle = self._toggle_deleted
        scene.key(msg("Deleted"), rect, toggle, picture="icons/folder", style=style, size=18)
        scene.back()

    def _draw_welcome(self, scene: Scene) -> None:
        """Say what will appear here, and that an earlier history can be brought in."""
        words = msg("Each game that you play will appear here, with its scores and its story")
        draw_empty(scene, BODY.trim(bottom=70), "clock", words)
        offer = BODY.bottom(76).middle(560, 68)
        if self.ctx.device.setup:
            label, note = msg("Import your history"), msg("From BG Stats or a spreadsheet")
            scene.key(label, offer, places.Stick(), note=note, picture="icons/import")
        else:
            words = msg("Earlier plays can be imported from BG Stats or a spreadsheet")
            scene.text(offer, words, 19, theme.MUTED, align="centre", wrap=True)

    def _draw_heading(self, scene: Scene, total: int, player: SavedPlayer | None) -> None:
        """Draw the title, the number of games, and the keys that filter by title and player."""
        title, by_game, by_player = TITLE.split(0, 280, 230)
        scene.text(title.trim(left=6).top(36), msg("History"), 28, bold=True)
        games = msg_n("{n} game", "{n} games", total)
        scene.text(title.trim(left=6, top=34), games, 17, theme.MUTED)
        self._title.draw(scene, by_game)
        label: Phrase = msg("Everyone")
        action: Action = dialogs.ChoosePlayer(msg("Whose games?"), self._choose_player)
        if player:
            label, action = player.name, partial(self._show_player, None)
        icon, style = "icons/person" if player else "icons/people", chosen_if(player)
        scene.key(label, by_player, action, picture=icon, name="Player filter", style=style)

    def _draw_leap_keys(self, scene: Scene, last_page: int) -> None:
        """Draw the keys that turn many pages at once."""
        for label, x, by in ((f"−{_LEAP}", 192, -_LEAP), (f"+{_LEAP}", 528, _LEAP)):
            page = min(last_page, max(0, self._pager.page + by))
            action = partial(self._turn_to, page) if page != self._pager.page else None
            scene.key(label, BAR.trim(left=x).left(64), action, size=18)

    def _turn_to(self, page: int) -> None:
        self._pager.page = page

    def _toggle_deleted(self) -> None:
        self._deleted, self._pager.page = not self._deleted, 0

    def _show_player(self, player_id: int | None) -> None:
        self._player, self._pager.page = player_id, 0

    def _choose_player(self, player_id: int) -> Destination:
        self._show_player(player_id)
        return Back()

    def _open(self, game: Summary) -> Destination:
        """Open a game's score sheet, or say that it no longer replays and offer a way out."""
        ctx = self.ctx
        try:
            return self._score_sheet(game.id)
        except RecordError as error:
            hide = partial(ctx.store.games.set_deleted, game.id, not game.deleted)
            otherwise = msg("Restore") if game.deleted else msg("Delete"), hide
            offer = flows.spare_copy_offer(ctx, game.id, self._score_sheet) or otherwise
            cause = error.message
            words = msg("Game {number} no longer replays. {cause}", number=game.id, cause=cause)
            ctx.tell(Notice(words, "refusal", None, offer))
            return None

    def _score_sheet(self, game_id: int) -> Destination:
        self.ctx.open_game(game_id)  # here, so that `_open` can catch a game that no longer replays
        return places.ScoreSheet(game_id)


def _draw_game(scene: Scene, row: Rect, game: Summary) -> None:
    """Draw a game's title, date and scores. If its seats do not all fit, show the best."""
    scene.box(row)
    picture, about, seats = row.inset(7, 4).split(50, 196, 0)
    draw_title(scene, picture, game.title, game.name)
    title = listing.title_and_mode(game)
    if game.mode and any(seat.level for seat in game.seats):  # the picture names the game
        title = listing.mode_name(game.counted_mode)
    scene.text(about.trim(left=2, top=2).top(28), title, 20, bold=True, elastic=True)
    state = listing.state(game)
    aside = state or placings.won_or_lost(game) or msg("No. {number}", number=game.id)
    when = joined(" · ", day(game.date), aside)
    ink = theme.ALERT if state else theme.MUTED
    scene.text(about.trim(left=2, top=30).top(22), when, 16, ink, elastic=True)
    cells, shown = seats.columns(_SEATS_A_ROW, 4), game.seats
    if len(shown) > _SEATS_A_ROW:
        shown = tuple(placings.best_first(game)[: _SEATS_A_ROW - 1])
        more = msg_n("and {n} more", "and {n} more", len(game.seats) - len(shown))
        scene.text(cells[-1], more, 18, theme.MUTED, wrap=True)
    for seat, cell in zip(shown, cells, strict=False):
        scene.text(cell.trim(top=1).top(22), game.name_of(seat), 16, theme.MUTED, elastic=True)
        score = cell.trim(top=22, right=4).top(33)
        ink = theme.TEXT if seat.rank else theme.MUTED
        if seat.rank == 1:
            scene.icon(cell.at(0, 27, 22, 22), "crown", theme.GOLD)
            score, ink = score.trim(left=28), theme.GOLD
        if remark := placings.remark_in_list(game, seat):
            scene.text(score, remark, 18, ink, elastic=True)
        elif seat.score is not None or seat.rank != 1:
            scene.text(score, number(seat.score), 28, ink, bold=True, elastic=True)
