"""The Mandala Stones table as it is shown: tiles, and one player's towers."""

from collections.abc import Collection, Sequence

from companion.engine.moves import Move, mover
from companion.engine.timeline import Line
from companion.games.mandala import moves, scoring
from companion.games.mandala.state import TOWERS, State, Tower
from companion.live.match import Draft
from display.games.mandala import entry as entries
from display.games.mandala.stones import draw_small_towers, draw_stone, levels
from display.games.mandala.track import draw_track
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.screens.play.frame import TABLE, PlayScreen

BOARD, SIDE = TABLE.split(0, 212)
_RULES = ("all heights", "by height", "by height", "by height", "colours + 1")


class MandalaTable(PlayScreen[State]):
    @property
    def entry(self) -> entries.Entry:
        return entries.read(self.draft)

    def taps_of(self, line: Line) -> Draft:
        return entries.taps_of(line)

    def last_tap(self) -> str:
        return entries.in_words(self.draft[-1])

    def draw_tile(self, scene: Scene, tile: Rect, seat: int, active: bool) -> None:
        player, ink = self.state.players[seat], theme.INK if active else theme.TEXT
        scene.box(tile, theme.TEXT if active else theme.PANEL)
        scene.text(tile.part(10, 2, -6, 26), player.name, 21, ink, bold=True, elastic=True)
        draw_small_towers(scene, tile.part(8, 28, min(150, tile.w - 99), 40), player.towers)

    def draw_table(self, scene: Scene, move: Move | None) -> None:
        seat = mover(move) if move else None
        lit = (move.tower,) if isinstance(move, moves.Take) else ()
        self.towers(scene, BOARD, self.state.turns.seat if seat is None else seat, lit)
        scene.box(SIDE)
        scene.text(SIDE.part(0, 40, 0, 30), "The mandala", 20, bold=True, align="centre")
        draw_track(scene, SIDE.part(6, 86, -6, 84), self.state)

    def towers(
        self,
        scene: Scene,
        area: Rect,
        seat: int,
        lit: Collection[int] = (),
        lifted: Collection[int] = (),
    ) -> Sequence[Rect]:
        """A player's five spaces, with what each would pay. Returns their cards."""
        state, cards = self.state, area.columns(TOWERS)
        for at, card in enumerate(cards):
            tower = state.players[seat].towers[at]
            pays = scoring.tower_pays(state, seat, at) if tower else None
            worth = "" if state.turns.over or not tower else "+?" if pays is None else f"+{pays}"
            _draw_tower(scene, card, at, tower, worth, at in lit, at in lifted)
        return cards


@remembered
def _draw_tower(
    scene: Scene, card: Rect, at: int, tower: Tower, worth: str, lit: bool, lifted: bool
) -> None:
    scene.box(card, theme.PANEL, theme.GOLD if lit else None)
    scene.text(card.part(11, 6, 20, 26), str(at + 1), 19, theme.MUTED)
    scene.text(card.part(-52, 6, 42, 26), worth, 20, bold=True, align="right")
    places = levels(card.part(0, -178, 0, 144).middle(min(78, card.w - 14), 144))
    for level, colour in enumerate(tower):
        draw_stone(scene, places[level], colour, lifted and level == len(tower) - 1)
    if not tower:
        scene.box(places[0], None, theme.GOLD if lit else theme.LINE, places[0].h / 2)
    if card.w > 90:
        scene.text(card.part(2, -29, -2, 22), _RULES[at], 17, theme.MUTED, align="centre")
