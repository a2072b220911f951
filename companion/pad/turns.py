"""Whose turn it is, in a game whose moves are not logged. Nothing but the clocks depends on it."""

from msgspec import Struct

from companion.engine.moves import SetTurn
from companion.engine.turns import Turns
from companion.pad.moves import TurnDone


class TurnMarker(Struct, frozen=True):
    turns: Turns
    used: bool = False  # until the players pass it on, it says nothing

    @property
    def due_seats(self) -> tuple[int, ...]:
        return (self.turns.seat,) if self.used else ()

    def after(self, move: TurnDone | SetTurn) -> "TurnMarker":
        if isinstance(move, SetTurn):
            return TurnMarker(self.turns.given_to(move.player), True)
        return TurnMarker(self.turns.given_to(move.seat).advanced(), True)
