"""A title on the shelf: its name, how it is scored, and the header lines that say so."""

import re
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.scores import Score, digits
from companion.engine.words import Words
from companion.errors import SetupError
from companion.messages import msg, msg_n
from companion.names import name_key, tidy, within_length
from companion.pad.sums import evaluate

Scoring = Literal["total", "rounds", "categories", "winners"]
SCORINGS: tuple[Scoring, ...] = get_args(Scoring)
LONGEST_TITLE = 80
MOST_SEATS = 12
MOST_ROUNDS = 200
MOST_CATEGORIES = 24
HEADERS = (
    *("title", "title-id", "bgg", "scoring", "category"),
    *("wins", "target", "rounds", "teams", "columns"),
)
_ID = re.compile(r"[0-9a-z-]{1,64}")
_BGG = re.compile(r"[0-9]{1,9}")


class Title(Struct, frozen=True):
    name: str = ""
    id: str = ""  # only to keep two titles with one name apart
    bgg: int = 0
    scoring: Scoring = "total"
    categories: tuple[str, ...] = ()
    lowest_wins: bool = False
    target: Score = None  # the round in which a total reaches it is the last
    rounds: int = 0
    teams: tuple[int, ...] = (1, 2)  # in a team game, each seat's team; repeated round the table
    own_scores: bool = False  # partners each have a column, instead of one between them

    @property
    def key(self) -> str:
        """Plays with one key are plays of one title."""
        return f"#{self.id}" if self.id else f"={name_key(self.name)}"


def checked_title(text: str) -> str:
    if name := within_length(tidy(text), LONGEST_TITLE):
        return name
    raise SetupError(msg("A title cannot be empty"))


def with_category(title: Title, text: str) -> Title:
    name = within_length(tidy(text))
    if not name:
        raise SetupError(msg("A name cannot be empty"))
    if name_key(name) in map(name_key, title.categories):
        raise SetupError(msg("There is already a category called {name}", name=name))
    if len(title.categories) == MOST_CATEGORIES:
        raise SetupError(
            msg_n("There can be {n} category", "There can be {n} categories", MOST_CATEGORIES)
        )
    return replace(title, categories=(*title.categories, name))


def check(title: Title) -> None:
    if not title.name:
        raise SetupError(msg("The game needs a title"))
    if (title.scoring == "categories") != bool(title.categories):
        raise SetupError(msg("Scoring by categories needs a category, and no other way has any"))
    if title.scoring != "rounds" and (title.rounds or title.target is not None):
        raise SetupError(msg("Only scoring by rounds can have a target or a number of rounds"))


def header_lines(title: Title) -> list[str]:
    values = {
        "title": title.name,
        "title-id": title.id,
        "bgg": title.bgg,
        "scoring": title.scoring,
        "wins": "lowest" * title.lowest_wins,
        "target": digits(title.target),
        "rounds": title.rounds,
        "teams": " ".join(map(str, title.teams)) * (title.teams != Title().teams),
        "columns": "each" * title.own_scores,
    }
    lines = [f"{word} {value}" for word, value in values.items() if value]
    return lines + [f"category {name}" for name in title.categories]


def with_header(title: Title, word: str, rest: str) -> Title:
    words = Words(rest, MOST_SEATS)
    match word:
        case "title":
            return replace(title, name=checked_title(rest))
        case "category":
            return with_category(title, rest)
        case "target":
            return replace(title, target=evaluate(rest))
        case "title-id":
            title = replace(title, id=words.matching(_ID, "up to 64 letters, digits and hyphens"))
        case "bgg":
            title = replace(title, bgg=int(words.matching(_BGG, "a BoardGameGeek number")))
        case "scoring":
            title = replace(title, scoring=SCORINGS[words.index_of(SCORINGS)])
        case "wins":
            title = replace(title, lowest_wins=words.one_of("highest", "lowest") == "lowest")
        case "rounds":
            title = replace(title, rounds=words.number("a number of rounds", 1, MOST_ROUNDS))
        case "teams":
            teams = words.several(lambda: words.number("a team", 1, MOST_SEATS))
            title = replace(title, teams=teams[:MOST_SEATS])
        case "columns":
            title = replace(title, own_scores=words.one_of("team", "each") == "each")
    words.end()
    return title
