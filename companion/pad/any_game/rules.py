"""The little that the device knows of any game: cells add up, and the best total wins."""

from msgspec.structs import replace

from companion.engine.moves import Applied, IllegalMove, Move, Names, Points, SetTurn, Source
from companion.engine.scores import Number, Score, exact, total
from companion.engine.standing import Sides, Standing, sides_of
from companion.engine.turns import Turns
from companion.messages import msg
from companion.pad.any_game.title import MOST_ROUNDS, Title, how_it_is_won, teams_of
from companion.pad.moves import ONLY_ROW, Finish, TurnDone, Write
from companion.pad.sheet import Cells, OnPad, Sheet, SheetRow, TurnMarker, ranks_of, with_cell

TEAMS, TOGETHER = "teams", "together"


class State(OnPad, frozen=True):
    title: Title
    names: Names
    teams: Sides
    marker: TurnMarker
    totals: tuple[Score, ...]
    cells: Cells
    finish: Finish | None = None

    def sheet(self) -> Sheet:
        return _sheet(self)

    @property
    def sides(self) -> Sides:
        """Who wins or loses together."""
        return sides_of(self.teams, len(self.names))

    @property
    def columns(self) -> Sides:
        """Who scores together."""
        return sides_of(() if self.title.own_scores else self.teams, len(self.names))

    @property
    def last_round(self) -> int:
        """The latest in which anything is written."""
        return max((int(row) for row, _ in self.cells if row.isdecimal()), default=0)

    @property
    def rounds_done(self) -> int:
        last = self.last_round
        whole = all((str(last), seat) in self.cells for seat in range(len(self.totals)))
        return last if whole else max(last - 1, 0)


def start(title: Title, mode: str, names: Names) -> State:
    seats = len(names)
    teams: dict[int, tuple[int, ...]] = {}
    numbers = {TEAMS: teams_of(title, seats), TOGETHER: (1,) * seats}.get(mode, ())
    for seat, team in enumerate(numbers):
        teams[team] = (*teams.get(team, ()), seat)
    return State(title, names, tuple(teams.values()), TurnMarker(Turns(seats)), (None,) * seats, {})


def row_numbered(title: Title, number: int) -> Source:
    if title.scoring == "categories":
        return Source(str(number), title.categories[number - 1])
    return Source(str(number), msg("Round {round}", round=number))


def most_rows(title: Title) -> int:
    """Of the numbered ones. Rounds may go on past the usual end, as when a tie is played out."""
    return MOST_ROUNDS if title.scoring == "rounds" else len(title.categories)


def apply(state: State, move: Move) -> Applied[State]:
    match move:
        case Write() if state.title.scoring != "winners":
            return _write(state, move)
        case Write():
            raise IllegalMove(msg("This game has winners, but no scores"))
        case Finish():
            return replace(state, finish=move), ()
        case _ if state.finish:
            raise IllegalMove(msg("The game is over"))
        case TurnDone() | SetTurn():
            return replace(state, marker=state.marker.after(move)), ()
    raise IllegalMove(msg("That cannot be done in this game"))


def _write(state: State, move: Write) -> Applied[State]:
    player, row, value = move.player, move.row, move.value
    column = next(seats for seats in state.columns if player in seats)
    before = state.cells.get((row.id, player))
    change = exact((value or 0) - (before.value if before else 0))
    cells = with_cell(state.cells, row.id, column, move.text, value)
    score = total(cell.value for (_, seat), cell in cells.items() if seat == player)
    totals = tuple(score if seat in column else old for seat, old in enumerate(state.totals))
    points = tuple(Points(seat, change, row, row.label) for seat in column)
    return replace(state, cells=cells, totals=totals), points


def _side_totals(state: State) -> list[Score]:
    counted = None if state.title.own_scores else 1
    return [total(state.totals[seat] for seat in side[:counted]) for side in state.sides]


def ranks(state: State, winners: tuple[int, ...] | None) -> tuple[int, ...]:
    """An empty score is behind every other, and with no scores at all nobody is ahead."""
    sign, totals = -1 if state.title.lowest_wins else 1, _side_totals(state)
    merits: list[tuple[Number, ...]] = [() if each is None else (sign * each,) for each in totals]
    return ranks_of(state.sides, merits, () if winners is None and not any(merits) else winners)


def end_is_triggered(state: State) -> bool:
    """Only between rounds. A target below zero is reached from above."""
    title, done = state.title, state.rounds_done
    if not done or done != state.last_round:
        return False
    if title.target is not None:
        sign = -1 if title.target < 0 else 1
        if any(sign * ((each or 0) - title.target) >= 0 for each in _side_totals(state)):
            return True
    return done >= (title.rounds or MOST_ROUNDS)


def standing(state: State) -> Standing:
    turns, finish = state.marker.turns, state.finish
    if state.title.scoring == "rounds":
        over = finish or end_is_triggered(state)
        before = max(state.last_round - 1, 0) if over else state.rounds_done
        turns = Turns(turns.seats, before * turns.seats + turns.seat)
    return Standing(
        turns.current,
        tuple(score or 0 for score in state.totals),
        None if finish else "action",
        () if finish else state.marker.due_seats,
        ranks(state, finish.winners) if finish else (),
        teams=state.teams,
        unscored=tuple(seat for seat, score in enumerate(state.totals) if score is None),
        partners_share=not state.title.own_scores,
    )


def fixed_rows(title: Title) -> tuple[Source, ...]:
    """All of them, unless it is scored by rounds."""
    numbered = (row_numbered(title, at + 1) for at in range(len(title.categories)))
    return (ONLY_ROW,) if title.scoring == "total" else tuple(numbered)


def _sheet(state: State) -> Sheet:
    title, finish = state.title, state.finish
    sources, by_rounds = list(fixed_rows(title)), title.scoring == "rounds"
    over = end_is_triggered(state) or bool(finish)
    if by_rounds:
        count = min(MOST_ROUNDS, max(state.last_round + over, state.rounds_done + 1))
        sources = [row_numbered(title, at + 1) for at in range(count)]
    places = ranks(state, finish.winners if finish else None)
    return Sheet(
        title.name,
        state.names,
        state.columns,
        state.sides,
        tuple(map(SheetRow, sources)),
        state.cells,
        state.totals,
        tuple(seat for seat, rank in enumerate(places) if rank == 1),
        state.marker,
        "skip" if title.scoring == "total" else "zero",
        in_play=by_rounds,
        over=over,
        finished=bool(finish),
        note=how_it_is_won(title),
    )
