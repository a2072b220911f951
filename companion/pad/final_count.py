"""The final count of a game whose moves are not all logged. Any game can have `CountOnPad`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import AnyEntry, EntryContext, SideAction
from companion.engine.game import Description, FinalCount, Game
from companion.engine.joining import EARLIER
from companion.engine.moves import (
    Applied,
    IllegalMove,
    Move,
    Names,
    Points,
    SetTurn,
    Source,
    WayToLog,
)
from companion.engine.scores import Number
from companion.engine.setup import Setup
from companion.engine.standing import Sides, Standing, ranks_by_seat, sides_of
from companion.engine.timeline import Timeline
from companion.engine.turns import Turns
from companion.engine.words import Words
from companion.formats import number
from companion.messages import Phrase, all_of, msg
from companion.pad import moves
from companion.pad.cells import Cell, Cells
from companion.pad.moves import Finish, ShareOut, StartCount, TurnDone, Write
from companion.pad.sheet import (
    OnPad,
    Prizes,
    Sheet,
    SheetRow,
    TurnMarker,
)
from companion.pad.sums import check_points

_FIRST_WORDS = ("count", "left", "score", "finish")  # of the count's lines in a record
_OWN_MOVES = StartCount, Write, ShareOut, Finish, TurnDone


class CountPlan(Struct, frozen=True):
    """What a game's final count asks for. Logged points with no row go to the first."""

    rows: tuple[SheetRow, ...]
    prizes: Prizes | None = None
    tie_row: SheetRow | None = None  # asked only in a tie for the win, which goes to the most
    earlier_seat_wins: bool = False
    tie_break: Phrase = ""  # says why, when one of those has decided
    in_pieces: bool = False  # every point scored so far lies on the table, to be counted

    @property
    def sources(self) -> tuple[Source, ...]:
        """The rows that add to the score, which the tie row does not."""
        rows = (*self.rows, self.prizes.row) if self.prizes else self.rows
        return tuple(row.source for row in rows)


class Counting(OnPad, frozen=True):
    """The state of a game once its final count has begun."""

    about: Description
    names: Names
    teams: Sides
    plan: CountPlan
    marker: TurnMarker
    known: Cells | None  # the logged points by row, or None if no move was logged
    cells: Cells
    finished: bool = False

    @property
    def sides(self) -> Sides:
        return sides_of(self.teams, len(self.names))

    def value(self, source: Source, seat: int) -> Number:
        """Return a seat's points in one row: as written, or else as logged, or else 0."""
        key = source.id, seat
        cell = self.cells.get(key) or (self.known.get(key) if self.known else None)
        return cell.value if cell else 0

    @property
    def scores(self) -> tuple[Number, ...]:
        sources = self.plan.sources
        return tuple(sum(self.value(row, at) for row in sources) for at in range(len(self.names)))

    @property
    def ahead(self) -> Sides:
        """The sides that lead on points alone, before any tie-break."""
        merits = {side: self._merit(side) for side in self.sides}
        return tuple(side for side, merit in merits.items() if merit == max(merits.values()))

    def _merit(self, side: tuple[int, ...]) -> Number:
        """Return a side's total, with its sign turned round if the lowest wins."""
        total = sum(self.value(row, seat) for row in self.plan.sources for seat in side)
        return -total if self.about.lowest_wins else total

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's rank: by points, then by the tie row, then by seat order if that counts."""
        tie_row, tied = self.plan.tie_row, self.ahead
        merits = []
        for side in self.sides:
            tie_count: Number = 0
            if tie_row and side in tied:
                tie_count = sum(self.value(tie_row.source, seat) for seat in side)
            seat_order = -side[0] if self.plan.earlier_seat_wins else 0
            merits.append((self._merit(side), tie_count, seat_order))
        return ranks_by_seat(self.sides, merits)

    @property
    def tied(self) -> tuple[int, ...]:
        """The seats that tie for the win on points."""
        ahead = self.ahead
        return tuple(sorted(seat for side in ahead for seat in side)) if len(ahead) > 1 else ()

    @property
    def tie_break(self) -> Phrase:
        """The words that say how a tie on points was settled, if there is one."""
        if not (tied := self.tied):
            return ""
        if self.finished and (row := self.plan.tie_row):
            unasked = [seat for seat in tied if (row.source.id, seat) not in self.cells]
            if 0 < len(unasked) < len(tied):  # as after a score is mended
                names = all_of(self.names[seat] for seat in unasked)
                return msg("Tied on points. Still to count: {names}", names=names)
        ranks = self.ranks
        shared = sum(ranks[side[0]] == 1 for side in self.sides) > 1
        return msg("Tied on points, so the win is shared") if shared else self.plan.tie_break

    @property
    def warning(self) -> Phrase:
        """Name a seat that has counted less than was logged, which is a slip in one or other."""
        ids = [row.source.id for row in self.plan.rows if row.grows]
        for seat, name in enumerate(self.names):
            if self.known and all((row, seat) in self.cells for row in ids):
                counted, logged = (_sum_of(cells, ids, seat) for cells in (self.cells, self.known))
                if counted < logged:
                    return msg(
                        "{name}: {counted} counted, but {logged} already logged",
                        name=name,
                        counted=number(counted),
                        logged=number(logged),
                    )
        return ""

    def sheet(self) -> Sheet:
        plan, tied = self.plan, self.tied
        sheet = Sheet(
            title=self.about.title,
            names=self.names,
            teams=self.teams,
            columns=tuple((seat,) for seat in range(len(self.names))),
            sides=self.sides,
            rows=(plan.prizes.row, *plan.rows) if plan.prizes else plan.rows,
            cells=self.cells,
            totals=self.scores,
            leaders=tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1),
            marker=self.marker,
            logged=self.known,
            prizes=plan.prizes,
            counting=True,
            finished=self.finished,
            warning=self.warning,
        )
        if not tied or (sheet.next_empty() and not self.finished):
            return sheet
        # Everything is counted and the lead is tied, so ask for the tie-break too.
        asked = (replace(plan.tie_row, columns=tied),) if plan.tie_row else ()
        return replace(sheet, rows=(*sheet.rows, *asked), note=self.tie_break)


