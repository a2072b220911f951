"""The link that adds a finished game to the BG Stats app."""

import json
from itertools import product
from urllib.parse import quote

from companion.history.same_play import Result
from companion.names import LONGEST_NAME
from companion.storage.history import Summary

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
# The most that a QR code holds while its modules are three pixels wide on a 480-pixel screen.
LONGEST_LINK = 2068


def link(game: Summary, bgg_id: int) -> str:
    """Return a game's link. To fit a QR code it may leave out ranks, cut names, or omit teams."""
    for teams, letters in product((True, False), range(LONGEST_NAME + 1, 0, -1)):
        play = _play(game, bgg_id, letters, ranks=letters > LONGEST_NAME, teams=teams)
        data = json.dumps(play, ensure_ascii=False, separators=(",", ":"))
        address = _ADDRESS + quote(data, safe=":,")
        if len(address) <= LONGEST_LINK:
            break
    return address


def _play(game: Summary, bgg_id: int, letters: int, ranks: bool, teams: bool) -> dict[str, object]:
    """Return a game as the app's JSON, with names cut to `letters`."""
    players = []
    for number, seat in enumerate(game.seats):
        name, uid = seat.exported_name, None if seat.level else seat.player_uid
        player = {
            "name": name[:letters],
            "sourcePlayerId": uid or name.casefold(),
            "score": seat.score,
            "rank": seat.rank if ranks else None,
            # The Android app is said to refuse a player who lacks either of these two.
            "winner": seat.rank == 1,
            "startPlayer": number == 0,
            "team": None if seat.team is None or not teams else str(seat.team + 1),
        }
        players.append({key: value for key, value in player.items() if value is not None})
    return {
        "sourceName": "Tabletop Companion",
        "sourcePlayId": game.details.uid,
        "playDate": f"{Result.of_summary(game).ended_utc:%Y-%m-%d %H:%M:%S}",
        "durationMin": round(game.duration_ms / 60_000),
        "game": {
            "name": game.name[: 2 * letters],
            "sourceGameId": game.title[: 2 * letters + 20],
            **({"bggId": bgg_id} if bgg_id else {}),
            "highestWins": not game.lowest_wins,
            "noPoints": all(seat.score is None for seat in game.seats),
        },
        "players": players,
    }
