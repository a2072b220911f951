"""What Mandala Stones adds to the game's menu."""

from functools import partial

from companion.engine.moves import SetEnd
from companion.engine.timeline import Line
from companion.live.match import Match
from display.context import Context, Notice
from display.navigation import Back, Destination
from display.screens.common.menu import Entry
from display.screens.looks import on_demand, surviving_draft

my_box = on_demand("mandala.my_box", "MyBox")


def entries(ctx: Context, match: Match) -> list[Entry]:
    open_ended = match.timeline.standing.turns.last is None
    covered = partial(_covered_the_hands, ctx, match) if open_ended else None
    return [
        Entry("My box", partial(my_box, ctx), "The printed numbers"),
        Entry("We covered the hands", covered, "Triggers the end"),
    ]


def _covered_the_hands(ctx: Context, match: Match) -> Destination:
    after = match.timeline.plus([Line(SetEnd(True))])
    match.play(SetEnd(True), draft=surviving_draft(match, after))
    words = "The end is triggered, and play stops" if after.standing.turns.over else "Last round!"
    # Unless My box learns where they are, the next game would miss them too.
    mark = partial(my_box, ctx, space=max(1, len(after.state.mandala)))
    ctx.tell(Notice(words, "news", 15, ("Mark the hands in My box", mark)))
    return Back()
