"""Any other game as the rest of the program sees it. Its rule set is its `Title`."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.engine.entry import AnyEntry, EntryContext
from companion.engine.game import Applied, RuleSet, Setup, Standing
from companion.engine.moves import Move, Source
from companion.engine.playable import Guide, Playable, SideAction
from companion.engine.words import Words
from companion.messages import msg
from companion.pad import moves
from companion.pad.any_game import rules
from companion.pad.any_game.rules import TEAMS, TOGETHER, State
from companion.pad.any_game.title import (
    HEADERS,
    MOST_SEATS,
    Title,
    check,
    header_lines,
    teams_of,
    with_header,
)
from companion.pad.entry import PAD, side_actions

_ANY = range(1, MOST_SEATS + 1)
_WAYS_TO_PLAY = {
    "": (msg("Each alone"), msg("Everyone for themselves")),
    TEAMS: (msg("Teams"), msg("Partners share one score")),
    TOGETHER: (msg("All together"), msg("Against the game")),
}


def rules_for(played: Title) -> RuleSet:
    return RuleSet(OtherGame.rule_sets[0], played)


def _read_row(played: Title, words: Words) -> Source:
    if not rules.most_rows(played):
        return moves.ONLY_ROW
    words.one_of("row")
    return rules.row_numbered(played, words.number(msg("a row"), 1, rules.most_rows(played)))


class OtherGame(Playable[State]):
    id = "other"
    title = "Any other game"
    switches_type = Title
    modes = {"": _ANY, TEAMS: _ANY[1:], TOGETHER: _ANY}  # noqa: RUF012
    headers = HEADERS
    namesakes = True
    guide = Guide(modes=_WAYS_TO_PLAY)

    def title_of(self, setup: Setup) -> str:
        return str(setup.rules.switches.name)

    def bgg_id_of(self, setup: Setup) -> int:
        return int(setup.rules.switches.bgg)

    def lowest_wins(self, setup: Setup) -> bool:
        return bool(setup.rules.switches.lowest_wins)

    def starting_from(self, setup: Setup, first: int) -> RuleSet:
        if setup.mode != TEAMS:
            return setup.rules
        teams = teams_of(setup.rules.switches, len(setup.players))
        return rules_for(replace(setup.rules.switches, teams=teams[first:] + teams[:first]))

    def header_lines(self, rules: RuleSet) -> list[str]:
        return header_lines(rules.switches)

    def with_header(self, rules: RuleSet, word: str, rest: str) -> RuleSet:
        return replace(rules, switches=with_header(rules.switches, word, rest))

    def check(self, setup: Setup) -> None:
        super().check(setup)
        check(setup.rules.switches)

    def entry(self, state: State) -> AnyEntry:
        return PAD

    def side_actions(self, context: EntryContext[State]) -> Sequence[SideAction]:
        return side_actions(context.state.sheet())

    def read(self, words: Words, setup: Setup) -> Move:
        return moves.read(words, partial(_read_row, setup.rules.switches))

    def start(self, setup: Setup) -> State:
        return rules.start(setup.rules.switches, setup.mode, setup.players)

    def apply(self, state: State, move: Move) -> Applied[State]:
        return rules.apply(state, move)

    def standing(self, state: State) -> Standing:
        return rules.standing(state)

    def sources(self, setup: Setup) -> tuple[Source, ...]:
        return rules.fixed_rows(setup.rules.switches)

    def gap(self, state: State) -> Move | None:
        return None
