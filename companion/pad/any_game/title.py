"""A title on the shelf: its name, how it is scored, and the header lines and files that say so."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.scores import Score, digits
from companion.engine.words import Words
from companion.errors import CompanionError, SetupError
from companion.formats import number
from companion.messages import Phrase, all_of, joined, msg, msg_n, quoted
from companion.names import (
    LONGEST_NAME,
    checked_name,
    name_key,
    plain_apostrophes,
    tidy,
    typed_key,
    within_length,
)
from companion.pad.sums import evaluate

Scoring = Literal["total", "rounds", "categories", "running", "winners"]
WAYS_TO_SCORE: dict[Scoring, tuple[Phrase, Phrase]] = {
    "total": (msg("A total"), msg("One score each, at the end. The keypad adds up for you.")),
    "rounds": (msg("Rounds"), msg("Scores after every round, with running totals.")),
    "categories": (msg("Categories"), msg("Name the things that score, and count them in turn.")),
    "running": (msg("A running score"), msg("Add points as they are scored, as on a track.")),
    "winners": (msg("Just winners"), msg("No points: say who won, or give an order.")),
}
SCORINGS = tuple(WAYS_TO_SCORE)
WITH_TARGET = ("rounds", "running")
WITH_CATEGORIES = ("categories", "running")  # those of a running score are counted at the end
LONGEST_TITLE = 80
MOST_SEATS = 12
MOST_RECORDED_SEATS = 30  # in a record or an import, which can be viewed but not played
MOST_ROUNDS = 200
MOST_CATEGORIES = 24
NAMING_HEADERS = ("title", "title-id", "bgg")  # these say which game it is, not how it is scored
HEADERS = (
    *(*NAMING_HEADERS, "scoring", "category"),
    *("wins", "target", "ending", "rounds", "teams", "columns"),
)
HEADER_OF = {  # the header word for each key of a title's TOML file
    **{key: key for key in ("title", "scoring", "wins", "target", "ending", "rounds", "bgg")},
    "categories": "category",
    "id": "title-id",
}
_ID = re.compile(r"[0-9a-z-]{1,64}")
# Between two categories, but not in a number such as 1,000 or inside brackets.
_SEPARATOR = r"(?:[;，、،]|(?<![0-9]),|,(?![0-9]))(?![^(]*\))"
_BGG = re.compile(r"[0-9]{1,9}")


class Title(Struct, frozen=True):
    """A game that the players name themselves, and how it is scored."""

    name: str = ""
    id: str = ""  # only to keep two titles with one name apart
    bgg: int = 0
    scoring: Scoring = "total"
    categories: tuple[str, ...] = ()
    lowest_wins: bool = False
    target: Score = None  # a total that reaches it triggers the end
    finish_round: bool = False  # a running score's target ends the game after the round
    rounds: int = 0
    teams: tuple[int, ...] = (1, 2)  # in a team game, each seat's team; repeated round the table
    own_scores: bool = False  # partners each have a column, instead of one between them

    @property
    def key(self) -> str:
        """What identifies the title: plays with the same key are plays of the same title."""
        return f"#{self.id}" if self.id else f"={name_key(self.name)}"


def how_it_is_won(title: Title) -> Phrase:
    """Say whether the lowest score wins and when the game ends, where the title sets those."""
    return joined(
        " · ",
        msg("Lowest wins") if title.lowest_wins and title.scoring != "winners" else "",
        "" if title.target is None else msg("Ends at {score}", score=number(title.target)),
        msg_n("{n} round", "{n} rounds", title.rounds) if title.rounds else "",
    )


def checked_title(text: str) -> str:
    """Return a title's name tidied, or raise `SetupError` if it is empty or too long."""
    if name := within_length(tidy(text), LONGEST_TITLE):
        return name
    raise SetupError(msg("A title cannot be empty"))


def named_as(title: Title, other: Title) -> Title:
    """Return a title's scoring under another's name, id and any BoardGameGeek number."""
    return replace(title, name=other.name, id=other.id, bgg=other.bgg or title.bgg)


def without_name(title: Title) -> Title:
    """Return how a title is scored, without anything that renaming or merging it changes."""
    return replace(title, name="", id="", bgg=0)


