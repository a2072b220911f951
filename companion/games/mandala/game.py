"""Mandala Stones as the rest of the program sees it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.engine.entry import AnyEntry, DraftStep, EntryContext
from companion.engine.game import Applied, PrintedNumbers, Setup, Standing
from companion.engine.highlights import Highlight
from companion.engine.joining import JOIN
from companion.engine.moves import Missed, Move, Source
from companion.engine.playable import Playable, SideAction
from companion.engine.timeline import Timeline
from companion.engine.turns import Turns
from companion.engine.words import Words
from companion.games.mandala import notation, printed, rules, scoring
from companion.games.mandala.board.layout import layout_of
from companion.games.mandala.board.moves import ArtistTake
from companion.games.mandala.board.state import TRACKING, Board
from companion.games.mandala.board.takes import refitted
from companion.games.mandala.guide import GUIDE
from companion.games.mandala.state import MandalaPlayer, State
from companion.games.mandala.switches import SWITCHES, Switches
from companion.games.mandala.tags import TAG_SETS

if TYPE_CHECKING:
    from companion.engine.teaching import Lesson, Page


class MandalaStones(Playable[State]):
    id = "mandala-stones"
    title = "Mandala Stones"
    bgg_id = 317504
    rule_sets = ("25-stacks", "24-stacks")
    switches_type = Switches
    switches = SWITCHES
    modes = {"": range(2, 5), TRACKING: range(2, 5)}  # noqa: RUF012
    rules_folder = Path(__file__).parent / "rulesets"
    guide = GUIDE
    teaches = True
    has_box = True
    ways_to_log = (JOIN,)
    tag_sets = TAG_SETS
    final_sources = (scoring.OBJECTIVE,)

    def entry(self, state: State) -> AnyEntry:
        """Each is imported when it is first wanted, so that start-up loads only one."""
        if state.joining:
            from companion.games.mandala.entry.errands import copy_of_the_table

            return copy_of_the_table(state)
        if state.turns.over:
            from companion.games.mandala.entry.objectives import Objectives

            return Objectives()
        if state.board and not state.board.artists:
            from companion.games.mandala.entry.artists import PlaceArtists

            return PlaceArtists()
        if state.board:
            from companion.games.mandala.entry.tracked import TrackedEntry

            return TrackedEntry()
        from companion.games.mandala.entry.turn import TurnEntry

        return TurnEntry()

    def side_actions(self, context: EntryContext[State]) -> Sequence[SideAction]:
        from companion.games.mandala.entry.errands import side_actions

        return list(side_actions(context.state))

    def my_box(self, at: Move | None = None) -> AnyEntry:
        from companion.games.mandala.entry.my_box import MyBox

        return MyBox(at)

    def read_format_1(
        self, context: EntryContext[State], words: Sequence[str]
    ) -> Sequence[DraftStep[Any]]:
        from companion.games.mandala.entry.format_1 import taps_of

        return taps_of(context.state, words)

    def pages(self, setup: Setup) -> Sequence["Page"]:
        from companion.games.mandala.pages import pages

        return pages(Timeline.new(self, setup))

    def lesson(self, setup: Setup) -> "Lesson":
        from companion.games.mandala.lesson import lesson

        return lesson(Timeline.new(self, setup))

    def read(self, words: Words, setup: Setup) -> Move:
        return notation.read(words)

    def start(self, setup: Setup) -> State:
        players = tuple(map(MandalaPlayer, setup.players))
        switches = setup.rules.switches
        board = Board.full(layout_of(switches.layout)) if setup.mode == TRACKING else None
        return State(switches, players, Turns(len(players)), printed.Printed({}), board=board)

    def apply(self, state: State, move: Move) -> Applied[State]:
        return rules.apply(state, move)

    def standing(self, state: State) -> Standing:
        return scoring.standing(state)

    def sources(self, setup: Setup) -> tuple[Source, ...]:
        return (scoring.COLOUR_SCORING, scoring.TOPS, scoring.BONUSES, scoring.OBJECTIVE)

    def highlights(self, timeline: Timeline) -> Iterable[Highlight]:
        from companion.games.mandala.highlights import highlights

        return highlights(timeline)

    def gap(self, state: State) -> Move | None:
        return None if state.turns.over else Missed(state.turns.seat)

    def refit(self, state: State, move: Move) -> Move:
        tracked = state.board
        return refitted(tracked, move) if tracked and isinstance(move, ArtistTake) else move

    def numbers(self, move: Move) -> PrintedNumbers:
        return printed.numbers_stated(move)

    def fact_moves(self, numbers: PrintedNumbers) -> list[Move]:
        return printed.moves_stating(numbers)

    def known(self, state: State) -> PrintedNumbers:
        return state.printed.numbers
