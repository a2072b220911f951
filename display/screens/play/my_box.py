"""My box on the play screen. Nothing is kept until any rescoring has been agreed to."""

from functools import partial

from companion.games import GAMES
from companion.live.box import BoxTarget, keep_box
from companion.live.sitting import Sitting
from display import flows, places
from display.context import Context
from display.navigation import Back, BackTo, Destination
from display.screens.play.screen import PlayScreen


def box_screen(ctx: Context, place: places.MyBox) -> PlayScreen:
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

    return PlayScreen(ctx, Sitting(target), then)
