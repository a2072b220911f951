"""What the play screen can be opened on, and what follows once each has all it came for."""

from functools import partial

from companion.games import GAMES
from companion.live.box import BoxTarget, keep_box
from companion.live.sitting import Sitting
from companion.live.targets import ErrandTarget, LiveTarget
from display import flows, places
from display.context import Context
from display.navigation import Action, Back, BackTo, Destination


def sitting_for(
    ctx: Context, place: places.Play | places.Errand | places.PastMove | places.MyBox
) -> tuple[Sitting, Action]:
    match place:
        case places.Play():
            return Sitting(LiveTarget(place.match)), partial(flows.to_table, ctx)
        case places.PastMove():
            return Sitting(place.target), place.then
        case places.Errand():
            return _errand(ctx, place)
        case places.MyBox():
            return _my_box(ctx, place)


def _errand(ctx: Context, place: places.Errand) -> tuple[Sitting, Action]:
    in_play = ctx.game_in_play

    def then() -> Destination:
        table = flows.logged(ctx, place.match)
        return Back() if place.back and ctx.game_in_play == in_play else table

    return Sitting(ErrandTarget(place.match, place.entry)), then


def _my_box(ctx: Context, place: places.MyBox) -> tuple[Sitting, Action]:
    """Nothing is kept until any rescoring has been agreed to."""
    game, logged = GAMES[place.game], place.match
    facts = game.known(logged.timeline.state) if logged else ctx.store.box(game.id).all()
    target = BoxTarget(game, game.my_box(place.at), facts)

    def then() -> Destination:
        if logged:
            return flows.rescore(logged, target.facts) or BackTo(places.Log)
        keep = partial(keep_box, ctx.table, game.id, target.facts)
        if ctx.match and ctx.match.timeline.setup.game == game.id:
            return flows.rescore(ctx.match, target.facts, keep) or Back()
        keep()
        return Back()

    return Sitting(target), then
