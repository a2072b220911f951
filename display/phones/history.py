"""Saved games, the review of one, the leaderboard, and each player's page."""

from contextlib import suppress
from datetime import date, datetime
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.history import chances, leaderboard, listing, pictures, review, story
from companion.history.career import TREND_GAMES, careers_of, latest_games, overall, rivals_of
from companion.history.changes import GameChanges
from companion.history.days import FIRST_DAY, LAST_DAY, Days
from companion.history.tallies import Period
from companion.live import preferences
from companion.messages import msg
from companion.names import tidy, unaccented
from companion.storage import Store
from companion.storage.history import Filter, PlayedTitle
from display.phones import links, players
from display.phones.calls import bridge_of, read_store, reader_of, saved_game
from display.phones.live import moves_of
from display.phones.pages import page
from display.phones.refusals import Refused
from display.screens.history import charts

_GAMES_PER_PAGE = 30
_LONGEST_SEARCH = 100

Values = dict[str, Any]


def _period_asked(request: Request, today: date) -> Period | Days | None:
    """Return any period in the query: one by name, this month, or the days from first to last."""
    query = request.query_params
    asked = query.get("period")
    if asked == "month":
        return Days.month_of(today)
    if asked != "days":
        return next((each for each in leaderboard.PERIOD_NAMES if each == asked), None)
    with suppress(ValueError):
        ends = (date.fromisoformat(query.get(end, "")) for end in ("first", "last"))
        days = Days.between(*ends)
        if days.first >= FIRST_DAY and days.last <= LAST_DAY:
            return days
    raise Refused(400, msg("Choose a first and a last day"))


def _period_query(period: Period | Days) -> dict[str, object]:
    """Return the parts of a query that ask for a period."""
    if isinstance(period, Days):
        return {"period": "days", "first": period.first, "last": period.last}
    return {"period": period}


def _title_asked(request: Request, titles: list[PlayedTitle]) -> str:
    """Return the key of the title in the query, or "" if the chooser does not offer it."""
    asked = request.query_params.get("title")
    return next((title.key for title in titles if title.key == asked), "")


async def _games(request: Request) -> Response:
    """Show one page of the saved games, narrowed by any of a title, a player and a search."""
    search = tidy(request.query_params.get("search", "")[:_LONGEST_SEARCH])
    back, player_id = links.way_back(request), links.number_asked(request, "player")
    deleted = bool(links.number_asked(request, "deleted"))

    def read(store: Store) -> Values:
        titles, everyone = store.history.titles(), store.players.all()
        player = next((each for each in everyone if each.id == player_id), None)
        offered = [each for each in everyone if each.state == "active" or each is player]
        title = _title_asked(request, titles)
        chosen = Filter(title, player.id if player else None, deleted, search=search)
        total = store.history.count(chosen)
        last_start = max(0, total - 1) // _GAMES_PER_PAGE * _GAMES_PER_PAGE
        start = min(links.number_asked(request, "from"), last_start)

        def page_from(first: int) -> str:
            query = {"title": chosen.title, "player": chosen.player_id, "search": search}
            return links.to("/history", **query, **{"from": first}, deleted=int(deleted), back=back)

        return {
            "chosen": chosen,
            "narrowed": chosen != Filter(),
            "titles": titles,
            "players": sorted(offered, key=lambda each: unaccented(each.name)),
            "total": total,
            "games": store.history.page(chosen, start, _GAMES_PER_PAGE),
            "here": page_from(start),
            "later": page_from(max(0, start - _GAMES_PER_PAGE)) if start else "",
            "earlier": page_from(start + _GAMES_PER_PAGE) if start < last_start else "",
        }

    values = await read_store(request, read)
    return page(request, "history", back=back, listing=listing, longest=_LONGEST_SEARCH, **values)


