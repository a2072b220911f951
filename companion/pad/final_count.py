"""A final count on the score pad, which any game can have as its `final_count` part."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.engine.entry import AnyEntry, EntryContext, SideAction
from companion.engine.game import FinalCount, Game
from companion.engine.moves import Applied, IllegalMove, Move, Source, WayToLog
from companion.engine.setup import Setup
from companion.engine.standing import Standing
from companion.engine.timeline import Timeline
from companion.engine.words import Words
from companion.messages import msg
from companion.pad import counting, moves
from companion.pad.counting import Counting, CountPlan
from companion.pad.entry import PAD, side_actions
from companion.pad.moves import Finish, ShareOut, StartCount, TurnDone, Write

_FIRST_WORDS = ("count", "left", "score", "finish")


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
            return StartCount()
        plan = self._plan_of(game.rules.start(setup))
        if plan.prizes and words.accept("left"):
            return moves.read_shares(words, {each.source: each.most for each in plan.prizes.each})
        return moves.read(words, lambda words: _read_row(words, plan))

    def owns(self, move: Move) -> bool:
        return isinstance(move, StartCount | Write | ShareOut | Finish | TurnDone)

    def begin(self, logged: Timeline, move: Move) -> Applied[Counting]:
        if not isinstance(move, StartCount):
            raise IllegalMove(
                msg("That belongs to a final count, which starts with a line 'count'")
            )
        if logged.standing.finished:
            raise IllegalMove(msg("The game is over"))
        return counting.start(logged, self._plan_of(logged.state))

    def has_begun(self, state: object) -> bool:
        return isinstance(state, Counting)

    def stop_logging(self, context: EntryContext[Any]) -> SideAction:
        note = msg("Finish with a final count")
        if counting.points_to_recount(context.timeline, self._plan_of(context.state)):
            note = msg("All is then counted from 0")
        return SideAction(
            "stop logging",
            msg("Stop logging"),
            note,
            moves=self.way_to_log.moves,
            menu="game",
            art=self.way_to_log.art,
        )

    def apply(self, state: Counting, move: Move) -> Applied[Counting]:
        return counting.apply(state, move)

    def standing(self, state: Counting) -> Standing:
        return counting.standing(state)

    def sources(self, state: Counting) -> tuple[Source, ...]:
        return state.plan.sources

    def entry(self, state: Counting) -> AnyEntry:
        return PAD

    def side_actions(self, context: EntryContext[Counting]) -> Sequence[SideAction]:
        return side_actions(context.state.sheet())


def _read_row(words: Words, plan: CountPlan) -> Source:
    """Read the `row ID` that follows a score."""
    rows = [row.source for row in (*plan.rows, plan.tie_row) if row]
    words.one_of("row")
    return rows[words.index_of([row.id for row in rows])]
