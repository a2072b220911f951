"""The part of "Match the table" that every game has: the turn, the end and the scores."""

from functools import partial
from typing import Generic, TypeVar

from companion.engine.moves import Adjust, Move, SetEnd, SetTurn, caption
from companion.engine.timeline import Line, Timeline
from companion.live.match import Match
from companion.wording import counted
from display.navigation import Back, Destination, Screen
from display.screens.common.menu import Choice, Entry, Menu
from display.screens.common.number import NumberScreen
from display.screens.looks import open_move, surviving_draft

S = TypeVar("S")


class Correcting(Screen, Generic[S]):
    """A screen that logs corrections to the game on the table."""

    @property
    def match(self) -> Match:
        assert self.ctx.match
        return self.ctx.match

    @property
    def timeline(self) -> Timeline:
        """With any open play, so that the editors start from what the play screen showed."""
        return self.match.timeline.plus(open_move(self.match))

    @property
    def state(self) -> S:
        state: S = self.timeline.state
        return state

    def log(self, *moves: Move, close: int = 1) -> Destination:
        """As one step of Undo. An open play is closed first, since they were made on top of it."""
        if moves:
            after = self.timeline.plus(map(Line, moves))
            with self.match.one_write():
                if laid := open_move(self.match):
                    self.match.play(*laid)
                self.match.play(*moves, draft=surviving_draft(self.match, after))
            more = f", and {len(moves) - 1} more" if moves[1:] else ""
            self.ctx.tell(f"{caption(moves[0], self.match.timeline.names)}{more}")
        return Back(close)


class Corrections(Correcting[S], Menu):
    title = "Match the table"
    aside = "Each change is logged and can be undone"
    actions_a_turn = 1

    def game_entries(self) -> list[Entry]:
        raise NotImplementedError

    def cut_short(self, seat: int) -> list[Move]:
        """What else follows from the present turn ending and `seat` taking over."""
        return []

    def play_on(self) -> Destination:
        return self.log(SetEnd(False))

    def entries(self) -> list[Entry]:
        timeline = self.timeline
        turns = timeline.standing.turns
        end = "Not triggered" if turns.last is None else "Triggered"
        return [
            *self.game_entries(),
            Entry(
                "Whose turn", self._turn, "Nobody's" if turns.over else timeline.names[turns.seat]
            ),
            Entry("The end", self._end, end),
            Entry("A score", self._scores, "Add or take away points"),
        ]

    def _turn(self) -> Screen:
        several = self.actions_a_turn > 1
        entries = [
            Entry(
                name,
                partial(self.log, SetTurn(seat, left if several else None), *self.cut_short(seat)),
                f"{counted(left, 'action')} left" if several else "",
                name=f"Seat {seat + 1}, {left} left",
            )
            for seat, name in enumerate(self.match.timeline.setup.players)
            for left in range(self.actions_a_turn, 0, -1)
        ]
        return Choice(self.ctx, "Whose turn is it?", entries)

    def _end(self) -> Screen:
        entries = [
            Entry(
                f"Yes, by {name}",
                partial(self.log, SetEnd(True, seat)),
                "In their latest turn",
                name=f"Yes, by seat {seat + 1}",
            )
            for seat, name in enumerate(self.match.timeline.setup.players)
        ]
        no = Entry("No, play goes on", self.play_on)
        return Choice(self.ctx, "Has the end been triggered?", [no, *entries])

    def _scores(self) -> Screen:
        timeline = self.timeline

        def adjust(seat: int) -> Screen:
            now = timeline.standing.scores[seat]
            lead = f"{counted(now, 'point')} now. The change shows on the score sheet."
            return NumberScreen(
                self.ctx,
                f"Adjust {timeline.names[seat]}'s score",
                0,
                range(-99, 100),
                lambda points: self.log(Adjust(seat, points), close=2),
                lead,
            )

        entries = [
            Entry(name, partial(adjust, seat), counted(score, "point"), name=f"Seat {seat + 1}")
            for seat, (name, score) in enumerate(
                zip(timeline.names, timeline.standing.scores, strict=True)
            )
        ]
        return Choice(self.ctx, "Whose score?", entries)
