"""A record's header: the set-up, and when and how the game was saved."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.details import DETAIL_WORDS, Details, with_detail_line
from companion.engine import rulesets
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.errors import NotationError, RecordError, SetupError
from companion.games import GAMES, new_timeline
from companion.messages import all_of, msg, quoted
from companion.names import checked_name
from companion.notation.rows import ONCE, RecordRow, at_line, headers_of


def write_setup(setup: Setup) -> str:
    """The header, but for the players."""
    optional = {"house": setup.rules.house, "mode": setup.mode, "colours": " ".join(setup.colours)}
    rows = [f"game {setup.game}", f"rules {setup.rules.id}"]
    rows += [f"{word} {value}" for word, value in optional.items() if value]
    if titles := GAMES[setup.game].titles:
        return "\n".join(rows + titles.write(setup.rules))
    return "\n".join(rows + [f"switch {line}" for line in rulesets.switch_lines(setup.rules)])


def read_header(rows: Sequence[RecordRow], following: RecordRow) -> tuple[Timeline, Details]:
    """Return the game before its first move, and its details."""
    once: dict[str, RecordRow] = {}
    for row in rows:
        if row.word in ONCE and once.setdefault(row.word, row) is not row:
            raise RecordError(
                msg("A record has only one {word} line", word=repr(row.word)), row.number
            )

    def value(word: str) -> str:
        return once[word].rest.casefold() if word in once else ""

    def require(word: str) -> int:
        if word not in once:
            lacking = msg("Expected a {word} line before any move", word=repr(word))
            if following not in rows:
                lacking = msg(
                    "Expected a {word} line before any move, but found {found}",
                    word=repr(word),
                    found=quoted(following.word),
                )
            raise RecordError(lacking, following.number)
        return once[word].number

    with at_line(require("game")):
        if value("game") not in GAMES:
            raise SetupError(
                msg(
                    "Unknown game {found}; there are {known}",
                    found=quoted(value("game")),
                    known=all_of(GAMES),
                )
            )
    game = GAMES[value("game")]
    with at_line(require("rules" if game.rule_sets.has_choice or "rules" in once else "game")):
        rules = rulesets.shipped(game, value("rules") if "rules" in once else game.rule_sets.first)
    players: list[str] = []
    details = Details()
    most = game.about.most_seats
    for row in rows:
        with at_line(row.number):
            if row.word == "switch":
                rules = rulesets.with_switch_line(game, rules, row.rest)
            elif game.titles and row.word in game.titles.header_words:
                rules = game.titles.read(rules, row.word, row.rest)
            elif row.word == "house":
                rules = replace(rules, house=checked_name(row.rest))
            elif row.word == "player":
                # Plays of other titles may come from elsewhere, with two seats of one name.
                players.append(checked_name(row.rest, () if game.titles else players))
                if len(players) > most:
                    raise SetupError(
                        msg(
                            "{title} is for at most {most} players",
                            title=game.about.title,
                            most=most,
                        )
                    )
            elif row.word in DETAIL_WORDS:
                details = with_detail_line(details, row.word, row.rest)
    setup = Setup(game.id, rules, tuple(players), value("mode"), tuple(value("colours").split()))
    if following not in rows and (near := _misspelt_header(following, setup)):
        raise RecordError(
            msg(
                "Unknown line {found}: is it {near}?", found=quoted(following.word), near=repr(near)
            ),
            following.number,
        )
    with at_line(once["mode"].number if setup.mode not in game.about.modes else following.number):
        game.check(replace(setup, colours=()))
    with at_line(once.get("colours", following).number):
        timeline = new_timeline(setup)
    return timeline, details


def _misspelt_header(row: RecordRow, setup: Setup) -> str:
    from difflib import get_close_matches  # slow to load, and not needed to resume a game

    near = "".join(get_close_matches(row.word[:20], headers_of(setup.game), n=1, cutoff=0.8))
    return near if near and not _lacks_only_its_seat(row, setup) else ""


def _lacks_only_its_seat(row: RecordRow, setup: Setup) -> bool:
    try:
        GAMES[setup.game].parse(f"1 {row.word} {row.rest}", setup)
    except NotationError:
        return False
    return True
