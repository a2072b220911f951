"""The pages that follow the game on the table, and the stream that keeps them so."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from companion import languages
from companion.engine.moves import caption, mover
from companion.engine.teaching import pages_for
from companion.history.itemised import itemised
from companion.live import side_actions
from companion.live.match import Match
from companion.messages import Language, msg
from companion.remote import Snapshot
from display.phones import limits
from display.phones.calls import bridge_of
from display.phones.pages import fragment, page
from display.phones.refusals import Refused
from display.phones.turn import WIDE, turn_for
from display.phones.viewer import Viewer, language_of, viewer_of
from display.views.page import MADE_UP, draw_example, outcome_of

BEAT_SECONDS = 4  # a page that misses two beats knows that it is cut off
_PAGES = ("play", "board", "menu", "log", "rules")
_LOG_MOVES = 300

Values = dict[str, Any]


class Changes:
    """The event that every stream waits on. It rings for a change, and for each heartbeat."""

    def __init__(self) -> None:
        self.next = asyncio.Event()

    def notify(self) -> None:
        """Wake every stream that is waiting, and make a new event for the next wait."""
        self.next.set()
        self.next = asyncio.Event()


def moves_of(match: Match) -> list[Values]:
    """Describe the latest moves for a page, newest first."""
    timeline = match.timeline
    return [
        {
            "round": timeline.round_of(at),
            "seat": mover(step.line.move),
            "words": caption(step.line.move, timeline.names),
            "points": itemised(step.points, timeline.names, mover(step.line.move)),
        }
        for at, step in reversed(list(enumerate(timeline.steps))[-_LOG_MOVES:])
    ]


def _game_values(name: str, snapshot: Snapshot, viewer: Viewer, language: Language) -> Values:
    """Return what one page shows of the game on the table, if there is a game."""
    if not (match := snapshot.match):
        return {}
    timeline = match.timeline
    news = itemised(timeline.steps[-1].points if timeline.steps else (), timeline.names)
    if name == "play":
        return {"turn": turn_for(snapshot, viewer, language), "news": "" if match.draft else news}
    if name == "board":
        return {"turn": turn_for(snapshot, Viewer(id="board"), language, WIDE), "news": news}
    if name == "menu":
        return {"side_actions": side_actions.on_offer(match), "editor": snapshot.editor("", None)}
    if name == "log":
        return {"moves": moves_of(match)}
    return {
        "pages": pages_for(timeline),
        "draw_example": draw_example,
        "outcome_of": outcome_of,
        "made_up": MADE_UP,
    }


def _values(name: str, snapshot: Snapshot, viewer: Viewer, language: Language) -> Values:
    """Return all the values for a live page's template."""
    match = snapshot.match
    return {
        "match": match,
        "viewer": viewer,
        "held": viewer.seats_in(match) if match else (),
        "languages": languages.NAMES,
        **_game_values(name, snapshot, viewer, language),
    }


async def _page(name: str, request: Request) -> Response:
    snapshot = bridge_of(request).snapshot
    return page(request, name, **_values(name, snapshot, viewer_of(request), language_of(request)))


async def _stream(request: Request) -> Response:
    """Send a page's whole content whenever it changes, so there is nothing to catch up on.

    An empty event is a heartbeat. The stream ends if the key is renewed.
    """
    bridge, name = bridge_of(request), request.query_params.get("page", "")
    viewer, language = viewer_of(request), language_of(request)
    if bridge.watching >= limits.STREAMS:
        raise Refused(429, msg("Too many pages are open"))

    async def events() -> AsyncIterator[bytes]:
        seen: Snapshot | None = None
        html = sent = ""
        bridge.watching += 1
        try:
            while bridge.key == request.state.key:
                change = request.app.state.changes.next  # taken first, so that none is missed
                if name in _PAGES and seen is not bridge.snapshot:
                    seen = bridge.snapshot
                    html = fragment(name, language, **_values(name, seen, viewer, language))
                yield b"data: %s\n\n" % msgspec.json.encode(html if html != sent else "")
                sent = html
                await change.wait()
        finally:
            bridge.watching -= 1

    return StreamingResponse(events(), media_type="text/event-stream")


async def _admitted(_: Request) -> Response:
    """Answer with nothing, so that a page can ask whether the guard still lets it in."""
    return Response(status_code=204)


ROUTES = [
    *(Route("/" if name == "play" else f"/{name}", partial(_page, name)) for name in _PAGES),
    Route("/stream", _stream),
    Route("/admitted", _admitted),
]
