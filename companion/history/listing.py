"""Saved games' summaries as text, JSON and CSV."""

import csv
import io
from collections.abc import Sequence
from decimal import Decimal

from companion.engine.scores import digits, exact
from companion.messages import Language, Phrase, all_of, joined, msg
from companion.storage.history import Summary
from companion.storage.results import WITH_COMPUTER

SEPARATORS = (",", ";")
_COLUMNS = """id date game rules mode status seconds seat player team score rank winner title
    ignored title_id note place"""
_NOT_READ_AS_TEXT = tuple("=+-@＝＋－＠0123456789")
_MODES = {"teams": msg("Teams"), "solo": msg("Solo"), "together": msg("All together")}

_STATES = {"playing": msg("unfinished"), "abandoned": msg("abandoned")}


def mode_name(mode: str) -> Phrase:
    played, computer, _ = mode.partition(WITH_COMPUTER)
    name = _MODES.get(played, played)
    return joined(" · ", name, msg("Computer")) if computer else name


def title_and_mode(game: Summary) -> Phrase:
    return joined(" · ", game.name, mode_name(game.counted_mode))


def state(game: Summary) -> Phrase:
    """Say why a game is not among the results, or return "" if it is."""
    return _STATES.get(game.status, msg("not counted") if game.details.ignored else "")


def outcome(game: Summary) -> str:
    """Say in English who won, or in which round the game stopped."""
    if game.status != "finished":
        return f"{'Abandoned' if game.status == 'abandoned' else 'Unfinished'}, round {game.round}"
    winners = [seat for seat in game.seats if seat.rank == 1]
    if not winners:
        return "Nobody won"
    teams = {seat.team for seat in winners}
    one_side = len(winners) == 1 or (len(teams) == 1 and None not in teams)
    return f"{all_of(seat.name for seat in winners)} {'won' if one_side else 'shared the win'}"


def as_text(game: Summary) -> str:
    """Return a game's line for a list in the terminal."""
    scores = ", ".join(f"{seat.exported_name} {_digits(seat.score)}".strip() for seat in game.seats)
    title = f"{game.name} {game.counted_mode.removesuffix(WITH_COMPUTER)}".strip()
    line = f"{game.id:>5}  {game.date[:16]}  {title:<14}  {scores}. {outcome(game)}."
    return f"{line} Ignored in statistics." if game.details.ignored else line


def as_json(game: Summary) -> dict[str, object]:
    """Return what `sheet.as_json` gives for the same game, and what only the store knows."""
    result: dict[str, object] = {
        "id": game.id,
        "game": game.game,
        "title": game.name,
        "rules": game.rules,
        "finished": game.status == "finished",
        "scores": [seat.score for seat in game.seats],
        "winners": [number for number, seat in enumerate(game.seats, 1) if seat.rank == 1],
        "players": [seat.name for seat in game.seats],
        "mode": game.mode,
        "status": game.status,
        "date": game.date,
        "seconds": _seconds(game),
        "ranks": [seat.rank for seat in game.seats],
        "note": game.details.note,
        "place": game.details.place,
    }
    if team_scores := game.team_scores:
        result["team_scores"] = team_scores
    if any(seat.level for seat in game.seats):
        result["computers"] = [seat.level or None for seat in game.seats]
    if game.title_id:
        result["title_id"] = game.title_id
    if game.details.ignored:
        result["ignored"] = True
    return result


def separator_for(language: Language) -> str:
    """Return the CSV separator: spreadsheets expect ";" wherever the decimal mark is a comma."""
    return "," if language.code == "en" else ";"


def as_csv(games: Sequence[Summary], separator: str = ",") -> bytes:
    """Return a table with a row for each seat. With semicolons, it has decimal commas too."""

    class Number(Decimal):  # a number, so that it is not quoted
        def __str__(self) -> str:
            return f"{self:f}".replace(".", "," if separator == ";" else ".")

    text = io.StringIO()
    table = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(_COLUMNS.split())
    for game in games:
        first = (game.id, game.date, game.game, game.rules, game.mode, game.status, _seconds(game))
        texts = map(_kept_as_text, (game.title_id, game.details.note, game.details.place))
        last = [_kept_as_text(game.name), int(game.details.ignored), *texts]
        for number, seat in enumerate(game.seats, 1):
            team = "" if seat.team is None else seat.team + 1
            score = "" if seat.score is None else Number(exact(seat.score))
            placed = ("", "") if seat.rank is None else (seat.rank, int(seat.rank == 1))
            name = _kept_as_text(seat.exported_name)
            table.writerow((*first, number, name, team, score, *placed, *last))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _kept_as_text(name: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula or a number."""
    return f"'{name}" if name.lstrip().startswith(_NOT_READ_AS_TEXT) else name


def as_typed(cell: str) -> str:
    """Return a cell without the apostrophe that the export put before it."""
    return cell[1:] if cell.startswith("'") and _kept_as_text(cell[1:]) == cell else cell


def _digits(score: float | None) -> str:
    return "" if score is None else digits(exact(score))


def _seconds(game: Summary) -> int:
    return round(game.duration_ms / 1000)
