"""What a phone sends while it follows a game: its taps, and its choice of seats and language."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion import languages
from companion.device.phone_settings import secret
from companion.messages import Language, msg
from companion.remote.phone import Viewer
from companion.remote.taps import Answer, Tap
from display.phones.bridge import Bridge
from display.phones.calls import body_as, bridge_of, on_main_thread
from display.phones.refusals import Refused
from display.phones.viewer import cookie_of, language_of, viewer_of

_MOST_TAPS = 30  # in one request


class _Taps(Struct, frozen=True):
    """The body of a request that sends a phone's waiting taps."""

    taps: Annotated[list[Tap], Meta(max_length=_MOST_TAPS)]


async def _tap(request: Request) -> Response:
    """Carry out a phone's waiting taps in order, and answer with what came of each."""
    taps = await body_as(request, _Taps)
    bridge, viewer, language = bridge_of(request), viewer_of(request), language_of(request)
    answers = await on_main_thread(request, partial(_carry_out, bridge, viewer, taps.taps))
    return JSONResponse({"answers": [_as_json(answer, language) for answer in answers]})


def _carry_out(bridge: Bridge, viewer: Viewer, taps: Sequence[Tap]) -> list[Answer]:
    """Carry out some taps. The panel says so if they take back another player's move."""
    match, renamed = bridge.ctx.match, bridge.ctx.table.renamed
    before = match.state.taken_back if match else {}
    answers = [bridge.remote.tap(viewer, tap) for tap in taps]
    for seat, taken in match.state.taken_back.items() if match else ():
        if match and taken != before.get(seat) and seat not in viewer.seats_in(match, renamed):
            bridge.ctx.tell(taken.words)
    return answers


def _as_json(answer: Answer, language: Language) -> dict[str, object]:
    offers = [
        {"label": language.say(label), "tap": to_builtins(tap)} for label, tap in answer.offers
    ]
    mend = {"label": language.say(msg("Correct that game")), "go": f"/edit/{answer.meant_for}"}
    return {
        "words": language.say(answer.words),
        "refused": answer.refused,
        "offers": offers,
        "unsaved": language.say(answer.unsaved),
        "mustChoose": answer.must_choose,
    } | ({"mend": mend} if answer.meant_for else {})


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
        since = match.state.entries
        viewer = Viewer(viewer.id, viewer.language, "", match.uid, seats, names, since)
    with suppress(Refused):  # the phone keeps its choice even while the device is busy
        await on_main_thread(request, partial(bridge_of(request).remote.seat, viewer))
    return JSONResponse({"go": "/"}, headers={"set-cookie": cookie_of(viewer)})


ROUTES = [
    Route("/tap", _tap, methods=["POST"]),
    Route("/choices", _choose, methods=["POST"]),
]
