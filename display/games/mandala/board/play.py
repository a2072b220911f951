"""The play screen of a tracked game: artists in place of the colours, and the board for a take."""

from functools import partial

from companion.engine.moves import Move
from companion.games.mandala.board.moves import ArtistTake, BoardMove
from companion.games.mandala.board.stuck import proved_stuck
from display.games.mandala.board import view
from display.games.mandala.board.pieces import draw_artist
from display.games.mandala.board.steps import BoardSteps
from display.games.mandala.board.view import BoardView, quarters
from display.games.mandala.table import SIDE
from display.games.mandala.track import nearness
from display.navigation import Back
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screens import routes
from display.screens.settings.reader import reader_mark


class TrackedPlay(BoardSteps):
    def build(self, scene: Scene) -> None:
        state = self.state
        if not state.board or state.turns.over:
            return super().build(scene)
        taking = self.taking
        if taking.board.artists and (not taking.start or all(state.player.towers)):
            return super().build(scene)
        scene.banner, scene.stage = view.BANNER, f"board {len(self.desk.timeline.steps)}"
        if taking.start:
            self.take(scene, taking)
        else:
            self.setting_up(scene)
        return self._frame(scene)

    def _frame(self, scene: Scene) -> None:
        state, ctx = self.state, self.ctx
        self.draw_tile(scene, view.HEAD, state.turns.seat, True)
        score, place = str(state.player.score).replace("-", "−"), view.HEAD.part(-128, 28, 120, 42)
        scene.text(place, score, theme.SCORE_SIZE, theme.INK, bold=True, align="right")
        scene.text(view.FOOTNOTE, nearness(state), 17, theme.MUTED, align="centre")
        undo, turn, last = view.FOOT.split(0, 54, 54 if self.desk.match else 84)
        self.undo_key(scene, undo)
        view.turn_key(scene, turn, ctx)
        if match := self.desk.match:
            scene.key("Menu", last, partial(routes.game_menu, ctx, match), icon="menu")
            reader_mark(scene, ctx, last.part(-17, 3, 14, 14))
        else:
            scene.key("Cancel", last, Back)
            scene.box(Rect(0, 0, theme.WIDTH, theme.HEIGHT), None, theme.GOLD, 0)

    def take_keys(self, scene: Scene, row: Rect, enabled: bool) -> str:
        if not self.state.board:
            return super().take_keys(scene, row, enabled)
        board, turns = self.board, quarters(self.ctx)
        if board.unsure:
            note = "a turn was not logged, so one may have moved"
            scene.key("Check the artists", row, self.edit_board, note=note, likely=True)
            return "Check the artists before a take"
        artists = BoardView(board, turns).in_order(board.artists)
        artists.sort(key=lambda at: board.artists[at] != "star")
        stuck = proved_stuck(self.state)
        enabled &= not stuck
        for at, key in zip(artists, row.columns(len(artists)), strict=True):
            scene.box(key, theme.KEY if enabled else theme.PANEL)
            draw_artist(scene, key.part(14, 9, 42, 42), board.artists[at])
            BoardView(board, turns, key.part(-72, -62, 64, 64)).draw_locator(scene, at)
            action, likely = partial(self.tap_artist, at), at == artists[1]
            scene.zone(f"Artist {at}", key, action, enabled=enabled, likely=likely)
        return "No artist can take a stone: tap Stuck" if stuck else "To take, tap the artist"

    def draw_table(self, scene: Scene, move: Move | None) -> None:
        super().draw_table(scene, move)
        if self.state.board and isinstance(move, ArtistTake | BoardMove):
            scene.clear(SIDE)
            board = BoardView(self.state.board, quarters(self.ctx), SIDE)
            board.draw(
                scene, reaches={move.space: theme.GOLD} if isinstance(move, ArtistTake) else {}
            )
