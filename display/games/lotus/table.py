"""The Lotus table as it is shown: tiles, team totals, the garden and a flower's farewell."""

from companion.engine.game import Standing
from companion.engine.moves import Move
from companion.engine.timeline import Line
from companion.games.lotus import moves
from companion.games.lotus.scoring import flower_shares
from companion.games.lotus.state import WINTER, WINTER_CARDS, Flower, State
from companion.live.match import Draft
from display.games.lotus import entry as entries
from display.games.lotus.garden import CARDS, draw_flower
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screens.play.frame import FRAME_SECONDS, STATUS, PlayScreen
from display.screens.seats import draw_mark, seat_colour, seat_mark

_LOW_DECK = 5  # one draw can empty it
_BLOOM_SECONDS = 0.45
_FALL_SECONDS = 0.45


class LotusTable(PlayScreen[State]):
    @property
    def entry(self) -> entries.Entry:
        return entries.read(self.draft)

    def taps_of(self, line: Line) -> Draft:
        """A move that is being mended may have more cards than its flower now has room for."""
        taps, move = entries.taps_of(line), line.move
        return taps[: self.state.lacks(move.flower)] if isinstance(move, moves.Play) else taps

    def last_tap(self) -> str:
        return entries.in_words(self.draft[-1])

    def draft_under_last_move(self) -> Draft | None:
        """Winter's effects are logged tap by tap, so Undo takes those back before it leaves."""
        if self.desk.match and self.draft == ("winter",):
            last = next((step.line.move for step in self.desk.timeline.steps[-1:]), None)
            if isinstance(last, moves.WinterMove | moves.Reward):
                return () if isinstance(last, moves.WinterCard) else self.draft
        return super().draft_under_last_move()

    def lit_seats(self, due: tuple[int, ...]) -> tuple[int, ...]:
        if self.state.rewards and due:
            return (self.rewarded,)
        return (WINTER,) if self.entry.winter else due

    @property
    def rewarded(self) -> int:
        old, owed = self.desk.old, self.state.rewards
        return (
            old.move.seat
            if old and isinstance(old.move, moves.Reward) and old.move.seat in owed
            else owed[0]
        )

    def draw_tile(self, scene: Scene, tile: Rect, seat: int, active: bool) -> None:
        state, colour = self.state, seat_colour(self.setup, seat)
        player, ink = state.players[seat], theme.INK if active else theme.TEXT
        scene.box(tile, colour if active else theme.PANEL)
        scene.icon(
            tile.part(10, 8, 17, 17), seat_mark(self.setup, seat), theme.INK if active else colour
        )
        scene.text(tile.part(33, 3, -6, 26), player.name, 21, ink, bold=True, elastic=True)
        low = player.deck <= _LOW_DECK and not state.is_winter(seat)
        detail = theme.INK if active else theme.GOLD if low else theme.MUTED
        words = (
            f"cards {state.winter_cards} of {WINTER_CARDS}"
            if state.is_winter(seat)
            else f"deck {player.deck}"
        )
        scene.text(tile.part(10, 29, 90, 20), words, 17, detail, bold=low)
        for at, power in enumerate(player.powers):
            scene.icon(tile.part(10 + 23 * at, 50, 18, 18), power, ink)

    def announce(self, scene: Scene, standing: Standing, prompt: str, hint: str) -> None:
        """The status line, with the team totals at its end."""
        room = STATUS
        if standing.teams:
            room, *cells = STATUS.split(0, 84, 84)
            for team, total, cell in zip(standing.teams, standing.team_scores, cells, strict=True):
                scene.box(cell.inset(0, 4), radius=16)
                for at, seat in enumerate(team):
                    draw_mark(scene, cell.part(8 + 16 * at, 13, 14, 14), self.setup, seat)
                scene.text(cell.part(40, 6, -6, -6), str(total), 22, bold=True, align="centre")
        self.status(scene, prompt, hint, room)

    def draw_table(self, scene: Scene, move: Move | None) -> None:
        self.garden(
            scene, getattr(move, "flower", None), isinstance(move, moves.Play | moves.WinterLay)
        )

    def garden(self, scene: Scene, lit: int | None = None, show_completed: bool = False) -> None:
        state, entry = self.state, self.entry
        completed = self._completed(scene, show_completed)
        for at, card in enumerate(CARDS):
            flower, fresh, foot = state.garden[at], 0, ""
            if at == entry.flower and entry.cards:
                flower, fresh = (
                    entries.with_cards(flower, state.turns.seat, entry.cards),
                    len(entry.cards),
                )
            elif completed and completed[0] == at and not flower.petals:
                flower, lit = completed[1], at
            elif state.finished and flower.petals:
                shares = flower_shares(state, at)
                owners = "each" if shares[1:] else shares and self.names[shares[0].seat]
                foot = f"+{shares[0].amount} {owners}" if shares else "Nobody scores"
            is_lit = at in (lit, entry.flower)
            draw_flower(scene, card, self.setup, at, flower, fresh=fresh, lit=is_lit, foot=foot)

    def _completed(self, scene: Scene, wanted: bool) -> tuple[int, Flower] | None:
        """A completed flower stays until its rewards are taken, then drops its petals."""
        if wanted or self.state.rewards:
            return entries.last_completed(self.desk.timeline)
        age, steps = self.just_played(scene, _BLOOM_SECONDS + _FALL_SECONDS)
        move = next((step.line.move for step in steps if step.line.move.kind != "draw"), None)
        if not isinstance(move, moves.Play | moves.WinterLay | moves.Reward):
            return None
        completed = entries.last_completed(self.desk.timeline)
        fallen = (age - _BLOOM_SECONDS * (move.kind != "reward")) / _FALL_SECONDS
        if not completed or fallen >= 1:
            return None
        scene.changes_in(FRAME_SECONDS)
        at, flower = completed
        left = len(flower.petals) - int(max(0, fallen) * len(flower.petals))
        return at, Flower(flower.petals[:left], flower.guardians, flower.elders)
