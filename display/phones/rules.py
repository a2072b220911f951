"""The pictured rules: of the game on the table, or of any box before a game."""

from collections.abc import Sequence
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.engine.rulesets import label_of
from companion.engine.setup import Setup
from companion.engine.teaching import EXAMPLE_PLAYERS, pages_for
from companion.engine.timeline import Timeline
from companion.games import GAMES, new_timeline
from companion.messages import Phrase
from companion.starting.form import rules_on_offer
from display.phones.calls import bridge_of, read_store
from display.phones.pages import page
from display.views.page import MADE_UP, draw_example, outcome_of


def _rules_page(
    request: Request, timeline: Timeline | None, checklist: Sequence[Phrase] = (), **values: Any
) -> Response:
    return page(
        request,
        "rules",
        shown=timeline.game if timeline else None,
        pages=pages_for(timeline) if timeline else (),
        checklist=checklist,
        games=[game for game in GAMES.values() if game.teaching],
        draw_example=draw_example,
        outcome_of=outcome_of,
        made_up=MADE_UP,
        **values,
    )


async def _in_play(request: Request) -> Response:
    """Show the rules by which the game on the table is played, and a way to each game's own."""
    match = bridge_of(request).snapshot.match
    steps = match.timeline.game.about.checklist(match.timeline.setup) if match else ()
    return _rules_page(request, match.timeline if match else None, steps, boxes={}, back="/")


async def _of_box(request: Request) -> Response:
    """Show a game's rules for the box or house rules that are asked for, or else the last used."""
    game = GAMES.get(request.path_params["game"])
    if not (game and game.teaching):
        raise HTTPException(404)
    folders = bridge_of(request).ctx.rule_folders
    offered = await read_store(request, lambda store: rules_on_offer(game, store, folders))
    chosen = request.query_params.get("rules", "")
    if chosen not in offered:
        chosen = next(iter(offered))
    timeline = new_timeline(Setup(game.id, offered[chosen], EXAMPLE_PLAYERS))
    boxes = {key: label_of(game, rules) for key, rules in offered.items()}
    return _rules_page(request, timeline, boxes=boxes, chosen=chosen, back=f"/new/{game.id}")


ROUTES = [Route("/rules", _in_play), Route("/rules/{game}", _of_box)]
