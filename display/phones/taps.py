"""What a phone sends while it follows a game: its taps, and its choice of seats and language."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion import languages
from companion.device.phone_settings import secret
from companion.engine.moves import IllegalMove
from companion.messages import capitalised, msg
from companion.remote import TapAction
from display.phones.calls import body_as, bridge_of, on_main_thread
from display.phones.viewer import Viewer, language_of, viewer_of


async def _tap(request: Request) -> Response:
    """Apply a phone's tap. If the rules refuse it but offer a fix, answer with that too."""
    action = await body_as(request, TapAction)
    bridge, say = bridge_of(request), language_of(request).say
    work = partial(bridge.remote.tap, viewer_of(request).id, action)
    try:
        news = await on_main_thread(request, work)
    except IllegalMove as error:
        match = bridge.snapshot.match
        if not (error.fix and match):
            raise
        fix = msg("Log this: {move}", move=error.fix.describe(match.timeline.names))
        return JSONResponse({"error": say(capitalised(error.message)), "fix": say(fix)}, 422)
    return JSONResponse({"news": say(news), "revision": bridge.snapshot.line.get("revision")})


class _Choices(Struct, frozen=True):
    """The body of a request that chooses a language, a role or some seats."""

    role: Literal["seats", "anyone", "watching"] | None = None
    seats: frozenset[int] = frozenset()
    language: str | None = None


async def _choose(request: Request) -> Response:
    """Save a phone's choice in its cookie, giving the phone an id if it has none."""
    chosen = await body_as(request, _Choices, form=True)
    viewer = viewer_of(request)
    viewer = replace(viewer, id=viewer.id or secret(12))
    if chosen.language is not None:
        known = chosen.language in languages.NAMES
        viewer = replace(viewer, language=chosen.language if known else "")
    elif chosen.role in ("anyone", "watching"):
        viewer = Viewer(viewer.id, viewer.language, str(chosen.role))
    elif match := bridge_of(request).snapshot.match:
        players = match.timeline.setup.players
        seats = tuple(seat for seat in range(len(players)) if seat in chosen.seats)
        names = tuple(players[seat] for seat in seats)
        viewer = Viewer(viewer.id, viewer.language, "", match.uid, seats, names)
    return JSONResponse({"go": "/"}, headers={"set-cookie": viewer.as_cookie})


ROUTES = [
    Route("/tap", _tap, methods=["POST"]),
    Route("/choices", _choose, methods=["POST"]),
]
