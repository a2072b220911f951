"""What an edit of a play changes beside its moves, in a form that can be reversed."""

from msgspec import Struct

HeaderLines = tuple[str, ...]
# A change to any of these header lines gives a cell of the pad another meaning.
_LAYOUT_WORDS = {"mode", "teams", "columns", "scoring", "category"}


class Occupant(Struct, frozen=True, omit_defaults=True):
    """Who sits in a seat. The store finds them by `key` once they are renamed or merged."""

    name: str
    key: str = ""


class PlayEdit(Struct, frozen=True, omit_defaults=True):
    """Only the parts that changed, each as a pair: before and after."""

    header: dict[str, tuple[HeaderLines, HeaderLines]] = {}  # by the lines' first word
    details: dict[str, tuple[str | int, str | int]] = {}  # by field of `Details`
    order: tuple[int, ...] = ()  # the seat that each seat's player came from
    players: dict[int, tuple[Occupant | None, Occupant | None]] = {}  # None is no such seat
    # Whether the title had a name that was given up earlier, and so is not the one that gave it up.
    reused_title: tuple[bool, bool] = (False, False)

    @property
    def changes_setup(self) -> bool:
        return bool(self.header or self.order or self.players)

    @property
    def changes_layout(self) -> bool:
        """Whether a seat's number, or a cell's place, may now stand for something else."""
        return bool(self.order or self._resizes or _LAYOUT_WORDS & self.header.keys())

    @property
    def _resizes(self) -> bool:
        return any(None in pair for pair in self.players.values())

    @property
    def moves_cells(self) -> bool:
        """Whether it changes the layout by more than a latecomer's seat, which comes last."""
        arrivals = [old is None for old, _ in self.players.values()]
        latecomer = arrivals == [True] and not self.order and self.header.keys() <= {"teams"}
        return self.changes_layout and not latecomer

    def reversed(self) -> "PlayEdit":
        """Return the edit that takes this one back."""
        came_from = dict(enumerate(self.order))
        return PlayEdit(
            {word: (new, old) for word, (old, new) in self.header.items()},
            {field: (new, old) for field, (old, new) in self.details.items()},
            tuple(self.order.index(seat) for seat in range(len(self.order))),
            {came_from.get(seat, seat): (new, old) for seat, (old, new) in self.players.items()},
            (self.reused_title[1], self.reused_title[0]),
        )

    def header_after(self, header: str) -> str:
        """Return a header with this edit's lines in place of those with the same first word."""
        kept = [line for line in header.split("\n") if line.partition(" ")[0] not in self.header]
        return "\n".join([*kept, *(line for _, new in self.header.values() for line in new)])

    def players_after(self, players: tuple[str, ...]) -> tuple[str, ...]:
        """Return the names by seat as this edit leaves them."""
        names = dict(enumerate([players[seat] for seat in self.order] or players))
        names |= {seat: new.name if new else "" for seat, (_, new) in self.players.items()}
        return tuple(name for _, name in sorted(names.items()) if name)

    def seat_after(self, seat: int) -> int | None:
        """Return where the player of a seat goes, or None if the seat is taken away."""
        seat = self.order.index(seat) if seat in self.order else seat
        if self._resizes and seat in self.players and (was := self.players[seat][0]):
            now = (at for at, (_, new) in self.players.items() if new and new.name == was.name)
            return next(now, None)  # the players after a removed seat have moved along
        return seat


def lines_starting(word: str, header: str) -> HeaderLines:
    """Return the lines of a header that begin with this word."""
    return tuple(line for line in header.split("\n") if line.partition(" ")[0] == word)