def with_category(title: Title, text: str) -> Title:
    """Return the title with one more category, or raise `SetupError`."""
    name = checked_name(text)
    if name_key(name) in map(name_key, title.categories):
        raise SetupError(msg("There is already a category called {name}", name=name))
    if len(title.categories) == MOST_CATEGORIES:
        raise SetupError(
            msg_n("There can be {n} category", "There can be {n} categories", MOST_CATEGORIES)
        )
    return replace(title, categories=(*title.categories, name))


def _with_typed_category(title: Title, text: str) -> Title:
    """Add a typed category. Unlike a record's, it must differ by more than an apostrophe."""
    twins = (name for name in title.categories if typed_key(name) == typed_key(text))
    return with_category(title, next(twins, text))


def with_typed_categories(title: Title, text: str) -> Title:
    """Return the title with these categories in place of its own, or raise `SetupError`.

    They are typed one on each line, or on one line with commas between them.
    """
    known = {typed_key(name): name for name in title.categories}
    lines = list(filter(None, map(tidy, text.splitlines())))
    title = replace(title, categories=())
    for line in lines:
        is_list = len(lines) == 1 or line.endswith(",") or len(line) > LONGEST_NAME
        names = re.split(_SEPARATOR, line) if is_list and typed_key(line) not in known else [line]
        for name in filter(tidy, names):
            saved = known.get(typed_key(name), name)
            # Only the apostrophes are taken from the saved name, so that its case can be changed.
            same = plain_apostrophes(saved) == plain_apostrophes(tidy(name))
            title = _with_typed_category(title, saved if same else name)
    return title


def normalised(title: Title) -> Title:
    """Drop the settings that belong to another way of scoring, and check what is left."""
    if title.scoring != "rounds":
        title = replace(title, rounds=0)
    if title.scoring not in WITH_TARGET:
        title = replace(title, target=None)
    if title.scoring != "running" or title.target is None:
        title = replace(title, finish_round=False)
    if title.scoring not in WITH_CATEGORIES:
        title = replace(title, categories=())
    check(title)
    return title


def with_rounds(title: Title, rounds: Score) -> Title:
    """Return the title with this number of rounds, or raise `SetupError`. 0 or None sets none."""
    if (rounds or 0) not in range(MOST_ROUNDS + 1):
        raise SetupError(msg("Choose a whole number, up to {most}", most=MOST_ROUNDS))
    return replace(title, rounds=int(rounds or 0))


def with_category_changed(title: Title, at: int, text: str) -> Title:
    """Return the title with the category at `at` renamed, or removed if the text is blank."""
    before, after = title.categories[:at], title.categories[at + 1 :]
    others = replace(title, categories=(*before, *after))
    renamed = _with_typed_category(others, text).categories[-1:] if tidy(text) else ()
    return replace(title, categories=(*before, *renamed, *after))


def teams_of(title: Title, seats: int) -> tuple[int, ...]:
    """Return each seat's team, numbered from 1 in order of appearance.

    If the title's pattern would put all these seats in one team, they alternate instead.
    """
    teams = list(islice(cycle(title.teams), seats))
    if len(set(teams)) < 2:
        teams = list(islice(cycle(Title().teams), seats))
    order = list(dict.fromkeys(teams))
    return tuple(order.index(team) + 1 for team in teams)


def with_teams(title: Title, teams: Sequence[int]) -> Title:
    """Return the title with each seat in this team, or raise `SetupError`."""
    if len(set(teams)) < 2:
        raise SetupError(msg("A team game needs at least two teams"))
    return replace(title, teams=tuple(teams))


def with_next_team(teams: tuple[int, ...], seat: int) -> tuple[int, ...]:
    """Move a seat to the next team, or to a new one, unless only one team would be left."""
    others = {*teams[:seat], *teams[seat + 1 :]}
    unused = min({*range(1, len(teams) + 1)} - others)
    choices = sorted(others | {unused if teams[seat] in others else teams[seat]})
    following = choices[(choices.index(teams[seat]) + 1) % len(choices)]
    moved = (*teams[:seat], following, *teams[seat + 1 :])
    return moved if len(set(moved)) > 1 else teams


