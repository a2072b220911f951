"""Saved games' summaries as text, JSON and CSV."""

import csv
import io
from collections.abc import Iterable

from companion.games import GAMES
from companion.storage.history import Summary
from companion.wording import listed

_COLUMNS = "id date game rules mode status seconds seat player team score rank winner"
_NOT_READ_AS_TEXT = tuple("=+-@＝＋－＠0123456789")


def title(game: str, mode: str) -> str:
    return f"{GAMES[game].title} {mode}".strip()


def outcome(game: Summary) -> str:
    if game.status != "finished":
        return f"{'Abandoned' if game.status == 'abandoned' else 'Unfinished'}, round {game.round}"
    winners = [seat for seat in game.seats if seat.rank == 1]
    teams = {seat.team for seat in winners}
    one_side = len(winners) == 1 or (len(teams) == 1 and None not in teams)
    return f"{listed(seat.name for seat in winners)} {'won' if one_side else 'shared the win'}"


def as_text(game: Summary) -> str:
    scores = ", ".join(f"{seat.name} {seat.score}" for seat in game.seats)
    heading = f"{game.id:>5}  {game.date[:16]}  {title(game.game, game.counted_mode):<14}"
    return f"{heading}  {scores}. {outcome(game)}."


def as_json(game: Summary) -> dict[str, object]:
    """What `sheet.as_json` gives for the same game, and what only the store knows."""
    result: dict[str, object] = {
        "id": game.id,
        "game": game.game,
        "rules": game.rules,
        "finished": game.status == "finished",
        "scores": [seat.score for seat in game.seats],
        "winners": [number for number, seat in enumerate(game.seats, 1) if seat.rank == 1],
        "players": [seat.name for seat in game.seats],
        "mode": game.mode,
        "status": game.status,
        "date": game.date,
        "seconds": _seconds(game),
    }
    if game.team_scores:
        result["team_scores"] = game.team_scores
    return result


def as_csv(games: Iterable[Summary]) -> bytes:
    """A row for each seat. Without the byte-order mark, Excel garbles accents."""
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(_COLUMNS.split())
    for game in games:
        own = (game.id, game.date, game.game, game.rules, game.mode, game.status, _seconds(game))
        for number, seat in enumerate(game.seats, 1):
            name = f"'{seat.name}" if seat.name.startswith(_NOT_READ_AS_TEXT) else seat.name
            team = "" if seat.team is None else seat.team + 1
            placed = ("", "") if seat.rank is None else (seat.rank, int(seat.rank == 1))
            table.writerow((*own, number, name, team, seat.score, *placed))
    return text.getvalue().encode("utf-8-sig")


def _seconds(game: Summary) -> int:
    return round(game.duration_ms / 1000)
