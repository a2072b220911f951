"""The question before the first game of each kind."""

from functools import partial

from companion.engine import rulesets
from companion.engine.game import Game
from companion.engine.setup import RuleSet
from companion.messages import msg
from companion.starting import house_rules
from companion.starting.seating import Seating
from display import places
from display.context import Context
from display.navigation import Destination, Instead
from display.places import MenuEntry


def new_game(ctx: Context, game: Game) -> places.NewGame | places.Choose:
    """New game, once it is known which box the players own."""

    def playing_by(rules: RuleSet) -> places.NewGame:
        return places.NewGame(Seating(ctx.store, game, rules, ctx.language.code))

    if usual := house_rules.usual(game, ctx.store):
        return playing_by(usual)

    def with_box(box: str) -> Destination:
        return Instead(playing_by(rulesets.shipped(game, box)))

    entries = [
        MenuEntry(label, partial(with_box, box), note, picture="icons/box")
        for box in game.rule_sets.boxes
        for label, note in [game.rule_sets.boxes[box]]
    ]
    title = msg("Which box is on the table?")
    return places.Choose(title, entries, game.rule_sets.box_question, game.id)
