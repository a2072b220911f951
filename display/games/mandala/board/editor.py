"""Match the table, for the artists and the stacks."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.engine.moves import IllegalMove, Move
from companion.games.mandala.board.moves import SetArtists, SetStack
from companion.games.mandala.board.state import FULL_STACK, PATTERNS, Board, Stack
from display.context import Context
from display.games.mandala.board import view
from display.games.mandala.board.pieces import PATTERN_COLOURS, draw_legend
from display.games.mandala.board.view import ANSWERS, BoardView, quarters, say
from display.navigation import Back, Destination, Screen
from display.scene import Scene, Style, theme


class BoardEditor(Screen):
    def __init__(
        self, ctx: Context, board: Board, save: Callable[[list[Move]], Destination]
    ) -> None:
        super().__init__(ctx)
        self._was, self._board, self._save = board, board, save
        self._chosen = ""  # an artist's space or a stack

    def build(self, scene: Scene) -> None:
        board, chosen, changes = self._board, self._chosen, self._changes()
        scene.banner, scene.stage = view.BANNER, chosen
        title = "Check the artists" if board.unsure else "Artists and stacks"
        scene.text(view.HEAD.inset(2, 12), title, 28, bold=True)
        if chosen in board.stacks:
            say(scene, f"Stack {chosen}", "Set its height, then its top")
            self._stack_keys(scene, board.stacks[chosen])
        elif chosen:
            say(
                scene,
                f"Where is this {board.artists[chosen]}?",
                "Tap its space. If another artist is there, they swap",
            )
        else:
            say(scene, "Is this your board?", "Tap an artist to move it, or a stack to change it")
        if chosen not in board.stacks:
            draw_legend(scene, ANSWERS.part(0, 0, 0, 156))
        self._draw_board(scene)
        cancel, turn, save = view.FOOT.split(0, 54, 0)
        scene.key("Cancel", cancel, Back, control="undo")
        view.turn_key(scene, turn, self.ctx)
        label = "It is right" if board.unsure and board == self._was else "Save"
        action = partial(self._save, changes) if changes else None
        scene.key(
            label, save, action, name="Save", style="primary", likely=not chosen, control="done"
        )

    def _draw_board(self, scene: Scene) -> None:
        board, chosen = self._board, self._chosen
        drawing, moving = BoardView(board, quarters(self.ctx)), chosen in board.artists
        drawing.draw(scene, chosen=chosen, offered=board.empty_spaces if moving else ())
        if chosen in board.stacks:
            scene.box(drawing.cell(chosen).inset(-2), None, theme.GOLD, 14)
        for at in drawing.in_order(board.layout.around):
            name = f"Artist {at}" if at in board.artists else f"Space {at}"
            action, enabled = partial(self._tap_space, at), moving or at in board.artists
            group = drawing.row_of(at) if moving else "artists"
            scene.zone(name, drawing.cell(at), action, enabled=enabled, group=group)
        for at in drawing.in_order(board.stacks):
            action, group = partial(self._choose, at), f"stacks in the {drawing.row_of(at)}"
            scene.zone(f"Stack {at}", drawing.cell(at), action, enabled=not moving, group=group)

    def _stack_keys(self, scene: Scene, stack: Stack) -> None:
        scene.text(ANSWERS.part(2, 0, 0, 24), "Stones", 17, theme.MUTED)
        for height, key in enumerate(ANSWERS.part(0, 26, 0, 64).columns(FULL_STACK + 1)):
            action = partial(self._set, Stack(height, stack.top if height == stack.height else ""))
            style: Style = "chosen" if height == stack.height else "plain"
            scene.key(str(height), key, action, name=f"Height {height}", style=style, size=26)
        scene.text(ANSWERS.part(2, 104, 0, 24), "On top", 17, theme.MUTED)
        for top, key in zip((*PATTERNS, ""), ANSWERS.part(0, 130, 0, 84).columns(3), strict=True):
            label, lit = top.capitalize() or "Not seen", top == stack.top and stack.height > 0
            scene.box(key, theme.KEY if stack.height else theme.PANEL, theme.GOLD if lit else None)
            ink = PATTERN_COLOURS.get(top, theme.FAINT)
            scene.icon(key.part(0, 12, 0, 36), top or "minus", ink if stack.height else theme.LINE)
            scene.text(key.part(2, -30, -2, 22), label, 17, theme.MUTED, align="centre")
            if stack.height:
                scene.zone(label, key, partial(self._set, Stack(stack.height, top)))

    def _choose(self, cell: str) -> None:
        self._chosen = "" if cell == self._chosen else cell

    def _set(self, stack: Stack) -> None:
        self._board = self._board.with_stacks({self._chosen: stack})

    def _tap_space(self, space: str) -> None:
        artists, start = self._board.artists, self._chosen
        if start in artists:
            swap = {start: space, space: start}
            moved = {swap.get(at, at): pattern for at, pattern in artists.items()}
            self._board, self._chosen = replace(self._board, artists=moved), ""
        elif space in artists:
            self._chosen = space
        else:
            raise IllegalMove("First tap the artist that belongs there")

    def _changes(self) -> list[Move]:
        board, was = self._board, self._was
        changes: list[Move] = [
            SetStack(at, stack.height, stack.top)
            for at, stack in board.stacks.items()
            if stack != was.stacks[at]
        ]
        if board.artists != was.artists or (was.unsure and was.artists):
            changes.append(SetArtists.of(board.artists))
        return changes
