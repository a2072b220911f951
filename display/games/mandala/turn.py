"""What each tap of a Mandala Stones turn does."""

from companion.engine.moves import IllegalMove, Move, NumberNeeded
from companion.engine.timeline import Line
from companion.games.mandala import moves, rules
from companion.games.mandala.state import TALLEST
from display.games.mandala.table import MandalaTable
from display.navigation import Destination
from display.screens import routes
from display.screens.play.frame import ANSWERED


class MandalaTurn(MandalaTable):
    def tap_colour(self, colour: str) -> None:
        entry, player = self.entry, self.state.player
        if all(player.towers):
            raise IllegalMove(f"{player.name} has no empty tower space, so must score")
        if len(entry.stones) == TALLEST and entry.picked is None:
            raise IllegalMove(f"A take is at most {TALLEST} stones. To change one, tap it first")
        kept = self.draft if entry.tops is None else ()
        self.desk.keep_draft((*kept, f"stone {colour}"))

    def tap_tower(self, at: int) -> Destination:
        entry, state = self.entry, self.state
        if entry.stones:
            take = moves.Take(state.turns.seat, entry.stones, at)
            rules.apply(state, take)
            return (
                self.tap(f"tower {at}") if self.desk.old and at != entry.tower else self.play(take)
            )
        if not state.player.towers[at]:
            chose_tops = entry.tops is not None
            raise IllegalMove(
                f"Tower {at + 1} is empty"
                if chose_tops
                else "First tap the stones' colours, from the bottom up"
            )
        return self.tap(f"top {at}")

    def score(self, move: Move) -> Destination:
        """Log a scoring, or hold it back while its printed numbers are asked for."""
        try:
            return self.play(move)
        except NumberNeeded:
            return self.tap(f"pending {move.notate()}")

    def needed_for(self, move: Move) -> NumberNeeded | None:
        try:
            rules.apply(self.state, move)
        except NumberNeeded as needed:
            return needed
        return None

    @property
    def pending(self) -> Move | None:
        line = self.entry.pending
        return self.desk.timeline.game.parse(line, self.setup) if line else None

    def answer(self, facts: list[Move]) -> Destination:
        pending = self.pending
        assert pending
        self.play(*facts, draft=(*self.draft, ANSWERED))
        return None if self.needed_for(pending) else self.play(pending)

    def score_objective(self, seat: int, points: int, tags: tuple[str, ...] = ()) -> Destination:
        line = Line(moves.Objective(seat, points), tags=tags)
        destination, match = self.play(line), self.desk.match
        if match and match.timeline.standing.finished:
            return routes.score_sheet(self.ctx, match)
        return destination
