"""House rules: every switch of a rule set, in plain words."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion import house_rules
from companion.engine import rulesets
from companion.engine.game import AnyGame, RuleSet, Switch
from display.context import Context, Notice
from display.navigation import Back, Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screens.common.keyboard import Keyboard


class SwitchScreen(Screen):
    def __init__(
        self, ctx: Context, game: AnyGame, rules: RuleSet, use: Callable[[RuleSet], None]
    ) -> None:
        super().__init__(ctx)
        self._game, self._first, self._rules, self._use = game, rules, rules, use
        self._usual = rulesets.shipped(game, rules.id)

    def build(self, scene: Scene) -> None:
        scene.title("House rules", "Tap a rule to change it. Changes are gold")
        switches = self._game.switches
        cells = BODY.grid(2, 5) if len(switches) > 4 else BODY.rows(4)
        for switch, cell in zip(switches, cells, strict=False):
            value = getattr(self._rules.switches, switch.name)
            changed = value != getattr(self._usual.switches, switch.name)
            face = cell.middle(cell.w - 28, 50)
            scene.box(cell, theme.KEY, theme.GOLD if changed else None)
            scene.text(face.part(0, 0, 0, 22), switch.question, 16, theme.MUTED)
            label = dict(switch.options).get(value, "As in its file")
            scene.text(
                face.part(0, 22, 0, 28), label, 21, theme.GOLD if changed else theme.TEXT, bold=True
            )
            scene.zone(switch.question, cell, partial(self._turn, switch))
        scene.back(label="Cancel")
        _, save, forget, _ = BAR.split(150, 0, 0, 220)
        name = "" if self._first.house == house_rules.UNNAMED else self._first.house
        scene.key(
            "Save as…", save, partial(Keyboard, self.ctx, "Name these rules", name, self._save)
        )
        if self._first in house_rules.catalogue(self._game, self.ctx.store, ()).saved:
            scene.key("Forget", forget, self._forget, note=self._first.house, style="danger")
        scene.confirm("Use these rules", self._done, likely=False)

    def _turn(self, switch: Switch) -> None:
        values = [value for value, _ in switch.options]
        own = getattr(self._first.switches, switch.name)
        if own not in values:
            values.append(own)
        present = values.index(getattr(self._rules.switches, switch.name))
        change = {switch.name: values[(present + 1) % len(values)]}
        self._rules = rulesets.changed(self._game, self._rules, change)

    def _done(self) -> Destination:
        same = (
            rules for rules in (self._first, self._usual) if rules.switches == self._rules.switches
        )
        self._use(next(same, replace(self._rules, house=house_rules.UNNAMED)))
        return Back(2)

    def _save(self, name: str) -> Destination:
        self._use(house_rules.save(self._game, self.ctx.store, self._rules, name))
        return Back(3)

    def _forget(self) -> Destination:
        game, store, rules = self._game, self.ctx.store, self._first
        house_rules.forget(game, store, rules)
        self._use(self._usual)
        undo = ("Undo", lambda: self._use(house_rules.save(game, store, rules, rules.house)))
        self.ctx.tell(Notice(f"{rules.house} is forgotten", "news", 10, undo))
        return Back(2)
