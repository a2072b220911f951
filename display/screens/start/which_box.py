"""The question before the first game of each kind."""

from functools import partial

from companion.engine import rulesets
from companion.engine.game import Game
from companion.engine.setup import RuleSet
from companion.messages import msg
from companion.starting import house_rules
from companion.starting.seating import Seating
from display import dialogs, places
from display.context import Context
from display.dialogs import MenuEntry
from display.navigation import Destination, Instead


def new_game(ctx: Context, game: Game) -> places.NewGame | dialogs.Choose:
    """Open New game, first asking which box the players own if that is not known."""

    def playing_by(rules: RuleSet) -> places.NewGame:
        ctx.seating = Seating(ctx.store, game, rules, ctx.language.code)
        return places.NewGame()

    if usual := house_rules.last_used(game, ctx.store):
        return playing_by(usual)

    def with_box(box: str) -> Destination:
        return Instead(playing_by(rulesets.shipped(game, box)))

    entries = [
        MenuEntry(label, partial(with_box, box), note, picture="icons/box")
        for box, (label, note) in game.rule_sets.boxes.items()
    ]
    title = msg("Which box is on the table?")
    return dialogs.Choose(title, entries, game.rule_sets.box_question, game.id)
