"""The text form of a game. The store keeps games in it too, so there is one encoding."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import rulesets
from companion.engine.collector import collector_paused
from companion.engine.game import Setup
from companion.engine.timeline import Line, Step, Timeline
from companion.errors import CompanionError, NotationError, RecordError, SetupError
from companion.files import UnreadableFile, read_text
from companion.games import GAMES, new_timeline
from companion.messages import all_of, capitalised, msg, quoted
from companion.names import checked_name, tidy

MOST_MOVES = 150_000
LONGEST_LOG = 1_500_000  # bytes of moves in a saved game, those that were undone or amended too
LARGEST_FILE = 2_000_000  # room for that and a header, with Windows line ends
_MOST_HEADERS = 1000
_YEARS = range(1969, 3000)  # a clock that was never set says 1970, or 1969 west of Greenwich
_MARKS = ("abandoned", "ignored")
_ONCE = ("game", "rules", "house", "mode", "colours", "date", "id", *_MARKS, "listed")
LONGEST_MS = 9_999_999_000
_NOTES = ("time", "tags")
_SECONDS = re.compile(r"[0-9]{1,7}(\.[0-9]{1,3})?")
_TAG = re.compile(r"[0-9A-F]{1,32}")
_ID = re.compile(r"[0-9a-z-]{1,64}")


class Record(Struct, frozen=True):
    timeline: Timeline
    date: str = ""  # local time, as "2026-01-31 20:15:00"
    uid: str = ""
    abandoned: bool = False
    ignored: bool = False  # left out of the statistics
    listed: str = ""  # its place in history, if a wrong clock dated it earlier


class TooLong(RecordError):
    def __init__(self, line: int | None = None) -> None:
        words = msg(
            "A game can have at most {moves} moves, in {size} MB of text",
            moves=MOST_MOVES,
            size=f"{LONGEST_LOG / 1e6:g}",
        )
        super().__init__(words, line)


class _Row(Struct, frozen=True):
    number: int
    word: str
    rest: str


def read_file(path: Path) -> Record:
    try:
        return parse(read_text(path, LARGEST_FILE))
    except UnreadableFile as error:
        raise RecordError(capitalised(error.message)) from None


@collector_paused()
def parse(text: str) -> Record:
    """Read and replay a record. The first fault raises `RecordError` with its line."""
    rows = _rows(text)
    if not rows:
        raise RecordError(msg("The record is empty"))
    headers = _headers_of(next((row.rest.casefold() for row in rows if row.word == "game"), ""))
    first_move = next((at for at, row in enumerate(rows) if row.word not in headers), len(rows))
    if first_move > _MOST_HEADERS:
        raise RecordError(
            msg("A header has at most {most} lines", most=_MOST_HEADERS),
            rows[_MOST_HEADERS].number,
        )
    moves = [row.number for row in rows[first_move:] if row.word not in _NOTES]
    if len(moves) > MOST_MOVES:
        raise TooLong(moves[MOST_MOVES])
    record = _read_header(rows[:first_move], rows[min(first_move, len(rows) - 1)])
    timeline = record.timeline
    game, state = timeline.game, timeline.start
    steps: list[Step] = []
    for number, line in _read_lines(rows[first_move:], timeline.setup):
        try:
            state, points = game.apply_after(timeline.setup, steps, state, line.move)
        except CompanionError as error:
            raise RecordError(error.message, number) from None
        steps.append(Step(line, state, points))
    return replace(record, timeline=replace(timeline, steps=tuple(steps)))


def parse_lines(text: str, setup: Setup) -> tuple[Line, ...]:
    """Moves alone, without playing them."""
    return tuple(line for _, line in _read_lines(_rows(text), setup))


def write(record: Record) -> str:
    timeline = record.timeline
    header = [write_setup(timeline.setup)]
    header += [f"player {name}" for name in timeline.setup.players]
    optional = {"date": record.date, "listed": record.listed, "id": record.uid}
    header += [f"{word} {value}" for word, value in optional.items() if value]
    header += ["abandoned"] * record.abandoned + ["ignored"] * record.ignored
    return "\n".join([*header, "", write_lines(timeline.lines)]).rstrip("\n") + "\n"


def write_setup(setup: Setup) -> str:
    """The header, but for the players."""
    optional = {"house": setup.rules.house, "mode": setup.mode, "colours": " ".join(setup.colours)}
    rows = [f"game {setup.game}", f"rules {setup.rules.id}"]
    rows += [f"{word} {value}" for word, value in optional.items() if value]
    if (game := GAMES[setup.game]).headers:
        return "\n".join(rows + game.header_lines(setup.rules))
    return "\n".join(rows + [f"switch {line}" for line in rulesets.switch_lines(setup.rules)])


def write_lines(lines: Iterable[Line]) -> str:
    rows = []
    for line in lines:
        rows.append(line.move.notate())
        if line.ms:
            rows.append(f"  time {line.ms / 1000:.3f}".rstrip("0").rstrip("."))
        if line.tags:
            rows.append(f"  tags {' '.join(line.tags)}")
    return "\n".join(rows)


def _headers_of(game: str) -> tuple[str, ...]:
    own = GAMES[game].headers if game in GAMES else ()
    return (*_ONCE, "player", *(own or ["switch"]))


def _rows(text: str) -> list[_Row]:
    rows = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        words = line.split(maxsplit=1)
        if words and not words[0].startswith("#"):
            rows.append(_Row(number, words[0].casefold(), "".join(words[1:]).strip()))
    return rows


@contextmanager
def _at(number: int) -> Iterator[None]:
    try:
        yield
    except CompanionError as error:
        raise RecordError(error.message, number) from None


def _read_header(rows: Sequence[_Row], following: _Row) -> Record:
    once: dict[str, _Row] = {}
    for row in rows:
        if row.word in _ONCE and once.setdefault(row.word, row) is not row:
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

    with _at(require("game")):
        if value("game") not in GAMES:
            raise SetupError(
                msg(
                    "Unknown game {found}; there are {known}",
                    found=quoted(value("game")),
                    known=all_of(GAMES),
                )
            )
    game = GAMES[value("game")]
    with _at(require("rules" if game.rule_sets[1:] or "rules" in once else "game")):
        rules = rulesets.shipped(game, value("rules") if "rules" in once else game.rule_sets[0])
    players: list[str] = []
    most = max(counts[-1] for counts in game.modes.values())
    for row in rows:
        with _at(row.number):
            if row.word == "switch":
                rules = rulesets.with_switch_line(game, rules, row.rest)
            elif row.word in game.headers:
                rules = game.with_header(rules, row.word, row.rest)
            elif row.word == "house":
                rules = replace(rules, house=checked_name(row.rest))
            elif row.word == "player":
                players.append(checked_name(row.rest, () if game.namesakes else players))
                if len(players) > most:
                    raise SetupError(
                        msg("{title} is for at most {most} players", title=game.title, most=most)
                    )
            elif row.word in ("date", "listed"):
                read_date(row.rest)
            elif row.word == "id" and not _ID.fullmatch(value("id")):
                raise NotationError(msg("An id is up to 64 letters, digits and hyphens"))
            elif row.word in _MARKS and row.rest:
                raise NotationError(msg("Expected nothing after {word}", word=repr(row.word)))
    setup = Setup(game.id, rules, tuple(players), value("mode"), tuple(value("colours").split()))
    if following not in rows and (near := _misspelt_header(following, setup)):
        raise RecordError(
            msg(
                "Unknown line {found}: is it {near}?", found=quoted(following.word), near=repr(near)
            ),
            following.number,
        )
    with _at(once["mode"].number if setup.mode not in game.modes else following.number):
        game.check(replace(setup, colours=()))
    with _at(once.get("colours", following).number):
        timeline = new_timeline(setup)
    date, listed_at = (read_date(once[at].rest) if at in once else "" for at in ("date", "listed"))
    return Record(timeline, date, value("id"), "abandoned" in once, "ignored" in once, listed_at)


def _misspelt_header(row: _Row, setup: Setup) -> str:
    near = "".join(get_close_matches(row.word[:20], _headers_of(setup.game), n=1, cutoff=0.8))
    return near if near and not _lacks_only_its_seat(row, setup) else ""


def _lacks_only_its_seat(row: _Row, setup: Setup) -> bool:
    try:
        GAMES[setup.game].parse(f"1 {row.word} {row.rest}", setup)
    except NotationError:
        return False
    return True


def read_date(text: str) -> str:
    try:
        moment = datetime.fromisoformat(tidy(text[:100]).upper())
        if moment.year not in _YEARS:
            raise ValueError
    except ValueError:
        raise NotationError(
            msg("{found} is not a date such as 2026-01-31 20:15", found=quoted(text))
        ) from None
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")


def date_now() -> str:
    """A date that `read_date` takes, whatever the clock says."""
    now = datetime.now()
    return (now if now.year in _YEARS else datetime(1970, 1, 1)).isoformat(" ", "seconds")


def _read_lines(rows: Sequence[_Row], setup: Setup) -> Iterator[tuple[int, Line]]:
    """Lazily, so that an illegal move is reported ahead of a misspelt one further down."""
    game, headers = GAMES[setup.game], _headers_of(setup.game)
    pending: tuple[int, Line] | None = None
    met: dict[str, Line] = {}  # a long game is mostly the same few lines
    for row in rows:
        if row.word in _NOTES:
            if pending is None:
                raise RecordError(
                    msg("A {word} line must follow a move", word=repr(row.word)), row.number
                )
            pending = pending[0], _annotated(pending[1], row)
            continue
        if pending:
            yield pending
        if row.word in headers:
            raise RecordError(
                msg("A {word} line must come before the first move", word=repr(row.word)),
                row.number,
            )
        text = f"{row.word} {row.rest}"
        if text not in met:
            with _at(row.number):
                met[text] = Line(game.parse(text, setup))
        pending = row.number, met[text]
    if pending:
        yield pending


def _annotated(line: Line, row: _Row) -> Line:
    if row.word == "time":
        if not _SECONDS.fullmatch(row.rest):
            raise RecordError(
                msg("Expected seconds, but found {found}", found=quoted(row.rest)), row.number
            )
        return replace(line, ms=round(float(row.rest) * 1000))
    tags = tuple(row.rest.upper().split())
    if not tags or not all(map(_TAG.fullmatch, tags)):
        raise RecordError(
            msg("Expected tag IDs in hex, but found {found}", found=quoted(row.rest)), row.number
        )
    return replace(line, tags=tags)
