"""The link that adds a finished game to the BG Stats app."""

import json
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from companion.games import GAMES
from companion.names import LONGEST_NAME
from companion.storage.history import Summary

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
# The most that a QR code holds while its modules are three pixels wide on a 480-pixel screen.
LONGEST_LINK = 2068


def link(game: Summary) -> str:
    """Names are cut short only if the link would not otherwise fit the code."""
    for letters in range(LONGEST_NAME, 0, -1):
        data = json.dumps(_play(game, letters), ensure_ascii=False, separators=(",", ":"))
        address = ADDRESS + quote(data, safe=":,")
        if len(address) <= LONGEST_LINK:
            break
    return address


def _play(game: Summary, letters: int) -> dict[str, object]:
    rules, length = GAMES[game.game], timedelta(milliseconds=game.duration_ms)
    ended = datetime.fromisoformat(game.date).astimezone(UTC) + length
    return {
        "sourceName": "Tabletop Companion",
        "sourcePlayId": game.uid,
        "playDate": f"{ended:%Y-%m-%d %H:%M:%S}",
        "durationMin": round(length.total_seconds() / 60),
        "game": {
            "name": rules.title,
            "sourceGameId": rules.id,
            "bggId": rules.bgg_id,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": seat.name[:letters],
                "sourcePlayerId": seat.player_uid or seat.name.casefold(),
                "score": seat.score,
                "rank": seat.rank,
                "winner": seat.rank == 1,
                "startPlayer": number == 0,
            }
            for number, seat in enumerate(game.seats)
        ],
    }
