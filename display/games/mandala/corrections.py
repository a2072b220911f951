"""Match the table, for Mandala Stones."""

from functools import partial

from companion.engine.moves import IllegalMove
from companion.games.mandala import moves
from companion.games.mandala.board.moves import TrackingOff
from companion.games.mandala.board.state import Board
from companion.games.mandala.printed import LONGEST_TRACK
from companion.games.mandala.state import TALLEST, TOWERS, State
from companion.wording import counted
from display.context import Context, Notice
from display.games.mandala.my_box import MyBox
from display.games.mandala.stones import colour_keys, draw_stone, levels
from display.navigation import Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screens.common.menu import Entry
from display.screens.common.number import NumberScreen
from display.screens.play.corrections import Correcting, Corrections


class MandalaCorrections(Corrections[State]):
    def game_entries(self) -> list[Entry]:
        state = self.state
        towers = [
            Entry(
                player.name,
                partial(TowerEditor, self.ctx, seat),
                "Their towers",
                name=f"Towers {seat + 1}",
            )
            for seat, player in enumerate(state.players)
        ]
        mandala = Entry("The mandala", self._mandala, counted(len(state.mandala), "stone"))
        return [*towers, mandala, *(self._board_entries(state.board) if state.board else ())]

    def _board_entries(self, board: Board) -> list[Entry]:
        from display.games.mandala.board.editor import (
            BoardEditor,
        )  # loaded only when it is wanted

        edit = partial(BoardEditor, self.ctx, board, lambda fixes: self.log(*fixes))
        return [
            Entry("Artists and stacks", edit, "The main board"),
            Entry("Stop tracking", partial(self.log, TrackingOff()), "Towers and scores carry on"),
        ]

    def play_on(self) -> Destination:
        destination, state = super().play_on(), self.state
        hands = state.printed.hands_space(len(state.players))
        if hands and hands <= len(state.mandala):
            words = f"My box has the hands on space {hands}, which is covered"
            self.ctx.tell(
                Notice(words, "news", None, ("Open My box", partial(MyBox, self.ctx, space=hands)))
            )
        return destination

    def _mandala(self) -> Screen:
        return NumberScreen(
            self.ctx,
            "How many stones are on the mandala?",
            len(self.state.mandala),
            range(LONGEST_TRACK + 1),
            lambda count: self.log(moves.SetMandala(count)),
        )


class TowerEditor(Correcting[State]):
    def __init__(self, ctx: Context, seat: int) -> None:
        super().__init__(ctx)
        self._seat, self._at = seat, 0
        self._towers = list(self.state.players[seat].towers)

    def build(self, scene: Scene) -> None:
        player = self.state.players[self._seat]
        scene.title(f"{player.name}'s towers", "Pick a tower, then lift or add stones")
        for at, card in enumerate(BODY.part(0, 0, 0, -68).columns(TOWERS)):
            scene.box(card, theme.PANEL, theme.GOLD if at == self._at else None)
            scene.text(card.part(12, 6, 30, 28), str(at + 1), 20, theme.MUTED)
            for colour, place in zip(
                self._towers[at], levels(card.part(24, 50, -24, -16), 6), strict=False
            ):
                draw_stone(scene, place, colour)
            scene.zone(f"Tower {at + 1}", card, partial(self._select, at), control=f"slot{at + 1}")
        colours, lift = BODY.part(0, -62, 0, 0).split(0, 170)
        colour_keys(scene, colours, self._add)
        scene.key("Lift the top", lift, self._lift if self._towers[self._at] else None)
        fixes = [
            moves.SetTower(self._seat, at, tower)
            for at, tower in enumerate(self._towers)
            if tower != player.towers[at]
        ]
        scene.back(label="Cancel")
        scene.confirm("Save", partial(self.log, *fixes) if fixes else None, likely=False)

    def _select(self, at: int) -> None:
        self._at = at

    def _add(self, colour: str) -> None:
        if len(self._towers[self._at]) == TALLEST:
            raise IllegalMove(f"A tower has at most {TALLEST} stones")
        self._towers[self._at] += (colour,)

    def _lift(self) -> None:
        self._towers[self._at] = self._towers[self._at][:-1]
