"""A game that is kept on the pad from start to finish: its scores, its end and its result."""

from collections.abc import Mapping, Sequence
from functools import cache

from companion.engine.moves import Names, Source
from companion.engine.scores import Number, Score, total
from companion.engine.standing import Sides, ranks_by_seat, sides_of
from companion.engine.turns import Turns
from companion.messages import Phrase, msg
from companion.pad.any_game.title import MOST_ROUNDS, Title, how_it_is_won
from companion.pad.cells import Cells
from companion.pad.moves import ONLY_ROW, Finish
from companion.pad.sheet import OnPad, Running, Sheet, SheetRow, TurnMarker

_ROUNDS_AHEAD = 2


class State(OnPad, frozen=True):
    title: Title
    names: Names
    teams: Sides
    marker: TurnMarker
    totals: tuple[Score, ...]
    outside: tuple[Score, ...]  # the part of each total that is in no cell: running, or starting
    cells: Cells = Cells()
    last_round: int = 0  # the latest in which anything is written
    withdrawn: tuple[int, ...] = ()
    rounds_missed: Mapping[int, int] = {}
    reached_in: int | None = None  # the turn in which a running score reached the target
    finish: Finish | None = None

    @property
    def sides(self) -> Sides:
        """The groups of seats that win or lose together."""
        return sides_of(self.teams, len(self.names))

    @property
    def columns(self) -> Sides:
        """The groups of seats that share one score."""
        return sides_of(() if self.title.own_scores else self.teams, len(self.names))

    @property
    def sides_in_play(self) -> Sides:
        """The sides that have not withdrawn."""
        return tuple(side for side in self.sides if not {*side} <= {*self.withdrawn})

    @property
    def rounds_done(self) -> int:
        """The number of rounds that are over. The latest is once all who played have a score."""
        last = self.last_round
        played = (
            seat
            for seat in range(len(self.names))
            if seat not in self.withdrawn and self.rounds_missed.get(seat, 0) < last
        )
        return last if all((str(last), seat) in self.cells for seat in played) else max(last - 1, 0)

    @property
    def turns(self) -> Turns:
        """Whose turn and which round it is. With rounds, the cells say which round."""
        turns = self.marker.turns
        if self.title.scoring == "rounds":
            over = self.finish or self.last_round_is_played
            before = max(self.last_round - 1, 0) if over else self.rounds_done
            return Turns(turns.seats, before * turns.seats + turns.seat)
        if self.reached_in is not None and self.title.finish_round and self.marker.used:
            last = max(seat for seat in range(turns.seats) if seat not in self.withdrawn)
            return Turns(
                turns.seats, turns.now, self.reached_in // turns.seats * turns.seats + last
            )
        return turns

    def total_of(self, side: Sequence[int]) -> Score:
        """Return a side's total. Partners who share a column count it once."""
        return total(self.totals[seat] for seat in (side if self.title.own_scores else side[:1]))

    @property
    def target_is_reached(self) -> bool:
        """Whether a side that is still playing has reached the target, from above if negative."""
        if (target := self.title.target) is None:
            return False
        sign = -1 if target < 0 else 1
        return any(sign * ((self.total_of(side) or 0) - target) >= 0 for side in self.sides_in_play)

    @property
    def last_round_is_played(self) -> bool:
        """Whether the round just completed was the last, by the target or the round limit."""
        done = self.rounds_done
        if not done or done != self.last_round:
            return False
        return self.target_is_reached or done >= (self.title.rounds or MOST_ROUNDS)

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's rank: by the players' word if they have given it, and by the scores."""
        finish = self.finish or Finish()
        if finish.order:
            place_of = {seat: at for at, place in enumerate(finish.order) for seat in place}
            last = len(finish.order)
            places = (min(place_of.get(seat, last) for seat in side) for side in self.sides)
            return self._ranked([(-place,) for place in places])
        if finish.winners is None:
            return self._ranks_by_score
        able = self.leaders if finish.tie else [*{*range(len(self.names))} - {*self.withdrawn}]
        winners = [seat for seat in finish.winners if seat in able]
        return (
            self._with_winners(winners) if winners or not finish.winners else self._ranks_by_score
        )

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats that would win on the scores alone."""
        return tuple(seat for seat, rank in enumerate(self._ranks_by_score) if rank == 1)

    @property
    def how_it_was_settled(self) -> Phrase:
        """Say that the players chose the winner, if the scores alone give another result."""
        leaders = self.leaders
        if not (self.finish and leaders and len(self.sides) > 1):
            return ""
        winners = tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)
        if winners == leaders:
            return ""
        if winners and {*winners} < {*leaders}:
            return msg("Tied on points: the players chose the winner")
        return msg("The players chose the winner, whatever the scores")

    @property
    def _merits(self) -> list[tuple[Number, ...]]:
        """Each side's merit on points. An empty score is below any other."""
        sign = -1 if self.title.lowest_wins else 1
        return [() if each is None else (sign * each,) for each in map(self.total_of, self.sides)]

    @property
    def _ranks_by_score(self) -> tuple[int, ...]:
        scored = any(self.total_of(side) is not None for side in self.sides_in_play)
        return self._ranked(self._merits) if scored else self._with_winners(())

    def _with_winners(self, winners: Sequence[int]) -> tuple[int, ...]:
        """Rank these seats first whatever their scores, and no other seat first."""
        won = [any(seat in winners for seat in side) for side in self.sides]
        merits = [
            (1,) if first else (0, *each) for first, each in zip(won, self._merits, strict=True)
        ]
        ranks = enumerate(self._ranked(merits))
        return tuple(rank if seat in winners else max(rank, 2) for seat, rank in ranks)

    def _ranked(self, merits: Sequence[tuple[Number, ...]]) -> tuple[int, ...]:
        """Rank the sides that are still playing by their merits, and put withdrawn seats last."""
        playing = self.sides_in_play
        pairs = zip(self.sides, merits, strict=True)
        ranks = ranks_by_seat(self.sides, [(side in playing, *merit) for side, merit in pairs])
        last = len(playing) + 1
        return tuple(last if seat in self.withdrawn else rank for seat, rank in enumerate(ranks))

    def sheet(self) -> Sheet:
        title, finish = self.title, self.finish
        over = self.last_round_is_played or bool(finish)
        last_round = title.scoring == "rounds" and self.target_is_reached
        ending = msg("The target is reached: finish this round")
        sources, ahead, running = fixed_rows(title), range(0), None
        if title.scoring == "rounds":
            # A spare round follows the end, in case the players go on.
            count = self.last_round + 1 if over else self.rounds_done + 1
            sources = tuple(row_numbered(title, at + 1) for at in range(min(count, MOST_ROUNDS)))
            ahead = range(count, min(count + _ROUNDS_AHEAD, MOST_ROUNDS))
        if title.scoring == "running":
            reached = self.reached_in is not None
            running = Running(
                title.key, reached, reached and (not title.finish_round or self.turns.over)
            )
        return Sheet(
            title=title.name,
            names=self.names,
            teams=self.teams,
            columns=self.columns,
            sides=self.sides,
            rows=tuple(map(SheetRow, sources)),
            cells=self.cells,
            totals=self.totals,
            leaders=tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1),
            best=self.leaders,
            marker=self.marker,
            if_empty="skip" if title.scoring == "total" else "zero",
            in_play=title.scoring == "rounds",
            over=over,
            finished=bool(finish),
            note=ending if last_round and not over else how_it_is_won(title),
            ahead=tuple(SheetRow(row_numbered(title, at + 1)) for at in ahead),
            withdrawn=self.withdrawn,
            rounds_missed=self.rounds_missed,
            running=running,
            chosen=bool(finish and finish != Finish()),
            starts=() if running else self.outside,
            most_rounds=self.last_round if last_round else title.rounds,
        )


def row_numbered(title: Title, number: int) -> Source:
    """Return the category or round with this number, counting from 1."""
    if title.categories:
        return Source(str(number), title.categories[number - 1])
    return _round(number)


@cache  # every score in a round refers to it
def _round(number: int) -> Source:
    return Source(str(number), msg("Round {round}", round=number))


def fixed_rows(title: Title) -> tuple[Source, ...]:
    """Return the rows that are known from the start. Rounds are not among them."""
    numbered = (row_numbered(title, at + 1) for at in range(len(title.categories)))
    return (ONLY_ROW,) if title.scoring == "total" else tuple(numbered)
