"""What a phone posts to start, resume, leave, abandon or delete a game, or to rename players."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.editing.form import EditAction
from companion.messages import Phrase, capitalised, msg
from companion.names import tidy
from companion.starting.form import FieldError, NewGameForm
from companion.starting.player_action import PlayerAction
from companion.starting.retiring import WouldMerge
from companion.starting.switching import TableTaken, unfinished
from display import flows
from display.phones import links
from display.phones.calls import body_as, bridge_of, on_main_thread
from display.phones.pages import page
from display.phones.viewer import language_of

_PLAY_MINE = msg("Leave it for later, and play mine")
_Id = Annotated[str, Meta(max_length=200)]


class _Begin(NewGameForm, frozen=True):
    """The body of a request to start a game. `leaving` is the uid of one that it may displace."""

    id: _Id = ""
    leaving: str = ""


class _Resume(Struct, frozen=True):
    """The body of a request to resume a saved game, by its number."""

    game: Annotated[int, Meta(ge=0, lt=2**62)]
    id: _Id = ""
    leaving: str = ""


class _OfGame(Struct, frozen=True):
    """The body of a request about one game, by its uid."""

    game: str
    id: _Id = ""
    leaving: str = ""


class _Rename(_OfGame, frozen=True):
    """The body of a request to rename players: the names that the page showed, and the new ones."""

    shown: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    everywhere: bool = False
    undoing: bool = False
    merging: tuple[str, ...] = ()


class _RenamePlayer(Struct, frozen=True):
    """The body of a request to rename one saved player, by their uid."""

    player: _Id
    name: str
    id: _Id = ""
    merging: tuple[str, ...] = ()


class _Delete(_OfGame, frozen=True):
    """The body of a request to delete a game, or to restore it."""

    deleted: bool = True


async def _carry_out(
    request: Request,
    action_id: str,
    act: Callable[[EditAction], str | None],
    go: str = "/",
    *,
    leave: Phrase = _PLAY_MINE,
    merging: Sequence[str] = (),
) -> Response:
    """Do an action once. Answer with where to go next, or with the refusal and its ways out.

    The action may return a page to go to in place of `go`. `leave` labels the key that displaces a
    game in play, and `merging` holds the merges that have been agreed to so far.
    """
    ctx, say = bridge_of(request).ctx, language_of(request).say
    try:
        onward = await on_main_thread(request, lambda: act(EditAction(ctx.table, action_id)))
    except FieldError as error:
        words = say(capitalised(error.message))
        return JSONResponse({"error": words, "field": error.field, "at": error.at}, 422)
    except TableTaken as error:
        keys = [
            {"label": say(msg("Go to that game")), "go": "/"},
            {"label": say(leave), "add": {"leaving": error.uid}},
        ]
        return JSONResponse({"error": say(error.message), "keys": keys}, 409)
    except WouldMerge as error:
        keys = [{"label": say(msg("Merge")), "add": {"merging": [*merging, error.uid]}}]
        return JSONResponse({"error": say(error.message), "keys": keys}, 409)
    return JSONResponse({"go": onward or go})


async def _begin(request: Request) -> Response:
    body = await body_as(request, _Begin, form=True)
    folders, language = bridge_of(request).ctx.rule_folders, language_of(request).code
    return await _carry_out(
        request, body.id, lambda action: action.begin(body, body.leaving, folders, language)
    )


async def _resume(request: Request) -> Response:
    body = await body_as(request, _Resume, form=True)
    return await _carry_out(request, body.id, lambda action: action.resume(body.game, body.leaving))


async def _rematch(request: Request) -> Response:
    body = await body_as(request, _OfGame, form=True)
    return await _carry_out(request, body.id, lambda action: action.rematch(body.game))


async def _leave(request: Request) -> Response:
    body = await body_as(request, _OfGame, form=True)
    return await _carry_out(request, body.id, lambda action: action.leave(body.game), "/new")


async def _abandon(request: Request) -> Response:
    body = await body_as(request, _OfGame, form=True)
    with_undo = f"/new?{urlencode({'abandoned': body.game})}"
    tell_panel = partial(flows.tell_abandoned, bridge_of(request).ctx)
    return await _carry_out(
        request, body.id, lambda action: action.abandon(body.game, tell_panel), with_undo
    )


async def _take_back(request: Request) -> Response:
    body = await body_as(request, _OfGame, form=True)
    return await _carry_out(
        request, body.id, lambda action: action.take_back(body.game, body.leaving)
    )


async def _take_up(request: Request) -> Response:
    """Put a saved game on the table. A finished one opens on the menu, which corrects it."""
    body, table = await body_as(request, _OfGame, form=True), bridge_of(request).ctx.table

    def take_up(action: EditAction) -> str:
        action.take_up(body.game, body.leaving)
        return "/" if unfinished(table.match) else "/menu"

    return await _carry_out(request, body.id, take_up, leave=msg("Leave it for later, and go on"))


async def _delete(request: Request) -> Response:
    body = await body_as(request, _Delete, form=True)
    return await _carry_out(
        request, body.id, lambda action: f"/history/{action.set_deleted(body.game, body.deleted)}"
    )


async def _names(request: Request) -> Response:
    """Show the form that renames the players of the game on the table, perhaps with Undo."""
    match, query = bridge_of(request).snapshot.match, request.query_params
    former = query.getlist("was") if match and query.get("game") == match.uid else []
    return page(request, "rename", match=match, former=former)


async def _rename(request: Request) -> Response:
    body = await body_as(request, _Rename, form=True)

    def rename(action: EditAction) -> str | None:
        former = action.rename(body.game, body.shown, body.names, body.everywhere, body.merging)
        with_undo = f"/rename?{urlencode({'game': body.game, 'was': former}, doseq=True)}"
        return with_undo if any(former) and not body.undoing else None

    return await _carry_out(request, body.id, rename, merging=body.merging)


async def _rename_player(request: Request) -> Response:
    body, table = await body_as(request, _RenamePlayer, form=True), bridge_of(request).ctx.table
    return await _carry_out(
        request,
        body.id,
        lambda _: PlayerAction(table, body.id).rename(body.player, body.name, body.merging),
        links.to_player(tidy(body.name), "/players") or "/players",
    )


ROUTES = [
    Route("/new", _begin, methods=["POST"]),
    Route("/resume", _resume, methods=["POST"]),
    Route("/rematch", _rematch, methods=["POST"]),
    Route("/leave", _leave, methods=["POST"]),
    Route("/abandon", _abandon, methods=["POST"]),
    Route("/abandon/undo", _take_back, methods=["POST"]),
    Route("/take-up", _take_up, methods=["POST"]),
    Route("/delete", _delete, methods=["POST"]),
    Route("/players/rename", _rename_player, methods=["POST"]),
    Route("/rename", _names),
    Route("/rename", _rename, methods=["POST"]),
]
