"""Turn order: seat 1 starts, play goes up the seats, and one turn is marked as the last."""

from typing import Literal

from msgspec import Struct

Ending = Literal["at-once", "finish-round", "one-more-turn"]


class Turns(Struct, frozen=True):
    """`now` and `last` number the turns of the whole game from 0."""

    seats: int
    now: int = 0
    last: int | None = None

    @property
    def seat(self) -> int:
        return self.now % self.seats

    @property
    def round(self) -> int:
        return (self.now if self.last is None else min(self.now, self.last)) // self.seats + 1

    @property
    def over(self) -> bool:
        return self.last is not None and self.now > self.last

    @property
    def left(self) -> int | None:
        """Turns still to play, this one included, once the end is triggered."""
        return None if self.last is None else max(0, self.last - self.now + 1)

    def advanced(self) -> "Turns":
        return Turns(self.seats, self.now + 1, self.last)

    def triggered(self, ending: Ending, turns_ago: int = 0) -> "Turns":
        """The first trigger counts; a later one changes nothing."""
        if self.last is not None:
            return self
        turn = max(0, self.now - turns_ago)
        last = {
            "at-once": turn,
            "finish-round": turn - turn % self.seats + self.seats - 1,
            "one-more-turn": turn + self.seats,
        }[ending]
        return Turns(self.seats, self.now, max(last, self.now - 1))

    def with_end(self, triggered: bool, ending: Ending, by: int | None) -> "Turns":
        """The players' word on the end: it came in the last turn of `by`, else the turn before."""
        open_ended = Turns(self.seats, self.now)
        if not triggered:
            return open_ended
        if by is None:
            return self.triggered(ending, 1)
        return open_ended.triggered(ending, (self.seat - by - 1) % self.seats + 1)

    def given_to(self, seat: int) -> "Turns":
        """That seat's turn in this round, or its final turn once the end is triggered."""
        if self.last is None:
            return Turns(self.seats, self.now - self.seat + seat)
        now = self.last - (self.last - seat) % self.seats
        shift = self.seats if now < 0 else 0
        return Turns(self.seats, now + shift, self.last + shift)
