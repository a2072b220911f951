"""How one player has done at each title, in the words that their page uses."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from companion.formats import day, level_name, number, percent
from companion.games import GAMES
from companion.history import listing, placings
from companion.history.listing import mode_name
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage import Store
from companion.storage.history import Filter, PlayedTitle, Summary
from companion.storage.statistics import Figures, Meeting

TREND_GAMES = 30  # how many of a player's latest scores are charted
LATEST_GAMES = 8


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
    def games(self) -> Phrase:
        """How many games there are, counted as in the headlines."""
        plays, abandoned = self.figures.plays, self.figures.abandoned
        return joined(
            " · ",
            msg_n("{n} play", "{n} plays", plays) if plays else "",
            msg_n("{n} cut short", "{n} cut short", abandoned) if abandoned else "",
        )

    @property
    def headlines(self) -> tuple[Headline, ...]:
        """The plays, the wins, the best score and the mean."""
        own = self.figures
        abandoned = msg_n("and {n} cut short", "and {n} cut short", own.abandoned)
        shared = msg_n("{n} of them shared", "{n} of them shared", own.shared)
        wins = joined(" · ", msg("Wins"), percent(own.wins / own.plays) if own.plays else "")
        best = own.lowest if self.title.lowest_wins else own.highest
        return (
            Headline(msg("Plays"), number(own.plays), abandoned if own.abandoned else ""),
            Headline(wins, number(own.wins), shared if own.shared else ""),
            Headline(msg("Best"), number(best), is_best=True),
            Headline(msg("Mean"), number(own.mean, 1)),
        )


class Outing(NamedTuple):
    """How one game went for a player."""

    game: Summary
    title: Phrase
    result: Phrase  # with its date
    score: Phrase
    won: bool


def overall(store: Store, player_id: int, careers: Sequence[Career]) -> tuple[Headline, ...]:
    """Return a player's games of every title, how many of those were played out, and the wins."""
    games, wins = store.statistics.games_and_wins(player_id)
    plays = sum(each.figures.plays for each in careers)
    abandoned = sum(each.figures.abandoned for each in careers)
    others = games - plays - abandoned
    by_computer = wins - store.statistics.plays_and_wins(player_id)[1]
    counts = (
        (msg("Games"), games, others, msg_n("{n} not counted", "{n} not counted", others)),
        (
            msg("Played to the end"),
            plays,
            abandoned,
            msg_n("and {n} cut short", "and {n} cut short", abandoned),
        ),
        (
            msg("Wins"),
            wins,
            by_computer,
            msg_n("{n} with the computer", "{n} with the computer", by_computer),
        ),
    )
    return tuple(
        Headline(label, number(n), note if some else "") for label, n, some, note in counts
    )


def latest_games(store: Store, player_id: int) -> list[Outing]:
    """Return a player's latest games of every title, newest first."""
    outings = []
    for game in store.history.page(Filter(player_id=player_id), 0, LATEST_GAMES):
        seat = next(seat for seat in game.seats if seat.player_id == player_id)
        placed = seat.rank and seat.team is None and seat.score is not None
        place = msg("Place {place}", place=seat.rank) if placed else ""
        said = listing.state(game) or placings.won_or_lost(game)
        result = joined(" · ", said or placings.remark_in_list(game, seat) or place, day(game.date))
        score = "" if seat.score is None else number(seat.score)
        outings.append(Outing(game, listing.title_and_mode(game), result, score, seat.rank == 1))
    return outings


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
