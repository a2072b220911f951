"""The page that sets an allowance of time, and the countdown that pages tick by themselves."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.live import allowance
from companion.live.allowance import Allowance, Per
from companion.live.tabletop import Tabletop
from companion.messages import msg
from companion.remote import Clash
from companion.storage.key_values import KeyValues
from display.countdown import time_left
from display.phones.calls import body_as, bridge_of, on_main_thread
from display.phones.pages import page
from display.phones.viewer import language_of

_IDS_KEPT = 50


class _Choice(Struct, frozen=True):
    """The body of a request about the clocks of one game, by its uid."""

    game: str
    per: Per | Literal["off", "pause", "carry on"]
    seconds: int = 0
    id: Annotated[str, Meta(max_length=200, pattern=r"^\S*$")] = ""


async def _page(request: Request) -> Response:
    snapshot = bridge_of(request).snapshot
    match = snapshot.match
    return page(
        request,
        "clocks",
        match=None if match and match.timeline.standing.finished else match,
        allowance=snapshot.allowance,
        allowances=allowance,
    )


def _carry_out(table: Tabletop, choice: _Choice) -> None:
    """Set the allowance, or pause or carry on, unless this very request has been done."""
    table.catch_up()
    kept = KeyValues(table.store.database, "clock actions")
    done = kept.get("done").split()
    if choice.id in done:
        return
    if not (match := table.match) or match.uid != choice.game:
        raise Clash(msg("That game is no longer on the table"))
    if match.timeline.standing.finished:
        raise Clash(msg("The game is over"))
    with match.one_write():
        kept.put({"done": " ".join([*done, choice.id][-_IDS_KEPT:])})
        match choice.per:
            case "pause" | "carry on":
                match.pause(choice.per == "pause")
            case "off":
                allowance.set_allowance(table.store, match, None)
            case per:
                allowance.set_allowance(table.store, match, Allowance(per, choice.seconds))


async def _choose(request: Request) -> Response:
    choice, table = await body_as(request, _Choice, form=True), bridge_of(request).ctx.table
    await on_main_thread(request, lambda: _carry_out(table, choice))
    return JSONResponse({"go": "/"})


async def _countdown(request: Request) -> Response:
    """Answer with the countdown as it stands at this moment, or with null if there is none."""
    snapshot, say = bridge_of(request).snapshot, language_of(request).say
    left = snapshot.match and time_left(snapshot.match, snapshot.allowance)
    if not left:
        return JSONResponse(None)
    return JSONResponse(
        {
            "whose": say(left.whose),
            "left": left.left_ms,
            "low": left.low_ms,
            "runs": left.runs_ms,
            "warnings": {"low": say(allowance.LOW), "out": say(allowance.OUT)},
            "time": left.time,
            "warning": say(left.warning),
        }
    )


ROUTES = [
    Route("/clocks", _page),
    Route("/clocks", _choose, methods=["POST"]),
    Route("/clocks/countdown", _countdown),
]
