"""The pages on which a game is chosen and set up. `switching` carries out what they post."""

from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.engine import rulesets
from companion.engine.game import Game
from companion.engine.rulesets import label_of
from companion.errors import SetupError
from companion.games import GAMES, OTHER, own_games
from companion.live.tabletop import news_of_abandoning
from companion.names import is_placeholder
from companion.pad.any_game.game import TEAMS
from companion.pad.any_game.title import LONGEST_TITLE, WAYS_TO_SCORE, Title
from companion.starting import form, house_rules
from companion.starting.seating import HOW_IT_PLAYS, Seating
from companion.starting.shelf import Shelf
from companion.starting.switching import on_the_table, unfinished
from companion.storage import Store
from display.phones.calls import bridge_of, read_store
from display.phones.pages import page
from display.phones.viewer import language_of

_MOST_TO_RESUME = 12
_MOST_TITLES = 4

Values = dict[str, Any]


def _in_play(request: Request) -> Values:
    """Return the unfinished game that starting another would displace, and words for it."""
    match = unfinished(bridge_of(request).snapshot.match)
    return {"busy": match, "busy_words": on_the_table(match) if match else ""}


async def _games(request: Request) -> Response:
    """Show the games that can be started or resumed, and Undo for one that was just abandoned."""
    values, uid = _in_play(request), request.query_params.get("abandoned", "")
    busy = values["busy"]

    def offers(store: Store) -> Values:
        waiting = [game for game in store.history.unfinished() if not busy or game.id != busy.id]
        game_id = store.games.with_uid(uid)
        named = store.history.summary(game_id) if game_id else None
        abandoned = named if named and named.details.abandoned else None
        news = news_of_abandoning(not abandoned.deleted) if abandoned else ""
        # The shelf's labels tell namesakes apart, and the form finds a title by its label.
        played = [each.label for each in store.history.titles() if each.key not in GAMES]
        return {
            "waiting": waiting[:_MOST_TO_RESUME],
            "abandoned": abandoned,
            "news": news,
            "played_last": played[:_MOST_TITLES],
        }

    values |= await read_store(request, offers)
    return page(request, "games", games=[*own_games(), OTHER], other=OTHER, **values)


def _seats(store: Store, game: Game, language: str) -> Values:
    """Return the players, colours and mode with which a form opens, and each mode's teams."""
    rules = house_rules.last_used(game, store) or rulesets.shipped(game, game.rule_sets.first)
    seating = Seating(store, game, rules, language)
    seating.seat_last_players()
    all_seats = seating.mode or any(seating.levels)
    colours = [seat.colour for seat in seating.seats]
    values = {
        "recent": seating.offered,
        "last_colours": seating.last_colours,
        # Guests are shown only where they played last time, to make up a mode's numbers.
        "names": [s.name for s in seating.seats if all_seats or not is_placeholder(s.name)],
        "levels": seating.levels,
        "how_it_plays": HOW_IT_PLAYS,
        "colours": colours + [colour for colour in game.about.colours if colour not in colours],
        "mode": seating.mode,
    }
    fixed_teams = {}
    for mode in game.about.modes:
        with suppress(SetupError):
            seating.use_mode(mode)
            fixed_teams[mode] = seating.teams
    return values | {"fixed_teams": fixed_teams}


async def _form(request: Request) -> Response:
    """Show the form that sets up one game."""
    if not (game := GAMES.get(request.path_params["game"])):
        raise HTTPException(404)
    folders, language = bridge_of(request).ctx.rule_folders, language_of(request).code

    def offers(store: Store) -> Values:
        values = _seats(store, game, language)
        if game is OTHER:
            return values | {
                "titles": Shelf(store, folders).matching(""),
                "chosen": request.query_params.get("title", "")[:LONGEST_TITLE],
                "scorings": WAYS_TO_SCORE,
                "new_title": form.fields_of(Title(), ""),
                "team_mode": TEAMS,
            }
        offered = form.rules_on_offer(game, store, folders).items()
        labels = {key: label_of(game, rules) for key, rules in offered}
        return values | {"rule_sets": labels, "box_known": house_rules.last_used(game, store)}

    return page(request, "new", game=game, **_in_play(request), **await read_store(request, offers))


async def _title(request: Request) -> Response:
    """Answer with how a title was last played, as values for the form's fields."""
    folders, name = bridge_of(request).ctx.rule_folders, request.query_params.get("name", "")

    def look_up(store: Store) -> Values:
        shelf = Shelf(store, folders)
        with suppress(SetupError):  # no title can have this name, as Start will say
            if shelved := shelf.called(name):
                title, mode = shelf.as_last_played(shelved)
                latest = shelved.latest_game
                seats = store.history.summary(latest).seats if latest and mode == TEAMS else ()
                on_pad = "starter" if shelved.starter else "known"
                return {
                    "kind": "registered" if shelved.game else on_pad,
                    "fields": form.fields_of(title, mode),
                    "seated": [seat.name for seat in seats],  # to whom the teams belong
                }
        return {"kind": "new", "fields": form.fields_of(Title(), "")}

    return JSONResponse(await read_store(request, look_up))


ROUTES = [Route("/new", _games), Route("/new/{game}", _form), Route("/title", _title)]
