"""A game that is being set up: who will play, in which order and colour, and by which rules."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain, count, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import Game
from companion.engine.setup import Computer, RuleSet, Setup
from companion.engine.timeline import Timeline
from companion.errors import RecordError, SetupError
from companion.live.tabletop import new_seed
from companion.messages import msg
from companion.names import (
    checked_name,
    guest_name,
    is_placeholder,
    plain_apostrophes,
    same_name,
    with_known_apostrophes,
)
from companion.starting import house_rules
from companion.storage import Store
from companion.storage.history import Filter

_RECENT = 60  # players to offer; anyone else is found by typing their name
_ROBOT = "Robot"  # a name is saved as it is, and this one reads in every language
NOT_WITH_COMPUTER = msg("Not with a computer player")
HOW_IT_PLAYS = msg(
    "The computer's cards lie face up, and you lay the ones that it names. You log every move. "
    "The game counts apart in the statistics, and rates nobody."
)


class Seat(Struct, frozen=True):
    """Who will sit in one seat, and their colour if the game has colours."""

    name: str
    colour: str = ""
    level: str = ""  # if the device plays it. It then has no name until `Seating.names` gives one


def _without_guests(names: Iterable[str]) -> list[str]:
    """Leave out guests, whom older stores saved like anyone else, and seats with no name."""
    return [name for name in names if name and not is_placeholder(name)]


def _people(setup: Setup) -> list[str]:
    """Return who played, without guests and the device."""
    return _without_guests(name for name in setup.players if name not in setup.computer_names)


class Seating:
    """The seats, mode and rules of a new game. Guests fill any seats that the mode needs."""

    def __init__(self, store: Store, game: Game, rules: RuleSet, language: str) -> None:
        self._store, self._language = store, language
        self.game, self.rules = game, rules
        self.remember: Callable[[RuleSet], None] = partial(house_rules.remember, game, store)
        recent = store.players.page(0, _RECENT, retired=False)
        self.recent = _without_guests(player.name for player in recent)
        # Their uids by name, since another screen may rename them before the game starts.
        self.offered = {player.name: player.uid for player in recent if player.name in self.recent}
        self._last_group = _without_guests(store.players.last_group())
        self.seats: list[Seat] = []
        self._benched: list[str] = []  # players for whom this mode has no seat
        self.mode, self._mode_chosen = next(iter(game.about.modes)), False
        self._colours_chosen = False
        self._fill()

    @property
    def player_counts(self) -> range:
        """The numbers of players that the mode allows."""
        return self.game.about.modes[self.mode].seats

    @property
    def names(self) -> list[str]:
        """Each seat's name. The device's seats get names that nobody at the table has."""
        robots = chain([_ROBOT], (f"{_ROBOT} {number}" for number in count(2)))
        free = (name for name in robots if not any(same_name(name, n) for n in self._typed))
        return [next(free) if seat.level else seat.name for seat in self.seats]

    @property
    def _typed(self) -> list[str]:
        """Each seat's name if a person has it, and otherwise ""."""
        return [seat.name for seat in self.seats]

    @property
    def levels(self) -> list[str]:
        return [seat.level for seat in self.seats]

    @property
    def setup(self) -> Setup:
        colours = tuple(seat.colour for seat in self.seats if seat.colour)
        computers = tuple(Computer(at, level, 0) for at, level in enumerate(self.levels) if level)
        return Setup(self.game.id, self.rules, tuple(self.names), self.mode, colours, computers)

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
        group = list(last.players) if (last := self._last_with_computers) else self._last_group
        return group if 1 < len(group) <= self.player_counts[-1] else []

    @property
    def _last_with_computers(self) -> Setup | None:
        """This game's last set-up, if the device had seats beside whoever played last."""
        last = self._last_play if self.game.computer else None
        return last if last and last.computers and {*_people(last)} == {*self._last_group} else None

    @cached_property
    def _last_play(self) -> Setup | None:
        """How this game was last set up. For a title on the score pad, the shelf knows that."""
        for latest in self._store.history.page(Filter(self.game.id), 0, 1):
            if latest.game == self.game.id:
                with suppress(RecordError):  # a garbled play must not keep its game off the table
                    return self._store.games.load(latest.id).setup
        return None

    @property
    def last_colours(self) -> dict[str, str]:
        """The colour that each player had when this game was last played, by name."""
        if not (self.game.about.colours and (last := self._last_play)):
            return {}
        colours = zip(last.players, last.colours or self.game.about.colours, strict=False)
        return {name: colour for name, colour in colours if name in _people(last)}

    @property
    def has_room(self) -> bool:
        return len(self.seats) < self.player_counts[-1]

    def can_remove(self, at: int) -> bool:
        """Return whether removing a seat would change anything: a needed guest would come back."""
        spare = len(self.seats) > self.player_counts[0] and self.levels.count("") > 1
        return spare or not is_placeholder(self.seats[at].name)

    def seat_of(self, name: str) -> int | None:
        """Return the seat of the player with this name, or None."""
        if name not in self.recent:
            name = self._as_saved(name)
        return self._typed.index(name) if name and name in self._typed else None

    def dealt(self) -> Setup:
        """Check and return the set-up, with the owner's deck and a new shuffle for the device."""
        self.game.check(self.setup)
        setup = house_rules.with_corrected_deck(self.game, self._store, self.setup)
        return setup.with_seeds(new_seed)

    def follow_renames(self) -> None:
        """Give seated players their present names, or raise `SetupError` if one was merged."""
        for at, seat in enumerate(self.seats):
            if (uid := self.offered.get(seat.name)) and not self._store.players.called(seat.name):
                if not (player := self._store.players.with_uid(uid)):
                    merged = msg("{name} has just been merged with another player", name=seat.name)
                    raise SetupError(merged)
                self.seats[at] = replace(seat, name=player.name)

    def confirm(self) -> Setup:
        """Check and return the set-up to start with, and remember its rules for next time."""
        self.follow_renames()
        setup = self.dealt()
        self.remember(self.rules)
        return setup

    def use_mode(self, mode: str) -> None:
        """Change the mode. Named players who lose their seats get them back when there is room."""
        if any(self.levels) and not self.game.about.modes[mode].takes_computers:
            raise SetupError(NOT_WITH_COMPUTER)
        counts = self.game.about.modes[mode].seats
        self.game.check(Setup(self.game.id, self.rules, tuple(map(str, range(counts[0]))), mode))
        self.mode, self._mode_chosen = mode, True
        most = counts[-1]
        self._benched = _without_guests(self._typed[most:]) + self._benched
        del self.seats[most:]
        while self._benched and self.has_room:
            name = self._benched.pop(0)
            if self.seat_of(name) is None:
                self._append(name)
        self._fill()

    def seat_group(self, names: Iterable[str], levels: Sequence[str] = ()) -> None:
        """Seat these players in place of everyone who is seated.

        If they were the last to play this game, and no mode is chosen yet, they get that mode.
        """
        self.seats, self._colours_chosen = [], False
        for name, level in zip_longest(names, levels, fillvalue=""):
            self._append("" if level else name, level)
        for at in range(len(self.seats)):
            self._give_last_colour(at)
        last = self._last_play
        same_players = last and set(_people(last)) == set(_without_guests(self._typed))
        if last and same_players and self.seats and not self._mode_chosen:
            with suppress(SetupError):  # the box that is chosen now may not have that mode
                self.use_mode(last.mode)
        self._fill()

    def seat_as_in(self, setup: Setup) -> None:
        """Take over a set-up's mode and seats, with their colours, guests and computers."""
        self.use_mode(setup.mode)
        self.seat_group(setup.players, setup.levels)
        for at, colour in enumerate(setup.colours):
            self._give_colour(at, colour)
        self._colours_chosen = True

    def seat_last_players(self) -> None:
        """Seat whoever played last, even alone, if the game has room for them.

        If they last played this game in a mode, such as teams, they sit as they did then.
        """
        group, last = self._last_group, self._last_play
        if last and last.mode and set(_people(last)) == set(group):
            group = _people(last)
        if self._last_with_computers:
            self.seat_last_group()
        elif len(group) <= self.player_counts[-1]:
            self.seat_group(group)

    def seat_last_group(self) -> None:
        last = self._last_with_computers
        self.seat_group(self.last_group, last.levels if last else ())

    @property
    def seat_for_computer(self) -> int | None:
        """The last guest's seat, if a person would be left, or else a new one if there is room."""
        guests = [at for at, name in enumerate(self._typed) if is_placeholder(name)]
        if guests and self.levels.count("") > 1:
            return guests[-1]
        return len(self.seats) if self.has_room else None

    def seat_computer(self, at: int, level: str) -> None:
        """Give the device a seat, which may be a new one after the last."""
        if at == len(self.seats):
            self._append("")
        self.seats[at] = replace(self.seats[at], name="", level=level)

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
            self._give_last_colour(guests[0])
        elif self.has_room:
            self._append(self._as_saved(name))
            self._give_last_colour(len(self.seats) - 1)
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
        others = [other for seat, other in enumerate(self._typed) if other and seat != at]
        name = checked_name(self._as_saved(checked_name(name)), others)
        unsaved = (other for other in others if not self._store.players.called(other))
        plain = plain_apostrophes(name)
        if twin := next((one for one in unsaved if same_name(plain, plain_apostrophes(one))), None):
            raise SetupError(msg("There is already a player called {name}", name=twin))
        self.seats[at] = replace(self.seats[at], name=name, level="")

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
        return self.names[0]

    def next_colour(self, at: int) -> None:
        """Give a seat the next colour. Whoever had that colour takes this seat's old one."""
        colours, old = list(self.game.about.colours), self.seats[at].colour
        self._give_colour(at, colours[(colours.index(old) + 1) % len(colours)])
        self._colours_chosen = True

    def _give_last_colour(self, at: int) -> None:
        """Give a player the colour that they had last time, unless colours have been chosen."""
        if not self._colours_chosen and (colour := self.last_colours.get(self.seats[at].name)):
            self._give_colour(at, colour)

    def _give_colour(self, at: int, new: str) -> None:
        old = self.seats[at].colour
        swap = {old: new, new: old}
        self.seats = [replace(s, colour=swap.get(s.colour, s.colour)) for s in self.seats]

    def _as_saved(self, name: str) -> str:
        """Return a name as the store spells it, if it knows the player."""
        called = self._store.players.called
        known = called(with_known_apostrophes(name, called))
        return known.name if known else name

    def _fill(self) -> None:
        """Add guests until the mode has enough players, and a person is among them."""
        while len(self.seats) < self.player_counts[0] or (all(self.levels) and self.has_room):
            self.add_guest()

    def _append(self, name: str, level: str = "") -> None:
        """Add a seat, with the first colour that is free."""
        taken = {seat.colour for seat in self.seats}
        free = (colour for colour in self.game.about.colours if colour not in taken)
        self.seats.append(Seat(name, next(free, ""), level))
