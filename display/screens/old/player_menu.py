"""What a tap on a player's tile offers."""

from functools import partial

from companion.engine import amend
from companion.engine.moves import Adjust, IllegalMove
from companion.live.match import Match
from companion.wording import counted
from display.context import Context
from display.navigation import Back, Destination
from display.screens import routes
from display.screens.common.keyboard import Keyboard
from display.screens.common.menu import Entry, Menu
from display.screens.common.number import NumberScreen
from display.screens.looks import open_move, surviving_draft


class PlayerMenu(Menu):
    def __init__(self, ctx: Context, match: Match, seat: int) -> None:
        super().__init__(ctx)
        self._match, self._seat = match, seat

    def entries(self) -> list[Entry]:
        ctx, timeline, seat = self.ctx, self._match.timeline, self._seat
        self.title = name = timeline.names[seat]
        self.aside = counted(timeline.standing.scores[seat], "point")
        lead = "It is logged, and shows on the score sheet as an adjustment."
        adjust = partial(
            NumberScreen, ctx, f"Adjust {name}'s score", 0, range(-99, 100), self._adjust, lead
        )
        corrections = partial(routes.corrections, ctx, self._match)
        entries = [
            Entry("Adjust score", adjust, "Add or take away points"),
            Entry("Match the table", corrections, "When the device is wrong"),
        ]
        if seat >= len(timeline.setup.players):
            return entries
        rename = partial(Keyboard, ctx, "New name", name, self._rename)
        return [self._my_turn(), Entry("Rename", rename, "In this game"), *entries]

    def _my_turn(self) -> Entry:
        timeline = self._match.timeline
        again = timeline.standing.turns.seat == self._seat
        label = "A whole round was missed" if again else "It is my turn"
        laid = open_move(self._match)
        try:
            after = timeline.plus(laid)
            arrived = after.standing.turns.seat == self._seat and not again
            gaps = [] if arrived else amend.gaps_until(after, self._seat)
        except IllegalMove as refusal:
            return Entry(label, None, str(refusal))
        count = amend.actions_in(gaps)
        missed = counted(count, "action") if count else "the draw"

        def skip() -> Destination:
            self._match.play(*laid, *gaps, label=f"{missed} missed" if not laid else "")
            return Back()

        note = f"Logs {missed} as missed" if gaps else "Ends the turn before"
        return Entry(label, skip, note, "plain" if again else "primary")

    def _adjust(self, points: int) -> Destination:
        match = self._match
        match.play(Adjust(self._seat, points), draft=surviving_draft(match, match.timeline))
        return Back(2)

    def _rename(self, name: str) -> Destination:
        self._match.rename(self._seat, name)
        return Back(2)
