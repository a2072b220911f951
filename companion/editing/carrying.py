"""Carrying the moves of a play on the pad over to other scoring, other teams or fewer seats."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.moves import Move, SetTurn, Source
from companion.engine.scores import Score, digits, exact, total
from companion.engine.setup import Setup
from companion.engine.standing import Sides
from companion.engine.timeline import Line, Step, Timeline
from companion.games import new_timeline
from companion.messages import Phrase, all_of, msg
from companion.names import name_key
from companion.pad import moves
from companion.pad.any_game.state import State, fixed_rows, row_numbered
from companion.pad.any_game.title import Title
from companion.pad.moves import IN_PLAY, ONLY_ROW, Add, Arrive, Finish, TurnDone, Withdraw, Write

Group = tuple[int, ...]  # the seats of one column, or of one side


class Carried(Struct, frozen=True):
    """The moves under the new set-up, and a sentence for each thing that they no longer hold."""

    lines: tuple[Line, ...]
    losses: tuple[Phrase, ...]


def carry_over(played: Timeline, setup: Setup) -> Carried:
    """Rewrite a play's moves for a set-up with the same seats, keeping every total if it can."""
    carrier = _Carrier(played, new_timeline(setup).state)
    lines = _rewritten(
        played, lambda step: carrier.rewritten(step.line.move, step.state), carrier.closing_moves()
    )
    return Carried(lines, tuple(carrier.losses()))


def without_seat(played: Timeline, seat: int) -> Carried:
    """Rewrite a play's moves without one seat. Scores that it shares stay with its partners."""
    state: State = played.state
    seats = {old: old - (old > seat) for old in range(len(state.names)) if old != seat}
    partners = [
        each for column in state.columns if seat in column for each in column if each != seat
    ]

    def rewrite(step: Step) -> Iterator[Move]:
        match move := step.line.move:
            case Write() | Add() if move.player == seat and partners:
                yield replace(move, player=seats[partners[0]])
            case Write() | Add() | Withdraw() | Arrive() | SetTurn() if move.player == seat:
                pass
            case TurnDone() if move.seat == seat:
                pass
            case Finish(winners=winners) if winners == (seat,):
                yield Finish()
            case _:
                yield moves.reseated(move, seats)

    started_with = (line.move for line in played.lines if isinstance(line.move, Arrive))
    loses = any(move.player == seat and move.text for move in started_with) or (
        not partners
        and (state.outside[seat] or any((row, seat) in state.cells for row in state.cells.rows()))
    )
    loss = msg("The scores of {names} will be dropped.", names=state.names[seat])
    return Carried(_rewritten(played, rewrite), (loss,) if loses else ())


def _rewritten(
    played: Timeline, rewrite: Callable[[Step], Iterable[Move]], closing: Iterable[Move] = ()
) -> tuple[Line, ...]:
    """Return the moves that `rewrite` gives for each step, and only then read `closing`."""
    lines: list[Line] = []
    spare_ms = 0  # of dropped moves, so that the play keeps its length
    for step in played.steps:
        spare_ms += step.line.ms
        for move in rewrite(step):
            lines.append(Line(move, spare_ms, step.line.tags))
            spare_ms = 0
    lines += map(Line, closing)
    if lines and spare_ms:
        lines[-1] = replace(lines[-1], ms=lines[-1].ms + spare_ms)
    return tuple(lines)


def _sources(old: Sides, new: Sides) -> dict[Group, Group]:
    """Return the old group whose scores each new group takes over. A further team has none."""
    if len(old) == 1 or all(len(group) == 1 for group in new):
        return {group: next(each for each in old if group[0] in each) for group in new}
    pairs = [(group, each) for group in new for each in old]
    found: dict[Group, Group] = {}
    for group, each in sorted(pairs, key=lambda pair: -len({*pair[0]} & {*pair[1]})):
        if group not in found and each not in found.values():
            found[group] = each
    return found


def _category_numbers(old: Title, new: Title) -> dict[str, int]:
    """Return the new number of each old row that lives on as a category, by the row's id."""
    if not old.categories:
        count = len(new.categories) if (old.scoring, new.scoring) == ("rounds", "categories") else 0
        return {str(number): number for number in range(1, count + 1)}
    was, now = ([name_key(name) for name in title.categories] for title in (old, new))
    numbers = {}
    for at, name in enumerate(was):
        if name in now:
            numbers[str(at + 1)] = now.index(name) + 1
        elif at < len(now) and now[at] not in was:  # it was renamed
            numbers[str(at + 1)] = at + 1
    return numbers