class CountOnPad(FinalCount):
    """A count of the rows that `plan_of` lists for the game's state when its logging stops."""

    way_to_log = WayToLog(
        "count",
        msg("Final count"),
        msg("Play first, and count at the end"),
        (StartCount(),),
        "icons/sum",
        again=True,
    )

    def __init__(self, plan_of: Callable[[Any], CountPlan]) -> None:
        self._plan_of = plan_of

    def read(self, words: Words, game: Game, setup: Setup) -> Move | None:
        ends_a_turn = words.at_number() and words.peek(1) == "done"
        if words.peek() not in _FIRST_WORDS and not ends_a_turn:
            return None
        if words.accept("count"):
            return StartCount(words.accept("later"))
        plan = self._plan_of(game.rules.start(setup))
        if plan.prizes and words.accept("left"):
            most = {each.source: each.most for each in plan.prizes.each}
            return moves.read_shares(words, most, plan.prizes.none_pays)
        return moves.read(words, lambda words: _read_row(words, plan))

    def owns(self, move: Move) -> bool:
        return isinstance(move, _OWN_MOVES)

    def begin(self, logged: Timeline, move: Move) -> Applied[Counting]:
        if not isinstance(move, StartCount):
            raise IllegalMove(
                msg("That belongs to a final count, which starts with a line 'count'")
            )
        if logged.standing.finished:
            raise IllegalMove(msg("The game is over"))
        return _start_count(logged, self._plan_of(logged.state), move.later)

    def has_begun(self, state: object) -> bool:
        return isinstance(state, Counting)

    def stop_logging(self, context: EntryContext[Any]) -> SideAction:
        return SideAction(
            "stop logging",
            msg("Stop logging"),
            msg("Finish with a final count"),
            moves=(StartCount(later=_has_moves(context.timeline)),),
            menu="game",
            art=self.way_to_log.art,
        )

    def apply(self, state: Counting, move: Move) -> Applied[Counting]:
        prizes = state.plan.prizes
        match move:
            case Write():
                return _write(state, move)
            case ShareOut() if prizes:
                return _share_out(state, replace(prizes, standing=move.shares, counted=True))
            case _ if state.finished:
                raise IllegalMove(msg("The game is over"))
            case Finish(winners=None, order=None):
                state = replace(state, finished=True)
                return _share_out(state, replace(prizes, counted=True)) if prizes else (state, ())
            case Finish():
                raise IllegalMove(msg("In this game the count names the winners"))
            case TurnDone(seat=seat) | SetTurn(player=seat) if seat < state.marker.turns.seats:
                return replace(state, marker=state.marker.after(move)), ()
        raise IllegalMove(msg("Logging has stopped, so only the final count can follow"))

    def standing(self, state: Counting) -> Standing:
        turn = state.marker.turns.current
        if not state.finished:
            return Standing(turn, state.scores, "action", state.marker.due_seats, teams=state.teams)
        return Standing(turn, state.scores, None, (), state.ranks, state.tie_break, state.teams)

    def sources(self, state: Counting) -> tuple[Source, ...]:
        return state.plan.sources

    def row_of(self, state: Counting, source: Source) -> Source:
        return source if source in state.plan.sources else state.plan.rows[0].source

    def entry(self, state: Counting) -> AnyEntry:
        from companion.pad.entry import PAD  # a game that is logged never needs the pad's pages

        return PAD

    def side_actions(self, context: EntryContext[Counting]) -> Sequence[SideAction]:
        from companion.pad.entry import side_actions

        return side_actions(context.state.sheet())