async def _review(request: Request) -> Response:
    """Show one saved game: its result, its deciding moments and its moves."""
    back, on_table = links.way_back(request), bridge_of(request).snapshot.match

    def read(store: Store) -> Response:  # drawn here too, as a long game would hold up the server
        match = saved_game(request, store)
        timeline = match.timeline
        told, estimate = story.tell(timeline), chances.estimate(timeline, preferences.advice(store))
        moments = estimate.swings if estimate else review.deciding_moments(timeline)
        values = {
            "match": match,
            "deleted": store.history.summary(match.id).deleted,
            "on_table": bool(on_table and on_table.id == match.id),
            "ignored": match.state.details.ignored,
            "changes": GameChanges(store, match.id).by_seat(),
            "moments": [(each, review.table_of(timeline, each)) for each in moments],
            "chance_lines": charts.chance_lines(timeline, estimate) if estimate else (),
            "race": charts.score_lines(timeline, told) if told.has_race else (),
            "caveat": told.caveat,
            "moves": moves_of(match),
            "shared": pictures.path_of(store.folder, match.id).is_file(),
            "here": links.to(f"/history/{match.id}", back=back),
        }
        return page(request, "review", back=back, charts=charts, chances=chances, **values)

    return await read_store(request, read)


async def _leaderboard(request: Request) -> Response:
    """Show the leaderboard of one period, for one title or for all."""
    now = datetime.now()
    asked = _period_asked(request, now.date())

    def read(store: Store) -> Values:
        titles = store.history.titles()
        title = _title_asked(request, titles)
        period = asked or leaderboard.first_period(store, title, now)
        figures = leaderboard.Leaderboard(store, title, period, now)

        def address(of: Period | Days | None) -> str:
            return links.to("/leaderboard", **_period_query(of), title=title) if of else ""

        return {
            "board": figures.board(),
            "nobody": figures.nobody,
            "left_out": leaderboard.left_out(store, title, period, now),
            "title": title,
            "titles": titles,
            "address": address,
            "here": address(period),
            "period": period,
            "days": period if isinstance(period, Days) else None,
            "asked": _period_query(period),
        }

    async with reader_of(request).counting:
        values = await read_store(request, read)
    return page(
        request,
        "leaderboard",
        periods=leaderboard.PERIOD_NAMES,
        today=now.date(),
        limits=(FIRST_DAY, LAST_DAY),
        **values,
    )


async def _player(request: Request) -> Response:
    """Show a player's figures, scores and rivals in one title, or their games of every title."""
    back, query = links.way_back(request), request.query_params

    def read(store: Store) -> Values:
        if not (player := store.players.called(query.get("name", ""))):
            raise Refused(404, msg("That player is no longer saved"))
        # A mode has no space in it, so each choice is one mode and title.
        careers = {
            f"{each.figures.mode} {each.title.key}": each
            for each in careers_of(store, player.id, store.history.titles())
        }
        asked = query.get("title", next(iter(careers)) if len(careers) == 1 else "")
        choice = asked if asked in careers else "all"
        values = {
            "player": player,
            "has_games": store.players.has_games(player.id),
            "careers": careers,
            "career": careers.get(choice),
            "overall": store.statistics.games_and_wins(player.id),
            "here": links.to("/player", name=player.name, title=choice, back=back),
        }
        if choice not in careers:
            headlines = overall(store, player.id, list(careers.values()))
            return values | {"headlines": headlines, "latest": latest_games(store, player.id)}
        title, mode = careers[choice].title.key, careers[choice].figures.mode
        return values | {
            "headlines": careers[choice].headlines,
            "trend": store.statistics.trend(player.id, title, mode, TREND_GAMES),
            "meetings": rivals_of(store, player.id, careers[choice].figures),
        }

    return page(request, "player", back=back, charts=charts, **await read_store(request, read))


ROUTES = [
    Route("/history", _games),
    Route("/history/{game}", _review),
    Route("/leaderboard", _leaderboard),
    Route("/player", _player),
    *players.ROUTES,
]
