"""Any other game as the rest of the program sees it. Its rule set is its `Title`."""

from msgspec.structs import replace

from companion.engine.game import Description, Game, Titles
from companion.engine.setup import STANDARD, Mode, RuleSet, RuleSets, Setup
from companion.messages import msg
from companion.pad.any_game import title as titles
from companion.pad.any_game.rules import TEAMS, TOGETHER, PadRules
from companion.pad.any_game.title import MOST_SEATS, Title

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


class _PadTitles(Titles):
    """The part that lets each play name its own title."""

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
    PadRules(),
    rule_sets=RuleSets({STANDARD: ("", "")}, switches_type=Title),
    titles=_PadTitles(),
    drawing="display.games.other.style",
)
