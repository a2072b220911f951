"""Lotus as the rest of the program sees it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.engine.entry import AnyEntry, DraftStep, EntryContext
from companion.engine.game import Applied, Setup, Standing
from companion.engine.highlights import Highlight
from companion.engine.joining import JOIN
from companion.engine.moves import Missed, Move, Names, Source
from companion.engine.playable import Playable, SideAction
from companion.engine.timeline import Timeline
from companion.engine.turns import Turns
from companion.engine.words import Words
from companion.errors import SetupError
from companion.games.lotus import card_draw, moves, notation, rules, scoring
from companion.games.lotus.guide import GUIDE
from companion.games.lotus.state import COLOURS, HAND, TOKEN, LotusPlayer, State
from companion.games.lotus.switches import SWITCHES, Switches
from companion.games.lotus.tags import TAG_SETS
from companion.messages import TranslatedName, msg

if TYPE_CHECKING:
    from companion.engine.teaching import Lesson, Page

SOLO_RULES = "four-powers"


class Lotus(Playable[State]):
    id = "lotus"
    title = "Lotus"
    bgg_id = 198525
    rule_sets = ("four-powers", "three-powers")
    switches_type = Switches
    switches = SWITCHES
    modes = {"": range(2, 5), "teams": range(4, 5), "solo": range(1, 2)}  # noqa: RUF012
    colours = COLOURS
    rules_folder = Path(__file__).parent / "rulesets"
    guide = GUIDE
    rival = TranslatedName(msg("Winter"))
    teaches = True
    gives_advice = True
    ways_to_log = (JOIN,)
    tag_sets = TAG_SETS
    final_sources = (scoring.UNFINISHED,)

    def check(self, setup: Setup) -> None:
        super().check(setup)
        if setup.mode == "solo" and setup.rules.id != SOLO_RULES:
            raise SetupError(
                msg("Solo needs the four-powers box, which has the Winter Lotus cards")
            )
        if setup.mode == "solo" and setup.players[0].casefold() == "winter":
            raise SetupError(msg("Winter is the rival in a solo game: choose another name"))

    def names(self, setup: Setup) -> Names:
        return (*setup.players, self.rival) if setup.mode == "solo" else setup.players

    def entry(self, state: State) -> AnyEntry:
        """Imported when first wanted, so that start-up loads only the game on the table."""
        if state.joining:
            from companion.games.lotus.matching.errands import copy_of_the_table

            return copy_of_the_table(state)
        from companion.games.lotus.entry.playing import PLAYING

        return PLAYING

    def side_actions(self, context: EntryContext[State]) -> Sequence[SideAction]:
        from companion.games.lotus.matching.errands import side_actions

        return side_actions(context.state)

    def read_format_1(
        self, context: EntryContext[State], words: Sequence[str]
    ) -> Sequence[DraftStep[Any]]:
        from companion.games.lotus.entry.format_1 import taps_of

        return taps_of(context, words)

    def pages(self, setup: Setup) -> Sequence["Page"]:
        from companion.games.lotus.pages import pages

        return pages(Timeline.new(self, setup))

    def lesson(self, setup: Setup) -> "Lesson":
        from companion.games.lotus.lesson import lesson

        return lesson(Timeline.new(self, setup))

    def read(self, words: Words, setup: Setup) -> Move:
        return notation.read(words)

    def start(self, setup: Setup) -> State:
        switches, count = setup.rules.switches, len(setup.players)
        deck = switches.deck_sizes[max(count, 2) - 2] - HAND
        people = [LotusPlayer(name, deck, HAND) for name in setup.players]
        rivals = [LotusPlayer(name, 0, 0) for name in self.names(setup)[count:]]
        return State(switches, setup.mode, (*people, *rivals), Turns(count))

    def apply(self, state: State, move: Move) -> Applied[State]:
        return rules.apply(state, move)

    def standing(self, state: State) -> Standing:
        return scoring.standing(state)

    def sources(self, setup: Setup) -> tuple[Source, ...]:
        return (*scoring.sources_in_play(setup.rules.switches, setup.mode), scoring.UNFINISHED)

    def highlights(self, timeline: Timeline) -> Iterable[Highlight]:
        from companion.games.lotus.highlights import highlights

        return highlights(timeline)

    def worth_in_kind(self, move: Move) -> int:
        return TOKEN if isinstance(move, moves.Reward) and move.power else 0

    def gap(self, state: State) -> Move | None:
        if state.rewards or state.finished:
            return None
        return (Missed if state.actions else moves.MissedDraw)(state.turns.seat)

    def refit(self, state: State, move: Move) -> Move:
        """Players choose only how many wildflowers to draw; the deck makes up the rest."""
        if isinstance(move, moves.Draw) and not state.actions and not state.rewards:
            for draw in card_draw.possible_draws(state):
                if (draw.seat, draw.wild) == (move.seat, move.wild):
                    return draw
        return move
