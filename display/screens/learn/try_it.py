"""What there is to try, for each game that teaches itself."""

from companion.engine import rulesets
from companion.engine.setup import Setup
from companion.games import GAMES
from companion.messages import msg
from companion.starting import house_rules
from display import places
from display.games import style_of
from display.scene import Scene
from display.scene.geometry import BODY
from display.screen import Screen

_PLAYERS = ("Ana", "Ben")  # at the imaginary table


class TryIt(Screen[places.TryIt]):
    def build(self, scene: Scene) -> None:
        games = [game for game in GAMES.values() if game.teaching]
        scene.title(msg("Try it"), msg("No box needed, and nothing is saved"))
        for game, card in zip(games, BODY.columns(len(games)), strict=True):
            style, usual = style_of(game.id), house_rules.last_used(game, self.ctx.store)
            # A lesson is scripted for a box as it comes, with no house rules.
            box = rulesets.shipped(game, usual.id if usual else game.rule_sets.first)
            setup, own = Setup(game.id, box, _PLAYERS), Setup(game.id, usual or box, _PLAYERS)
            scene.box(card, style.palette.edge, style.palette.glow, 14)
            emblem, title = card.trim(left=12, top=10, right=12).top(124).split(124, 0, gap=16)
            style.emblem(scene, emblem)
            scene.text(title, game.about.title, 30, bold=True, wrap=True)
            guided, demo, rules = card.trim(left=10, top=142, right=10, bottom=10).rows(3)
            for name, label, row, place, icon in (
                ("Guided", msg("Guided game"), guided, places.Practice(setup), "person"),
                ("Demo", msg("Watch a demo"), demo, places.Demo(setup), "play"),
                ("Rules", msg("Rules"), rules, places.Rules(own), "book"),
            ):
                scene.key(
                    label,
                    row,
                    place,
                    picture=f"icons/{icon}",
                    name=f"{name} {game.id}",
                    style="primary" if row is guided else "plain",
                    size=22,
                )
        scene.back()