class _Carrier:
    """Rewrites the moves of one play, in order."""

    def __init__(self, played: Timeline, new: State) -> None:
        self._old: State = played.state
        self._new, self._title = new, new.title
        self._columns = _sources(self._old.columns, new.columns)
        self._numbers = _category_numbers(self._old.title, new.title)
        # What each old row has put into a new cell, by that cell's row and column.
        self._parts: dict[tuple[Source, Group], dict[Source, Score]] = {}
        self._last_finish: Finish | None = None

    def rewritten(self, move: Move, after: State) -> Iterator[Move]:
        """Yield the moves that take the place of one. `after` is the state that it led to."""
        match move:
            case Write() | Add():
                for column in self._columns_fed_by(move.player):
                    yield from self._scored(move, column)
            case Arrive() if move.text:
                yield from self._arrived(move, after)
            case Finish():
                self._last_finish = self._finished(move, after)
                yield self._last_finish
            case _:
                yield move

    def closing_moves(self) -> Iterator[Move]:
        """Yield what keeps the result the same, once all the moves are rewritten."""
        old = self._old
        if self._title.scoring == "winners":
            # Scores can be mended after the end, and then they decide.
            if old.finish and (finish := self._finished(old.finish, old)) != self._last_finish:
                yield finish
        elif old.title.scoring == "running" != self._title.scoring and (self._parts or old.finish):
            # A running score that was never changed is 0, whereas an empty cell comes last.
            scored = {column for _, column in self._parts}
            for column in self._columns:
                if column not in scored:
                    yield moves.written(column[0], self._row_for(IN_PLAY), "0")

    def losses(self) -> Iterator[Phrase]:
        """Say what the rewritten moves do not hold."""
        old = self._old
        if self._title.scoring == "winners":
            if any(score is not None for score in old.totals):
                yield msg("The scores will be dropped.")
            return
        for column in old.columns:
            if column not in self._columns.values() and old.totals[column[0]] is not None:
                names = all_of(old.names[seat] for seat in column)
                yield msg("The scores of {names} will be dropped.", names=names)
        empty = [old.total_of(side) is None for side in old.sides_in_play]
        if self._title.scoring == "running" and old.finish and any(empty) and not all(empty):
            yield msg("Empty scores will count as 0.")
        merged = (
            row
            for (row, _), parts in self._parts.items()
            if row != IN_PLAY and sum(value is not None for value in parts.values()) > 1
        )
        if removed := self._categories_removed():
            yield msg(
                "The scores for {rows} will be added to {row}. No total changes.",
                rows=all_of(row.label for row in removed),
                row=self._row_for(removed[0]).label,
            )
        elif rows := [row.label for row in dict.fromkeys(merged)]:
            yield msg(
                "Several scores will be added up in {rows}. No total changes.", rows=all_of(rows)
            )

    def _categories_removed(self) -> list[Source]:
        """Return the categories that have scores, and that a new list of categories leaves out."""
        old = self._old
        rows = fixed_rows(old.title) if old.title.categories and self._title.categories else ()
        return [row for row in rows if row.id in old.cells.rows() and row.id not in self._numbers]

    def _columns_fed_by(self, seat: int) -> list[Group]:
        if self._title.scoring == "winners":
            return []
        return [new for new, old in self._columns.items() if seat in old]

    def _row_for(self, row: Source) -> Source:
        """Return the row that takes an old row's points. `IN_PLAY` is the running score."""
        title = self._title
        if title.scoring == "total":
            return ONLY_ROW
        if title.scoring == "rounds":
            return row_numbered(title, int(row.id) if row.id.isdecimal() else 1)
        if row.id in self._numbers:
            return row_numbered(title, self._numbers[row.id])
        return IN_PLAY if title.scoring == "running" else row_numbered(title, 1)

    def _scored(self, move: Write | Add, column: Group) -> Iterator[Move]:
        """Yield the move, if any is needed, that gives a new column these points."""
        seat = move.player if move.player in column else column[0]
        old_row = move.row if isinstance(move, Write) else IN_PLAY
        row = self._row_for(old_row)
        parts = self._parts.setdefault((row, column), {})
        before = parts.get(old_row)
        parts[old_row] = move.value if isinstance(move, Write) else total((before, move.value))
        if row == IN_PLAY and isinstance(move, Add):
            yield replace(move, player=seat)
        elif row == IN_PLAY:
            if change := exact((move.value or 0) - (before or 0)):
                yield moves.added(seat, digits(change))
        elif len(parts) == 1 and isinstance(move, Write):
            yield Write(seat, row, move.text)
        else:
            yield moves.written(seat, row, digits(total(parts.values())))

    def _arrived(self, move: Arrive, after: State) -> Iterator[Move]:
        """Yield an arrival, with its starting score in each column that takes it over."""
        columns = self._columns_fed_by(move.player)
        seats = [move.player if move.player in column else column[0] for column in columns]
        if move.player not in seats:
            yield Arrive(move.player)
        yield from (replace(move, player=seat) for seat in seats)
        yield from (Withdraw(seat) for seat in seats if seat in after.withdrawn)

    def _finished(self, move: Finish, after: State) -> Finish:
        """Return the end of the game with the same result, as far as the new sides allow."""
        if self._title.scoring == "winners" and after.leaders:
            ranks = after.ranks
            playing = [seat for seat in range(len(ranks)) if seat not in after.withdrawn]
            places = sorted({ranks[seat] for seat in playing})
            order = tuple(_sorted(s for s in playing if ranks[s] == place) for place in places)
            move = Finish(order=order) if after.ranks.count(1) else Finish(())
        if self._new.sides == after.sides or not (move.order or move.winners):
            return move
        if move.order:
            return Finish(order=tuple(filter(None, self._regrouped(move.order))))
        return replace(move, winners=self._regrouped([move.winners or ()])[0])

    def _regrouped(self, places: Sequence[Group]) -> list[Group]:
        """Put each new side in the place of its old team or its best player, or after them all."""
        sides, last = self._new.sides, len(places)
        sources = _sources(self._old.sides, sides) if self._old.teams else {}
        place_of = {seat: at for at, place in enumerate(places) for seat in place}
        taken = {
            side: min(place_of.get(seat, last) for seat in sources.get(side, side))
            for side in sides
        }
        return [
            _sorted(seat for side in sides if taken[side] == at for seat in side)
            for at in range(last + 1)
        ]


def _sorted(seats: Iterable[int]) -> Group:
    return tuple(sorted(seats))