def check(title: Title) -> None:
    """Raise `SetupError` unless the title has a name, and settings that suit its scoring."""
    if not title.name:
        raise SetupError(msg("The game needs a title"))
    if title.scoring == "categories" and not title.categories:
        raise SetupError(msg("Scoring by categories needs a category"))
    if title.scoring not in WITH_CATEGORIES and title.categories:
        raise SetupError(msg("Only scoring by categories or a running score can have categories"))
    if title.scoring not in WITH_TARGET and title.target is not None:
        raise SetupError(msg("Only scoring by rounds or a running score can have a target"))
    if title.scoring != "rounds" and title.rounds:
        raise SetupError(msg("Only scoring by rounds can have a number of rounds"))
    if title.finish_round and (title.scoring != "running" or title.target is None):
        raise SetupError(msg("Only a running score with a target can say when it ends"))


def header_lines(title: Title) -> list[str]:
    """Return the lines of a record's header that describe the title."""
    values = {
        "title": title.name,
        "title-id": title.id,
        "bgg": title.bgg,
        "scoring": title.scoring,
        "wins": "lowest" if title.lowest_wins else "",
        "target": digits(title.target),
        "ending": "round" if title.finish_round else "",
        "rounds": title.rounds,
        "teams": " ".join(map(str, title.teams)) if title.teams != Title().teams else "",
        "columns": "each" if title.own_scores else "",
    }
    lines = [f"{word} {value}" for word, value in values.items() if value]
    return lines + [f"category {name}" for name in title.categories]


def with_header(title: Title, word: str, rest: str) -> Title:
    """Return the title as changed by one header line: the reverse of `header_lines`."""
    words = Words(rest, MOST_RECORDED_SEATS)
    match word:
        case "title":
            return replace(title, name=checked_title(rest))
        case "category":
            return with_category(title, rest)
        case "target":
            return replace(title, target=evaluate(rest))
        case "title-id":
            title_id = words.matching(_ID, msg("up to 64 letters, digits and hyphens"))
            title = replace(title, id=title_id)
        case "bgg":
            title = replace(title, bgg=int(words.matching(_BGG, msg("a BoardGameGeek number"))))
        case "scoring":
            title = replace(title, scoring=SCORINGS[words.index_of(SCORINGS)])
        case "wins":
            title = replace(title, lowest_wins=words.one_of("highest", "lowest") == "lowest")
        case "ending":
            title = replace(title, finish_round=words.one_of("at-once", "round") == "round")
        case "rounds":
            title = replace(title, rounds=words.number(msg("a number of rounds"), 1, MOST_ROUNDS))
        case "teams":
            teams = words.several(lambda: words.number(msg("a team"), 1, MOST_RECORDED_SEATS))
            title = with_teams(title, teams[:MOST_RECORDED_SEATS])
        case "columns":
            title = replace(title, own_scores=words.one_of("team", "each") == "each")
    words.end()
    return title


def from_table(table: Mapping[str, object]) -> Title:
    """Read a title from the keys of a TOML file, or raise `SetupError`.

    `scoring` may be left out where the other keys imply it.
    """
    title = Title()
    if "ending" in table or ("categories" in table and "target" in table):
        title = Title(scoring="running")
    elif "categories" in table:
        title = Title(scoring="categories")
    elif "target" in table or "rounds" in table:
        title = Title(scoring="rounds")
    for key, value in table.items():
        if key not in HEADER_OF:
            known = all_of(HEADER_OF)
            raise SetupError(
                msg("Unknown key {key}; a title has {known}", key=quoted(key), known=known)
            )
        values = value if key == "categories" and isinstance(value, list) else [value]
        try:
            for each in values:
                if isinstance(each, bool) or not isinstance(each, str | int | float):
                    raise SetupError(msg("Expected a word or a number"))
                title = with_header(title, HEADER_OF[key], str(each))
        except CompanionError as error:
            fault = msg("Bad value for {key}. {fault}", key=quoted(key), fault=error.message)
            raise SetupError(fault) from None
    check(title)
    return title
