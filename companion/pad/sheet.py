"""A game as the pad sees it: its cells, rows and turn marker, and what is half entered on it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.moves import Names, SetTurn, Source
from companion.engine.scores import Score, digits
from companion.engine.standing import Sides, outcome
from companion.engine.turns import Turns
from companion.formats import number, team_name
from companion.messages import Phrase, all_of, joined, msg
from companion.pad.cells import Cell, Cells
from companion.pad.moves import Share, TurnDone

Page = Literal[
    "", "turns", "scores", "shares", "running", "winners", "tie", "order"
]  # with "" the game's state decides
Spot = tuple[int, int]  # a row and a column
Marks = tuple[tuple[int, tuple[int, ...]], ...]  # each prize's pieces and seats
NOWHERE: Spot = (-1, -1)  # selects no cell, not even the next empty one


class TurnMarker(Struct, frozen=True):
    """Whose turn it is, as far as the players choose to say."""

    turns: Turns
    used: bool = False  # whose turn it is stays unknown until the players first move it

    @property
    def due_seats(self) -> tuple[int, ...]:
        return (self.turns.seat,) if self.used else ()

    def after(self, move: TurnDone | SetTurn) -> "TurnMarker":
        """Return the marker as this move leaves it."""
        if isinstance(move, SetTurn):
            return TurnMarker(self.turns.given_to(move.player), used=True)
        return TurnMarker(self.turns.given_to(move.seat).advanced(), used=True)

    def past(self, withdrawn: Sequence[int]) -> "TurnMarker":
        """Return the marker at the first seat from here on that is still in the game."""
        turns = self.turns
        while turns.seat in withdrawn:
            turns = turns.advanced()
        return TurnMarker(turns, self.used)


class SheetRow(Struct, frozen=True):
    """A round, a category, or one thing to count."""

    source: Source
    hint: Phrase = ""  # what to count, and whether as pieces or as points
    help: Phrase = ""
    art: str = ""
    each: int = 1  # points for each one counted
    # What adds up in it during play: pieces that stay on the table, or points that leave no trace.
    grows: Literal["", "pieces", "points"] = "points"
    most_points: int | None = None  # if the rules allow only from 0 to so many
    columns: tuple[int, ...] | None = None  # if not every one has a cell here


class Prize(Struct, frozen=True):
    """Something left on the table, whose pieces go to whoever controls it."""

    source: Source
    most: int
    how_many: Phrase  # the question that asks for its pieces


class Prizes(Struct, frozen=True):
    """All the prizes of a game, and the `row` that shows what they pay.

    `standing` is what the log knows of them, or what the players said once they are `counted`.
    """

    row: SheetRow
    question: Phrase
    none_pays: Phrase  # the answer that nobody controls any
    each: tuple[Prize, ...]
    ties_share: bool
    standing: tuple[Share, ...] = ()
    counted: bool = False

    def pays(self, share: Share) -> int:
        """Return the points that a share pays to each of its seats."""
        paid = len(share.seats) == 1 or (share.seats and self.ties_share)
        return share.pieces // len(share.seats) if paid else 0


class Running(Struct, frozen=True):
    """What a pad with a running score has beside its rows, which are counted at the end."""

    title_key: str  # under which its usual amounts are remembered
    reached: bool  # a total has reached the target
    over: bool  # and nobody has a turn left
    amounts: str = ""  # its usual amounts, as they are remembered
    begun: bool = False  # points have been added in this play
    own_seat: int | None = None  # of the phone that is looking


class Sheet(Struct, frozen=True):
    """Everything that the pad's pages need to know about a game."""

    title: str
    names: Names
    teams: Sides
    columns: Sides  # the seats that score together
    sides: Sides  # the seats that win together
    rows: tuple[SheetRow, ...]
    cells: Cells
    totals: tuple[Score, ...]  # by seat
    leaders: tuple[int, ...]  # who wins if it ends now
    marker: TurnMarker
    if_empty: Literal["skip", "zero", "ask"] = "ask"  # what Next does with an empty cell
    logged: Cells | None = None  # what the log gave, if the count follows logged moves
    prizes: Prizes | None = None
    counting: bool = False  # a final count: the rules name the winners, and numbers are whole
    in_play: bool = False  # scores are written as the game goes, not only after it
    over: bool = False  # nothing more is wanted, though there are empty cells
    finished: bool = False
    note: Phrase = ""  # how the game is won
    warning: Phrase = ""  # of a number that is allowed, but looks like a slip
    ahead: tuple[SheetRow, ...] = ()  # the next few rounds, for whoever is quicker than the rest
    withdrawn: tuple[int, ...] = ()  # seats that have left the game
    rounds_missed: Mapping[int, int] = {}  # by seat: how many were over when it came, or came back
    running: Running | None = None  # if points are added as they are played
    best: tuple[int, ...] = ()  # who would win on the scores alone
    chosen: bool = False  # the players have named the winners, or given an order
    starts: tuple[Score, ...] = ()  # by seat: a latecomer's starting score, which is in no cell
    most_rounds: int = 0  # after which the game usually ends, if that is known

    def name_of(self, seats: tuple[int, ...]) -> Phrase:
        """Return the names of these seats, or "Everyone" for all of three or more."""
        if len(seats) == len(self.names) > 2:
            return msg("Everyone")
        return all_of(self.names[seat] for seat in seats)

    def verdict(self, winners: tuple[int, ...]) -> Phrase:
        """Say who wins, if these seats are the winners."""
        return outcome(self.names, winners, self.teams)

    def is_shared_out(self, row: int) -> bool:
        """Return whether a row is filled from the prizes, rather than typed."""
        return self.prizes is not None and self.rows[row] == self.prizes.row

    def columns_of(self, row: int) -> tuple[int, ...]:
        """Return the columns that have a cell in this row."""
        only = self.rows[row].columns
        return tuple(range(len(self.columns))) if only is None else only

    def key(self, spot: Spot) -> tuple[str, int]:
        """Return the key of a spot in `cells` and `logged`."""
        row, column = spot
        return self.rows[row].source.id, self.columns[column][0]

    def cell(self, spot: Spot) -> Cell | None:
        """Return what is written at a spot or, if a record finished without it, what was logged."""
        written = self.cells.get(self.key(spot))
        return written or (self._logged_at(spot) if self.finished else None)

    def _logged_at(self, spot: Spot) -> Cell | None:
        return self.logged.get(self.key(spot)) if self.logged else None

    @property
    def play_first(self) -> Phrase:
        """Say that a count waits for the end of the game, until anything is entered in it."""
        if not self.counting or self.cells or self.marker.used or self.finished:
            return ""
        if self.logged is None:
            return msg("New game: play first, and answer when it is over")
        return msg("Play on, and answer when the game is over")

    @property
    def open_tie(self) -> Spot | None:
        """An empty cell in the row that breaks a count's tie, as a mended score can leave."""
        last = len(self.rows) - 1
        tied = (self.rows[last].columns or ()) if self.counting else ()
        return next(((last, column) for column in tied if self.is_wanted((last, column))), None)

    def instruction(self, spot: Spot) -> tuple[Phrase, Phrase]:
        """Say what to count for a cell and, if moves were logged, that the whole is wanted."""
        row, logged = self.rows[spot[0]], self._logged_at(spot)
        if self.logged is None:
            return row.hint, self.play_first
        if not row.grows:
            return row.hint, ""
        if row.grows == "pieces":
            return row.hint, msg("Count them all, also those already logged")
        points = number(logged.value if logged else 0)
        return row.hint, msg("For the whole game, including the {points} logged", points=points)

    def value(self, spot: Spot) -> Score:
        return cell.value if (cell := self.cell(spot)) else None

    def column_of(self, seat: int) -> int:
        return next(at for at, seats in enumerate(self.columns) if seat in seats)

    def note_on(self, seats: Sequence[int]) -> Phrase:
        """Say that these seats have left, what they started with, or which team one seat is in."""
        if self.is_out(seats):
            return msg("Left the game")
        alone = len(seats) == 1 and len(self.teams) > 1
        teams = (team_name(at) for at, team in enumerate(self.teams) if alone and seats[0] in team)
        if self.starts and (start := self.starts[seats[0]]):
            return joined(" · ", *teams, msg("Started with {score}", score=number(start)))
        return next(teams, "")

    def is_out(self, seats: Sequence[int]) -> bool:
        """Return whether all of these seats have withdrawn."""
        return all(seat in self.withdrawn for seat in seats)

    def is_wanted(self, spot: Spot) -> bool:
        """Return whether a cell is empty, and its players were there to score in it."""
        row, column = spot
        seats = self.columns[column]
        missed = self.in_play and row < min(self.rounds_missed.get(seat, 0) for seat in seats)
        return not (self.key(spot) in self.cells or self.is_out(seats) or missed)

    @property
    def tied(self) -> Sides:
        """The sides that share the best score, if several do."""
        leading = tuple(side for side in self.sides if any(seat in self.best for seat in side))
        return leading if len(leading) > 1 else ()

    def written(self, spot: Spot) -> str:
        """Return the value that has been written at a spot, in digits, or ""."""
        cell = self.cells.get(self.key(spot))
        return digits(cell.value if cell else None)

    def name_of_cell(self, spot: Spot) -> Phrase:
        """Return a cell's spoken name, such as "Ana · Birds"."""
        row, column = spot
        return joined(" · ", self.name_of(self.columns[column]), self.rows[row].source.label)

    def with_rounds_ahead(self) -> "Sheet":
        return replace(self, rows=(*self.rows, *self.ahead), ahead=())

    def reaching(self, spot: Spot | None) -> "Sheet":
        """Return the sheet with as many of the rounds ahead as it takes to hold a spot.

        A cell is ahead if a quick player has gone on, or someone has reopened the round before.
        """
        lacking = spot[0] + 1 - len(self.rows) if spot else 0
        if lacking <= 0:
            return self
        return replace(self, rows=(*self.rows, *self.ahead[:lacking]), ahead=self.ahead[lacking:])

    def next_empty(self, after: Spot | None = None) -> Spot | None:
        """Return the next empty cell after a spot, or after the cell that was last written.

        If there is none, go back to the first that was passed over, unless cells may be skipped.
        """
        typed = (row for row in range(len(self.rows)) if not self.is_shared_out(row))
        spots = [(row, column) for row in typed for column in self.columns_of(row)]
        if after is None:
            by_key = {self.key(spot): spot for spot in spots}
            after = self.cells.last_written and by_key.get(self.cells.last_written)
        empty = [spot for spot in spots if self.is_wanted(spot)]
        onward = [spot for spot in empty if after is None or spot > after]
        if self.in_play:  # a round is finished before the next is begun
            onward = [spot for spot in onward if after and spot[0] == after[0]]
        candidates = onward if self.if_empty == "skip" else onward + empty
        return candidates[0] if candidates else None


class OnPad(Struct, frozen=True):
    """A game's state while the pad keeps it."""

    def sheet(self) -> Sheet:
        """Return the game as the pad's pages show it."""
        raise NotImplementedError


def running_sheet(state: object) -> Sheet | None:
    """Return the sheet of a game that keeps a running score, or None for any other."""
    return sheet if isinstance(state, OnPad) and (sheet := state.sheet()).running else None


class Draft(Struct, frozen=True, omit_defaults=True):
    """Which page of the pad is open, and what is half entered on it."""

    page: Page = ""
    at: Spot | None = None  # the selected cell, if it is not simply the next empty one
    text: str | None = None  # typed into it so far
    winners: tuple[int, ...] | None = None
    order: tuple[tuple[int, ...], ...] | None = None  # the seats in each place so far, best first
    ties: bool = False  # the next side to be tapped shares the last of those places
    column: int | None = None  # that a running score is added to, if not the one whose turn it is
    shares: Marks | None = None
    prize: int | None = None  # the selected prize
    # Other screens write too. These are the cell and the shares as they were before this draft.
    saw: str | None = None
    saw_shares: Marks | None = None
    waits_at: Spot | None = None  # with no `at`, the cell to stay on for as long as it is empty
