"""Lotus as the rest of the program sees it.

Parts that a resumed game may never need are imported when first used, to keep start-up short.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.engine.entry import AnyEntry, DraftStep, EntryContext, SideAction
from companion.engine.game import ComputerPlayer, Description, Game, Rules, Teaching, Thinking
from companion.engine.highlights import Highlight, Review
from companion.engine.joining import JOIN
from companion.engine.moves import Applied, Missed, Move, Source
from companion.engine.setup import Computer, Mode, RuleSets, Setup
from companion.engine.standing import Standing
from companion.engine.timeline import Timeline
from companion.engine.turns import Turns
from companion.engine.words import Words
from companion.errors import SetupError
from companion.games.lotus import card_draw, final_count, guide, moves, notation, rules, scoring
from companion.games.lotus.state import HAND, TOKEN, LotusPlayer, State
from companion.games.lotus.switches import SWITCHES, Switches
from companion.games.lotus.tags import COLOUR_NAMES, TAG_SETS
from companion.messages import TranslatedName, msg
from companion.pad.final_count import CountOnPad

if TYPE_CHECKING:
    from companion.engine.teaching import Lesson, Page

_SOLO_RULES = "four-powers"
_WINTER = TranslatedName(msg("Winter"))


class LotusRules(Rules[State]):
    """The rules of Lotus, gathered from the other modules of this package."""

    def check(self, setup: Setup) -> None:
        if setup.mode == "solo" and setup.rules.id != _SOLO_RULES:
            raise SetupError(
                msg("Solo needs the four-powers box, which has the Winter Lotus cards")
            )
        if setup.mode == "solo" and setup.players[0].casefold() == "winter":
            raise SetupError(msg("Winter is the rival in a solo game: choose another name"))

    def start(self, setup: Setup) -> State:
        switches, seats = setup.rules.switches, len(setup.players)
        deck = switches.deck_size(seats) - HAND
        players = [LotusPlayer(name, deck, HAND) for name in setup.players]
        for computer in setup.computers:
            players[computer.seat] = _dealt(setup, computer)
        if setup.mode == "solo":
            players.append(LotusPlayer(_WINTER, 0, 0))
        return State(switches, setup.mode, tuple(players), Turns(seats))

    def read(self, words: Words, setup: Setup) -> Move:
        return notation.read(words)

    def apply(self, state: State, move: Move) -> Applied[State]:
        return rules.apply(state, move)

    def standing(self, state: State) -> Standing:
        return scoring.standing(state)

    def sources(self, state: State) -> tuple[Source, ...]:
        return (*scoring.sources_in_play(state.switches, state.mode), scoring.UNFINISHED)

    def gap(self, state: State) -> Move | None:
        if state.rewards or state.finished:
            return None
        return Missed(state.turns.seat) if state.actions else moves.MissedDraw(state.turns.seat)

    def refit(self, state: State, move: Move) -> Move:
        """Count a draw again. Players choose only its wildflowers; the deck makes up the rest."""
        if isinstance(move, moves.Draw) and not state.actions and not state.rewards:
            wild = 0 if state.player.is_computer else move.wild
            for draw in card_draw.possible_draws(state):
                if (draw.seat, draw.wild) == (move.seat, wild):
                    return draw
        return move

    def entry(self, state: State) -> AnyEntry:
        if state.joining:
            from companion.games.lotus.match_the_table import copy_of_the_table

            return copy_of_the_table(state)
        from companion.games.lotus.entry.turn_entry import TURN_ENTRY

        return TURN_ENTRY

    def side_actions(self, context: EntryContext[State]) -> Sequence[SideAction]:
        from companion.games.lotus.match_the_table import side_actions

        shown = context.timeline.state_after(len(context.timeline.steps) - context.unended)
        return side_actions(context.state, shown.player.name)

    def read_format_1(
        self, context: EntryContext[State], taps: Sequence[str]
    ) -> Sequence[DraftStep[Any]]:
        from companion.games.lotus.entry.format_1 import read_steps

        return read_steps(context, taps)


def _dealt(setup: Setup, computer: Computer) -> LotusPlayer:
    from companion.games.lotus.computer.deck import make_up, shuffled

    cards = shuffled(make_up(setup), computer.seed)
    return LotusPlayer(setup.players[computer.seat], len(cards) - HAND, HAND, cards=cards)


def _think(timeline: Timeline, computer: Computer) -> Thinking:
    from companion.games.lotus.computer.player import think

    return think(timeline, computer)


def _chances(state: State) -> tuple[float, ...]:
    from companion.games.lotus.computer.chances import chances

    return chances(state)


def _pages(new_game: Timeline) -> Sequence["Page"]:
    from companion.games.lotus.teaching import pages

    return pages(new_game)


def _lesson(new_game: Timeline) -> "Lesson":
    from companion.games.lotus.teaching import lesson

    return lesson(new_game)


def _highlights(timeline: Timeline) -> Iterable[Highlight]:
    from companion.games.lotus.highlights import highlights

    return highlights(timeline)


def _worth_of_a_power(move: Move) -> int:
    """Value a reward's power as the token that could have been taken instead."""
    return TOKEN if isinstance(move, moves.Reward) and move.power else 0


_MODES = {
    "": Mode(range(2, 5), msg("Everyone for themselves"), msg("2 to 4 players")),
    "teams": Mode(range(4, 5), msg("Teams"), msg("Seats 1 and 3 against 2 and 4")),
    "solo": Mode(
        range(1, 2),
        msg("Solo against Winter"),
        msg("You read Winter's cards; the device keeps score"),
        rival=_WINTER,
    ),
}
GAME = Game(
    "lotus",
    Description(
        "Lotus",
        _MODES,
        bgg_id=198525,
        colours=COLOUR_NAMES,
        checklist=guide.checklist,
        gives_advice=True,
        players_can_end=True,
    ),
    LotusRules(),
    rule_sets=RuleSets(
        {
            "four-powers": (msg("Four powers"), msg("One of them is Pluck")),
            "three-powers": (msg("Three powers"), msg("The 2016 box, with no Pluck")),
        },
        msg("Editions of Lotus differ in their rules. Count the kinds of power token in yours."),
        Path(__file__).parent / "rulesets",
        Switches,
        SWITCHES,
    ),
    other_ways_to_log=(JOIN,),
    tag_sets=TAG_SETS,
    review=Review(_highlights, _worth_of_a_power, final_sources=(scoring.UNFINISHED,)),
    teaching=Teaching(_pages, _lesson),
    final_count=CountOnPad(final_count.plan_of),
    computer=ComputerPlayer(
        {"easy": msg("Easy"), "normal": msg("Normal"), "strong": msg("Strong")}, _think, _chances
    ),
    drawing="display.games.lotus.style",
)
