"""The list of players, finding one by typing, and retiring or removing one."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.names import LONGEST_NAME, tidy
from companion.starting.player_action import PlayerAction
from companion.starting.retiring import news_of
from companion.storage import Store
from companion.storage.players import PLAYER_STATES, PlayerState
from display.phones import links
from display.phones.calls import body_as, bridge_of, on_main_thread, read_store
from display.phones.pages import page

_PLAYERS_PER_PAGE = 50
_SUGGESTIONS = 6

_Id = Annotated[str, Meta(max_length=200)]


class _SetState(Struct, frozen=True):
    """The body of a request to change a player's state. `was` is the one that the page showed."""

    player: _Id
    state: PlayerState
    was: PlayerState
    id: _Id = ""


def _search_asked(request: Request) -> str:
    return tidy(request.query_params.get("search", "")[: 2 * LONGEST_NAME])


async def _players(request: Request) -> Response:
    """Show one page of the players, or of those found. After a change, offer to undo it."""
    search, query = _search_asked(request), request.query_params
    was = next((state for state in PLAYER_STATES if state == query.get("was")), None)

    def read(store: Store) -> dict[str, Any]:
        players = store.players.found(search) if search else store.players.all()
        last_start = max(0, len(players) - 1) // _PLAYERS_PER_PAGE * _PLAYERS_PER_PAGE
        start = min(links.number_asked(request, "from"), last_start)
        changed = store.players.with_uid(query.get("changed", ""))

        def page_from(first: int) -> str:
            return links.to("/players", search=search, **{"from": first})

        return {
            "total": len(players),
            "players": [
                (player, *store.statistics.games_and_wins(player.id))
                for player in players[start : start + _PLAYERS_PER_PAGE]
            ],
            "changed": changed if changed and was and changed.state != was else None,
            "here": page_from(start),
            "before": page_from(max(0, start - _PLAYERS_PER_PAGE)) if start else "",
            "after": page_from(start + _PLAYERS_PER_PAGE) if start < last_start else "",
        }

    values = await read_store(request, read)
    return page(request, "players", search=search, was=was, news_of=news_of, **values)


async def _found(request: Request) -> Response:
    """Answer with the names of the players whom some typed text is most likely to mean."""
    search = _search_asked(request)
    found = await read_store(request, lambda store: store.players.found(search))
    return JSONResponse({"names": [player.name for player in found[:_SUGGESTIONS]]})


async def _set_state(request: Request) -> Response:
    body, ctx = await body_as(request, _SetState, form=True), bridge_of(request).ctx
    await on_main_thread(
        request, lambda: PlayerAction(ctx.table, body.id).set_state(body.player, body.state)
    )
    return JSONResponse({"go": links.to("/players", changed=body.player, was=body.was)})


ROUTES = [
    Route("/players", _players),
    Route("/players/found", _found),
    Route("/players/state", _set_state, methods=["POST"]),
]
