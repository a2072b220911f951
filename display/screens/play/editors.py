"""What the play screen can be opened on, and what follows once each has all it came for."""

from functools import partial

from companion.games import GAMES
from companion.live.move_editor import MoveEditor
from companion.live.my_box import BoxTarget, keep_box
from companion.live.targets import LiveTarget, SideActionTarget
from display import flows, places
from display.context import Context
from display.navigation import Action, Back, BackTo, Destination


def editor_for(
    ctx: Context, place: places.Play | places.SideAction | places.PastMove | places.MyBox
) -> tuple[MoveEditor, Action]:
    match place:
        case places.Play():
            return MoveEditor(LiveTarget(place.match)), partial(flows.to_table, ctx)
        case places.PastMove():
            return MoveEditor(place.target), place.then
        case places.SideAction():
            return _side_action(ctx, place)
        case places.MyBox():
            return _my_box(ctx, place)


def _side_action(ctx: Context, place: places.SideAction) -> tuple[MoveEditor, Action]:
    in_play = ctx.game_in_play

    def then() -> Destination:
        table = flows.logged(ctx, place.match)
        return Back() if place.back and ctx.game_in_play == in_play else table

    return MoveEditor(SideActionTarget(place.match, place.entry)), then


def _my_box(ctx: Context, place: places.MyBox) -> tuple[MoveEditor, Action]:
    """Nothing is kept until any rescoring has been agreed to."""
    game, logged = GAMES[place.game], place.match
    numbers = logged.timeline.printed_numbers if logged else ctx.store.box(game.id).all()
    assert game.box_numbers
    target = BoxTarget(game, game.box_numbers.entry(place.at), numbers)

    def then() -> Destination:
        if logged:
            return flows.rescore(logged, target.numbers) or BackTo(places.Log)
        keep = partial(keep_box, ctx.table, game.id, target.numbers)
        if ctx.match and ctx.match.timeline.setup.game == game.id:
            return flows.rescore(ctx.match, target.numbers, keep) or Back()
        keep()
        return Back()

    return MoveEditor(target), then
