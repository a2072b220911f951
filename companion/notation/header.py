"""A record's header: the set-up, and when and how the game was saved."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from companion.details import DETAIL_WORDS, Details, with_detail_line
from companion.engine import rulesets
from companion.engine.game import Game
from companion.engine.setup import Computer, RuleSet, Setup
from companion.engine.timeline import Timeline
from companion.engine.words import Words
from companion.errors import NotationError, RecordError, SetupError
from companion.games import GAMES, new_timeline
from companion.messages import all_of, msg, quoted
from companion.names import checked_name
from companion.notation.rows import ONCE, RecordRow, at_line, headers_of


def write_setup(setup: Setup) -> str:
    """Return the header lines that give a set-up, except for its players."""
    optional = {"house": setup.rules.house, "mode": setup.mode, "colours": " ".join(setup.colours)}
    rows = [f"game {setup.game}", f"rules {setup.rules.id}"]
    rows += [f"{word} {value}" for word, value in optional.items() if value]
    game = GAMES[setup.game]
    if game.titles:
        return "\n".join(rows + game.titles.write(setup.rules))
    # A record with no id is known by its text, which must not gain lines that do not concern it.
    unused = [s.name for s in game.rule_sets.switches if s.computer_only and not setup.computers]
    rows += [f"switch {line}" for line in rulesets.switch_lines(setup.rules, unused)]
    rows += [f"computer {each.seat + 1} {each.level} {each.seed}" for each in setup.computers]
    return "\n".join(rows)


def level_in_header(header: str, seat: int) -> str:
    """Return the level that `write_setup` gave a seat, or "". The rest may be garbled."""
    found = re.search(rf"^computer {seat + 1} (\S+)", header, re.MULTILINE)
    return found[1] if found else ""


def read_header(rows: Sequence[RecordRow], following: RecordRow) -> tuple[Timeline, Details]:
    """Return the game before its first move, and its details, or raise `RecordError`.

    `following` is the row after the header, or the header's last row if the record ends there.
    Whatever the header lacks is reported at that row.
    """
    header = _Header(rows, following)
    game = header.read_game()
    setup, details = header.read_setup(game)
    header.check_next_row(setup)
    return header.start(game, setup), details


class _Header:
    """A header's rows, and the steps of reading them. Each step reports a fault at its line."""

    def __init__(self, rows: Sequence[RecordRow], following: RecordRow) -> None:
        self._rows, self._following = rows, following
        self._has_moves = following not in rows
        self._once: dict[str, RecordRow] = {}
        for row in rows:
            if row.word in self._once:
                fault = msg("A record has only one {word} line", word=repr(row.word))
                raise RecordError(fault, row.number)
            if row.word in ONCE:
                self._once[row.word] = row

    def read_game(self) -> Game:
        """Return the game that the `game` line names."""
        line, name = self._line_of("game"), self._value("game")
        if name not in GAMES:
            found, known = quoted(name), all_of(GAMES)
            fault = msg("Unknown game {found}; there are {known}", found=found, known=known)
            raise RecordError(fault, line)
        return GAMES[name]

    def read_setup(self, game: Game) -> tuple[Setup, Details]:
        """Read the rules, the players and the details in one pass, so faults come in order."""
        rules = self._shipped_rules(game)
        players: list[str] = []
        details, detail_words = Details(), set[str]()
        for row in self._rows:
            with at_line(row.number):
                if row.word == "switch":
                    rules = rulesets.with_switch_line(game, rules, row.rest)
                elif game.titles and row.word in game.titles.header_words:
                    rules = game.titles.read(rules, row.word, row.rest)
                elif row.word == "house":
                    rules = replace(rules, house=checked_name(row.rest))
                elif row.word == "player":
                    players.append(_next_player(game, players, row.rest))
                elif row.word in DETAIL_WORDS:
                    details = with_detail_line(
                        details, row.word, row.rest, row.word in detail_words
                    )
                    detail_words.add(row.word)
        colours = tuple(self._value("colours").split())
        return Setup(game.id, rules, tuple(players), self._value("mode"), colours), details

    def check_next_row(self, setup: Setup) -> None:
        """Raise `RecordError` if what seems to be the first move is a misspelt header line."""
        row = self._following
        if self._has_moves and (near := _misspelt_header(row, setup)):
            found = quoted(row.word)
            fault = msg("Unknown line {found}: is it {near}?", found=found, near=repr(near))
            raise RecordError(fault, row.number)

    def start(self, game: Game, setup: Setup) -> Timeline:
        """Start the game. The colours and computers are added last, to give faults their line."""
        blamed = self._following if setup.mode in game.about.modes else self._once["mode"]
        with at_line(blamed.number):
            game.check(replace(setup, colours=()))
        with at_line(self._once.get("colours", self._following).number):
            timeline = new_timeline(setup)
        for row in self._rows:
            if row.word == "computer":
                with at_line(row.number):
                    computers = (*setup.computers, _read_computer(row.rest, len(setup.players)))
                    setup = replace(setup, computers=tuple(sorted(computers)))
                    timeline = new_timeline(setup)
        return timeline

    def _shipped_rules(self, game: Game) -> RuleSet:
        """Return the rule set that the `rules` line names. A game with only one needs no line."""
        named = game.rule_sets.has_choice or "rules" in self._once
        with at_line(self._line_of("rules" if named else "game")):
            return rulesets.shipped(game, self._value("rules") if named else game.rule_sets.first)

    def _value(self, word: str) -> str:
        """Return the rest of the line that starts with this word, or "" if there is none."""
        return self._once[word].rest.casefold() if word in self._once else ""

    def _line_of(self, word: str) -> int:
        """Return the number of a line that the header must have, or raise `RecordError`."""
        if word in self._once:
            return self._once[word].number
        fault = msg("Expected a {word} line before any move", word=repr(word))
        if self._has_moves:
            fault = msg(
                "Expected a {word} line before any move, but found {found}",
                word=repr(word),
                found=quoted(self._following.word),
            )
        raise RecordError(fault, self._following.number)


def _next_player(game: Game, seated: Sequence[str], text: str) -> str:
    """Return the name for the next seat, or raise `SetupError` if it is bad or no seat is left."""
    # Plays of other titles may come from elsewhere, with two seats of one name.
    name = checked_name(text, () if game.titles else seated)
    title = game.about.title
    most = max(mode.seats_in_a_record[-1] for mode in game.about.modes.values())
    if len(seated) >= most:
        raise SetupError(msg("{title} is for at most {most} players", title=title, most=most))
    return name


def _read_computer(text: str, seats: int) -> Computer:
    """Read a seat, a level and a seed, or raise `NotationError`."""
    words = Words(text, seats)
    seat, level = words.seat(), words.matching(re.compile(r"\D+"), msg("a level"))
    seed = words.matching(re.compile("[0-9]{1,20}"), msg("a seed of up to 20 digits"))
    words.end()
    return Computer(seat, level, int(seed))


def _misspelt_header(row: RecordRow, setup: Setup) -> str:
    """Return the header word that a row seems to mean, or "" if it seems to be a move."""
    if row.word.isdecimal():  # a seat's number, so there is no need to search
        return ""
    from difflib import get_close_matches

    near = get_close_matches(row.word[:20], headers_of(setup.game), n=1, cutoff=0.8)
    return near[0] if near and not _lacks_only_its_seat(row, setup) else ""


def _lacks_only_its_seat(row: RecordRow, setup: Setup) -> bool:
    """Return whether a row would be a move if it began with a seat's number."""
    try:
        GAMES[setup.game].parse(f"1 {row.word} {row.rest}", setup)
    except NotationError:
        return False
    return True
