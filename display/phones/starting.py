"""Setting up a game, or taking one up again."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.engine import rulesets
from companion.engine.rulesets import label_of
from companion.games import GAMES, OTHER, own_games
from companion.pad.any_game.title import WAYS_TO_SCORE
from companion.starting import form, house_rules
from companion.starting.seating import Seating
from companion.starting.shelf import Shelf
from companion.storage import Store
from display.phones.calls import body_as, bridge_of, on_main_thread, read_store
from display.phones.pages import page
from display.phones.viewer import language_of

_MOST_TO_RESUME = 12


async def _games(request: Request) -> Response:
    """Show the games that can be started, and the unfinished ones that can be resumed."""
    waiting = await read_store(request, lambda store: store.history.unfinished()[:_MOST_TO_RESUME])
    match = bridge_of(request).snapshot.match
    busy = match and not match.timeline.standing.finished
    games = [*own_games(), OTHER]
    return page(request, "games", games=games, other=OTHER, waiting=waiting, busy=busy)


async def _form(request: Request) -> Response:
    """Show the form that sets up one game."""
    if not (game := GAMES.get(request.path_params["game"])):
        raise HTTPException(404)
    folders = bridge_of(request).ctx.rule_folders

    def offers(store: Store) -> dict[str, Any]:
        seating = Seating(store, game, rulesets.shipped(game, game.rule_sets.first), "en")
        values: dict[str, Any] = {"recent": seating.recent, "group": seating.last_group}
        if game is OTHER:
            return values | {"titles": Shelf(store, folders).titles, "scorings": WAYS_TO_SCORE}
        offered = form.rules_on_offer(game, store, folders).items()
        labels = {key: label_of(game, rules) for key, rules in offered}
        return values | {"rule_sets": labels, "box_known": house_rules.last_used(game, store)}

    seats = game.about.most_seats
    return page(request, "new", game=game, seats=seats, **await read_store(request, offers))


async def _begin(request: Request) -> Response:
    """Start the game that a posted form describes."""
    wanted = await body_as(request, form.NewGameForm, form=True)
    bridge = bridge_of(request)
    language = language_of(request).code

    def begin() -> None:
        bridge.remote.require_room()
        form.begin(bridge.ctx.table, wanted, bridge.ctx.rule_folders, language)

    await on_main_thread(request, begin)
    return JSONResponse({"go": "/"})


class _Resume(Struct, frozen=True):
    """The body of a request to resume a saved game."""

    game: Annotated[int, Meta(ge=0, lt=2**62)]


async def _resume(request: Request) -> Response:
    wanted = await body_as(request, _Resume, form=True)
    await on_main_thread(request, lambda: bridge_of(request).remote.resume(wanted.game))
    return JSONResponse({"go": "/"})


ROUTES = [
    Route("/new", _games),
    Route("/new/{game}", _form),
    Route("/new", _begin, methods=["POST"]),
    Route("/resume", _resume, methods=["POST"]),
]
