"""A game that is being set up: who will play, in which order and colour, and by which rules."""

import random
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import Game
from companion.engine.setup import RuleSet, Setup
from companion.engine.timeline import Timeline
from companion.errors import SetupError
from companion.messages import msg
from companion.names import checked_name, guest_name, is_placeholder, same_name
from companion.starting import house_rules
from companion.storage import Store

_RECENT = 60  # players to offer; anyone else is found by typing their name


class Seat(Struct, frozen=True):
    """Who will sit in one seat, and their colour if the game has colours."""

    name: str
    colour: str = ""


def _without_guests(names: Iterable[str]) -> list[str]:
    """Leave out guests, whom older stores saved like anyone else."""
    return [name for name in names if not is_placeholder(name)]


class Seating:
    """The seats, mode and rules of a new game. Guests fill any seats that the mode needs."""

    def __init__(self, store: Store, game: Game, rules: RuleSet, language: str) -> None:
        self._store, self._language = store, language
        self.game, self.rules = game, rules
        self.remember: Callable[[RuleSet], None] = partial(house_rules.remember, game, store)
        self.recent = _without_guests(store.players.recent(_RECENT))
        self._last_group = _without_guests(store.players.last_group())
        self.seats: list[Seat] = []
        self._benched: list[str] = []  # players for whom this mode has no seat
        self.mode = next(iter(game.about.modes))
        self._fill()

    @property
    def player_counts(self) -> range:
        """The numbers of players that the mode allows."""
        return self.game.about.modes[self.mode].seats

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def setup(self) -> Setup:
        colours = tuple(seat.colour for seat in self.seats if seat.colour)
        return Setup(self.game.id, self.rules, tuple(self.names), self.mode, colours)

    @property
    def teams(self) -> dict[int, int]:
        """Each seat's team, if the game as it is now set up has teams."""
        try:
            teams = Timeline.new(self.game, self.setup).standing.teams
        except SetupError:
            return {}
        return {seat: team for team, seats in enumerate(teams) for seat in seats}

    @property
    def last_group(self) -> list[str]:
        """The players who last played together, if there were several and they fit."""
        return self._last_group if 1 < len(self._last_group) <= self.player_counts[-1] else []

    @property
    def has_room(self) -> bool:
        return len(self.seats) < self.player_counts[-1]

    def can_remove(self, at: int) -> bool:
        """Return whether removing a seat would change anything: a needed guest would come back."""
        return len(self.seats) > self.player_counts[0] or not is_placeholder(self.seats[at].name)

    def seat_of(self, name: str) -> int | None:
        """Return the seat of the player with this name, or None."""
        if name not in self.recent:
            name = self._as_saved(name)
        return self.names.index(name) if name in self.names else None

    def confirm(self) -> Setup:
        """Check and return the set-up to start with, and remember its rules for next time."""
        self.game.check(self.setup)
        self.remember(self.rules)
        return self.setup

    def use_mode(self, mode: str) -> None:
        """Change the mode. Named players who lose their seats get them back when there is room."""
        counts = self.game.about.modes[mode].seats
        self.game.check(Setup(self.game.id, self.rules, tuple(map(str, range(counts[0]))), mode))
        self.mode = mode
        most = counts[-1]
        self._benched = _without_guests(self.names[most:]) + self._benched
        del self.seats[most:]
        while self._benched and self.has_room:
            name = self._benched.pop(0)
            if self.seat_of(name) is None:
                self._append(name)
        self._fill()

    def seat_group(self, names: Iterable[str]) -> None:
        """Seat these players in place of everyone who is seated."""
        self.seats = []
        for name in names:
            self._append(name)
        self._fill()

    def add_guest(self) -> None:
        """Add a seat for a guest, who is named after it if that name is free."""
        count = len(self.seats) + 1
        names = (guest_name(number, self._language) for number in (count, *range(1, count)))
        self._append(next(n for n in names if not any(same_name(n, s) for s in self.names)))

    def seat(self, name: str) -> None:
        """Seat a player in the first guest's place, or else in a new one, or raise `SetupError`."""
        if (seat := self.seat_of(name)) is not None:
            raise SetupError(msg("{name} is already in seat {seat}", name=name, seat=seat + 1))
        if guests := [at for at, seated in enumerate(self.names) if is_placeholder(seated)]:
            self.rename(guests[0], name)
        elif self.has_room:
            self._append(self._as_saved(name))
        else:
            raise SetupError(msg("Every seat is taken: remove a player first"))

    def toggle(self, name: str) -> None:
        """Seat a player, or remove them if they are seated."""
        if (seat := self.seat_of(name)) is None:
            self.seat(name)
        else:
            self.remove(seat)

    def rename(self, at: int, name: str) -> None:
        """Put this name in a seat, or raise `SetupError` if it is bad or another seat has it."""
        others = self.names[:at] + self.names[at + 1 :]
        name = checked_name(self._as_saved(checked_name(name)), others)
        unsaved = (other for other in others if not self._store.players.called(other))
        if twin := next((other for other in unsaved if same_name(name, other)), None):
            raise SetupError(msg("There is already a player called {name}", name=twin))
        self.seats[at] = replace(self.seats[at], name=name)

    def remove(self, at: int) -> None:
        del self.seats[at]
        self._fill()

    def move_up(self, at: int) -> None:
        self.seats[at - 1], self.seats[at] = self.seats[at], self.seats[at - 1]

    def draw_first(self) -> str:
        """Pick who starts at random, and return their name. Everyone keeps their neighbours."""
        first = random.randrange(len(self.seats))
        if self.game.titles:
            self.rules = self.game.titles.rotate(self.setup, first)
        self.seats = self.seats[first:] + self.seats[:first]
        return self.seats[0].name

    def next_colour(self, at: int) -> None:
        """Give a seat the next colour. Whoever had that colour takes this seat's old one."""
        colours, old = list(self.game.about.colours), self.seats[at].colour
        new = colours[(colours.index(old) + 1) % len(colours)]
        swap = {old: new, new: old}
        self.seats = [replace(s, colour=swap.get(s.colour, s.colour)) for s in self.seats]

    def _as_saved(self, name: str) -> str:
        """Return a name as the store spells it, if it knows the player."""
        known = self._store.players.called(name)
        return known.name if known else name

    def _fill(self) -> None:
        """Add guests until the mode has enough players."""
        while len(self.seats) < self.player_counts[0]:
            self.add_guest()

    def _append(self, name: str) -> None:
        """Add a seat, with the first colour that is free."""
        taken = {seat.colour for seat in self.seats}
        free = (colour for colour in self.game.about.colours if colour not in taken)
        self.seats.append(Seat(name, next(free, "")))
