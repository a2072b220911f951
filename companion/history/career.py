"""How one player has done at each title, in the words that their page uses."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from companion.formats import level_name, number, percent
from companion.games import GAMES
from companion.history.listing import mode_name
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage import Store
from companion.storage.history import PlayedTitle
from companion.storage.statistics import Figures, Meeting

TREND_GAMES = 30  # how many of a player's latest scores are charted


class Headline(NamedTuple):
    """One of a player's main figures."""

    label: Phrase
    value: Phrase
    note: Phrase = ""
    is_best: bool = False


class Career(Struct, frozen=True):
    """A player's figures in one title and mode."""

    title: PlayedTitle
    figures: Figures

    @property
    def label(self) -> Phrase:
        return joined(" · ", self.title.label, mode_name(self.figures.mode))

    @property
    def headlines(self) -> tuple[Headline, ...]:
        """The plays, the wins, the best score and the mean."""
        own = self.figures
        abandoned = msg_n("and {n} abandoned", "and {n} abandoned", own.abandoned)
        shared = msg_n("{n} of them shared", "{n} of them shared", own.shared)
        wins = joined(" · ", msg("Wins"), percent(own.wins / own.plays) if own.plays else "")
        best = own.lowest if self.title.lowest_wins else own.highest
        return (
            Headline(msg("Plays"), number(own.plays), abandoned if own.abandoned else ""),
            Headline(wins, number(own.wins), shared if own.shared else ""),
            Headline(msg("Best"), number(best), is_best=True),
            Headline(msg("Mean"), number(own.mean, 1)),
        )


class Rival(NamedTuple):
    """A line of a player's head-to-head record. `player` is empty for a level of the device."""

    label: Phrase
    met: Meeting
    player: str


def rivals_of(store: Store, player_id: int, kind: Figures) -> list[Rival]:
    """Return a player's record with each level of the device, and then with each person."""
    game, asked = GAMES.get(kind.title), (player_id, kind.title, kind.mode)
    levels = game.computer.levels if game and game.computer else {}

    def rival(name: Phrase, met: Meeting, player: str = "") -> Rival:
        return Rival(msg("with {name}", name=name) if met.partners else name, met, player)

    computers = [
        rival(level_name(levels.get(met.name, met.name)), met)
        for met in store.statistics.against_levels(*asked)
    ]
    return computers + [rival(met.name, met, met.name) for met in store.statistics.meetings(*asked)]


def careers_of(store: Store, player_id: int, titles: Sequence[PlayedTitle]) -> list[Career]:
    """Return a career for each of `titles` and each mode that a player has tried, by most plays."""
    by_key = {title.key: title for title in titles}
    tried = store.statistics.figures(player_id)
    return [Career(by_key[each.title], each) for each in tried if each.title in by_key]
