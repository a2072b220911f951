"""Any other game as the rest of the program sees it. Its rule set is its `Title`."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.engine.entry import AnyEntry, EntryContext, SideAction
from companion.engine.game import Description, Game, Rules, Titles
from companion.engine.moves import Applied, Move, Source
from companion.engine.setup import STANDARD, Mode, RuleSet, RuleSets, Setup
from companion.engine.standing import Standing
from companion.engine.words import Words
from companion.messages import msg
from companion.pad import moves
from companion.pad.any_game import rules
from companion.pad.any_game import title as titles
from companion.pad.any_game.rules import TEAMS, TOGETHER, State
from companion.pad.any_game.title import MOST_SEATS, Title
from companion.pad.entry import PAD, side_actions

_ABOUT = Description(
    "Any other game",
    {
        "": Mode(range(1, MOST_SEATS + 1), msg("Each alone"), msg("Everyone for themselves")),
        TEAMS: Mode(range(2, MOST_SEATS + 1), msg("Teams"), msg("Partners share one score")),
        TOGETHER: Mode(range(1, MOST_SEATS + 1), msg("All together"), msg("Against the game")),
    },
)


def rules_for(played: Title) -> RuleSet:
    """Return the rule set with which the score pad keeps this title."""
    return RuleSet(STANDARD, played)


def _read_row(played: Title, words: Words) -> Source:
    """Read the `row N` that follows a score, in a title that has numbered rows."""
    if not rules.most_rows(played):
        return moves.ONLY_ROW
    words.one_of("row")
    return rules.row_numbered(played, words.number(msg("a row"), 1, rules.most_rows(played)))


class _PadRules(Rules[State]):
    def check(self, setup: Setup) -> None:
        titles.check(setup.rules.switches)

    def start(self, setup: Setup) -> State:
        return rules.start(setup.rules.switches, setup.mode, setup.players)

    def read(self, words: Words, setup: Setup) -> Move:
        return moves.read(words, partial(_read_row, setup.rules.switches))

    def apply(self, state: State, move: Move) -> Applied[State]:
        return rules.apply(state, move)

    def standing(self, state: State) -> Standing:
        return rules.standing(state)

    def sources(self, state: State) -> tuple[Source, ...]:
        return rules.fixed_rows(state.title)

    def entry(self, state: State) -> AnyEntry:
        return PAD

    def side_actions(self, context: EntryContext[State]) -> Sequence[SideAction]:
        return side_actions(context.state.sheet())


class _PadTitles(Titles):
    header_words = titles.HEADERS

    def describe(self, rules: RuleSet) -> Description:
        title: Title = rules.switches
        return replace(_ABOUT, title=title.name, bgg_id=title.bgg, lowest_wins=title.lowest_wins)

    def write(self, rules: RuleSet) -> list[str]:
        return titles.header_lines(rules.switches)

    def read(self, rules: RuleSet, word: str, rest: str) -> RuleSet:
        return replace(rules, switches=titles.with_header(rules.switches, word, rest))

    def rotate(self, setup: Setup, first: int) -> RuleSet:
        if setup.mode != TEAMS:
            return setup.rules
        teams = titles.teams_of(setup.rules.switches, len(setup.players))
        return rules_for(replace(setup.rules.switches, teams=teams[first:] + teams[:first]))


GAME = Game(
    "other",
    _ABOUT,
    _PadRules(),
    rule_sets=RuleSets({STANDARD: ("", "")}, switches_type=Title),
    titles=_PadTitles(),
    drawing="display.games.other.style",
)
