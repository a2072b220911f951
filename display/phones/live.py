"""The pages that follow the game on the table, and the stream that keeps them so."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from functools import partial

import msgspec
from starlette.datastructures import State
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from companion import languages
from companion.editing.editor import takes_latecomers
from companion.engine.moves import caption, mover
from companion.history.itemised import itemised
from companion.live import side_actions
from companion.live.match import Match
from companion.messages import Language, msg
from companion.remote import Snapshot
from companion.remote.phone import Viewer
from companion.remote.taps import id_of_old_move
from display.phones import limits
from display.phones.bridge import Bridge
from display.phones.calls import bridge_of
from display.phones.drawing import Piece, definitions
from display.phones.pages import Fragment, fragment, framed
from display.phones.playing import Values, board_values, likeness, own_part, play_values
from display.phones.refusals import Refused
from display.phones.viewer import language_of, viewer_of

BEAT_SECONDS = 4  # a page that misses two beats knows that it is cut off
_PAGES = ("play", "board", "menu", "log")
# These fetch themselves again when a result changes.
_RESULT_PAGES = ("history", "review", "leaderboard", "players", "player")
_LOG_MOVES = 300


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
    first = max(0, len(timeline.steps) - _LOG_MOVES)
    return [
        {
            "id": id_of_old_move(at, step.line.move),
            "round": timeline.round_of(at),
            "seat": mover(step.line.move),
            "words": caption(step.line.move, timeline.names),
            "points": itemised(step.points, timeline.names, mover(step.line.move)),
        }
        for at, step in reversed(list(enumerate(timeline.steps[first:], first)))
    ]


def _game_values(name: str, snapshot: Snapshot, viewer: Viewer, language: Language) -> Values:
    """Return what one page shows of the game on the table, if there is a game."""
    if not (match := snapshot.match):
        return {}
    if name == "play":
        return play_values(snapshot.view(viewer), language)
    if name == "board":
        return board_values(snapshot, language)
    if name == "menu":
        return {
            "side_actions": [each for each in side_actions.on_offer(match) if each.menu],
            "takes_latecomers": takes_latecomers(match.timeline.setup),
        }
    return {"moves": moves_of(match)}


def _values(name: str, snapshot: Snapshot, viewer: Viewer, language: Language) -> Values:
    """Return all the values for a live page's template."""
    table = snapshot.table
    held = table.seats_of(viewer) if table else ()
    # Nobody is asked for a seat in a finished game, so none is needed to correct it.
    finished = table and table.match.timeline.standing.finished
    return {
        "match": snapshot.match,
        "allowance": snapshot.allowance,
        "interrupted": snapshot.interrupted,
        "viewer": viewer,
        "held": held,
        "mends": bool(held or viewer.role == "anyone" or (finished and viewer.role != "watching")),
        "taken": snapshot.held_by_others(viewer) if table else (),
        "languages": languages.NAMES,
        **_game_values(name, snapshot, viewer, language),
    }


class Broadcast:
    """The live pages of one snapshot. A page that several phones show is drawn once for all."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._drawn: dict[Hashable, Fragment] = {}

    def content(self, name: str, viewer: Viewer, language: Language) -> Fragment:
        """Return what goes inside the frame of one viewer's page."""
        snapshot = self.snapshot
        view = snapshot.view(viewer) if name == "play" and snapshot.table else None
        who = likeness(view) if view else None if name == "board" else viewer
        if (key := (name, language, who)) not in self._drawn:
            self._drawn[key] = fragment(name, language, **_values(name, snapshot, viewer, language))
        shared = self._drawn[key]
        if not view:
            return shared
        return Fragment(shared.html + own_part(snapshot, view, language), shared.art)


def catch_up(state: State) -> Broadcast:
    """Return the broadcast of the latest snapshot, and let go of any older one."""
    if state.broadcast.snapshot is not (snapshot := state.bridge.snapshot):
        state.broadcast = Broadcast(snapshot)
    broadcast: Broadcast = state.broadcast
    return broadcast


def _broadcast_of(request: Request) -> Broadcast:
    return catch_up(request.app.state)


async def _page(name: str, request: Request) -> Response:
    content = _broadcast_of(request).content(name, viewer_of(request), language_of(request))
    return framed(request, name, content)


def _results_event(bridge: Bridge) -> bytes:
    """Return an event that changes with the game on the table and any result, but not with play."""
    match = bridge.snapshot.match
    result = match and match.id, hash(bridge.games)
    return b"event: results\ndata: %s\n\n" % msgspec.json.encode(result)


async def _stream(request: Request) -> Response:
    """Send a page's whole content whenever it changes, so there is nothing to catch up on.

    Each piece of art is sent only the first time. An event's id is that of the phone's last tap,
    so the page knows which taps it shows. An empty event is a heartbeat. The stream ends if the
    key is renewed.
    """
    bridge, name = bridge_of(request), request.query_params.get("page", "")
    viewer, language = viewer_of(request), language_of(request)
    if viewer.id and bridge.snapshot.viewers.get(viewer.id) != viewer:  # as after a restart
        bridge.ask(partial(bridge.remote.seat, viewer))

    async def events() -> AsyncIterator[bytes]:
        sent, art_sent = "", set[Piece]()
        while bridge.key == request.state.key:
            change = request.app.state.changes.next  # taken first, so that none is missed
            broadcast, news = _broadcast_of(request), ""
            if name in _PAGES:
                html, art = broadcast.content(name, viewer, language)
                if html != sent:
                    news = html + definitions(each for each in art if each not in art_sent)
                    sent = html
                    art_sent.update(art)
            results = _results_event(bridge) if name in _RESULT_PAGES else b""
            last_tap = broadcast.snapshot.last_taps.get(viewer.id, "")
            del broadcast  # a phone that has stopped reading must not keep an old game in memory
            yield results + b"id: %s\ndata: %s\n\n" % (last_tap.encode(), msgspec.json.encode(news))
            await change.wait()

    return _OpenPage(events(), media_type="text/event-stream")


class _OpenPage(StreamingResponse):
    """A stream that counts as an open page. It is counted in the same step as it is let in."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        bridge = bridge_of(Request(scope))
        if bridge.watching >= limits.STREAMS:
            raise Refused(429, msg("Too many pages are open"))
        bridge.watching += 1
        try:
            await super().__call__(scope, receive, send)
        finally:
            bridge.watching -= 1


async def _admitted(_: Request) -> Response:
    """Answer with nothing, so that a page can ask whether the guard still lets it in."""
    return Response(status_code=204)


ROUTES = [
    *(Route("/" if name == "play" else f"/{name}", partial(_page, name)) for name in _PAGES),
    Route("/stream", _stream),
    Route("/admitted", _admitted),
]