def _read_row(words: Words, plan: CountPlan) -> Source:
    """Read the `row ID` that follows a score."""
    rows = [row.source for row in (*plan.rows, plan.tie_row) if row]
    words.one_of("row")
    return rows[words.index_of([row.id for row in rows])]


def _sum_of(cells: Cells, rows: Iterable[str], seat: int) -> Number:
    return sum(cell.value for row in rows if (cell := cells.get((row, seat))))


def _has_moves(logged: Timeline) -> bool:
    return any(step.line.move.kind != "printed" for step in logged.steps)


def _logged_points(logged: Timeline) -> list[Points]:
    return [part for step in logged.steps for part in step.points]


def _taken_back(points: Iterable[Points]) -> tuple[Points, ...]:
    """Return the points that cancel these, with one part for each seat and row."""
    sums = Counter[tuple[int, Source]]()
    for part in points:
        sums[part.seat, part.source] += int(part.amount)
    return tuple(Points(seat, -n, row, row.label) for (seat, row), n in sums.items() if n)


def _moved_to_first_row(logged: Timeline, plan: CountPlan) -> tuple[Points, ...]:
    """Move points that have no row, such as a joined score, to where the count replaces them."""
    typed = [row.source for row in plan.rows]
    away = _taken_back(part for part in _logged_points(logged) if part.source not in typed)
    return (*away, *(Points(part.seat, -part.amount, typed[0], typed[0].label) for part in away))


def _start_count(logged: Timeline, plan: CountPlan, later: bool) -> Applied[Counting]:
    """Begin the count of a game, with the points that its log knows already in their rows."""
    known = _logged_cells(logged, plan) if _has_moves(logged) else None
    points: tuple[Points, ...] = ()
    if later:
        plan = replace(plan, prizes=plan.prizes and replace(plan.prizes, standing=()))
        points = _moved_to_first_row(logged, plan) if plan.in_pieces else ()
    elif plan.in_pieces and any(part.source == EARLIER for part in _logged_points(logged)):
        known, points = Cells(), _taken_back(_logged_points(logged))
    now = logged.standing
    turn = now.turn.final if now.turn.final and now.turn.over else now.turn
    seats = len(logged.setup.players)
    marker = TurnMarker(Turns(seats, (turn.round - 1) * seats + turn.seat))
    return Counting(logged.about, logged.names, now.teams, plan, marker, known, Cells()), points


def _logged_cells(logged: Timeline, plan: CountPlan) -> Cells:
    """Add up the logged points under the count's rows. Those with no row go to the first."""
    typed, seats = [row.source for row in plan.rows], range(len(logged.names))
    sums: dict[Source, list[Number]] = {}
    for part in _logged_points(logged):
        row = part.source if part.source in typed else typed[0]
        sums.setdefault(row, [0] * len(seats))[part.seat] += part.amount
    cells = Cells()
    for row, seat in product(sums, seats):
        cells = cells.with_cell(row.id, [seat], Cell("", sums[row][seat]))
    return cells


def _write(state: Counting, move: Write) -> Applied[Counting]:
    row = move.row
    check_points(move.value)
    after = replace(state, cells=state.cells.with_cell(row.id, [move.player], move.cell))
    return after, _changes(state, after, row) if row in state.plan.sources else ()


def _share_out(state: Counting, prizes: Prizes) -> Applied[Counting]:
    """Fill the prizes' row with what they pay to each seat."""
    cells, row = state.cells, prizes.row.source
    for seat in range(len(state.names)):
        paid = sum(prizes.pays(share) for share in prizes.standing if seat in share.seats)
        cells = cells.with_cell(row.id, [seat], Cell("", paid))
    after = replace(state, cells=cells, plan=replace(state.plan, prizes=prizes))
    return after, _changes(state, after, row)


def _changes(before: Counting, after: Counting, row: Source) -> tuple[Points, ...]:
    """Return the points by which a row has changed, for each seat whose cell did."""
    changes = (after.value(row, at) - before.value(row, at) for at in range(len(after.names)))
    return tuple(Points(at, change, row, row.label) for at, change in enumerate(changes) if change)
