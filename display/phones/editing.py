"""The page Edit this play, and what its forms post."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion import details
from companion.editing import scores
from companion.editing.editor import PlayEditor, WouldLose, length_in_words
from companion.editing.form import EditAction, EditForm, StaleForm, fingerprint
from companion.engine.scores import digits
from companion.messages import capitalised, msg
from companion.pad.any_game import title as titles
from companion.pad.any_game.game import TEAMS
from companion.starting.form import FieldError
from companion.storage import Store
from display.phones import links
from display.phones.calls import body_as, bridge_of, on_main_thread, read_store, saved_game
from display.phones.pages import page
from display.phones.viewer import language_of

_FORM_BYTES = 8 * details.LONGEST_NOTE
_RECENT = 60  # players to suggest


async def _page(request: Request) -> Response:
    """Show a form for each part of a play. The part in the query is open."""
    on_table = bridge_of(request).snapshot.match

    def read(store: Store) -> dict[str, Any]:
        editor = PlayEditor(store, saved_game(request, store))
        match = editor.match
        is_on_table = bool(on_table and on_table.id == match.id)
        return {
            "cells": scores.cells_of(match, request.query_params.get("around", "")),
            "totals": scores.totals_of(match),
            "unsaved": request.query_params,  # scores that a phone has brought, by their meaning
            "on_table": is_on_table,
            "deleted": store.history.summary(match.id).deleted,
            "editor": editor,
            "match": match,
            "back": "/" if is_on_table else f"/history/{match.id}",
            "length": length_in_words(match),
            "recent": store.players.recent(_RECENT),
            "fingerprint": partial(fingerprint, editor),
        }

    return page(
        request,
        "edit",
        opened=request.query_params.get("part", ""),
        titles=titles,
        team_mode=TEAMS,
        digits=digits,
        **await read_store(request, read),
    )


async def _edit(request: Request) -> Response:
    """Carry out a form once. Answer with where to go next, or with the refusal and its way out."""
    form = await body_as(request, EditForm, _FORM_BYTES, form=True)
    ctx, say = bridge_of(request).ctx, language_of(request).say
    try:
        game_id, in_doubt = await on_main_thread(
            request, lambda: EditAction(ctx.table, form.id).edit(form, ctx.rule_folders)
        )
    except FieldError as error:
        words = say(capitalised(error.message))
        return JSONResponse({"error": words, "field": error.field, "at": error.at}, 422)
    except WouldLose as error:
        agree = {"label": say(msg("Change it")), "add": {"agreed": True, "seen": form.seen}}
        return JSONResponse({"error": say(error.message), "keys": [agree]}, 409)
    except StaleForm as error:
        keys: list[object] = [{"label": say(msg("Look again")), "go": request.url.path}]
        if form.part in ("details", "scoring"):  # the others go by seats, which may have moved
            keys.append({"label": say(msg("Save mine")), "add": {"seen": error.seen}})
        return JSONResponse({"error": say(error.message), "keys": keys}, 409)
    if form.part in ("scores", "points") and not in_doubt:
        return JSONResponse({"go": f"/history/{game_id}"})
    seats_changed = (form.up, form.remove) != (None, None)
    still_open = "winners" if in_doubt else "players" if seats_changed else ""
    return JSONResponse({"go": links.to(f"/edit/{game_id}", part=still_open)})


ROUTES = [Route("/edit/{game}", _page), Route("/edit/{game}", _edit, methods=["POST"])]
