"""Saved games, the review of one, and the leaderboard."""

from datetime import datetime
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.engine.timeline import Timeline
from companion.history import leaderboard, pictures, review, story
from companion.history.changes import GameChanges
from companion.history.tallies import Period
from companion.storage import Store
from companion.storage.history import Filter
from display.games import style_of
from display.phones.calls import read_store, saved_game
from display.phones.live import moves_of
from display.phones.pages import page
from display.scene import Scene
from display.scene.geometry import Rect
from display.screens.history.charts import Chart
from display.views.style import draw_badge

_GAMES_PER_PAGE = 30


async def _games(request: Request) -> Response:
    """Show one page of the saved games, of one title or of all."""
    chosen = Filter(request.query_params.get("title", ""))
    asked = request.query_params.get("from", "")
    start = int(asked) if asked.isdecimal() and len(asked) < 10 else 0

    def read(store: Store) -> dict[str, Any]:
        more = start + _GAMES_PER_PAGE < store.history.count(chosen)
        return {
            "games": store.history.page(chosen, start, _GAMES_PER_PAGE),
            "titles": store.history.titles(),
            "later": max(0, start - _GAMES_PER_PAGE) if start else None,
            "earlier": start + _GAMES_PER_PAGE if more else None,
        }

    return page(request, "history", title=chosen.title, **await read_store(request, read))


def _draw_race(scene: Scene, rect: Rect, timeline: Timeline) -> None:
    """Draw a chart of each player's score, turn by turn."""
    turns, style = story.tell(timeline).scores, style_of(timeline.setup.game)
    lines = [list(map(float, line)) for line in zip(*turns, strict=True)]
    chart = Chart(scene, rect, len(turns) - 1, [score for line in lines for score in line])
    for seat, line in enumerate(lines):
        look = style.seat(timeline.setup, seat)
        chart.line(dict(enumerate(line)), look.colour)
        draw_badge(scene, chart.spot(len(line) - 1, line[-1], 26), look)


async def _review(request: Request) -> Response:
    """Show one saved game: its result, its deciding moments and its moves."""

    def read(store: Store) -> dict[str, Any]:
        match = saved_game(request, store)
        timeline = match.timeline
        moments = review.deciding_moments(timeline)
        return {
            "match": match,
            "changes": GameChanges(store, match.id).by_seat(),
            "moments": [(each, review.table_of(timeline, each)) for each in moments],
            "race": _draw_race if story.tell(timeline).has_race else None,
            "moves": moves_of(match),
            "shared": pictures.path_of(store.folder, match.id).is_file(),
        }

    return page(request, "review", **await read_store(request, read))


async def _leaderboard(request: Request) -> Response:
    title = request.query_params.get("title", "")
    asked = request.query_params.get("period")
    period: Period = next((each for each in leaderboard.PERIOD_NAMES if each == asked), "ever")

    def read(store: Store) -> dict[str, Any]:
        return {
            "board": leaderboard.Leaderboard(store, title, period, datetime.now()).board(),
            "titles": store.history.titles(),
            "periods": leaderboard.PERIOD_NAMES,
            "nobody": leaderboard.NOBODY_YET[period],
        }

    return page(
        request, "leaderboard", title=title, period=period, **await read_store(request, read)
    )


ROUTES = [
    Route("/history", _games),
    Route("/history/{game}", _review),
    Route("/leaderboard", _leaderboard),
]
