"""The questions before the first game of each kind."""

from functools import partial

from companion import house_rules
from companion.engine import rulesets
from companion.engine.game import AnyGame
from companion.games import GAMES
from display.context import Context
from display.navigation import Back, Destination, Screen
from display.screens.common.menu import Choice, Entry
from display.screens.looks import FOLDERS, look
from display.screens.start.new_game import NewGame


def new_game(ctx: Context, game: AnyGame) -> Screen:
    if rules := house_rules.last_used(game, ctx.store):
        return NewGame(ctx, game, rules)
    screens = GAMES[game.id].guide
    entries = [
        Entry(
            screens.boxes[rules][0], partial(_with_box, ctx, game, rules), screens.boxes[rules][1]
        )
        for rules in game.rule_sets
    ]
    return Choice(ctx, "Which box is on the table?", entries, screens.box_question)


def _with_box(ctx: Context, game: AnyGame, rules: str) -> Destination:
    players, my_box = (
        NewGame(ctx, game, rulesets.shipped(game, rules)),
        (look(game.id).my_box if game.id in FOLDERS else None),
    )
    if not my_box or ctx.store.box(game.id).all():
        return Back(1, players)
    entries = [
        Entry("Ask as we go", lambda: Back(2, players), "Each is asked once, when it matters"),
        Entry("Copy the numbers now", lambda: Back(2, players, my_box(ctx)), "All in one go"),
    ]
    lead = (
        "Some points are printed only on your boards, so the device has to learn them from you. "
        "It remembers them for every later game."
    )
    return Choice(ctx, "The numbers in your box", entries, lead)
