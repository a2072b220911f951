"""Who will play, in which order and colour."""

import random

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.errors import SetupError
from companion.names import checked_name, is_placeholder, name_key


class Seat(Struct, frozen=True):
    name: str
    colour: str = ""


class Seating:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.seats: list[Seat] = []
        self._benched: list[str] = []
        self.mode = ""
        self.use_mode("")

    @property
    def allowed(self) -> range:
        return self._game.modes[self.mode]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def seat_of(self, name: str) -> int | None:
        keys = list(map(name_key, self.names))
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def use_mode(self, mode: str) -> None:
        """Named players who lose their seats to a solo game get them back after it."""
        self.mode, most = mode, self._game.modes[mode][-1]
        self._benched = [
            name for name in self.names[most:] if not is_placeholder(name)
        ] + self._benched
        del self.seats[most:]
        while self._benched and len(self.seats) < most:
            if self.seat_of(name := self._benched.pop(0)) is None:
                self._append(name)
        while len(self.seats) < self.allowed[0]:
            self.add()

    def add(self) -> None:
        names = (f"Player {number}" for number in (len(self.seats) + 1, *range(1, 5)))
        self._append(next(name for name in names if self.seat_of(name) is None))

    def toggle(self, name: str) -> None:
        """Seat someone in the first free or unnamed place; if they are seated, unseat them."""
        if (seat := self.seat_of(name)) is not None:
            self.remove(seat)
        elif unnamed := [at for at, seat in enumerate(self.seats) if is_placeholder(seat.name)]:
            self.rename(unnamed[0], name)
        elif len(self.seats) < self.allowed[-1]:
            self._append(name)
        else:
            raise SetupError("Every seat is taken: remove a player first")

    def rename(self, at: int, name: str) -> None:
        others = self.names[:at] + self.names[at + 1 :]
        self.seats[at] = replace(self.seats[at], name=checked_name(name, others))

    def remove(self, at: int) -> None:
        del self.seats[at]
        if len(self.seats) < self.allowed[0]:
            self.add()

    def move_up(self, at: int) -> None:
        self.seats[at - 1], self.seats[at] = self.seats[at], self.seats[at - 1]

    def draw_first(self) -> str:
        """Turns the order round, so that everyone keeps their neighbours."""
        first = random.randrange(len(self.seats))
        self.seats = self.seats[first:] + self.seats[:first]
        return self.seats[0].name

    def next_colour(self, at: int) -> None:
        """Whoever had that colour takes this seat's old one."""
        colours, old = self._game.colours, self.seats[at].colour
        new = colours[(colours.index(old) + 1) % len(colours)]
        swap = {old: new, new: old}
        self.seats = [replace(s, colour=swap.get(s.colour, s.colour)) for s in self.seats]

    def _append(self, name: str) -> None:
        taken = {seat.colour for seat in self.seats}
        free = (colour for colour in self._game.colours if colour not in taken)
        self.seats.append(Seat(name, next(free, "")))
