"""A game with a final count around it. The game's own rules never hear of the count."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from companion.engine.entry import AnyEntry, EntryContext
from companion.engine.game import Applied, PrintedNumbers, Scored, Setup, Standing
from companion.engine.highlights import Highlight
from companion.engine.moves import IllegalMove, Move, Points, Source
from companion.engine.playable import AnyPlayable, Playable, SideAction, WayToLog
from companion.engine.timeline import Timeline
from companion.engine.words import Words
from companion.messages import msg
from companion.pad import counting, moves
from companion.pad.counting import Counting, CountPlan
from companion.pad.entry import PAD, side_actions
from companion.pad.moves import Finish, ShareOut, StartCount, TurnDone, Write

FINAL_COUNT = WayToLog(
    "count",
    msg("Final count"),
    msg("Play first, and count at the end"),
    (StartCount(),),
    "icons/sum",
    again=True,
)
STOP_LOGGING = SideAction(
    "stop logging",
    msg("Stop logging"),
    msg("Finish with a final count"),
    moves=FINAL_COUNT.moves,
    menu="game",
    art=FINAL_COUNT.art,
)
_FIRST_WORDS = ("count", "left", "score", "finish")


class WithFinalCount(Playable[Any]):
    """Its state is the game's own until a `count` line, and a `Counting` after it."""

    def __init__(self, game: AnyPlayable, plan_of: Callable[[Any], CountPlan]) -> None:
        self._game, self._plan_of = game, plan_of
        # What the count changes nothing of is the game's own.
        self.id, self.title, self.bgg_id = game.id, game.title, game.bgg_id
        self.rule_sets, self.rules_folder = game.rule_sets, game.rules_folder
        self.switches_type, self.switches = game.switches_type, game.switches
        self.modes, self.colours, self.final_sources = game.modes, game.colours, game.final_sources
        self.guide, self.tag_sets, self.teaches = game.guide, game.tag_sets, game.teaches
        self.has_box, self.gives_advice, self.rival = game.has_box, game.gives_advice, game.rival
        self.check, self.names = game.check, game.names  # type: ignore[method-assign]
        self.pages, self.lesson = game.pages, game.lesson  # type: ignore[method-assign]
        self.numbers, self.fact_moves = game.numbers, game.fact_moves  # type: ignore[method-assign]
        self.worth_in_kind = game.worth_in_kind  # type: ignore[method-assign]
        self.read_format_1 = game.read_format_1  # type: ignore[method-assign]
        self.my_box = game.my_box  # type: ignore[method-assign]
        self.ways_to_log = (FINAL_COUNT, *game.ways_to_log)

    def entry(self, state: Any) -> AnyEntry:
        return PAD if isinstance(state, Counting) else self._game.entry(state)

    def side_actions(self, context: EntryContext[Any]) -> Sequence[SideAction]:
        if isinstance(context.state, Counting):
            return side_actions(context.state.sheet())
        own, stop = self._game.side_actions(context), STOP_LOGGING
        if context.timeline.standing.finished:
            return own
        if counting.withdrawn(self._plan_of(context.state), _points_of(context.timeline.steps)):
            stop = replace(stop, note=msg("All is then counted from 0"))
        return [*own, stop]

    def highlights(self, timeline: Timeline) -> Iterable[Highlight]:
        logged = sum(not isinstance(step.state, Counting) for step in timeline.steps)
        return self._game.highlights(timeline.first(logged)) if logged else ()

    def read(self, words: Words, setup: Setup) -> Move:
        if words.peek() in _FIRST_WORDS or (words.peek(1) == "done" and words.at_number()):
            return _read(words, self._plan_of(self.start(setup)))
        return self._game.read(words, setup)

    def apply(self, state: Any, move: Move) -> Applied[Any]:
        if isinstance(state, Counting):
            return counting.apply(state, move)
        if isinstance(move, Write | ShareOut | Finish | TurnDone):
            raise IllegalMove(
                msg("That belongs to a final count, which starts with a line 'count'")
            )
        return self._game.apply(state, move)

    def apply_after(
        self, setup: Setup, steps: Sequence[Scored], state: Any, move: Move
    ) -> Applied[Any]:
        if not isinstance(move, StartCount) or isinstance(state, Counting):
            return self.apply(state, move)
        if (now := self.standing(state)).finished:
            raise IllegalMove(msg("The game is over"))
        points = _points_of(steps)
        names, plan = self.names(setup), self._plan_of(state)
        gone = counting.withdrawn(plan, points)
        return counting.start(state, self.title, names, now, plan, [] if gone else points), gone

    def standing(self, state: Any) -> Standing:
        if isinstance(state, Counting):
            return counting.standing(state)
        return self._game.standing(state)

    def sources_in(self, setup: Setup, state: Any) -> tuple[Source, ...]:
        return state.plan.sources if isinstance(state, Counting) else self.sources(setup)

    def gap(self, state: Any) -> Move | None:
        return None if isinstance(state, Counting) else self._game.gap(state)

    def refit(self, state: Any, move: Move) -> Move:
        return move if isinstance(state, Counting) else self._game.refit(state, move)

    def known(self, state: Any) -> PrintedNumbers:
        return self._game.known(state.logged if isinstance(state, Counting) else state)

    def recall(self, state: Any, box: PrintedNumbers) -> list[Move]:
        return [] if isinstance(state, Counting) else self._game.recall(state, box)

    def start(self, setup: Setup) -> Any:
        return self._game.start(setup)

    def sources(self, setup: Setup) -> tuple[Source, ...]:
        return self._game.sources(setup)


def _points_of(steps: Sequence[Scored]) -> list[Points]:
    return [part for step in steps for part in step.points]


def _read(words: Words, plan: CountPlan) -> Move:
    def read_row(words: Words) -> Source:
        rows = [row.source for row in (*plan.rows, plan.tie_row) if row]
        words.one_of("row")
        return rows[words.index_of([row.id for row in rows])]

    if words.accept("count"):
        return StartCount()
    if plan.prizes and words.accept("left"):
        return moves.read_shares(words, {prize.source: prize.most for prize in plan.prizes.each})
    return moves.read(words, read_row)
